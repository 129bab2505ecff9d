// Kernels that look for a byte.
#if defined(AUTOCONV_SIMD_SCAN) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_SCAN
#undef AUTOCONV_SIMD_SCAN
#else
#define AUTOCONV_SIMD_SCAN
#endif

#include "simd/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// Runs `find` on each block until it returns a mask that is not empty. It also gets a mask of the
/// bytes that exist; the rest of a short last block is spaces.
template <class Find>
HWY_INLINE std::size_t find_first(std::string_view text, Find& find) {
  std::size_t at = 0;
  for (; at + block_size <= text.size(); at += block_size) {
    prefetch_after(bytes_of(text) + at);
    const std::uint64_t found = find(bytes_of(text) + at, ~std::uint64_t{0});
    if (found != 0) return at + std::countr_zero(found);
  }
  if (at == text.size()) return at;
  std::array<std::uint8_t, block_size> last{};
  last.fill(' ');
  std::memcpy(last.data(), text.data() + at, text.size() - at);
  const std::uint64_t present = (std::uint64_t{1} << (text.size() - at)) - 1;
  const std::uint64_t found = find(last.data(), present) & present;
  return found != 0 ? at + std::countr_zero(found) : text.size();
}

struct high_or_either {
  equal_to one;
  equal_to other;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    return hn::Or(signed_below{0}(bytes), hn::Or(one(bytes), other(bytes)));
  }
  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block, std::uint64_t /*present*/) const {
    return block_mask(block, *this);
  }
};

inline std::size_t find_high_or(std::string_view text, char one, char other) {
  high_or_either find{{static_cast<std::uint8_t>(one)}, {static_cast<std::uint8_t>(other)}};
  return find_first(text, find);
}

struct line_end {
  HWY_INLINE auto operator()(byte_vector bytes) const {
    return hn::AndNot(equal_to{'\t'}(bytes), in_range{0, '\r'}(bytes));
  }
  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block, std::uint64_t /*present*/) const {
    return block_mask(block, *this);
  }
};

inline std::size_t find_line_end(std::string_view text) {
  line_end find;
  return find_first(text, find);
}

struct member_of {
  const high_byte_set& set;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    static constexpr std::array<std::uint8_t, 16> bit_for_row{0, 0, 0, 0, 0,  0,  0,  0,
                                                              1, 2, 4, 8, 16, 32, 64, 128};
    const auto hit =
        hn::And(look_up(set.bits, low_nibbles(bytes)), look_up(bit_for_row, high_nibbles(bytes)));
    return hn::Not(equal_to{0}(hit));
  }
};

template <bool AnyDisputed>
struct watcher {
  line_watch state;

  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block, std::uint64_t present) {
    const std::uint64_t high = high_mask(block);
    const std::uint64_t ends = block_mask(block, line_end{});
    // A carry from each line end runs through the ASCII bytes and lands on the first high one.
    const auto sum = static_cast<__uint128_t>(~high) + ends + (state.fresh_line ? 1 : 0);
    const std::uint64_t firsts = static_cast<std::uint64_t>(sum) & high;

    const std::uint64_t continuations = block_mask(block, signed_below{0xC0});
    const std::uint64_t expected = (high & ~continuations) << 1 |
                                   (high & ~block_mask(block, signed_below{0xE0})) << 2 |
                                   (high & ~block_mask(block, signed_below{0xF0})) << 3;
    const std::uint64_t wrong = (continuations ^ expected) & present;
    static_assert(watched_bytes == 4);
    const std::uint64_t after_lead = (wrong >> 1) | (wrong >> 2) | (wrong >> 3 & ~(ends >> 2));
    const std::uint64_t not_utf8 = state.every_line ? 0 : continuations | after_lead;

    std::uint64_t found = firsts & ~not_utf8;
    if constexpr (AnyDisputed) found |= block_mask(block, member_of{state.disputed});
    state.fresh_line = found == 0 ? (sum >> 64) != 0 : (found & -found & firsts) != 0;
    return found;
  }
};

template <bool AnyDisputed>
HWY_INLINE std::size_t watch_with(std::string_view text, line_watch& state) {
  watcher<AnyDisputed> find{state};
  const std::size_t found = find_first(text, find);
  state.fresh_line = find.state.fresh_line;
  return found;
}

inline std::size_t watch(std::string_view text, line_watch& state) {
  return state.disputed.empty() ? watch_with<false>(text, state) : watch_with<true>(text, state);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
