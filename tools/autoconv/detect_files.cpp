#include "autoconv/detect_files.hpp"

#include <nlohmann/json.hpp>

#include <unistd.h>

#include <cctype>
#include <system_error>
#include <vector>

#include "autoconv/outcome.hpp"
#include "autoconv/selection.hpp"
#include "common/streams.hpp"

namespace autoconv::cli {
namespace {

using json = nlohmann::ordered_json;

detection detect_file(const std::string& name, const detect_options& options,
                      std::span<char> buffer) {
  const files::file input = open_input(name);
  detector whole(options);
  for (std::size_t total = 0; const std::size_t size = input.read(buffer); total += size) {
    whole.feed({buffer.data(), size});
    if (total < buffer.size() && size == buffer.size() && !whole.result().binary.empty()) break;
  }
  whole.finish();
  return whole.result();
}

std::string line_of(const json& object) {
  return object.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

std::string as_json(const std::string& name, const detection& found) {
  json alternatives = json::array();
  for (const alternative& rival : found.alternatives) {
    alternatives.push_back({{"encoding", rival.encoding.name()},
                            {"language", rival.language},
                            {"confidence", rival.probability}});
  }
  return line_of({{"file", name},
                  {"encoding", found.encoding.name()},
                  {"confidence", found.confidence},
                  {"language", found.language},
                  {"subset", found.subset.name()},
                  {"bom", found.bom},
                  {"mixed", found.mixed},
                  {"alternatives", alternatives}});
}

std::string failure_as_json(const std::string& name, const std::string& cause) {
  return line_of({{"file", name},
                  {"encoding", nullptr},
                  {"confidence", 0},
                  {"language", nullptr},
                  {"subset", nullptr},
                  {"alternatives", json::array()},
                  {"error", cause}});
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width - std::min(width - 1, text.size()), ' ');
}

std::string explanation(std::string_view name, const detection& found) {
  std::string text = printable(name) + ": " + std::string(found.encoding.name());
  if (found.mixed) text += ", mixed with other lines";
  if (found.bom) text += ", with a byte order mark";
  if (!found.disputed.empty())
    text += "; from byte " + std::to_string(found.disputed_offset) + " it reads";
  text += '\n';
  std::vector<alternative> readings{{found.encoding, found.language, found.confidence}};
  readings.insert(readings.end(), found.alternatives.begin(), found.alternatives.end());
  for (const alternative& one : readings) {
    const std::string passage =
        convert(found.disputed, one.encoding, {}, {.on_malformed = on_error::replace});
    const std::string probability = percent(one.probability);
    text += std::string(8 - probability.size(), ' ') + probability + "  " +
            padded(one.encoding.name(), 19) +
            (passage.empty() ? std::string(one.language)
                             : padded(one.language, 9) + printable(passage)) +
            '\n';
  }
  return text;
}

exit_status print_detection(const std::string& name, const std::string& label,
                            const settings& wanted, std::span<char> buffer, destination& output) {
  detection found;
  std::string failure;
  try {
    found = detect_file(name, wanted.conversion.detect, buffer);
    if (!found.binary.empty()) failure = "this is " + std::string(found.binary) + ", not text";
  } catch (const std::system_error& error) {
    failure = error.what();
  }
  if (!failure.empty()) {
    complain(display_name(name), failure);
    if (wanted.json) output.write(failure_as_json(name, failure));
    if (!wanted.json && !found.binary.empty()) output.write(label + "unknown\n");
    return exit_status::error;
  }
  output.write(wanted.json      ? as_json(name, found)
               : wanted.explain ? explanation(display_name(name), found)
                                : label + std::string(found.encoding.name()) + '\n');
  if (found.confidence >= wanted.conversion.detect.threshold) return exit_status::exact;
  if (!wanted.json && !wanted.explain && !wanted.silent)
    complain(display_name(name), describe_doubt(found));
  return exit_status::unsure;
}

}  // namespace

exit_status detect_files(const settings& wanted) {
  exit_status status = exit_status::exact;
  std::vector<std::string> inputs = wanted.inputs;
  if (wanted.recursive) {
    const selection chosen = select_files(wanted);
    inputs.clear();
    for (const selected_file& file : chosen.files) inputs.push_back(file.path);
    if (chosen.failures > 0) status = exit_status::error;
  }
  destination output(wanted.output, inputs);
  if (output.replaces_input()) throw std::invalid_argument("the report would overwrite an input");
  std::vector<char> buffer(std::size_t{1} << 16);
  for (const std::string& name : inputs) {
    const std::string label = inputs.size() > 1 || wanted.recursive ? printable(name) + ": " : "";
    status = worse(status, print_detection(name, label, wanted, buffer, output));
  }
  output.finish(true);
  return status;
}

exit_status list_encodings() {
  // Scripts expect iconv's form: one label to a line, in capitals, with two slashes.
  const bool for_person = isatty(STDOUT_FILENO) != 0;
  std::string text;
  for (const encoding one : encoding::all()) {
    text += one.name();
    for (const std::string_view label : one.labels()) (text += for_person ? " " : "//\n") += label;
    text += for_person ? "\n" : "//\n";
  }
  if (!for_person) std::transform(text.begin(), text.end(), text.begin(), ::toupper);
  destination output;
  output.write(text);
  output.finish(true);
  return exit_status::exact;
}

}  // namespace autoconv::cli
