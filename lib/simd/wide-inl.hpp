// UTF-16 and UTF-32 to UTF-8.
#if defined(AUTOCONV_SIMD_WIDE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_WIDE
#undef AUTOCONV_SIMD_WIDE
#else
#define AUTOCONV_SIMD_WIDE
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// The table entries for characters of the BMP.
HWY_INLINE code_vector entries_for(code_vector codes) {
  const auto second = hn::Gt(codes, hn::Set(d32, 0x7F));
  const auto third = hn::Gt(codes, hn::Set(d32, 0x7FF));
  const auto middle = hn::And(hn::ShiftLeft<2>(codes), hn::Set(d32, 0x3F00));
  const auto last = hn::And(hn::ShiftLeft<16>(codes), hn::Set(d32, 0x3F0000));
  const auto three =
      hn::Or(hn::Or(hn::ShiftRight<12>(codes), middle), hn::Or(last, hn::Set(d32, 0x038080E0)));
  // The shift leaves the size of `three` in a byte that is not stored.
  const auto two = hn::Or(hn::ShiftRight<8>(three), hn::Set(d32, 0x02000040));
  const auto one = hn::Or(codes, hn::Set(d32, 0x01000000));
  return hn::IfThenElse(third, three, hn::IfThenElse(second, two, one));
}

template <bool BigEndian, class D>
HWY_INLINE hn::Vec<D> load_utf16(D d, const std::uint8_t* bytes) {
  const auto units = hn::BitCast(d, hn::LoadU(hn::Repartition<std::uint8_t, D>(), bytes));
  return BigEndian ? swap_bytes(units) : units;
}

