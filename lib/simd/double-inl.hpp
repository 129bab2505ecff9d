// Double-byte encodings to UTF-8. Only the table differs between them.
#if defined(AUTOCONV_SIMD_DOUBLE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_DOUBLE
#undef AUTOCONV_SIMD_DOUBLE
#else
#define AUTOCONV_SIMD_DOUBLE
#endif

#include "simd/pairs-inl.hpp"
#include "simd/sheet-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

HWY_INLINE std::size_t position_of_character(const std::uint64_t* block_starts, std::size_t index) {
  for (std::size_t at = 0;; ++at) {
    std::uint64_t starts = block_starts[at];
    const auto count = static_cast<std::size_t>(std::popcount(starts));
    if (index < count) {
      for (; index > 0; --index) starts &= starts - 1;
      return at * block_size + std::countr_zero(starts);
    }
    index -= count;
  }
}

/// Lists the table's indexes while a sheet lists the places.
struct listing_framer {
  pair_framer pairs;
  std::uint16_t* end;

  HWY_INLINE std::uint64_t frame(const std::uint8_t* block, std::uint64_t high) {
    const std::uint64_t starts = pairs.starts_in(block);
    end = pair_framer::list(block, starts & high, end);
    return starts;
  }
};

struct double_byte_decoder {
  code_table table;

  static constexpr bool is_dense(std::size_t pairs, std::size_t bytes) {
    return pairs * (has_compress ? 4 : 8) > bytes;
  }

  HWY_INLINE batch_result dense(const std::uint8_t* bytes, std::size_t blocks, char*& out) const {
    pair_framer framer(table.form());
    std::array<std::uint64_t, most_listed_blocks> block_starts;
    unit_list codes;
    std::uint16_t* end = codes.data();
    for (std::size_t at = 0; at < blocks; ++at) {
      const std::uint8_t* block = bytes + at * block_size;
      prefetch_after(block);
      block_starts[at] = framer.starts_in(block);
      end = pair_framer::list(block, block_starts[at], end);
    }
    const auto count = static_cast<std::size_t>(end - codes.data());
    framer.index(codes, count);
    const std::size_t stored = store_entries(codes.data(), count, out, table.decode_entries());
    const std::size_t size = blocks * block_size;
    if (stored == count) return {size + framer.carry(), true, is_dense(size - count, size), false};
    const std::size_t read = position_of_character(block_starts.data(), stored);
    const std::string_view next(reinterpret_cast<const char*>(bytes) + read, 1 + longest_tail);
    return {read, false, false, table.read(next).utf8 > ask_icu};
  }

  HWY_INLINE batch_result sparse(const std::uint8_t* bytes, std::size_t blocks, char*& out) const {
    entry_sheet sheet(bytes, blocks);
    unit_list codes;
    listing_framer framer{pair_framer(table.form()), codes.data()};
    const std::size_t count = sheet.list(framer);
    framer.pairs.index(codes, count);
    batch_result done{sheet.size() + framer.pairs.carry(), true, is_dense(count, sheet.size()),
                      false};
    const auto usual = [&codes, entries = table.decode_entries()](std::size_t at) {
      return entries[codes[at]];
    };
    const auto quad = [&](std::size_t at) {
      const bool starts_with_lead = codes[at] >= pair_row_size;
      return starts_with_lead ? table.read_longer(form::gb18030, sheet.bytes(at)).utf8 : unassigned;
    };
    const std::size_t surely_inside = count - std::min<std::size_t>(count, 2);  // the batch
    for (std::size_t at = 0; (at = sheet.set_plain(at, count, usual)) < count;) {
      const code_table::match found = table.read(sheet.bytes(at));
      if (!sheet.set_any(at, found.utf8, found.size > 1)) {
        done = {sheet.cut(at), false, false, false};
        break;
      }
      done.read = std::max(done.read, sheet.position(at) + found.size);
      done.met_long = true;
      at += found.size > 2 ? 2 : 1;
      // Whole languages are written in four-byte forms, each of which is listed as two pairs.
      if (table.form() == form::gb18030) at = sheet.set_plain<2>(at, surely_inside, quad);
    }
    out = sheet.store(out);
    return done;
  }
};

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
