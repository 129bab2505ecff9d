#include "autoconv-migrate/reporter.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "files/replacement.hpp"
#include "migrate/report/report.hpp"

namespace autoconv::cli {
namespace {

using migrate::outcome;
using migrate::verdict;

// Errors are all shown.
constexpr std::uint64_t most_warnings = 20;

std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void write_to(const std::filesystem::path& path, const migrate::blob& content) {
  if (path == "-") return content.for_each_piece(print);
  if (path.native().starts_with("/dev/") && !path.native().starts_with("/dev/shm/")) {
    return content.write_to(files::file::open(path, O_WRONLY | O_APPEND));
  }
  if (exists(path) && !is_regular_file(path))
    return content.write_to(files::file::open(path, O_WRONLY));
  files::replacement out(weakly_canonical(absolute(path)));
  content.write_to(out.out());
  out.commit(false);
}

}  // namespace

void print(std::string_view text) {
  static const files::file out = files::file::duplicate(STDOUT_FILENO);
  out.write(text);
}

void write_file(const std::string& path, const migrate::blob& content) {
  try {
    write_to(path, content);
  } catch (const std::system_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

void reporter::record(const outcome& done) {
  tell(done);
  if (!request_.report.empty()) report_.append(report_line(done));
}

void reporter::item(const outcome& done) {
  record(done);
  sums_.add(done);
  if (!request_.review.empty()) review_.add(done);
  if (!request_.files_from.empty()) print(report_line(done));
}

void reporter::say(const std::string& subject, const std::string& message, bool is_error) {
  if (!is_error && (request_.silent || ++warnings_ > most_warnings)) return;
  bar_.clear();
  complain(subject, message);
}

void reporter::tell(const outcome& done) {
  if (done.own_verdict() == verdict::fine) return;
  std::string name = done.type == "archive" || done.output.empty() ? done.path : done.output;
  if (name == ".") name = request_.wanted.source;
  if (done.offset) name += ": offset " + std::to_string(*done.offset) + ": " + done.uri;
  for (const migrate::finding& one : done.findings) {
    say(one.line == 0 ? name : name + ':' + std::to_string(one.line), one.message, one.is_error);
  }
  if (done.encoding.empty() || done.confidence >= request_.wanted.detect.threshold) return;
  say(name, "unsure: " + done.encoding + " (" + percent(done.confidence) + ")", false);
}

void reporter::summarize() const {
  const bool archives = sums_.archives > 0;
  std::string line =
      archives ? counted(sums_.archives, "archive") + ", " + counted(sums_.records, "record")
               : counted(sums_.files, "file");
  line += ", " + byte_size(sums_.bytes) + ": " + std::to_string(sums_.changed) + " changed, ";
  if (!archives) line += counted(sums_.renamed, "name") + " converted, ";
  line += counted(sums_.links, "link") + " rewritten";
  complain(request_.wanted.dry_run ? "dry run" : "", line);

  line.clear();
  for (const auto& [name, count] : sums_.encodings) {
    line += (line.empty() ? "" : ", ") + std::to_string(count) + ' ' += name;
  }
  if (!line.empty()) complain("text found", line);

  line.clear();
  for (const auto& one : sums_.verdicts) {
    line += (line.empty() ? "" : ", ") + std::to_string(one.second) + ' ' += name_of(one.first);
  }
  if (line.empty()) return;
  complain("to look at", line + (request_.review.empty() ? " (--review FILE shows them all)"
                                                         : " (see " + request_.review + ')'));
}

exit_status reporter::close() {
  bar_.clear();
  if (!request_.report.empty()) write_file(request_.report, report_);
  if (!request_.review.empty()) write_file(request_.review, review_.render(sums_));
  if (!request_.silent && request_.files_from.empty()) summarize();
  if (sums_.verdicts.empty() || request_.keep_going) return exit_status::exact;
  return sums_.verdicts.begin()->first >= verdict::damaged ? exit_status::error
                                                           : exit_status::unsure;
}

}  // namespace autoconv::cli
