#include <map>

#include "autoconv-url/filters.hpp"
#include "common/command_line.hpp"

namespace autoconv::cli {
namespace {

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& description,
                      url_settings& wanted) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.add_option("FILE", wanted.inputs, "The inputs; none or - is standard input")
      ->option_text("...");
  add_encoding_option(
      command, "-f,--from-code", [&](encoding named) { wanted.options.from = named; },
      "The encoding of the input (default: detect it)");
  add_detect_options(command, wanted.options.detect);
  command.add_flag("-s,--silent", wanted.silent, "Print no warnings");
  if (name != "encode") {
    command.add_flag_callback(
        "--no-peel", [&] { wanted.options.peel = false; }, "Never read %25D6 as %D6");
  }
  return command;
}

CLI::Option* add_target(CLI::App& command, url_settings& wanted, const std::string& description) {
  return add_encoding_option(
      command, "-t,--to-code", [&](encoding named) { wanted.to = named; }, description);
}

void define(CLI::App& app, url_settings& wanted) {
  add_command(app, "decode", "Make the URLs in any lines readable", wanted);

  CLI::App& keywords =
      add_command(app, "keywords", "Print the search terms of referrer URLs", wanted);
  keywords
      .add_option("--param", wanted.parameters, "These parameters hold a term too, on any host")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->option_text("NAME,...");
  keywords.add_flag("--json", wanted.json, "Print a line of JSON for each term");
  keywords.add_flag("--count", wanted.count, "Rank the terms by how often they occur");

  CLI::App& recode = add_command(app, "recode", "Rewrite escapes into another encoding", wanted);
  add_target(recode, wanted, "The encoding of the new escapes")->required();
  recode.add_flag_callback(
      "--keep-label", [&] { wanted.options.relabel = false; },
      "Leave ie= and its like as they are");

  static const std::map<std::string, url::component> components{
      {"path", url::component::path},         {"segment", url::component::segment},
      {"value", url::component::value},       {"form", url::component::form},
      {"fragment", url::component::fragment}, {"url", url::component::url}};
  CLI::App& encode = add_command(app, "encode", "Escape each line as a part of a URL", wanted);
  add_target(encode, wanted, "The encoding of the escapes (default UTF-8)");
  encode
      .add_option_function<std::string>(
          "--component", [&](const std::string& name) { wanted.component = components.at(name); },
          "What each line is: path, segment, value, form, fragment or url (the default)")
      ->check(CLI::IsMember(components))
      ->option_text("PART");

  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 sure; 1 an error, or something left as it was; 2 unsure; 64 bad usage.");
}

}  // namespace
}  // namespace autoconv::cli

// NOLINTNEXTLINE(bugprone-exception-escape): outside `run`, only a wrongly defined option throws
int main(int argc, char** argv) {
  using namespace autoconv::cli;
  using autoconv::url::rewriter;
  CLI::App app("Reads, writes and converts percent-encoded text of unknown encoding.",
               "autoconv-url");
  url_settings wanted;
  define(app, wanted);
  return run(app, argc, argv, [&] {
    if (app.get_subcommands().empty()) {
      throw std::invalid_argument("name a command: decode, keywords, recode or encode");
    }
    if (wanted.inputs.empty()) wanted.inputs = {"-"};
    wanted.options.alternatives = wanted.json && !wanted.count;
    if (app.got_subcommand("keywords")) return print_keywords(wanted);
    if (app.got_subcommand("encode")) return encode_lines(wanted);
    return rewrite_urls(wanted, app.got_subcommand("recode") ? rewriter(wanted.to, wanted.options)
                                                             : rewriter(wanted.options));
  });
}
