#include "autoconv/in_place.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "autoconv/outcome.hpp"
#include "autoconv/transfer.hpp"
#include "common/streams.hpp"

namespace autoconv::cli {

std::atomic<int> ending_signal;

namespace {

void stop_if_signalled() {
  if (ending_signal != 0) throw std::runtime_error("interrupted");
}

struct trial {
  report outcome;
  bool changes;
};

/// Converts a file without writing anything.
trial try_out(const files::file& input, const options& conversion) {
  lseek(input.descriptor(), 0, SEEK_SET);
  off_t size = 0;
  bool changes = false;
  std::string original;
  report outcome = transfer(input, conversion, [&](std::string_view text) {
    stop_if_signalled();
    if (changes) return;
    original.resize(text.size());
    changes = pread(input.descriptor(), original.data(), text.size(), size) != std::ssize(text) ||
              original != text;
    size += std::ssize(text);
  });
  return {std::move(outcome), changes || size != input.status().st_size};
}

bool is_plain_utf8(const report& outcome) {
  const detection& found = outcome.detected;
  return (found.encoding == encoding() || found.encoding.name() == "ASCII") && !found.mixed &&
         outcome.faults.count == 0;
}

bool is_sure(const detection& found, const settings& wanted) {
  return found.confidence >= wanted.conversion.detect.threshold;
}

/// What rules a conversion out although the user has named the encoding: in a tree, or on a second
/// run, that cannot be meant for every file.
std::optional<file_result> overrule(const files::file& input, const settings& wanted) {
  const options& conversion = wanted.conversion;
  const report seen =
      try_out(input, {.detect = {.allow_binary = conversion.detect.allow_binary}}).outcome;
  const std::string_view format = seen.detected.binary;
  if (!format.empty()) {
    // UTF-16 and EBCDIC may look like nameless binary data.
    if (format == "binary data" && !conversion.from->is_ascii_compatible()) return std::nullopt;
    return file_result{fate::binary, std::string(format)};
  }
  if (*conversion.from != encoding() && conversion.from->is_ascii_compatible() &&
      seen.detected.encoding == encoding() && is_plain_utf8(seen) &&
      is_sure(seen.detected, wanted)) {
    const std::string note = "this is UTF-8, not " + std::string(conversion.from->name());
    return file_result{conversion.to == encoding() ? fate::fine : fate::refused, note};
  }
  return std::nullopt;
}

/// Why a file is to stay as it is, if it is.
std::optional<file_result> objection(const trial& tried, const settings& wanted) {
  const options& conversion = wanted.conversion;
  const auto& [found, faults] = tried.outcome;
  if (!found.binary.empty()) return file_result{fate::binary, std::string(found.binary)};
  if (faults.stopped ||
      (faults.count > 0 && !conversion.on_malformed && !conversion.transliterate)) {
    const fault& cause = faults.stopped ? faults.first.back() : faults.first.front();
    return file_result{fate::refused, cause.message() + " (try --on-error replace, or -f)"};
  }
  if (!is_sure(found, wanted) && !found.fallback) {
    return file_result{fate::unsure, describe_doubt(found) + " (try --explain, --lang or -f)"};
  }
  // Neither a byte order mark nor the label on ASCII is worth a change.
  const bool harmless = is_plain_utf8(tried.outcome) && !conversion.from &&
                        conversion.to == encoding() &&
                        (found.bom || (found.encoding != encoding() && !conversion.write_bom));
  if (!tried.changes || harmless) return file_result{fate::fine};
  return std::nullopt;
}

bool same_version(const struct stat& a, const struct stat& b) {
  return a.st_ino == b.st_ino && a.st_size == b.st_size && a.st_mtim.tv_sec == b.st_mtim.tv_sec &&
         a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

}  // namespace

file_result convert_in_place(const std::string& path, const settings& wanted) {
  const files::file input = files::file::open(path, O_RDONLY | O_NONBLOCK);
  const struct stat before = input.status();
  if (!S_ISREG(before.st_mode)) return {fate::refused, "this is not a regular file"};
  options conversion = wanted.conversion;
  if (conversion.from) {
    if (auto result = overrule(input, wanted)) return *result;
  }
  // Spelling characters otherwise is no licence to replace damaged ones.
  if (conversion.transliterate && !conversion.on_malformed)
    conversion.on_malformed = on_error::stop;
  if (auto result = objection(try_out(input, conversion), wanted)) return *result;
  if (before.st_nlink > 1) {
    return {fate::refused, "it has other hard links, which replacing it would break"};
  }

  const std::filesystem::path target = std::filesystem::canonical(path);
  files::replacement next(target, S_IRUSR | S_IWUSR);
  lseek(input.descriptor(), 0, SEEK_SET);
  report outcome = transfer(input, conversion, [&](std::string_view text) {
    stop_if_signalled();
    next.out().write(text);
  });
  next.take_metadata_from(input);
  struct stat now {};
  if (stat(target.c_str(), &now) != 0 || !same_version(before, now)) {
    return {fate::refused, "it changed while it was being converted"};
  }
  const std::string backup = target.native() + wanted.backup;
  if (!wanted.backup.empty() && link(target.c_str(), backup.c_str()) != 0) {
    files::throw_errno("cannot make the backup " + backup);
  }
  next.commit(true);
  return {fate::converted, {}, std::move(outcome)};
}

file_result check_file(const std::string& path, const settings& wanted) {
  const files::file input = open_input(path);
  const auto discard = [](std::string_view) {};
  const report seen = transfer(input, {.detect = wanted.conversion.detect}, discard);
  const detection& found = seen.detected;
  if (!found.binary.empty()) return {fate::binary, std::string(found.binary)};
  if (is_plain_utf8(seen)) return {fate::fine};
  // Valid UTF-8 has the benefit of the doubt.
  if (!is_sure(found, wanted) && found.encoding.is_ascii_compatible() &&
      lseek(input.descriptor(), 0, SEEK_SET) == 0 &&
      !transfer(input, {.from = encoding()}, discard).faults.stopped) {
    return {fate::fine};
  }
  if (found.encoding == encoding() && seen.faults.count > 0) {
    return {fate::refused, seen.faults.first.front().message()};
  }
  return {fate::refused, std::string(found.mixed              ? "partly "
                                     : is_sure(found, wanted) ? ""
                                                              : "probably ") +
                             std::string(found.encoding.name()) + ", not UTF-8"};
}

}  // namespace autoconv::cli
