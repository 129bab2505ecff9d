// Percent-encoding of bytes (RFC 3986), with no thought for what text they are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "encoding/ascii.hpp"

namespace autoconv::detail {

class byte_set {
 public:
  constexpr byte_set() = default;

  [[nodiscard]] constexpr bool has(char c) const { return members_[static_cast<std::uint8_t>(c)]; }

  [[nodiscard]] constexpr byte_set with(std::string_view bytes) const { return set(bytes, true); }
  [[nodiscard]] constexpr byte_set without(std::string_view bytes) const {
    return set(bytes, false);
  }
  [[nodiscard]] constexpr byte_set with_range(std::uint8_t first, std::uint8_t last) const {
    byte_set more = *this;
    for (unsigned byte = first; byte <= last; ++byte) more.members_[byte] = true;
    return more;
  }

 private:
  [[nodiscard]] constexpr byte_set set(std::string_view bytes, bool member) const {
    byte_set changed = *this;
    for (const char c : bytes) changed.members_[static_cast<std::uint8_t>(c)] = member;
    return changed;
  }

  std::array<bool, 256> members_{};
};

// What may stand unescaped, and where.
inline constexpr byte_set unreserved_bytes =
    byte_set().with_range('0', '9').with_range('A', 'Z').with_range('a', 'z').with("-._~");
inline constexpr byte_set segment_bytes = unreserved_bytes.with("!$&'()*+,;=:@");
inline constexpr byte_set path_bytes = segment_bytes.with("/");
/// A query allows the same.
inline constexpr byte_set fragment_bytes = path_bytes.with("?");
inline constexpr byte_set url_bytes = fragment_bytes.with("#[]");
/// Escapes only the bytes above ASCII.
inline constexpr byte_set ascii_bytes = byte_set().with_range(0, 0x7F);

inline constexpr auto hex_values = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t value = 0; value < 16; ++value) {
    values[byte_at("0123456789abcdef", value)] = values[byte_at("0123456789ABCDEF", value)] = value;
  }
  return values;
}();

/// The value of `digits` hex digits of either case at `at`, or -1 if they are not all there.
constexpr int hex_at(std::string_view text, std::size_t at, std::size_t digits) {
  if (at + digits > text.size()) return -1;
  int value = 0;
  for (std::size_t next = at; next < at + digits; ++next)
    value = value * 16 | hex_values[byte_at(text, next)];
  return std::max(value, -1);
}

/// The byte of the `%XX` that starts at `at`, or -1 if there is none.
constexpr int escape_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] == '%' ? hex_at(text, at + 1, 2) : -1;
}

/// Appends `%XX`, in upper case.
void append_escape(char byte, std::string& out);

/// Escapes every byte that is not in `keep`.
void append_percent_encoded(std::string_view bytes, const byte_set& keep, std::string& out);
[[nodiscard]] std::string percent_encoded(std::string_view bytes, const byte_set& keep);

/// Undoes every `%XX`. A malformed `%` stays as it is, and so does `+`.
[[nodiscard]] std::string percent_decoded(std::string_view text);

}  // namespace autoconv::detail
