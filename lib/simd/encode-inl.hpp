// Valid UTF-8 to the legacy and wide encodings.
#if defined(AUTOCONV_SIMD_ENCODE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_ENCODE
#undef AUTOCONV_SIMD_ENCODE
#else
#define AUTOCONV_SIMD_ENCODE
#endif

#include "simd/sheet-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

struct unpacked {
  std::size_t read;
  std::size_t count;
  unit_list units;
};

HWY_INLINE std::uint64_t utf8_starts(const std::uint8_t* block) {
  return ~block_mask(block, signed_below{0xC0});
}

/// Lists the characters that start at the chosen bytes. One beyond the BMP is listed as a
/// surrogate.
HWY_INLINE std::uint16_t* list_characters(const std::uint8_t* block, std::uint64_t chosen,
                                          std::uint16_t* end) {
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
    const auto payload = hn::Set(d16, 0x3F);
    const auto lead = widen(block + lane);
    const auto two = hn::Or(hn::ShiftLeft<6>(hn::And(lead, hn::Set(d16, 0x1F))),
                            hn::And(widen(block + lane + 1), payload));
    const auto three = hn::Or(hn::ShiftLeft<6>(two), hn::And(widen(block + lane + 2), payload));
    const auto longest =
        hn::IfThenElse(hn::TestBit(lead, hn::Set(d16, 0x10)), hn::Set(d16, 0xD800), three);
    const auto longer = hn::IfThenElse(hn::TestBit(lead, hn::Set(d16, 0x20)), longest, two);
    end = store_chosen(hn::IfThenElse(hn::TestBit(lead, hn::Set(d16, 0x80)), longer, lead),
                       chosen >> lane, end);
  }
  return end;
}

/// The end of the character that the byte before `at` belongs to.
HWY_INLINE std::size_t character_end(const std::uint8_t* bytes, std::size_t at) {
  const std::size_t limit = at + longest_tail;
  while (at < limit && is_continuation(static_cast<char>(bytes[at]))) ++at;
  return at;
}

/// Reads the characters that start in some blocks, as UTF-16. It may leave up to a block of them,
/// and stops at one beyond the BMP unless `Pairs`.
template <bool Pairs>
HWY_INLINE void unpack_utf8(const std::uint8_t* bytes, std::size_t blocks, unpacked& text) {
  std::uint16_t* end = text.units.data();
  std::size_t read = 0;
  while (read + block_size <= blocks * block_size) {
    const std::uint8_t* block = bytes + read;
    prefetch_after(block);
    const std::uint64_t longest = block_mask(block, in_range{0xF0, 0xFF});
    end = list_characters(block, utf8_starts(block) & (longest - 1) & ~longest, end);
    if (HWY_LIKELY(longest == 0)) {
      read += block_size;
      continue;
    }
    read += std::countr_zero(longest);
    if (!Pairs) break;
    const char32_t code = read_utf8({reinterpret_cast<const char*>(bytes) + read, 4}).code;
    *end++ = high_surrogate(code);
    *end++ = low_surrogate(code);
    read += 4;
  }
  text.read = read > blocks * block_size ? read : character_end(bytes, read);
  text.count = static_cast<std::size_t>(end - text.units.data());
}

/// Lists the characters while a sheet lists their places.
struct utf8_framer {
  std::uint16_t* end;

  HWY_INLINE std::uint64_t frame(const std::uint8_t* block, std::uint64_t high) {
    const std::uint64_t starts = utf8_starts(block);
    end = list_characters(block, starts & high, end);
    return starts;
  }
};

/// As `store_entries` where every entry is one byte, which leaves nothing to test or add for each.
HWY_INLINE std::size_t store_bytes(const unpacked& text, char*& out,
                                   code_table::bmp_encoder table) {
  char* const begin = out;
  const std::size_t count = text.count;
  entry common_bits = ~entry{0};
#pragma GCC unroll 8
  for (std::size_t at = 0; at < count; ++at) {
    const entry found = table[text.units[at]];
    common_bits &= found;
    begin[at] = static_cast<char>(found);
  }
  if (!is_plain(common_bits)) return store_entries(text.units.data(), count, out, table);
  out += count;
  return count;
}

