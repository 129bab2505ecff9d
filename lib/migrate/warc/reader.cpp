#include "migrate/warc/reader.hpp"

#include "migrate/base/text.hpp"
#include "migrate/warc/arc.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t longest_line = std::size_t{1} << 18;
constexpr std::size_t longest_gap = 64;
// Records with false lengths are searched for others, but not so often as to take quadratic time.
constexpr std::uint64_t rereading_allowance = std::uint64_t{256} << 20;

/// Where "WARC/1.0" or the like starts, if it ends the line; a record may have been cut before it.
std::size_t find_version(std::string_view line) {
  const std::size_t at = line.rfind("WARC/");
  if (at == npos || !line.ends_with('\n')) return npos;
  std::string_view number = trim(line.substr(at + 5));
  return whole_number(take_until(number, '.')) && whole_number(number) ? at : npos;
}

bool opens_with_version(std::string_view bytes) {
  bytes = bytes.substr(0, 16);
  return find_version(bytes.substr(0, bytes.find('\n') + 1)) == 0;
}

/// A header that was cut in the middle of a line runs on into the next record's. Otherwise 0.
std::size_t start_of_later_header(std::string_view text) {
  std::size_t start = text.rfind("WARC/");
  while (start > 0 && start != npos && !opens_with_version(text.substr(start))) {
    start = text.rfind("WARC/", start - 1);
  }
  if (start == 0 || start == npos) return 0;
  // A field may end like that too, but is not followed by all that a record must have.
  const fields earlier(text.substr(0, start));
  const fields later(text.substr(start));
  for (const std::string_view name :
       {"WARC-Type", "WARC-Record-ID", "WARC-Date", "Content-Length"}) {
    if (later.get(name).empty()) return 0;
  }
  const bool has_own_uri =
      !later.get("WARC-Target-URI").empty() || !earlier.get("WARC-Type").empty();
  return has_own_uri || earlier.get("WARC-Target-URI").empty() ? start : 0;
}

}  // namespace

record_reader::line record_reader::read_line() {
  if (ahead_) return *std::exchange(ahead_, std::nullopt);
  std::string_view bytes = stream_.peek();
  line read{{}, stream_.offset(), stream_.at_member_start()};
  while (!bytes.empty()) {
    const std::size_t size =
        std::min(bytes.substr(0, longest_line).find('\n'), longest_line - 1) + 1;
    read.text += bytes.substr(0, size);
    stream_.skip(std::min(size, bytes.size()));
    if (read.text.ends_with('\n') || read.text.size() >= longest_line) break;
    bytes = stream_.peek();
  }
  return read;
}

void record_reader::fault(std::uint64_t offset, const std::string& cause) {
  lost_ = true;
  on_fault_(offset, cause);
}

bool record_reader::starts_record(std::string_view text) const {
  return is_arc_ ? arc_header(text).has_value() : find_version(text) == 0;
}

std::optional<record> record_reader::next() {
  while (true) {
    line first = read_line();
    std::optional<record> found;
    if (first.text.empty()) {
      const auto rupture = stream_.pass_rupture();
      if (!rupture) return std::nullopt;
      fault(rupture->offset, rupture->cause);
    } else if (const std::size_t at = is_arc_ ? npos : find_version(first.text); at != npos) {
      if (at > 0 && !lost_) fault(first.offset, "bytes that are no record were left out");
      first.text.erase(0, at);
      found = read_warc(std::move(first));
    } else if (auto head = is_warc_ ? std::nullopt : arc_header(first.text)) {
      is_arc_ = true;
      found = read_block({.head = std::move(*head), .offset = first.offset, .from_arc = true});
    } else if (!lost_ && !trim(first.text).empty()) {
      fault(first.offset, "bytes that are no record were left out");
    }
    if (!found) continue;
    lost_ = false;
    return found;
  }
}

std::optional<record> record_reader::read_warc(line first) {
  is_warc_ = true;
  std::string text = std::move(first.text);
  for (bool ended = false; !ended;) {
    line more = read_line();
    if (more.text.empty() || starts_record(more.text) || text.size() > longest_header) {
      ahead_ = std::move(more);
      fault(first.offset, "a record was left out: its header is cut short, or longer than 1 MiB");
      return std::nullopt;
    }
    text += more.text;
    ended = more.text.find_first_not_of('\r') == more.text.size() - 1 && text.ends_with('\n');
  }
  if (const std::size_t start = start_of_later_header(text)) {
    fault(first.offset, "a record was left out: its header is cut short");
    text.erase(0, start);
    if (stream_.is_plain()) first.offset += start;
  }
  fields head(text);
  return read_block({.head = std::move(head), .raw_head = std::move(text), .offset = first.offset});
}

std::optional<record> record_reader::read_block(record found) {
  const auto leave_out = [&](const std::string& cause) {
    const std::string name =
        found.uri().empty() ? "" : " of " + std::string(found.uri().substr(0, 200));
    fault(found.offset, "the record" + name + " was left out: " + cause);
    return std::nullopt;
  };
  const auto length = whole_number(found.head.get("Content-Length"));
  if (!length) return leave_out("it has no valid Content-Length");
  while (found.block.size() < *length) {
    const std::string_view bytes = stream_.peek().substr(0, *length - found.block.size());
    if (bytes.empty()) break;
    if (stream_.at_member_start() && found.block.size() > 0 && opens_with_version(stream_.peek())) {
      return leave_out("it is shorter than its Content-Length");
    }
    found.block.append(bytes);
    stream_.skip(bytes.size());
  }

  std::string gap;
  line after = read_line();
  for (; !after.text.empty() && trim(after.text).empty() && gap.size() < longest_gap;
       after = read_line()) {
    gap += after.text;
  }
  const bool is_whole = found.block.size() == *length;
  const bool is_closed = std::count(gap.begin(), gap.end(), '\n') >= (is_arc_ ? 1 : 2);
  if (is_whole &&
      (is_closed || after.text.empty() || after.starts_member || starts_record(after.text))) {
    ahead_ = std::move(after);
    return found;
  }
  if ((reread_ += found.block.size()) < rereading_allowance + stream_.delivered()) {
    stream_.unread(blob(gap + after.text));
    stream_.unread(found.block);
  }
  return leave_out(is_whole ? "its Content-Length is wrong"
                            : "it ends after " + std::to_string(found.block.size()) + " of " +
                                  std::to_string(*length) + " bytes");
}

}  // namespace autoconv::migrate
