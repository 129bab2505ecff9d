#include <map>

#include "autoconv/convert_files.hpp"
#include "autoconv/detect_files.hpp"
#include "autoconv/settings.hpp"
#include "common/command_line.hpp"

namespace autoconv::cli {
namespace {

/// The options that only mean something together.
struct raw_options {
  std::string from;
  std::string to;
  std::string on_error;
  bool discard = false;
  bool keep_label = false;
};

void define(CLI::App& app, settings& wanted, raw_options& raw) {
  app.option_defaults()->take_last();
  app.add_option("FILE", wanted.inputs, "The inputs; none or - is standard input")
      ->take_all()
      ->option_text("...");
  app.add_option("-f,--from-code", raw.from,
                 "The encoding of the input (default: detect it for each file)")
      ->option_text("ENC");
  app.add_option("-t,--to-code", raw.to, "The encoding of the output (default UTF-8)")
      ->option_text("ENC");
  app.add_option("-o,--output", wanted.output, "Write to this file, which may be an input")
      ->option_text("FILE");
  app.add_option("--on-error", raw.on_error,
                 "At a damaged or unwritable character: stop, replace, skip or escape")
      ->check(CLI::IsMember({"stop", "replace", "skip", "escape"}))
      ->option_text("POLICY");
  app.add_flag("-c", raw.discard, "Drop such characters, and count that as success");
  app.add_flag("--bom", wanted.conversion.write_bom, "Start the output with a byte order mark");
  app.add_flag("--keep-label", raw.keep_label, "Leave the document's charset declaration as it is");
  app.add_flag("--binary", wanted.conversion.detect.allow_binary,
               "Convert input that looks like binary data");
  app.add_flag("--detect", wanted.detect, "Print each input's encoding instead of converting");
  app.add_flag("--json", wanted.json, "The same, as a line of JSON for each input");
  app.add_flag("--explain", wanted.explain,
               "Show the leading candidates and how each reads the text");
  app.option_defaults()->take_all();
  add_detect_options(app, wanted.conversion.detect);
  app.add_flag("-s,--silent", wanted.silent, "Print no warnings");
  app.add_flag("--verbose", wanted.verbose, "Name each input on standard error");
  app.add_flag("-l,--list", wanted.list, "List the encodings, each with its other labels");
  app.footer(
      "Exit status: 0 exact and sure; 1 an error, or something replaced; 2 unsure; 64 bad usage.");
}

void resolve(const raw_options& raw, settings& wanted) {
  options& conversion = wanted.conversion;
  if (!raw.from.empty()) conversion.from = encoding(raw.from);
  if (!raw.to.empty()) conversion.to = encoding(raw.to);
  conversion.relabel = !conversion.from && !raw.keep_label;
  if (raw.discard) {
    conversion.on_malformed = conversion.on_unmappable = on_error::skip;
    wanted.accepts_malformed = wanted.accepts_unmappable = true;
  }
  if (!raw.on_error.empty()) {
    const std::map<std::string, on_error> policies{{"stop", on_error::stop},
                                                   {"replace", on_error::replace},
                                                   {"skip", on_error::skip},
                                                   {"escape", on_error::escape}};
    conversion.on_malformed = conversion.on_unmappable = policies.at(raw.on_error);
  }
  wanted.detect = wanted.detect || wanted.json || wanted.explain;
  if (wanted.detect && conversion.from) throw std::invalid_argument("-f leaves nothing to detect");
  if (wanted.inputs.empty()) wanted.inputs = {"-"};
  (void)detector(conversion.detect);  // refuses bad options before any output is touched
}

}  // namespace
}  // namespace autoconv::cli

int main(int argc, char** argv) {
  using namespace autoconv::cli;
  CLI::App app("Converts text of unknown encoding to UTF-8.", "autoconv");
  settings wanted;
  raw_options raw;
  define(app, wanted, raw);
  return run(app, argc, argv, [&] {
    resolve(raw, wanted);
    if (wanted.list) return list_encodings();
    return wanted.detect ? detect_files(wanted) : convert_files(wanted);
  });
}
