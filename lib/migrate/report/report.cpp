#include "migrate/report/report.hpp"

#include <array>

#include "migrate/base/text.hpp"
#include "migrate/report/json.hpp"

namespace autoconv::migrate {
namespace {

constexpr auto action_names =
    std::to_array<std::string_view>({"unchanged", "changed", "copied", "skipped", "failed"});
constexpr auto verdict_names =
    std::to_array<std::string_view>({"fine", "flagged", "unsure", "damaged", "failed"});

template <typename Enum, typename Names>
Enum named(const std::string& name, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::runtime_error("a report has the unknown word " + name);
  return static_cast<Enum>(found - names.begin());
}

/// The fields that are left out while they have their default value.
template <typename Outcome, typename Visit>
void for_each_plain_field(Outcome& done, Visit visit) {
  visit("binary", done.binary);
  visit("encoding", done.encoding);
  visit("confidence", done.confidence);
  visit("language", done.language);
  visit("declared", done.declared);
  visit("evidence", done.evidence);
  visit("mixed", done.mixed);
  visit("replacements", done.replacements);
  visit("links", done.links);
  visit("records", done.records);
  visit("records_changed", done.records_changed);
  visit("encodings", done.encodings);
  visit("sha256_in", done.sha256_in);
  visit("sha256_out", done.sha256_out);
}

json as_json(const outcome& done) {
  json line{{"version", format_version}, {"type", done.type}, {"path", spelled(done.path)}};
  if (!done.output.empty()) line["output"] = spelled(done.output);
  if (!done.uri.empty())
    line["uri"] =
        percent_encoded(done.uri, is_utf8(done.uri) ? byte_set().with_range(0, 0xFF) : ascii_bytes);
  if (done.offset) line["offset"] = *done.offset;
  line["status"] = name_of(done.verdict());
  line["action"] = name_of(done.action);
  if (!done.sure) line["sure"] = false;
  line["bytes_in"] = done.bytes_in;
  line["bytes_out"] = done.bytes_out;
  for_each_plain_field(done, [&]<typename Value>(const char* name, const Value& value) {
    if (value != Value()) line[name] = value;
  });
  for (const auto& [judged, count] : done.verdicts)
    line["statuses"][std::string(name_of(judged))] = count;
  for (const finding& one : done.findings) {
    json& added = line["findings"].emplace_back(
        json{{"kind", one.kind}, {"message", one.message}, {"error", one.is_error}});
    if (one.line != 0) added["line"] = one.line;
  }
  for (const reading& one : done.readings) {
    line["readings"].push_back({{"encoding", one.encoding},
                                {"probability", one.probability},
                                {"text", one.text},
                                {"of_name", one.of_name}});
  }
  for (const outcome& one : done.notable) line["notable"].push_back(as_json(one));
  return line;
}

outcome from_json(const json& line) {
  outcome done;
  done.type = line.at("type");
  done.path = percent_decoded(line.at("path").get<std::string>());
  done.output = percent_decoded(line.value("output", ""));
  done.uri = line.value("uri", "");
  if (line.contains("offset")) done.offset = line["offset"].get<std::uint64_t>();
  done.action = named<action>(line.at("action"), action_names);
  done.sure = line.value("sure", true);
  done.bytes_in = line.at("bytes_in");
  done.bytes_out = line.at("bytes_out");
  for_each_plain_field(done,
                       [&](const char* name, auto& value) { value = line.value(name, value); });
  const json statuses = line.value("statuses", json::object());
  for (const auto& one : statuses.items()) {
    done.verdicts[named<verdict>(one.key(), verdict_names)] = one.value();
  }
  for (const json& one : line.value("findings", json::array())) {
    done.findings.push_back(
        {one.at("kind"), one.at("message"), one.value("line", std::uint64_t{0}), one.at("error")});
  }
  for (const json& one : line.value("readings", json::array())) {
    done.readings.push_back(
        {one.at("encoding"), one.at("probability"), one.at("text"), one.at("of_name")});
  }
  for (const json& one : line.value("notable", json::array()))
    done.notable.push_back(from_json(one));
  return done;
}

}  // namespace

std::string_view name_of(action done) { return action_names[static_cast<std::size_t>(done)]; }

std::string_view name_of(verdict judged) { return verdict_names[static_cast<std::size_t>(judged)]; }

std::string report_line(const outcome& done) { return line_of(as_json(done)); }

outcome read_report_line(std::string_view line) { return read_line(line, "report", from_json); }

}  // namespace autoconv::migrate
