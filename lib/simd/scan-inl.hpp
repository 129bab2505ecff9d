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

/// Runs `find` on each block until it returns a mask that is not empty. A short last block is
/// filled with spaces, which must not be found.
template <class Find>
HWY_INLINE std::size_t find_first(std::string_view text, Find& find) {
  std::size_t at = 0;
  for (; at + block_size <= text.size(); at += block_size) {
    prefetch_after(bytes_of(text) + at);
    const std::uint64_t found = find(bytes_of(text) + at);
    if (found != 0) return at + std::countr_zero(found);
  }
  if (at == text.size()) return at;
  std::array<std::uint8_t, block_size> last{};
  last.fill(' ');
  std::memcpy(last.data(), text.data() + at, text.size() - at);
  const std::uint64_t found = find(last.data());
  return found != 0 ? at + std::countr_zero(found) : text.size();
}

struct high_or_either {
  equal_to one;
  equal_to other;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    return hn::Or(signed_below{0}(bytes), hn::Or(one(bytes), other(bytes)));
  }
  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block) const {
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
  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block) const {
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
  HWY_INLINE std::uint64_t operator()(const std::uint8_t* block) const {
    return block_mask(block, *this);
  }
};

inline std::size_t find_member(std::string_view text, const high_byte_set& set) {
  member_of find{set};
  return find_first(text, find);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
