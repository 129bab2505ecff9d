// UTF-16 and UTF-32 to UTF-8, for characters of the BMP.
#if defined(AUTOCONV_SIMD_WIDE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_WIDE
#undef AUTOCONV_SIMD_WIDE
#else
#define AUTOCONV_SIMD_WIDE
#endif

#include "simd/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

inline progress decode_wide(std::string_view /*in*/, char* /*out*/, std::uint32_t /*width*/,
                            bool /*big_endian*/) {
  return {};
}

#else

inline constexpr hn::Repartition<std::int32_t, decltype(d8)> d32;
using code_vector = hn::Vec<decltype(d32)>;

/// Stores the bytes of each lane that `second` and `third` call for, and always the first.
HWY_INLINE char* store_utf8(code_vector packed, hn::Mask<decltype(d32)> second,
                            hn::Mask<decltype(d32)> third, char* out) {
  auto* bytes = reinterpret_cast<std::uint8_t*>(out);
#if HWY_MAX_BYTES >= 64
  (void)second, (void)third;
  const auto kept = hn::Ne(hn::BitCast(d8, hn::Or(packed, hn::Set(d32, 1))), hn::Zero(d8));
  hn::StoreU(hn::Compress(hn::BitCast(d8, packed), kept), d8, bytes);
  return out + hn::CountTrue(d8, kept);
#else
  const hn::Full128<std::uint8_t> d;
  const std::uint64_t seconds = bits_of(d32, second);
  const std::uint64_t thirds = bits_of(d32, third);
  const auto all = hn::BitCast(d8, packed);
  const std::uint64_t low = (seconds & 15) | (thirds & 15) << 4;
#if HWY_MAX_BYTES == 16
  hn::StoreU(hn::TableLookupBytes(all, hn::LoadU(d, utf8_shuffles[low].data())), d, bytes);
  return out + 4 + std::popcount(low);
#else
  const std::uint64_t high = seconds >> 4 | (thirds & 0xF0);
  hn::StoreU(hn::TableLookupBytes(hn::LowerHalf(d, all), hn::LoadU(d, utf8_shuffles[low].data())),
             d, bytes);
  bytes += 4 + std::popcount(low);
  hn::StoreU(hn::TableLookupBytes(hn::UpperHalf(d, all), hn::LoadU(d, utf8_shuffles[high].data())),
             d, bytes);
  return reinterpret_cast<char*>(bytes) + 4 + std::popcount(high);
#endif
#endif
}

HWY_INLINE char* store_characters(code_vector codes, char* out) {
  const auto second = hn::Gt(codes, hn::Set(d32, 0x7F));
  const auto third = hn::Gt(codes, hn::Set(d32, 0x7FF));
  const auto middle = hn::And(hn::ShiftLeft<2>(codes), hn::Set(d32, 0x3F00));
  const auto last = hn::And(hn::ShiftLeft<16>(codes), hn::Set(d32, 0x3F0000));
  const auto three =
      hn::Or(hn::Or(hn::ShiftRight<12>(codes), middle), hn::Or(last, hn::Set(d32, 0x8080E0)));
  const auto two = hn::Or(hn::ShiftRight<8>(three), hn::Set(d32, 0x40));
  return store_utf8(hn::IfThenElse(third, three, hn::IfThenElse(second, two, codes)), second, third,
                    out);
}

template <std::uint32_t Width, bool BigEndian>
HWY_INLINE code_vector load_units(const std::uint8_t* bytes) {
  if constexpr (Width == 2) {
    const hn::Rebind<std::uint16_t, decltype(d32)> half;
    auto units =
        hn::BitCast(half, hn::LoadU(hn::Repartition<std::uint8_t, decltype(half)>(), bytes));
    if constexpr (BigEndian) units = hn::Or(hn::ShiftLeft<8>(units), hn::ShiftRight<8>(units));
    return hn::PromoteTo(d32, units);
  } else {
    static constexpr std::array<std::uint8_t, 16> reversed{3,  2,  1, 0, 7,  6,  5,  4,
                                                           11, 10, 9, 8, 15, 14, 13, 12};
    auto units = hn::LoadU(d8, bytes);
    if constexpr (BigEndian)
      units = hn::TableLookupBytes(units, hn::LoadDup128(d8, reversed.data()));
    return hn::BitCast(d32, units);
  }
}

template <std::uint32_t Width>
HWY_INLINE auto is_unusual(code_vector codes) {
  const auto surrogate = hn::Eq(hn::ShiftRight<11>(codes), hn::Set(d32, 0xD800 >> 11));
  if constexpr (Width == 2) return surrogate;
  return hn::Or(surrogate, hn::Ne(hn::ShiftRight<16>(codes), hn::Zero(d32)));
}

template <std::uint32_t Width, bool BigEndian>
HWY_INLINE progress decode_units(std::string_view in, char* const begin) {
  const hn::Rebind<std::uint8_t, decltype(d32)> narrow;
  const std::size_t stride = hn::Lanes(d32) * Width;
  char* out = begin;
  std::size_t read = 0;
  for (; read + 2 * stride <= in.size(); read += 2 * stride) {
    prefetch_after(bytes_of(in) + read);
    const auto one = load_units<Width, BigEndian>(bytes_of(in) + read);
    const auto other = load_units<Width, BigEndian>(bytes_of(in) + read + stride);
    if (hn::AllTrue(d32, hn::Eq(hn::ShiftRight<7>(hn::Or(one, other)), hn::Zero(d32)))) {
      auto* bytes = reinterpret_cast<std::uint8_t*>(out);
      hn::StoreU(hn::DemoteTo(narrow, one), narrow, bytes);
      hn::StoreU(hn::DemoteTo(narrow, other), narrow, bytes + hn::Lanes(d32));
      out += 2 * hn::Lanes(d32);
    } else if (hn::AllFalse(d32, hn::Or(is_unusual<Width>(one), is_unusual<Width>(other)))) {
      out = store_characters(other, store_characters(one, out));
    } else {
      break;
    }
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

inline progress decode_wide(std::string_view in, char* out, std::uint32_t width, bool big_endian) {
  if (width == 2)
    return big_endian ? decode_units<2, true>(in, out) : decode_units<2, false>(in, out);
  return big_endian ? decode_units<4, true>(in, out) : decode_units<4, false>(in, out);
}

#endif

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
