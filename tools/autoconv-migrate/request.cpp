#include "autoconv-migrate/request.hpp"

#include <autoconv/converter.hpp>

#include <fcntl.h>
#include <unistd.h>

#include "autoconv-migrate/reporter.hpp"
#include "migrate/base/text.hpp"
#include "migrate/run/lone_archive.hpp"
#include "migrate/run/migration.hpp"

namespace autoconv::cli {
namespace {

using migrate::blob;

blob read_file(const std::string& path) {
  try {
    return blob::of(path == "-" ? files::file::duplicate(STDIN_FILENO)
                                : files::file::open(path, O_RDONLY));
  } catch (const std::system_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

/// Refuses a bad request before anything is written.
void prepare(migrate_request& request) {
  migrate::settings& wanted = request.wanted;
  if (wanted.destination.empty() && !request.list && !request.survey) {
    throw std::invalid_argument("DST is required");
  }
  if (!wanted.date.empty() && !migrate::is_warc_date(wanted.date)) {
    throw std::invalid_argument("--date takes a time such as 2024-05-17T09:30:00Z");
  }
  if (request.report == "-" && !request.files_from.empty()) request.report.clear();
  wanted.wants_hashes = !request.report.empty() || !request.files_from.empty();
  for (const std::string& path : {request.report, request.review, request.redirects,
                                  request.make_plan.empty() ? "" : request.plan}) {
    if (path.empty() || path == "-") continue;
    wanted.side_files.emplace_back(path);
    const std::filesystem::path folder = absolute(wanted.side_files.back()).parent_path();
    if (exists(folder) || folder == absolute(wanted.destination / "").parent_path()) continue;
    throw std::runtime_error(folder.string() + ": no such folder");
  }
  migrate::check_places(wanted);
  (void)detector(wanted.detect);
  if (request.overrides.empty()) return;
  const blob text = read_file(request.overrides);
  const std::string bytes = text.head(text.size());
  // Notepad's "Unicode". Any other file may hold old names as they are, and is not decoded.
  const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  wanted.overrides.read(is_wide ? convert(bytes, encoding("UTF-16")) : bytes);
}

exit_status report_unused(const migrate::overrides& rules) {
  const std::vector<std::string> unused = rules.unused();
  for (const std::string& pattern : unused) complain(pattern, "this override matches nothing");
  return unused.empty() ? exit_status::exact : exit_status::error;
}

exit_status list(const migrate::tree& files) {
  std::string text;
  for (migrate::node_id id = 0; id < files.size(); ++id)
    (text += migrate::spelled(files.path_of(id))) += '\n';
  print(text);
  return exit_status::exact;
}

std::vector<migrate::manifest_item> manifest(const migrate_request& request,
                                             const migrate::migration& work) {
  return work.read_manifest(read_file(request.files_from), request.null ? '\0' : '\n');
}

exit_status survey(const migrate_request& request, migrate::migration& work) {
  const std::string options = options_fingerprint(request.wanted);
  exit_status status = exit_status::exact;
  work.survey(manifest(request, work), [&](const migrate::survey& found) {
    print(survey_line(found, options));
    if (found.error.empty()) return;
    complain(found.path, found.error);
    if (!request.keep_going) status = exit_status::error;
  });
  return status;
}

exit_status migrate_tree(const migrate_request& request, reporter& listener) {
  const bool has_plan = !request.plan.empty() && request.make_plan.empty();
  migrate::migration work(request.wanted, listener,
                          has_plan ? std::optional(read_file(request.plan)) : std::nullopt);
  if (request.list) return list(work.files());
  if (request.survey) return survey(request, work);
  if (!request.make_plan.empty()) {
    write_file(request.plan, work.make_plan(read_file(request.make_plan)));
    return exit_status::exact;
  }
  exit_status status = exit_status::exact;
  if (!request.finish.empty()) {
    work.finish(read_file(request.finish));
  } else if (!request.files_from.empty()) {
    work.run(manifest(request, work));
  } else {
    work.run();
    if (!has_plan && work.saw_everything()) status = report_unused(request.wanted.overrides);
  }
  if (!request.redirects.empty()) write_file(request.redirects, work.redirects(request.server));
  return worse(status, listener.close());
}

}  // namespace

exit_status carry_out(migrate_request& request) {
  prepare(request);
  reporter listener(request);
  if (!migrate::is_lone_archive(request.wanted)) return migrate_tree(request, listener);
  if (request.list || !request.files_from.empty() || !request.plan.empty() ||
      !request.redirects.empty()) {
    throw std::invalid_argument(
        "manifests, plans and redirects need a folder or a ZIP file as SRC");
  }
  migrate::migrate_lone_archive(request.wanted, listener);
  const exit_status status = report_unused(request.wanted.overrides);
  return worse(status, listener.close());
}

}  // namespace autoconv::cli
