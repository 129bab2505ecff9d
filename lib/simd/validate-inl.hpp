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

/// The vector that starts 16 bytes before `bytes`. Loading it would slow the reading of memory.
HWY_INLINE byte_vector slid_back(byte_vector before, [[maybe_unused]] byte_vector bytes) {
#if HWY_MAX_BYTES >= 64
  return {_mm512_maskz_alignr_epi64(0xFF, bytes.raw, before.raw, 6)};
#elif HWY_MAX_BYTES == 32
  return hn::ConcatLowerUpper(d8, bytes, before);
#else
  return before;
#endif
}

/// Not zero where a byte does not fit the three before it.
HWY_INLINE byte_vector utf8_errors(byte_vector before, byte_vector bytes) {
  static constexpr auto first_high = rule_table(&pair_rule::first_high);
  static constexpr auto first_low = rule_table(&pair_rule::first_low);
  static constexpr auto second_high = rule_table(&pair_rule::second_high);
  const auto earlier = slid_back(before, bytes);
  const auto previous = hn::CombineShiftRightBytes<15>(d8, bytes, earlier);
  const auto flagged = hn::And(hn::And(look_up(first_high, high_nibbles(previous)),
                                       look_up(first_low, low_nibbles(previous))),
                               look_up(second_high, high_nibbles(bytes)));
  const auto third = hn::SaturatedSub(hn::CombineShiftRightBytes<14>(d8, bytes, earlier),
                                      hn::Set(d8, 0xE0 - 0x80));
  const auto fourth = hn::SaturatedSub(hn::CombineShiftRightBytes<13>(d8, bytes, earlier),
                                       hn::Set(d8, 0xF0 - 0x80));
  return hn::Xor(flagged, hn::And(hn::Or(third, fourth), hn::Set(d8, 0x80)));
}

template <bool Copy>
HWY_INLINE byte_vector load_and_copy(const std::uint8_t* bytes, std::size_t at, char* out) {
  const auto next = hn::LoadU(d8, bytes + at);
  if constexpr (Copy) hn::StoreU(next, d8, reinterpret_cast<std::uint8_t*>(out) + at);
  return next;
}

/// Goes on from `at` over ASCII, several blocks at a time.
template <bool Copy>
HWY_INLINE std::size_t skip_ascii(std::string_view text, std::size_t at, char* out) {
  constexpr std::size_t stride = 4 * block_size;
  for (; at + stride <= text.size(); at += stride) {
    auto all = hn::Zero(d8);
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < stride; lane += hn::Lanes(d8)) {
      if (lane % block_size == 0) prefetch_after(bytes_of(text) + at + lane);
      all = hn::Or(all, load_and_copy<Copy>(bytes_of(text), at + lane, out));
    }
    if (!hn::AllFalse(di8, signed_below{0}(all))) break;
  }
  return at;
}

template <bool Copy>
HWY_INLINE std::size_t validate_blocks(std::string_view text, char* out) {
  // A test for ASCII at every block would be mispredicted in most text that has some.
  constexpr std::size_t ascii_test_interval = 32 * block_size;
  const std::uint8_t* bytes = bytes_of(text);
  auto before = hn::Zero(d8);
  std::size_t at = 0;
  for (std::size_t next_test = block_size; at + block_size <= text.size();) {
    prefetch_after(bytes + at);
    auto errors = hn::Zero(d8);
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d8)) {
      const auto next = load_and_copy<Copy>(bytes, at + lane, out);
      errors = hn::Or(errors, utf8_errors(before, next));
      before = next;
    }
    if (!hn::AllTrue(d8, hn::Eq(errors, hn::Zero(d8)))) break;
    at += block_size;
    if (HWY_LIKELY(at != next_test)) continue;
    // `before` then stands for the skipped bytes, as neither ends in an open sequence.
    if (hn::AllFalse(di8, signed_below{0}(before))) at = skip_ascii<Copy>(text, at, out);
    next_test = at + ascii_test_interval;
  }
  if (at == 0) return 0;
  // The last character may go on in the block that was not accepted.
  std::size_t last = at - 1;
  while (is_continuation(text[last])) --last;
  return last;
}

inline std::size_t skip_valid_utf8(std::string_view text, char* out) {
  return out == nullptr ? validate_blocks<false>(text, out) : validate_blocks<true>(text, out);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
