// Valid UTF-8 to the legacy and wide encodings, for characters of the BMP.
#if defined(AUTOCONV_SIMD_ENCODE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_ENCODE
#undef AUTOCONV_SIMD_ENCODE
#else
#define AUTOCONV_SIMD_ENCODE
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

inline constexpr std::size_t encode_batch = 16 * block_size;

struct unpacked {
  std::size_t read;
  std::size_t count;
  std::array<std::uint16_t, encode_batch + block_size> characters;
};

/// Reads whole blocks, up to `most` bytes or the first block with a four-byte character.
HWY_INLINE void unpack_utf8(std::string_view in, std::size_t most, unpacked& text) {
  std::uint16_t* end = text.characters.data();
  std::size_t read = 0;
  for (; read < most && read + block_size + 2 < in.size(); read += block_size) {
    const std::uint8_t* block = bytes_of(in) + read;
    if (block_mask(block, in_range{0xF0, 0xFF}) != 0) break;
    const std::uint64_t starts = ~block_mask(block, signed_below{0xC0});
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      const auto payload = hn::Set(d16, 0x3F);
      const auto lead = widen(block + lane);
      const auto two = hn::Or(hn::ShiftLeft<6>(hn::And(lead, hn::Set(d16, 0x1F))),
                              hn::And(widen(block + lane + 1), payload));
      const auto three = hn::Or(hn::ShiftLeft<6>(two), hn::And(widen(block + lane + 2), payload));
      const auto longer = hn::IfThenElse(hn::TestBit(lead, hn::Set(d16, 0x20)), three, two);
      end = store_chosen(hn::IfThenElse(hn::TestBit(lead, hn::Set(d16, 0x80)), longer, lead),
                         starts >> lane, end);
    }
  }
  while (read < in.size() && (bytes_of(in)[read] & 0xC0) == 0x80) ++read;
  text.read = read;
  text.count = static_cast<std::size_t>(end - text.characters.data());
}

/// Stores the characters' entries, and returns how many of them were plain.
HWY_INLINE std::size_t store_encoded(const unpacked& text, char*& out, const std::uint32_t* pages,
                                     const std::uint32_t* entries) {
  const std::size_t count = text.count;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < count; ++at) {
    const unsigned character = text.characters[at];
    if (!store_plain(entries[pages[character >> 6] + (character & 63)], out)) return at;
  }
  return count;
}

inline progress encode_legacy(std::string_view in, char* const begin, const code_table& table) {
  char* out = begin;
  std::size_t read = 0;
  unpacked text;
  for (std::size_t most = block_size;; most = std::min(2 * most, encode_batch)) {
    for (; read + block_size <= in.size() && high_mask(bytes_of(in) + read) == 0;
         read += block_size) {
      copy_block(bytes_of(in) + read, out);
      out += block_size;
    }
    unpack_utf8(in.substr(read), most, text);
    const std::size_t stored = store_encoded(text, out, table.encode_pages(), derived_entries());
    if (stored == text.count && stored != 0) {
      read += text.read;
      continue;
    }
    for (std::size_t at = 0; at < stored; ++at) {
      read += text.characters[at] < 0x80 ? 1 : text.characters[at] < 0x800 ? 2 : 3;
    }
    return {read, static_cast<std::size_t>(out - begin)};
  }
}

template <class Unit>
HWY_INLINE void store_units(const unpacked& text, char* out, bool big_endian) {
  const hn::CappedTag<Unit, block_size / sizeof(Unit)> d;
  const hn::Rebind<std::uint16_t, decltype(d)> source;
  for (std::size_t at = 0; at < text.count; at += hn::Lanes(d)) {
    auto units = hn::LoadU(source, &text.characters[at]);
    if (big_endian) units = hn::Or(hn::ShiftLeft<8>(units), hn::ShiftRight<8>(units));
    hn::Vec<decltype(d)> stored = hn::Zero(d);
    if constexpr (sizeof(Unit) == 2) {
      stored = units;
    } else {
      stored = big_endian ? hn::ShiftLeft<16>(hn::PromoteTo(d, units)) : hn::PromoteTo(d, units);
    }
    std::memcpy(out + at * sizeof(Unit), &stored, sizeof stored);
  }
}

inline progress encode_wide(std::string_view in, char* out, std::uint32_t width, bool big_endian) {
  progress done;
  unpacked text{};
  do {
    unpack_utf8(in.substr(done.read), encode_batch, text);
    if (width == 2) {
      store_units<std::uint16_t>(text, out + done.written, big_endian);
    } else {
      store_units<std::uint32_t>(text, out + done.written, big_endian);
    }
    done.read += text.read;
    done.written += text.count * width;
  } while (text.count != 0);
  return done;
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
