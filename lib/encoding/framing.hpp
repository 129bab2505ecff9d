// Where characters start and end in the multi-byte encodings, by the WHATWG Encoding Standard.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "encoding/table.hpp"

namespace autoconv::detail {

/// The bytes that start a longer sequence, as two inclusive ranges.
struct lead_ranges {
  std::array<std::uint8_t, 4> bounds;

  [[nodiscard]] constexpr bool has(std::uint8_t byte) const {
    return (byte >= bounds[0] && byte <= bounds[1]) || (byte >= bounds[2] && byte <= bounds[3]);
  }
};

constexpr lead_ranges leads_of(form kind) {
  switch (kind) {
    case form::shift_jis:
      return {{0x81, 0x9F, 0xE0, 0xFC}};
    case form::euc_jp:
      return {{0x8E, 0x8F, 0xA1, 0xFE}};
    case form::euc_tw:
      return {{0x8E, 0x8E, 0xA1, 0xFE}};
    default:
      return {{0x81, 0xFE, 0x81, 0xFE}};
  }
}

/// The same, but EUC-JP's three-byte forms count as a single byte and a pair.
constexpr lead_ranges pair_leads_of(form kind) {
  return leads_of(kind == form::euc_jp ? form::euc_tw : kind);
}

constexpr bool is_euc_byte(std::uint8_t byte) { return byte >= 0xA1 && byte <= 0xFE; }

/// The size of the sequence that a lead and the byte after it begin.
constexpr std::uint32_t sequence_size(form kind, std::uint8_t lead, std::uint8_t second) {
  if (kind == form::gb18030 && is_digit(static_cast<char>(second))) return 4;
  if (kind == form::euc_jp && lead == 0x8F && is_euc_byte(second)) return 3;
  if (kind == form::euc_tw && lead == 0x8E && second >= 0xA1 && second <= 0xB0) return 4;
  return 2;
}

/// How many bytes of a three- or four-byte form are malformed, judging by those present, or 0.
constexpr std::uint32_t broken_size(form kind, std::string_view bytes) {
  for (std::uint32_t at = 2; at < bytes.size(); ++at) {
    const std::uint8_t byte = byte_at(bytes, at);
    if (kind == form::gb18030) {
      if (at == 2 ? !leads_of(kind).has(byte) : !is_digit(bytes[at])) return 1;
    } else if (!is_euc_byte(byte)) {
      return byte < 0x80 ? at : at + 1;
    }
  }
  return 0;
}

/// Numbers the well-formed long sequences in byte order, from 0.
constexpr std::uint32_t long_index(form kind, std::string_view bytes) {
  const auto at = [&](std::size_t position, std::uint32_t base) {
    return byte_at(bytes, position) - base;
  };
  if (kind == form::gb18030) {
    return ((at(0, 0x81) * 10 + at(1, '0')) * 126 + at(2, 0x81)) * 10 + at(3, '0');
  }
  const std::uint32_t row = at(1, 0xA1) * 94 + at(2, 0xA1);
  return kind == form::euc_jp ? row : row * 94 + at(3, 0xA1);
}

/// The sequence that has this number.
constexpr std::array<std::uint8_t, 4> gb18030_long_form(std::uint32_t index) {
  const auto byte = [](std::uint32_t value) { return static_cast<std::uint8_t>(value); };
  return {byte(0x81 + index / 12600), byte('0' + index / 1260 % 10), byte(0x81 + index / 10 % 126),
          byte('0' + index % 10)};
}

}  // namespace autoconv::detail
