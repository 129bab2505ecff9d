// The primitives that the kernels share: 64-byte blocks as bit masks.
#if defined(AUTOCONV_SIMD_BLOCK) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_BLOCK
#undef AUTOCONV_SIMD_BLOCK
#else
#define AUTOCONV_SIMD_BLOCK
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>
#include <utility>

#include "simd/flags.hpp"
#include "simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr bool has_vectors = HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;
inline constexpr std::size_t block_size = 64;
inline constexpr hn::CappedTag<std::uint8_t, block_size> d8;
inline constexpr hn::RebindToSigned<decltype(d8)> di8;
using byte_vector = hn::Vec<decltype(d8)>;

HWY_INLINE const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// A bit for each byte of a block that passes the test.
template <class Test>
HWY_INLINE std::uint64_t block_mask(const std::uint8_t* block, Test test) {
#if HWY_TARGET == HWY_SCALAR
  std::array<std::uint8_t, block_size> flags;  // the compiler fills it with the vectors that it has
  for (std::size_t at = 0; at < block_size; ++at)
    flags[at] = hn::AllTrue(di8, test(hn::LoadU(d8, block + at)));
  return bits_from_flags(flags);
#else
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < block_size; at += hn::Lanes(d8)) {
    bits |= bits_of(di8, test(hn::LoadU(d8, block + at))) << at;
  }
  return bits;
#endif
}

/// Compares as signed bytes, so 80-FF come before ASCII.
struct signed_below {
  std::uint8_t limit;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    return hn::Lt(hn::BitCast(di8, bytes), hn::Set(di8, static_cast<std::int8_t>(limit)));
  }
};

struct in_range {
  std::uint8_t first;
  std::uint8_t last;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    const auto shifted = hn::Add(bytes, hn::Set(d8, static_cast<std::uint8_t>(0x80 - first)));
    return signed_below{static_cast<std::uint8_t>(0x81 + last - first)}(shifted);
  }
};

struct equal_to {
  std::uint8_t byte;
  HWY_INLINE auto operator()(byte_vector bytes) const {
    return hn::RebindMask(di8, hn::Eq(bytes, hn::Set(d8, byte)));
  }
};

HWY_INLINE std::uint64_t high_mask(const std::uint8_t* block) {
  return block_mask(block, signed_below{0});
}

HWY_INLINE void copy_block(const std::uint8_t* block, char* out) {
#pragma GCC unroll 4
  for (std::size_t at = 0; at < block_size; at += hn::Lanes(d8)) {
    hn::StoreU(hn::LoadU(d8, block + at), d8, reinterpret_cast<std::uint8_t*>(out) + at);
  }
}

/// Looks nibbles up in a table of 16 bytes.
HWY_INLINE byte_vector look_up(const std::array<std::uint8_t, 16>& table, byte_vector nibbles) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(d8, table[hn::GetLane(nibbles)]);
#else
  return hn::TableLookupBytes(hn::LoadDup128(d8, table.data()), nibbles);
#endif
}

HWY_INLINE byte_vector low_nibbles(byte_vector bytes) { return hn::And(bytes, hn::Set(d8, 15)); }
HWY_INLINE byte_vector high_nibbles(byte_vector bytes) { return hn::ShiftRight<4>(bytes); }

/// Asks for input well ahead, as the hardware does not while a kernel works on a batch.
HWY_INLINE void prefetch_after(const std::uint8_t* bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(bytes) + 4096));
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
