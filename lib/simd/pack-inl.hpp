// The primitives that store some lanes of a vector, closed up. Each may write a whole vector.
#if defined(AUTOCONV_SIMD_PACK) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_PACK
#undef AUTOCONV_SIMD_PACK
#else
#define AUTOCONV_SIMD_PACK
#endif

#include "simd/block-inl.hpp"
#include "simd/shuffles.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

// Below AVX-512, lanes are packed with a table of shuffles, which only suits 128 bits.
inline constexpr bool has_compress = HWY_MAX_BYTES >= 64;
inline constexpr hn::CappedTag<std::uint16_t, has_compress ? 32 : 8> d16;
using unit_vector = hn::Vec<decltype(d16)>;
inline constexpr hn::Repartition<std::int32_t, decltype(d8)> d32;
using code_vector = hn::Vec<decltype(d32)>;

template <class Units>
HWY_INLINE Units swap_bytes(Units units) {
  return hn::Or(hn::ShiftLeft<8>(units), hn::ShiftRight<8>(units));
}

HWY_INLINE unit_vector widen(const std::uint8_t* bytes) {
  return hn::PromoteTo(d16, hn::LoadU(hn::Rebind<std::uint8_t, decltype(d16)>(), bytes));
}

/// Units whose low and high bytes come from two arrays.
HWY_INLINE unit_vector join_bytes(const std::uint8_t* low, const std::uint8_t* high) {
#if HWY_MAX_BYTES >= 64
  return hn::Or(widen(low), hn::ShiftLeft<8>(widen(high)));
#else
  const hn::Full128<std::uint8_t> d;
  const auto load = [d](const std::uint8_t* bytes) HWY_ATTR {
    return hn::ZeroExtendVector(d, hn::LoadU(hn::Half<decltype(d)>(), bytes));
  };
  return hn::ZipLower(d16, load(low), load(high));
#endif
}

#if HWY_MAX_BYTES >= 64
// Highway's Compress zeroes the other lanes, and on Zen that form waits for the last one to end.
HWY_INLINE char* store_compressed(byte_vector bytes, hn::Mask<decltype(d8)> kept, char* out) {
  _mm512_storeu_si512(out, _mm512_mask_compress_epi8(bytes.raw, kept.raw, bytes.raw));
  return out + hn::CountTrue(d8, kept);
}
#endif

/// Stores the units whose bit is set, and returns their end.
HWY_INLINE std::uint16_t* store_chosen(unit_vector units, std::uint64_t bits, std::uint16_t* out) {
  bits &= (std::uint64_t{1} << hn::Lanes(d16)) - 1;
#if HWY_MAX_BYTES >= 64
  _mm512_storeu_si512(out, _mm512_mask_compress_epi16(units.raw, bits, units.raw));
#else
  const auto shuffle = hn::LoadU(hn::Full128<std::uint8_t>(), unit_shuffles[bits].data());
  hn::StoreU(hn::TableLookupBytes(units, hn::BitCast(d16, shuffle)), d16, out);
#endif
  return out + std::popcount(bits);
}

/// Stores the low byte of each unit, and the high byte where the unit's bit is set, which is where
/// it is not 0.
HWY_INLINE char* store_pairs(unit_vector units, [[maybe_unused]] std::uint64_t bits, char* out) {
  const hn::Repartition<std::uint8_t, decltype(d16)> d;
#if HWY_MAX_BYTES >= 64
  const auto marked = hn::BitCast(d, hn::Or(units, hn::Set(d16, 1)));
  return store_compressed(hn::BitCast(d, units), hn::Ne(marked, hn::Zero(d)), out);
#else
  bits &= (std::uint64_t{1} << hn::Lanes(d16)) - 1;
  hn::StoreU(hn::TableLookupBytes(hn::BitCast(d, units), hn::LoadU(d, pair_shuffles[bits].data())),
             d, reinterpret_cast<std::uint8_t*>(out));
  return out + hn::Lanes(d16) + std::popcount(bits);
#endif
}

