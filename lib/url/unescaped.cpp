#include "url/unescaped.hpp"

#include <array>

#include "url/characters.hpp"
#include "url/percent.hpp"

namespace autoconv::detail {
namespace {

constexpr int deepest = 3;

/// Where the digits start after the `%` at `at`, which may itself be written `%25`.
std::size_t digits_after(std::string_view text, std::size_t at, int depth) {
  for (++at; depth > 1 && hex_at(text, at, 2) == '%'; --depth) {
    const bool unit = text.substr(at + 2).starts_with('u') && hex_at(text, at + 3, 4) >= 0;
    if (!unit && hex_at(text, at + 2, 2) < 0) break;
    at += 2;
  }
  return at;
}

/// The UTF-16 code unit of `uXXXX`, or -1.
int unit_at(std::string_view text, std::size_t at) {
  return at < text.size() && to_lower(text[at]) == 'u' ? hex_at(text, at + 1, 4) : -1;
}

}  // namespace

void unescaped::read(std::string_view component, bool peel) {
  source_ = component;
  if (bytes_.size() <= component.size()) {
    bytes_.resize(component.size() + 1);
    starts_.resize(component.size() + 1);
  }
  mode how;
  parse(how);
  if (peel && is_ascii() && component.find("%25") != std::string_view::npos) {
    for (how.depth = 2; how.depth <= deepest; ++how.depth) {
      parse(how);
      if (!is_ascii()) break;
    }
    if (is_ascii()) parse(how = {});
  }
  if (raw_ && !is_raw() && is_utf8(component)) {
    how.raw_is_ready = true;
    parse(how);
  }
  // Beside %uXXXX, escape() writes Latin-1.
  if (unicode_ && !is_utf8(bytes())) {
    how.latin1 = true;
    parse(how);
  }
}

void unescaped::parse(const mode& how) {
  size_ = 0;
  depth_ = how.depth;
  raw_ = percent_ = backslash_ = unicode_ = false;
  for (std::size_t at = 0; at < source_.size();) {
    const char c = source_[at];
    if (const int byte = escape_at(source_, at); byte >= 0x80 && !how.latin1) {
      percent_ = true;
      put(byte, at);
      at += 3;
    } else if (c == '%') {
      at = parse_percent(at, how);
    } else if (c == '\\') {
      at = parse_backslash(at);
    } else if (is_high(c) && how.raw_is_ready) {
      put(ready_text, at);
      while (at < source_.size() && is_high(source_[at])) ++at;
    } else {
      raw_ |= is_high(c);
      put(c, at++);
    }
  }
  starts_[size_] = static_cast<std::uint32_t>(source_.size());
}

std::size_t unescaped::parse_percent(std::size_t at, const mode& how) {
  const std::size_t digits = digits_after(source_, at, how.depth);
  if (const int byte = hex_at(source_, digits, 2); byte >= 0) {
    percent_ |= byte >= 0x80;
    if (how.latin1) {
      put_character(static_cast<char32_t>(byte), at);
    } else {
      put(byte, at);
    }
    return digits + 2;
  }
  int code = unit_at(source_, digits);
  std::size_t end = digits + 5;
  if (code >= 0xD800 && code < 0xDC00 && source_.substr(end).starts_with('%')) {
    const std::size_t next = digits_after(source_, end, how.depth);
    if (const int low = unit_at(source_, next); low >= 0xDC00 && low <= 0xDFFF) {
      code = 0x10000 + ((code - 0xD800) << 10 | (low - 0xDC00));
      end = next + 5;
    }
  }
  if (code < 0 || is_surrogate(static_cast<char32_t>(code))) {
    put('%', at);
    return at + 1;
  }
  unicode_ |= code >= 0x80;
  put_character(static_cast<char32_t>(code), at);
  return end;
}

std::size_t unescaped::parse_backslash(std::size_t at) {
  const char next = at + 1 < source_.size() ? source_[at + 1] : ' ';
  if (const int byte = next == 'x' ? hex_at(source_, at + 2, 2) : -1; byte >= 0) {
    backslash_ |= byte >= 0x80;
    put(byte, at);
    return at + 4;
  }
  const bool quoted = next == '\\' || next == '"';
  put(quoted ? next : '\\', at);
  return at + (quoted ? 2 : 1);
}

void unescaped::put_character(char32_t code, std::size_t start) {
  std::array<char, 4> text{};
  const char* end = write_utf8(code, text.data());
  for (const char* byte = text.data(); byte != end; ++byte) put(*byte, start);
}

}  // namespace autoconv::detail