struct legacy_encoder {
  code_table table;

  static constexpr bool is_dense(std::size_t others, std::size_t bytes) {
    return others * 8 > bytes;
  }

  HWY_INLINE batch_result dense(const std::uint8_t* bytes, std::size_t blocks, char*& out) const {
    unpacked text;
    unpack_utf8<false>(bytes, blocks, text);
    const std::size_t stored = table.form() == form::single_byte
                                   ? store_bytes(text, out, table.bmp())
                                   : store_entries(text.units.data(), text.count, out, table.bmp());
    if (stored == text.count && text.read >= blocks * block_size) {
      return {text.read, true, is_dense((text.read - text.count) / 2, text.read), false};
    }
    std::size_t read = 0;
    for (const unsigned unit : std::span(text.units.data(), stored)) {
      read += unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
    }
    const sequence next =
        read_utf8({reinterpret_cast<const char*>(bytes) + read, 1 + longest_tail});
    return {read, false, false, table.encode(next.code) > ask_icu};
  }

  HWY_INLINE batch_result sparse(const std::uint8_t* bytes, std::size_t blocks, char*& out) const {
    entry_sheet sheet(bytes, blocks);
    unit_list units;
    utf8_framer framer{units.data()};
    const std::size_t count = sheet.list(framer);
    batch_result done{character_end(bytes, sheet.size()), true, is_dense(count, sheet.size()),
                      false};
    const auto usual = [&units, bmp = table.bmp()](std::size_t at) { return bmp[units[at]]; };
    for (std::size_t at = 0; (at = sheet.set_plain(at, count, usual)) < count; ++at) {
      done.met_long = true;
      const entry found =
          is_surrogate(units[at]) ? table.encode(read_utf8(sheet.bytes(at)).code) : usual(at);
      if (!sheet.set_any(at, found, /*has_second_byte=*/true)) {
        done = {sheet.cut(at), false, false, false};
        break;
      }
    }
    out = sheet.store(out);
    return done;
  }
};

inline progress encode_legacy(std::string_view in, char* out, const code_table& table) {
  return convert_batches(in, out, legacy_encoder{table});
}

template <class Unit>
HWY_INLINE char* store_wide(const unpacked& text, char* out, bool big_endian) {
  const hn::CappedTag<Unit, block_size / sizeof(Unit)> d;
  const hn::Rebind<std::uint16_t, decltype(d)> source;
  for (std::size_t at = 0; at < text.count; at += hn::Lanes(d)) {
    auto units = hn::LoadU(source, &text.units[at]);
    if (big_endian) units = swap_bytes(units);
    hn::Vec<decltype(d)> stored = hn::Zero(d);
    if constexpr (sizeof(Unit) == 2) {
      stored = units;
    } else {
      stored = big_endian ? hn::ShiftLeft<16>(hn::PromoteTo(d, units)) : hn::PromoteTo(d, units);
    }
    std::memcpy(out + at * sizeof(Unit), &stored, sizeof stored);
  }
  return out + text.count * sizeof(Unit);
}

inline progress encode_wide(std::string_view in, char* const begin, wide_layout layout,
                            bool bmp_only) {
  char* out = begin;
  std::size_t read = 0;
  unpacked text;
  while (in.size() - read >= block_size + longest_tail) {
    const std::size_t blocks =
        std::min(most_listed_blocks, (in.size() - read - longest_tail) / block_size);
    if (layout.width == 2 && !bmp_only) {
      unpack_utf8<true>(bytes_of(in) + read, blocks, text);
    } else {
      unpack_utf8<false>(bytes_of(in) + read, blocks, text);
    }
    out = layout.width == 2 ? store_wide<std::uint16_t>(text, out, layout.big_endian)
                            : store_wide<std::uint32_t>(text, out, layout.big_endian);
    read += text.read;
    if (text.read != 0) continue;
    if (bmp_only) break;
    out = layout.write(read_utf8(in.substr(read)).code, out);
    read += 4;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