template <std::uint32_t Width, bool BigEndian>
HWY_INLINE code_vector load_units(const std::uint8_t* bytes) {
  if constexpr (Width == 2) {
    return hn::PromoteTo(d32,
                         load_utf16<BigEndian>(hn::Rebind<std::uint16_t, decltype(d32)>(), bytes));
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

/// UTF-16 below U+0800, as in most alphabets, needs only half as wide a lane.
template <bool BigEndian>
HWY_INLINE char* store_short(const std::uint8_t* bytes, char* out) {
  const std::size_t count = 2 * hn::Lanes(d32);
#pragma GCC unroll 2
  for (std::size_t lane = 0; lane < count; lane += hn::Lanes(d16)) {
    const auto units = load_utf16<BigEndian>(d16, bytes + 2 * lane);
    const auto ascii = hn::Eq(hn::ShiftRight<7>(units), hn::Zero(d16));
    const auto last = hn::And(hn::ShiftLeft<8>(units), hn::Set(d16, 0x3F00));
    const auto two = hn::Or(hn::Or(hn::ShiftRight<6>(units), last), hn::Set(d16, 0x80C0));
    out = store_pairs(hn::IfThenElse(ascii, units, two), ~bits_of(d16, ascii), out);
  }
  return out;
}

HWY_INLINE auto is_half(code_vector units, int first_unit) {
  return hn::Eq(hn::ShiftRight<10>(units), hn::Set(d32, first_unit >> 10));
}

/// A high surrogate gives three bytes of its character, and the low one after it the last.
HWY_INLINE code_vector entries_with_pairs(code_vector units, code_vector next) {
  const auto is_low = is_half(units, 0xDC00);
  // The bit above the others makes the lead F0.
  const auto upper_bits = hn::Or(hn::ShiftLeft<4>(hn::Sub(units, hn::Set(d32, 0xD7C0 - 0x1000))),
                                 hn::And(hn::ShiftRight<6>(next), hn::Set(d32, 15)));
  const auto last = hn::Or(hn::And(units, hn::Set(d32, 0x3F)), hn::Set(d32, 0x01000080));
  return hn::IfThenElse(is_low, last,
                        entries_for(hn::IfThenElse(is_half(units, 0xD800), upper_bits, units)));
}

/// Stores two vectors of UTF-16 that has surrogates, and returns the bytes read: none if a pair is
/// broken. It reads one unit more, and takes it if that ends a pair.
template <bool BigEndian>
HWY_INLINE std::size_t store_with_pairs(const std::uint8_t* bytes, code_vector one,
                                        code_vector other, char*& out) {
  const std::size_t stride = 2 * hn::Lanes(d32);
  const auto after_one = load_units<2, BigEndian>(bytes + 2);
  const auto after_other = load_units<2, BigEndian>(bytes + stride + 2);
  const auto broken = hn::Or(hn::Xor(is_half(one, 0xD800), is_half(after_one, 0xDC00)),
                             hn::Xor(is_half(other, 0xD800), is_half(after_other, 0xDC00)));
  if (!hn::AllFalse(d32, broken) || (bytes[BigEndian ? 0 : 1] & 0xFC) == 0xDC) return 0;
  out = store_sized(entries_with_pairs(one, after_one), out);
  out = store_sized(entries_with_pairs(other, after_other), out);
  const std::uint8_t* const next = bytes + 2 * stride;
  const std::size_t ends_pair = (next[BigEndian ? 0 : 1] & 0xFC) == 0xDC ? 1 : 0;
  *out = static_cast<char>(0x80 | (next[BigEndian ? 1 : 0] & 0x3F));
  out += ends_pair;
  return 2 * (stride + ends_pair);
}

/// Stores UTF-32 up to the first unusual unit, and that too if it is valid. Returns the bytes read.
template <bool BigEndian>
HWY_INLINE std::size_t store_to_unusual(std::string_view in, code_vector one, code_vector other,
                                        char*& out) {
  const int count = std::countr_zero(bits_of(d32, is_unusual<4>(one)) |
                                     bits_of(d32, is_unusual<4>(other)) << hn::Lanes(d32));
  const auto limit = hn::Set(d32, count);
  out = store_sized(hn::IfThenElseZero(hn::Lt(hn::Iota(d32, 0), limit), entries_for(one)), out);
  out = store_sized(
      hn::IfThenElseZero(hn::Lt(hn::Iota(d32, hn::Lanes(d32)), limit), entries_for(other)), out);
  const std::size_t read = 4 * static_cast<std::size_t>(count);
  const sequence next = wide_layout{4, BigEndian}.read(in.substr(read));
  if (!next.valid()) return read;
  out = write_utf8(next.code, out);
  return read + next.size;
}

template <std::uint32_t Width, bool BigEndian>
HWY_INLINE progress decode_units(std::string_view in, char* const begin) {
  // Where ASCII comes and goes, a branch on it costs more than it saves.
  constexpr std::size_t steady_ascii = has_compress ? 4 : 1;
  const hn::Rebind<std::uint8_t, decltype(d32)> narrow;
  const std::size_t stride = hn::Lanes(d32) * Width;
  char* out = begin;
  std::size_t read = 0;
  for (std::size_t ascii_turns = 0; read + 2 * stride + Width <= in.size();) {
    prefetch_after(bytes_of(in) + read);
    const auto one = load_units<Width, BigEndian>(bytes_of(in) + read);
    const auto other = load_units<Width, BigEndian>(bytes_of(in) + read + stride);
    const auto any = hn::Or(one, other);
    const bool ascii = hn::AllTrue(d32, hn::Eq(hn::ShiftRight<7>(any), hn::Zero(d32)));
    ascii_turns = (ascii_turns + 1) & -std::size_t{ascii};
    if (ascii_turns >= steady_ascii) {
      auto* bytes = reinterpret_cast<std::uint8_t*>(out);
      hn::StoreU(hn::DemoteTo(narrow, one), narrow, bytes);
      hn::StoreU(hn::DemoteTo(narrow, other), narrow, bytes + hn::Lanes(d32));
      out += 2 * hn::Lanes(d32);
      read += 2 * stride;
    } else if (Width == 2 && hn::AllTrue(d32, hn::Lt(any, hn::Set(d32, 0x800)))) {
      out = store_short<BigEndian>(bytes_of(in) + read, out);
      read += 2 * stride;
    } else if (hn::AllFalse(d32, hn::Or(is_unusual<Width>(one), is_unusual<Width>(other)))) {
      out = store_sized(entries_for(other), store_sized(entries_for(one), out));
      read += 2 * stride;
    } else {
      const std::size_t size =
          Width == 2 ? store_with_pairs<BigEndian>(bytes_of(in) + read, one, other, out)
                     : store_to_unusual<BigEndian>(in.substr(read), one, other, out);
      if (size == 0) break;
      read += size;
    }
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

inline progress decode_wide(std::string_view in, char* out, wide_layout layout) {
  if (layout.width == 2)
    return layout.big_endian ? decode_units<2, true>(in, out) : decode_units<2, false>(in, out);
  return layout.big_endian ? decode_units<4, true>(in, out) : decode_units<4, false>(in, out);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
