// One character at a time in the Unicode encoding forms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "encoding/ascii.hpp"

namespace autoconv::detail {

inline constexpr char32_t byte_order_mark = 0xFEFF;
inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
inline constexpr std::string_view utf8_replacement = "\xEF\xBF\xBD";

/// One character read from the front of some bytes.
struct sequence {
  static constexpr char32_t malformed = 0x110000;
  static constexpr char32_t incomplete = 0x110001;  ///< More input may cure it.

  char32_t code;
  std::uint32_t size;

  [[nodiscard]] constexpr bool valid() const { return code < malformed; }
};

constexpr bool is_surrogate(char32_t code) { return (code & ~0x7FFU) == 0xD800; }
constexpr char16_t high_surrogate(char32_t code) {
  return static_cast<char16_t>(0xD7C0 + (code >> 10));
}
constexpr char16_t low_surrogate(char32_t code) {
  return static_cast<char16_t>(0xDC00 + (code & 0x3FF));
}
constexpr bool is_private_use(char32_t code) {
  return (code >= 0xE000 && code <= 0xF8FF) || code >= 0xF0000;
}
/// Controls, line separators, and what overrides the direction of the text after it.
constexpr bool disturbs_display(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}
constexpr bool is_continuation(char c) { return (static_cast<std::uint8_t>(c) & 0xC0) == 0x80; }
constexpr bool is_utf8_lead(std::uint8_t byte) { return byte >= 0xC2 && byte <= 0xF4; }

/// A malformed sequence is its maximal subpart, as Unicode recommends. `bytes` is not empty.
constexpr sequence read_utf8(std::string_view bytes) {
  const std::uint8_t lead = byte_at(bytes, 0);
  if (lead < 0x80) return {lead, 1};
  if (!is_utf8_lead(lead)) return {sequence::malformed, 1};
  const std::uint32_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // The range of the second byte rules out overlong forms, surrogates and code points too large.
  std::uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  std::uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  char32_t code = lead & (0x7FU >> size);
  for (std::uint32_t at = 1; at < size; ++at, low = 0x80, high = 0xBF) {
    if (at == bytes.size()) return {sequence::incomplete, at};
    const std::uint8_t next = byte_at(bytes, at);
    if (next < low || next > high) return {sequence::malformed, at};
    code = code << 6 | (next & 0x3FU);
  }
  return {code, size};
}

/// Writes at most four bytes and returns their end.
constexpr char* write_utf8(char32_t code, char* out) {
  if (code < 0x80) {
    *out++ = static_cast<char>(code);
    return out;
  }
  const int trails = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(0xFF80U >> trails | code >> (6 * trails));
  for (int left = trails - 1; left >= 0; --left) {
    *out++ = static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
  }
  return out;
}

inline void append_utf8(std::string& text, char32_t code) {
  const std::size_t size = text.size();
  text.resize(size + 4);
  text.resize(static_cast<std::size_t>(write_utf8(code, text.data() + size) - text.data()));
}

/// How UTF-16 or UTF-32 lays its code units out.
struct wide_layout {
  std::uint32_t width;  ///< Bytes in a unit: 2 or 4.
  bool big_endian;

  [[nodiscard]] constexpr char32_t read_unit(std::string_view bytes) const {
    char32_t unit = 0;
    for (std::uint32_t at = 0; at < width; ++at) {
      unit = unit << 8 | byte_at(bytes, big_endian ? at : width - 1 - at);
    }
    return unit;
  }

  constexpr char* write_unit(char32_t unit, char* out) const {
    for (std::uint32_t at = 0; at < width; ++at) {
      *out++ = static_cast<char>(unit >> (8 * (big_endian ? width - 1 - at : at)));
    }
    return out;
  }

  [[nodiscard]] constexpr sequence read(std::string_view bytes) const {
    const auto available = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 4));
    if (available < width) return {sequence::incomplete, available};
    const char32_t unit = read_unit(bytes);
    if (!is_surrogate(unit) && unit < sequence::malformed) return {unit, width};
    if (width == 4 || unit >= 0xDC00) return {sequence::malformed, width};
    if (available < 4) return {sequence::incomplete, available};
    const char32_t low = read_unit(bytes.substr(2));
    if (low < 0xDC00 || low > 0xDFFF) return {sequence::malformed, 2};
    return {0x10000 + ((unit - 0xD800) << 10 | (low - 0xDC00)), 4};
  }

  constexpr char* write(char32_t code, char* out) const {
    if (width == 4 || code < 0x10000) return write_unit(code, out);
    return write_unit(low_surrogate(code), write_unit(high_surrogate(code), out));
  }
};

}  // namespace autoconv::detail
