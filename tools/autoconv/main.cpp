#include "autoconv/arguments.hpp"
#include "autoconv/convert_files.hpp"
#include "autoconv/detect_files.hpp"
#include "autoconv/many_files.hpp"
#include "autoconv/settings.hpp"
#include "common/command_line.hpp"
#include "stream/iconv_labels.hpp"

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
  app.add_option("-t,--to-code", raw.to,
                 "The encoding of the output (default UTF-8); may end in //TRANSLIT or //IGNORE")
      ->option_text("ENC");
  app.add_option("-o,--output", wanted.output, "Write to this file, which may be an input")
      ->option_text("FILE");
  app.add_option("--on-error", raw.on_error,
                 "At a damaged or unwritable character: stop, replace, skip or escape")

      ->option_text("POLICY");
  app.add_flag("-c", raw.discard, "Drop such characters, and count that as success");
  app.add_flag("--bom", wanted.conversion.write_bom, "Start the output with a byte order mark");
  app.add_flag("--keep-label", raw.keep_label, "Leave the document's charset declaration as it is");
  app.add_flag("--binary", wanted.conversion.detect.allow_binary,
               "Convert input that looks like binary data");
  app.add_flag("--in-place", wanted.in_place,
               "Replace each file; with =SUFFIX, keep the original under that suffix");
  app.add_option_function<std::string>("--backup",
                                       [&](const std::string& suffix) {
                                         wanted.in_place = true;
                                         wanted.backup = suffix;
                                       })
      ->group("");
  app.add_flag("--check", wanted.check, "Change nothing, and fail if any file is not UTF-8");
  app.add_flag("-r,--recursive", wanted.recursive, "Take the files in folders too");
  app.add_option("-j,--jobs", wanted.jobs, "Files at a time (default: one for each processor)")
      ->check(CLI::Range(1, 1024))
      ->option_text("N");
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

void resolve_conversion(const raw_options& raw, settings& wanted) {
  options& conversion = wanted.conversion;
  if (raw.discard) conversion.on_malformed = conversion.on_unmappable = on_error::skip;
  try {
    detail::apply_iconv_labels(raw.from, raw.to, conversion);
  } catch (const unknown_encoding& error) {
    // To iconv this is an error, not bad usage.
    throw std::runtime_error(std::string(error.what()) + " (--list shows every name)");
  }
  conversion.relabel = !conversion.from && !raw.keep_label;
  wanted.accepts_malformed = raw.discard;
  wanted.accepts_unmappable = raw.discard || conversion.transliterate;
  if (!raw.on_error.empty()) {
    conversion.on_malformed = conversion.on_unmappable = detail::policy_named(raw.on_error);
    wanted.accepts_unmappable = raw.discard;
  }
  (void)detector(conversion.detect);  // refuses bad options before any output is touched
}

void resolve_mode(const raw_options& raw, settings& wanted) {
  const auto refuse_if = [](bool wrong, const char* why) {
    if (wrong) throw std::invalid_argument(why);
  };
  wanted.detect = wanted.detect || wanted.json || wanted.explain;
  const int modes = int{wanted.detect} + int{wanted.in_place} + int{wanted.check};
  refuse_if(modes > 1, "choose one of --detect, --in-place and --check");
  refuse_if(wanted.recursive && modes == 0, "-r needs --in-place, --check or --detect");
  refuse_if((wanted.detect || wanted.check) && wanted.conversion.from,
            "-f leaves nothing to detect");
  refuse_if(wanted.check && !raw.to.empty() && wanted.conversion.to != encoding(),
            "--check only checks for UTF-8");
  refuse_if((wanted.in_place || wanted.check) && !wanted.output.empty(),
            "there is no output for -o");
  refuse_if(wanted.backup.find('/') != std::string::npos, "a suffix cannot hold a slash");
  refuse_if(wanted.recursive && wanted.inputs.empty(), "-r needs a folder, such as .");
  if (wanted.inputs.empty()) wanted.inputs = {"-"};
  refuse_if(wanted.in_place && std::count(wanted.inputs.begin(), wanted.inputs.end(), "-") > 0,
            "--in-place needs files, not standard input");
}

}  // namespace
}  // namespace autoconv::cli

// NOLINTNEXTLINE(bugprone-exception-escape): outside `run`, only a wrongly defined option throws
int main(int argc, char** argv) {
  using namespace autoconv::cli;
  CLI::App app("Converts text of unknown encoding to UTF-8.", "autoconv");
  settings wanted;
  raw_options raw;
  define(app, wanted, raw);
  std::vector<std::string> arguments = respelled({argv, static_cast<std::size_t>(argc)});
  std::vector<char*> pointers(arguments.size());
  std::transform(arguments.begin(), arguments.end(), pointers.begin(),
                 [](std::string& one) { return one.data(); });
  return run(app, static_cast<int>(pointers.size()), pointers.data(), [&] {
    if (wanted.list) return list_encodings();
    resolve_conversion(raw, wanted);
    resolve_mode(raw, wanted);
    if (wanted.in_place || wanted.check) return process_files(wanted);
    return wanted.detect ? detect_files(wanted) : convert_files(wanted);
  });
}
