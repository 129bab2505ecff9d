#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace autoconv::detail {

/// A bit for each flag, which is 0 or 1. Compilers can fill flags with vectors, but not bits.
template <std::size_t Count>
std::uint64_t bits_from_flags(const std::array<std::uint8_t, Count>& flags) {
  static_assert(Count % 8 == 0 && Count <= 64);
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < Count; at += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[at], sizeof eight);
    bits |= eight * 0x0102040810204080 >> 56 << at;  // gathers the low bit of each byte
  }
  return bits;
}

}  // namespace autoconv::detail
