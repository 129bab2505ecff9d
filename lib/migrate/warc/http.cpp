#include "migrate/warc/http.hpp"

#include "markup/declarations.hpp"
#include "migrate/base/text.hpp"
#include "migrate/warc/decompress.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t usual_header = 8192;
constexpr std::size_t longest_chunk_line = 256;
constexpr int most_codings = 4;

enum class chunks { absent, broken, unfinished, finished };

struct chunk_head {
  std::uint64_t size;
  std::size_t line_size;
};

/// Only the last chunk, which is empty, may lack its line end.
std::optional<chunk_head> read_chunk_head(std::string_view text) {
  const std::size_t end = text.find('\n');
  const auto size = whole_number(trim(text.substr(0, std::min(end, text.find(';')))), 16);
  if (!size || (end == npos && *size != 0)) return std::nullopt;
  return chunk_head{*size, end == npos ? text.size() : end + 1};
}

chunks read_chunks(const blob& body, blob& out) {
  std::string scratch;
  std::optional<chunk_head> next = read_chunk_head(body.read(0, longest_chunk_line, scratch));
  // A plain body may start with a 0 too. An empty chunked one is a line and a blank line.
  if (!next || (next->size == 0 && body.size() != next->line_size + 2)) return chunks::absent;
  for (std::uint64_t at = 0; next && next->size > 0;) {
    at += next->line_size;
    if (next->size > body.size() - at) return chunks::broken;
    out.append(body.slice(at, next->size));
    at += next->size;
    const std::string_view rest = body.read(at, longest_chunk_line, scratch);
    if (trim(rest).empty() && at + rest.size() == body.size()) return chunks::unfinished;
    if (!rest.starts_with("\r\n") && !rest.starts_with('\n')) return chunks::broken;
    const std::size_t gap = rest.find('\n') + 1;
    at += gap;
    next = read_chunk_head(rest.substr(gap));
  }
  return next ? chunks::finished : chunks::broken;
}

/// The codings that the headers name, in the order in which they were applied.
std::vector<std::string> named_codings(const fields& head) {
  const std::string list =
      lower(head.joined("Content-Encoding") + ',' + head.joined("Transfer-Encoding"));
  std::vector<std::string> names;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view name = trim(take_until(rest, ','));
    // Servers put charsets here too.
    if (name.empty() || is_listed(name, "identity none chunked") || encoding::find(name)) continue;
    names.emplace_back(name);
  }
  return names;
}

std::optional<blob> undo_unmarked(const blob& bytes, std::string_view name, std::uint64_t cap) {
  if (name == "br") return decompress(bytes, coding::brotli, cap);
  const std::string head = bytes.head(2);
  const bool has_zlib_header =
      head.size() == 2 && head[0] == '\x78' && (byte_at(head, 0) << 8 | byte_at(head, 1)) % 31 == 0;
  if (has_zlib_header || name == "deflate") {
    if (auto plain = decompress(bytes, coding::zlib, cap)) return plain;
  }
  return name == "deflate" ? decompress(bytes, coding::raw_deflate, cap) : std::nullopt;
}

// Browsers obey the last Content-Type.
std::string content_type_of(const fields& head) {
  const std::string all = head.joined("Content-Type");
  const std::size_t comma = all.rfind(',', all.rfind('/'));
  return std::string(trim(std::string_view(all).substr(comma + 1)));
}

}  // namespace

std::optional<http_response> http_response::parse(const blob& block) {
  std::string scratch;
  for (const std::size_t size : {usual_header, longest_header}) {
    const std::string_view text = block.read(0, size, scratch);
    if (!starts_with_nocase(text, "HTTP/")) break;
    fields head(text);
    if (!head.size_read() && text.size() < block.size()) continue;
    const blob body = block.slice(head.size_read().value_or(text.size()));
    return http_response{std::move(head), body};
  }
  return std::nullopt;
}

bool http_response::is_partial() const {
  std::string_view line = head.first_line;
  take_until(line, ' ');
  return trim(line).starts_with("206");
}

std::optional<blob> without_chunks(const http_response& message) {
  const bool announced = find_nocase(message.head.joined("Transfer-Encoding"), "chunked") != npos;
  blob joined;
  const chunks found = read_chunks(message.body, joined);
  if (found == chunks::absent) return message.body;
  if (!announced) return found == chunks::finished && joined.size() > 0 ? joined : message.body;
  return found == chunks::broken ? std::nullopt : std::optional(joined);
}

std::optional<decoded_body> decode_body(const http_response& message, std::uint64_t cap) {
  std::optional<blob> bytes = without_chunks(message);
  std::vector<std::string> names = named_codings(message.head);
  for (int layer = 0; bytes && layer < most_codings; ++layer) {
    const std::string name = names.empty() ? "" : names.back();
    if (!names.empty()) names.pop_back();
    if (const auto marked = coding_by_magic(bytes->head(zstd_magic.size()))) {
      bytes = decompress(*bytes, *marked, cap);
    } else if (auto plain = undo_unmarked(*bytes, name, cap)) {
      bytes = std::move(plain);
    } else {
      return decoded_body{*bytes, !name.empty()};
    }
  }
  return std::nullopt;
}

std::string media_type_of(const fields& head) {
  const std::string type = lower(content_type_of(head));
  return type.substr(0, type.find_first_of("; \t,"));
}

std::optional<encoding> charset_of(const fields& head) {
  const std::string all = head.joined("Content-Type");
  const std::string last = content_type_of(head);
  std::string_view label = charset_parameter(charset_parameter(last).empty() ? all : last);
  label = take_until(label, ',');
  return label.empty() ? std::nullopt : encoding::find(label);
}

void describe_utf8_body(fields& head, std::uint64_t size) {
  const std::string type = content_type_of(head);
  std::string kept = media_type_of(head);
  std::string_view rest = type;
  for (take_until(rest, ';'); !rest.empty();) {
    const std::string_view parameter = trim(take_until(rest, ';'));
    const bool stays = parameter.find('=') != npos && !starts_with_nocase(parameter, "charset");
    if (stays) (kept += "; ") += parameter;
  }
  if (!kept.empty()) head.set("Content-Type", kept + "; charset=utf-8");
  for (const std::string_view stale : {"Transfer-Encoding", "Content-Encoding", "Trailer", "ETag",
                                       "Content-MD5", "Digest", "Content-Digest", "Repr-Digest"}) {
    head.remove(stale);
  }
  head.set("Content-Length", std::to_string(size));
}

}  // namespace autoconv::migrate