/// Stores a vector of table entries, each of up to three bytes.
HWY_INLINE char* store_sized(code_vector entries, char* out) {
  const auto all = hn::BitCast(d8, entries);
#if HWY_MAX_BYTES >= 64
  static constexpr std::array<std::uint8_t, 16> top_bytes{3,  3,  3,  3,  7,  7,  7,  7,
                                                          11, 11, 11, 11, 15, 15, 15, 15};
  const auto sizes = hn::TableLookupBytes(all, hn::LoadDup128(d8, top_bytes.data()));
  return store_compressed(all, hn::Lt(hn::BitCast(d8, hn::Set(d32, 0x03020100)), sizes), out);
#else
  const hn::Full128<std::uint8_t> d;
  const auto store = [&](auto four_entries, std::uint64_t sizes) HWY_ATTR {
    const auto& shuffle = entry_shuffles[sizes];
    hn::StoreU(hn::TableLookupBytes(four_entries, hn::LoadU(d, shuffle.data())), d,
               reinterpret_cast<std::uint8_t*>(out));
    out += shuffle.back();
  };
  // Each 128 bits get their four sizes twice, with first one bit on top and then the other.
  static constexpr std::array<std::uint8_t, 16> top_bytes{3, 7, 11, 15, 3, 7, 11, 15};
  static constexpr std::array<std::uint16_t, 8> shifts{1 << 7, 1 << 7, 1 << 6, 1 << 6};
  const hn::Repartition<std::uint16_t, decltype(d8)> units;
  const auto marked =
      hn::Mul(hn::BitCast(units, hn::TableLookupBytes(all, hn::LoadDup128(d8, top_bytes.data()))),
              hn::LoadDup128(units, shifts.data()));
  const std::uint64_t sizes = bits_of(di8, signed_below{0}(hn::BitCast(d8, marked)));
#if HWY_MAX_BYTES == 16
  store(all, sizes);
#else
  store(hn::LowerHalf(d, all), sizes & 0xFF);
  store(hn::UpperHalf(d, all), sizes >> 16);
#endif
  return out;
#endif
}

/// Whether a table entry is of one to three bytes.
constexpr bool is_plain(entry packed) { return packed - (1U << 24) < 3U << 24; }

/// Returns false if the entry is not plain.
HWY_INLINE bool store_plain(entry packed, char*& out) {
  if (HWY_UNLIKELY(!is_plain(packed))) return false;
  std::memcpy(out, &packed, sizeof packed);
  out += packed >> 24;
  return true;
}

#if HWY_MAX_BYTES >= 64
/// Broadcast loads and blends beat the gather instruction.
template <class Table>
HWY_INLINE hn::Vec256<entry> eight_entries(const std::uint16_t* codes, Table table) {
  const hn::Full256<entry> d;
  const hn::Full256<std::uint64_t> doubled;
  const auto two = [&](std::size_t at) HWY_ATTR {
    std::uint32_t both = 0;
    std::memcpy(&both, codes + at, sizeof both);
    return hn::BitCast(
        doubled, hn::OddEven(hn::Set(d, table[both >> 16]), hn::Set(d, table[both & 0xFFFF])));
  };
  return hn::BitCast(
      d, hn::ConcatUpperLower(doubled, hn::OddEven(two(6), two(4)), hn::OddEven(two(2), two(0))));
}
#endif

/// Stores the entries for `count` codes, and returns how many of them were plain.
template <class Code, class Table>
HWY_INLINE std::size_t store_entries(const Code* codes, std::size_t count, char*& out,
                                     Table table) {
  std::size_t at = 0;
#if HWY_MAX_BYTES >= 64
  // By whole vectors, as packing bytes is one instruction here.
  if constexpr (sizeof(Code) == 2) {
    const hn::RebindToUnsigned<decltype(d32)> d;
    for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
      const auto packed =
          hn::Combine(d, eight_entries(codes + at + 8, table), eight_entries(codes + at, table));
      if (!hn::AllTrue(d, hn::Lt(hn::Sub(packed, hn::Set(d, 1U << 24)), hn::Set(d, 3U << 24))))
        break;
      out = store_sized(hn::BitCast(d32, packed), out);
    }
  }
#endif
  // The compiler's own unrolling keeps a count after each entry.
  constexpr std::size_t group = 8;
  for (; at + group <= count; at += group) {
#pragma GCC unroll 8
    for (std::size_t member = 0; member < group; ++member) {
      if (!store_plain(table[codes[at + member]], out)) return at + member;
    }
  }
  while (at < count && store_plain(table[codes[at]], out)) ++at;
  return at;
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
