// UTF-8 as the detector weighs it.
#pragma once

#include <bit>
#include <string_view>

#include "encoding/unicode.hpp"

namespace autoconv::detail {

/// As `read_utf8`, but a stray byte inside a long character is one malformed sequence with all of
/// it. As four they would outweigh the rest of a short line. Two-byte characters are left out, as
/// legacy words such as windows-1251 "Чьё" have that shape.
constexpr sequence read_damaged_utf8(std::string_view bytes) {
  const sequence next = read_utf8(bytes);
  const std::uint8_t lead = byte_at(bytes, 0);
  if (next.code != sequence::malformed || lead < 0xE0 || lead > 0xF4) return next;
  const std::uint8_t stray = byte_at(bytes, next.size);
  if (stray <= 0xF4 && stray != 0xC0 && stray != 0xC1) return next;
  const std::uint32_t size = std::countl_one(lead) + 1;
  for (std::uint32_t at = next.size + 1; at < size; ++at) {
    if (at == bytes.size()) return {sequence::incomplete, next.size};
    if (!is_continuation(bytes[at])) return next;
  }
  return {sequence::malformed, size};
}

}  // namespace autoconv::detail
