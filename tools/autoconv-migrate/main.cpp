#include <malloc.h>

#include <csignal>
#include <map>

#include "autoconv-migrate/request.hpp"
#include "common/command_line.hpp"
#include "files/jobs.hpp"

namespace autoconv::cli {
namespace {

template <typename Value, typename Target>
void add_choice(CLI::App& app, const std::string& name, Target& target,
                const std::map<std::string, Value>& choices, const std::string& description) {
  app.add_option_function<std::string>(
         name, [&target, choices](const std::string& word) { target = choices.at(word); },
         description)
      ->check(CLI::IsMember(choices))
      ->option_text("KIND");
}

CLI::Option* add_file(CLI::App& app, const std::string& name, std::string& path,
                      const std::string& description) {
  return app.add_option(name, path, description)->option_text("FILE");
}

void define_general(CLI::App& app, migrate_request& request) {
  migrate::settings& wanted = request.wanted;
  app.add_option_function<std::string>(
         "SRC", [&](const std::string& path) { wanted.source = path; },
         "A site's folder or ZIP file, a WARC or ARC file (- is standard input), or a folder of "
         "them")
      ->required()
      ->option_text(" ");
  app.add_option_function<std::string>(
         "DST", [&](const std::string& path) { wanted.destination = path; },
         "The new folder, or the new WARC file (- is standard output)")
      ->option_text(" ");
  add_file(app, "--report", request.report, "Write a line of JSON for each file or record");
  add_file(app, "--review", request.review, "Write an HTML page of all that needs a look");
  add_file(app, "--overrides", request.overrides,
           "Read lines of PATH ENCODING that overrule detection");
  app.add_flag("-n,--dry-run", wanted.dry_run, "Write only the reports");
  app.add_option("-j,--jobs", wanted.jobs,
                 "Use this many threads (default: one for each processor)")
      ->check(CLI::Range(1, 1024))
      ->option_text("N");
  app.add_option_function<std::uint64_t>(
         "--max-expansion", [&](std::uint64_t size) { wanted.max_expansion = size; },
         "The most that a ZIP file, an archive or a body may expand to, such as 20GB")
      ->transform(CLI::AsSizeValue(false))
      ->option_text("SIZE");
  add_choice<migrate::source_kind>(
      app, "--as", wanted.kind,
      {{"site", migrate::source_kind::site}, {"archives", migrate::source_kind::archives}},
      "Take a folder for a site or for archives, whatever it holds");
  app.add_flag("-s,--silent", request.silent, "Print only errors");
}

void define_formats(CLI::App& app, migrate_request& request) {
  using migrate::compression;
  migrate::settings& wanted = request.wanted;
  app.option_defaults()->group("Sites");
  add_file(app, "--redirects", request.redirects, "Write redirects from the old names to the new");
  add_choice<migrate::server>(
      app, "--server", request.server,
      {{"nginx", migrate::server::nginx}, {"apache", migrate::server::apache}},
      "Write them for nginx (the default) or apache");
  app.add_option("--base-url", wanted.base_urls,
                 "Links to this address lead into SRC; may be repeated")
      ->take_all()
      ->allow_extra_args(false)
      ->check([](const std::string& url) {
        return url.starts_with("http://") || url.starts_with("https://")
                   ? ""
                   : "it must start with http:// or https://";
      })
      ->option_text("URL");

  app.option_defaults()->group("Archives");
  app.add_flag("--preserve", wanted.preserve,
               "Keep every record as it is, and add conversion records");
  app.add_flag("--convert-truncated", wanted.convert_truncated,
               "Convert responses that the crawler cut short");
  add_choice<compression>(
      app, "--compress", wanted.compression,
      {{"gzip", compression::gzip}, {"zstd", compression::zstd}, {"none", compression::none}},
      "gzip, zstd or none (default: as the file is named)");
  app.add_option("--date", wanted.date,
                 "The date of added records (default: that of their originals)")
      ->option_text("TIME");
}

void define_steps(CLI::App& app, migrate_request& request) {
  app.option_defaults()->group("Clusters");
  CLI::Option* list = app.add_flag("--list", request.list, "Print the manifest of SRC");
  CLI::Option* items =
      add_file(app, "--files-from", request.files_from,
               "Do only the items of this manifest, and print a line of JSON for each");
  app.add_flag("-0,--null", request.null, "The manifest's items end in NUL")->needs(items);
  app.add_flag("--keep-going", request.keep_going, "Exit with 0 even if items fail or need a look")
      ->needs(items);
  app.add_flag("--survey", request.survey, "Print what the plan needs to know of the items")
      ->needs(items);
  CLI::Option* plan = add_file(app, "--plan", request.plan, "The plan to follow, or to write");
  CLI::Option* make = add_file(app, "--make-plan", request.make_plan,
                               "Write the plan from this survey, and claim DST");
  CLI::Option* finish = add_file(app, "--finish", request.finish,
                                 "Check the tasks' lines in this file, and complete DST");
  make->needs(plan)->excludes(items, finish, list);
  finish->needs(plan)->excludes(items, list);
}

}  // namespace
}  // namespace autoconv::cli

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws only for a badly defined option
int main(int argc, char** argv) {
  using namespace autoconv::cli;
  // Buffers of a few megabytes come and go with each document: keep them from the kernel.
  constexpr int kept_memory = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kept_memory / 4);
  mallopt(M_TRIM_THRESHOLD, kept_memory);
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then an error like any other

  CLI::App app("Migrates a web site or web archives to UTF-8, so that they still work.",
               "autoconv-migrate");
  migrate_request request;
  request.wanted.jobs = autoconv::files::default_jobs();
  app.option_defaults()->take_last();
  define_general(app, request);
  app.option_defaults()->take_all();
  add_detect_options(app, request.wanted.detect);
  app.option_defaults()->take_last();
  define_formats(app, request);
  define_steps(app, request);
  app.footer(
      "Exit status: 0 exact and sure; 1 an error, or something replaced; 2 unsure, or something to "
      "look at; 64 bad usage.");
  return run(app, argc, argv, [&] { return carry_out(request); });
}
