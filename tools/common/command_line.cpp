#include "common/command_line.hpp"

#include <cstdio>
#include <vector>

namespace autoconv::cli {
namespace {

void add_list_option(CLI::App& app, const std::string& name, const std::string& value,
                     const std::function<void(const std::string&)>& store,
                     const std::string& description) {
  app.add_option_function<std::vector<std::string>>(
         name,
         [store](const std::vector<std::string>& items) {
           std::for_each(items.begin(), items.end(), store);
         },
         description)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->option_text(value);
}

exit_status print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return exit_status::exact;
  complain("standard output", "cannot write");
  return exit_status::error;
}

exit_status bad_usage(const CLI::App& app, const std::exception& error) {
  complain("", std::string(error.what()) + " (see " + app.get_name() + " --help)");
  return exit_status::usage;
}

exit_status parse_and_run(CLI::App& app, int argc, char** argv,
                          const std::function<exit_status()>& work) {
  try {
    app.parse(argc, argv);
    return work();
  } catch (const CLI::CallForHelp&) {
    return print(app.help());
  } catch (const CLI::CallForVersion& version) {
    return print(std::string(version.what()) + '\n');
  } catch (const CLI::ParseError& error) {
    return bad_usage(app, error);
  } catch (const std::invalid_argument& error) {
    return bad_usage(app, error);
  } catch (const std::exception& error) {
    complain("", error.what());
    return exit_status::error;
  }
}

}  // namespace

CLI::Option* add_encoding_option(CLI::App& app, const std::string& names,
                                 const std::function<void(encoding)>& store,
                                 const std::string& description) {
  return app
      .add_option_function<std::string>(
          names, [store](const std::string& label) { store(encoding(label)); }, description)
      ->option_text("ENC");
}

void add_detect_options(CLI::App& app, detect_options& options) {
  add_list_option(
      app, "--lang", "TAG,...",
      [&options](const std::string& tag) { options.languages.push_back(tag); },
      "Expect these languages, such as zh-Hans or pl");
  add_list_option(
      app, "--only", "ENC,...",
      [&options](const std::string& label) { options.only.emplace_back(label); },
      "Consider no other encodings");
  add_encoding_option(
      app, "--hint", [&options](encoding named) { options.hints.push_back({named}); },
      "Favour this encoding, as an HTTP header would");
  add_encoding_option(
      app, "--fallback", [&options](encoding named) { options.fallback = named; },
      "Use this encoding when unsure");
  app.add_option("--threshold", options.threshold,
                 "The confidence that counts as sure (default 0.99)")
      ->option_text("P");
}

int run(CLI::App& app, int argc, char** argv, const std::function<exit_status()>& work) {
  set_program_name(app.get_name());
  app.set_help_flag("-h,-?,--help", "Print this help");
  app.set_version_flag("-V,--version", app.get_name() + " " AUTOCONV_VERSION, "Print the version");
  return static_cast<int>(parse_and_run(app, argc, argv, work));
}

}  // namespace autoconv::cli
