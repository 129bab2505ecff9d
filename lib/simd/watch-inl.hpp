// The watch over legacy text, for disputed bytes and for lines that may be UTF-8.
#if defined(AUTOCONV_SIMD_WATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_WATCH
#undef AUTOCONV_SIMD_WATCH
#else
#define AUTOCONV_SIMD_WATCH
#endif

#include "simd/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// Finds the first byte above ASCII in each line, and the disputed bytes.
template <bool AnyDisputed>
struct line_opening {
  member_of disputed;
  bool fresh_line;

  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block) {
    const std::uint64_t high = high_mask(block);
    // A carry from each line end runs through the ASCII bytes and lands on the first high one.
    const auto sum = static_cast<__uint128_t>(~high) + line_end{}(block) + (fresh_line ? 1 : 0);
    const std::uint64_t firsts = static_cast<std::uint64_t>(sum) & high;
    const std::uint64_t found = firsts | (AnyDisputed ? disputed(block) : 0);
    fresh_line = found == 0 ? (sum >> 64) != 0 : (found & -found & firsts) != 0;
    return found;
  }
};

/// The bytes from `Offset` on. It reads 16 past a vector: shifting saves loads across cache lines.
template <int Offset>
HWY_INLINE byte_vector bytes_from(const std::uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
  return hn::LoadU(d8, bytes + Offset);
#else
  return hn::CombineShiftRightBytes<Offset>(d8, hn::LoadU(d8, bytes + 16), hn::LoadU(d8, bytes));
#endif
}

/// Sets the top bit of the bytes that follow ASCII, and that start four bytes shaped like UTF-8.
HWY_INLINE byte_vector utf8_openings(const std::uint8_t* bytes) {
  static_assert(watched_bytes == 4);
  const auto first = bytes_from<1>(bytes - 1);
  const auto second = bytes_from<2>(bytes - 1);
  const auto third = bytes_from<3>(bytes - 1);
  const auto fourth = bytes_from<4>(bytes - 1);
  // Doubling a byte brings up its next bit.
  const auto doubled = hn::Add(first, first);
  const auto third_continues = hn::AndNot(hn::Add(third, third), third);
  const auto opens = hn::AndNot(hn::LoadU(d8, bytes - 1), hn::And(first, doubled));
  const auto continues = hn::AndNot(hn::Add(second, second), second);
  const auto wrong_size = hn::Xor(hn::Add(doubled, doubled), third_continues);
  const auto next_broken =
      hn::AndNot(hn::AndNot(hn::Add(fourth, fourth), fourth), hn::Xor(third, third_continues));
  return hn::AndNot(hn::Or(wrong_size, next_broken), hn::And(opens, continues));
}

template <bool AnyDisputed>
HWY_INLINE std::uint64_t suspects_in(const std::uint8_t* block, member_of disputed) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < block_size; at += hn::Lanes(d8)) {
    auto suspects = signed_below{0}(utf8_openings(block + at));
    if constexpr (AnyDisputed) suspects = hn::Or(suspects, disputed(bytes_from<1>(block + at - 1)));
    bits |= bits_of(di8, suspects) << at;
  }
  return bits;
}

/// Whether the line is ASCII up to `end`. It reads back no further than the last high byte.
HWY_INLINE bool is_fresh(std::string_view text, std::size_t end, bool fresh_at_start) {
  for (; end >= block_size; end -= block_size) {
    const std::uint8_t* block = bytes_of(text) + end - block_size;
    const std::uint64_t high = high_mask(block);
    const std::uint64_t ends = line_end{}(block);
    if (high != ends) return ends > high;
  }
  for (; end > 0; --end) {
    if (is_high(text[end - 1]) || ends_line(text[end - 1])) return !is_high(text[end - 1]);
  }
  return fresh_at_start;
}

template <bool AnyDisputed>
HWY_INLINE std::size_t watch_with(std::string_view text, line_watch& state) {
  const high_byte_set disputed = state.disputed;
  std::size_t at = 0;
  // Suspects are rare, so lines are only looked for around them.
  if (has_vectors && !state.every_line) {
    for (at = text.empty() ? 0 : 1; at + block_size + 16 <= text.size(); at += block_size) {
      prefetch_after(bytes_of(text) + at);
      for (std::uint64_t rest = suspects_in<AnyDisputed>(bytes_of(text) + at, {disputed});
           HWY_UNLIKELY(rest != 0); rest &= rest - 1) {
        const std::size_t found = at + std::countr_zero(rest);
        const bool fresh = is_fresh(text, found, state.fresh_line);
        if (!fresh && !disputed.has(byte_at(text, found))) continue;
        state.fresh_line = fresh;
        return found;
      }
    }
    state.fresh_line = is_fresh(text, at, state.fresh_line);
  }
  line_opening<AnyDisputed> find{{disputed}, state.fresh_line};
  at += find_first(text.substr(at), find);
  state.fresh_line = find.fresh_line;
  return at;
}

inline std::size_t watch(std::string_view text, line_watch& state) {
  return state.disputed.empty() ? watch_with<false>(text, state) : watch_with<true>(text, state);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
