// UTF-8 validation, by the method of Keiser and Lemire (arXiv:2010.03090).
#if defined(AUTOCONV_SIMD_VALIDATE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_VALIDATE
#undef AUTOCONV_SIMD_VALIDATE
#else
#define AUTOCONV_SIMD_VALIDATE
#endif

#include "simd/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// A pair of adjacent bytes to flag, as the set of values that each of three nibbles may have.
struct pair_rule {
  std::uint16_t first_high;
  std::uint16_t first_low;
  std::uint16_t second_high;
};

inline constexpr std::array<pair_rule, 8> pair_rules{{
    {0xF000, 0xFFFF, 0xF0FF},  // a lead with no continuation
    {0x00FF, 0xFFFF, 0x0F00},  // a continuation after ASCII
    {0x1000, 0x0003, 0x0F00},  // C0 and C1 are overlong
    {0x4000, 0x0001, 0x0300},  // E0 80-9F is overlong
    {0x4000, 0x2000, 0x0C00},  // ED A0-BF is a surrogate
    {0x8000, 0xFFE1, 0x0100},  // F0 80-8F is overlong, and F5-FF too large
    {0x8000, 0xFFF0, 0x0E00},  // F4-FF 90-BF is too large
    {0x0F00, 0xFFFF, 0x0F00},  // two continuations: right only where a longer lead calls for it
}};

/// For each value of one nibble, a bit for each rule that it fits.
constexpr std::array<std::uint8_t, 16> rule_table(std::uint16_t pair_rule::*nibble) {
  std::array<std::uint8_t, 16> table{};
  for (unsigned value = 0; value < 16; ++value) {
    for (unsigned rule = 0; rule < 8; ++rule) {
      table[value] |= static_cast<std::uint8_t>((pair_rules[rule].*nibble >> value & 1) << rule);
    }
  }
  return table;
}

/// Not zero where a byte does not fit the three before it.
HWY_INLINE byte_vector utf8_errors(const std::uint8_t* bytes) {
  static constexpr auto first_high = rule_table(&pair_rule::first_high);
  static constexpr auto first_low = rule_table(&pair_rule::first_low);
  static constexpr auto second_high = rule_table(&pair_rule::second_high);
  const auto previous = bytes_from<15>(bytes - 16);
  const auto flagged = hn::And(hn::And(look_up(first_high, high_nibbles(previous)),
                                       look_up(first_low, low_nibbles(previous))),
                               look_up(second_high, high_nibbles(hn::LoadU(d8, bytes))));
  const auto third = hn::SaturatedSub(bytes_from<14>(bytes - 16), hn::Set(d8, 0xE0 - 0x80));
  const auto fourth = hn::SaturatedSub(bytes_from<13>(bytes - 16), hn::Set(d8, 0xF0 - 0x80));
  return hn::Xor(flagged, hn::And(hn::Or(third, fourth), hn::Set(d8, 0x80)));
}

HWY_INLINE bool block_is_valid(const std::uint8_t* block) {
  auto errors = hn::Zero(d8);
#pragma GCC unroll 4
  for (std::size_t at = 0; at < block_size; at += hn::Lanes(d8)) {
    errors = hn::Or(errors, utf8_errors(block + at));
  }
  return hn::AllTrue(d8, hn::Eq(errors, hn::Zero(d8)));
}

template <bool Copy>
HWY_INLINE std::size_t validate_blocks(std::string_view text, char* out) {
  if (text.size() < block_size) return 0;
  const std::uint8_t* bytes = bytes_of(text);
  std::array<std::uint8_t, 2 * block_size> first{};  // gives the first block something before it
  std::memcpy(&first[block_size], bytes, block_size);
  if (!block_is_valid(&first[block_size])) return 0;
  if constexpr (Copy) copy_block(bytes, out);
  // Going over some of it again lines the loads up with the cache.
  std::size_t at = block_size - reinterpret_cast<std::uintptr_t>(bytes) % block_size;
  if (at < 16) at = block_size;
  for (; at + block_size <= text.size() && block_is_valid(bytes + at); at += block_size) {
    prefetch_after(bytes + at);
    if constexpr (Copy) copy_block(bytes + at, out + at);
  }
  // The last character may go on in the block that was not accepted.
  std::size_t last = at - 1;
  while ((bytes[last] & 0xC0) == 0x80) --last;
  return last;
}

inline std::size_t skip_valid_utf8(std::string_view text, char* out) {
  return out == nullptr ? validate_blocks<false>(text, out) : validate_blocks<true>(text, out);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
