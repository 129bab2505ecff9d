// Byte shuffles that pack a 128-bit vector, for the tiers with no compress instruction.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace autoconv::detail {

/// For each 8-bit index, the positions of the bytes to keep.
template <typename Keep>
constexpr auto make_shuffles(Keep keep) {
  std::array<std::array<std::uint8_t, 16>, 256> shuffles{};
  for (unsigned index = 0; index < 256; ++index) {
    unsigned kept = 0;
    for (std::uint8_t byte = 0; byte < 16; ++byte) {
      if (keep(index, byte)) shuffles[index][kept++] = byte;
    }
  }
  return shuffles;
}

/// Keeps the 16-bit lanes whose bit is set.
alignas(16) inline constexpr auto unit_shuffles = make_shuffles([](unsigned index, unsigned byte) {
  return (index >> (byte / 2) & 1) != 0;
});

/// Keeps the first byte of each 16-bit lane, and the second if the lane's bit is set.
alignas(16) inline constexpr auto pair_shuffles = make_shuffles([](unsigned index, unsigned byte) {
  return byte % 2 == 0 || (index >> (byte / 2) & 1) != 0;
});

/// Keeps up to three bytes of each 32-bit lane. The low nibble of the index has the low bit of each
/// lane's size, and the high nibble the high bit. The last byte is the total.
alignas(16) inline constexpr auto entry_shuffles = [] {
  auto shuffles = make_shuffles([](unsigned index, unsigned byte) {
    return byte % 4 < (index >> (byte / 4) & 1) + 2 * (index >> (4 + byte / 4) & 1);
  });
  for (unsigned index = 0; index < 256; ++index) {
    shuffles[index].back() =
        static_cast<std::uint8_t>(std::popcount(index) + std::popcount(index >> 4));
  }
  return shuffles;
}();

}  // namespace autoconv::detail
