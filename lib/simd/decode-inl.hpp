// Single- and double-byte encodings to UTF-8. Only the table differs between them.
#if defined(AUTOCONV_SIMD_DECODE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_DECODE
#undef AUTOCONV_SIMD_DECODE
#else
#define AUTOCONV_SIMD_DECODE
#endif

#include "simd/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

// Masks become a flat list for a whole batch first. The loop over that list then has no branch to
// mispredict, as a loop over each block's bits would have.
inline constexpr std::size_t batch_blocks = 32;
using unit_list = std::array<std::uint16_t, (batch_blocks + 1) * block_size>;

struct batch {
  const std::uint8_t* bytes;
  std::size_t blocks;
  std::size_t size;      ///< In bytes: one more than the blocks if the last byte is a lead.
  std::size_t specials;  ///< The characters that are not ASCII.
  std::array<std::uint64_t, batch_blocks> starts;
  std::array<std::uint64_t, batch_blocks> leads;
  std::array<std::uint64_t, batch_blocks> highs;
};

/// A run of possible leads alternates lead, trail, lead from its first byte on.
HWY_INLINE std::uint64_t true_leads(std::uint64_t possible) {
  constexpr std::uint64_t even = 0x5555555555555555;
  const std::uint64_t run_starts = possible & ~(possible << 1);
  // Adding a run's first bit clears the run, which picks out the runs that start on an even bit.
  const std::uint64_t even_runs = possible & ~(possible + (run_starts & even));
  return (even_runs & even) | (possible & ~even_runs & ~even);
}

struct in_either_range {
  in_range one;
  in_range other;
  HWY_INLINE auto operator()(byte_vector bytes) const { return hn::Or(one(bytes), other(bytes)); }
};

template <bool Double>
HWY_INLINE void survey(batch& work, in_either_range is_lead) {
  std::uint64_t carry = 0;
  std::size_t specials = 0;
  for (std::size_t at = 0; at < work.blocks; ++at) {
    const std::uint8_t* block = work.bytes + at * block_size;
    const std::uint64_t leads = Double ? true_leads(block_mask(block, is_lead) & ~carry) : 0;
    const std::uint64_t starts = ~(leads << 1 | carry);
    const std::uint64_t highs = high_mask(block) & starts;
    work.leads[at] = leads;
    work.starts[at] = starts;
    work.highs[at] = highs;
    specials += std::popcount(highs);
    carry = leads >> 63;
  }
  work.specials = specials;
  work.size = work.blocks * block_size + carry;
}

/// Mostly ASCII: copies each stretch of it whole, and looks up only the characters between.
template <bool Double>
HWY_INLINE std::size_t decode_sparse(const batch& work, char*& out, const std::uint32_t* table) {
  unit_list list;
  std::uint16_t* end = list.data();
  auto marks = hn::ShiftLeft<1>(hn::Iota(d16, 0));  // a position, and whether a lead is there
  for (std::size_t at = 0; at < work.blocks; ++at) {
    // Listing each block's last character too keeps every stretch shorter than a block.
    const std::uint64_t chosen = work.highs[at] | (work.starts[at] & std::uint64_t{1} << 63);
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      const auto lead = hn::IfThenElseZero(mask_of(d16, work.leads[at] >> lane), hn::Set(d16, 1));
      end = store_chosen(Double ? hn::Or(marks, lead) : marks, chosen >> lane, end);
      marks = hn::Add(marks, hn::Set(d16, 2 * hn::Lanes(d16)));
    }
  }
  const std::uint8_t* bytes = work.bytes;
  std::size_t from = 0;
  for (const std::uint16_t* mark = list.data(); mark != end; ++mark) {
    const std::size_t at = *mark >> 1;
    const unsigned lead = Double ? *mark & 1U : 0;
    copy_block(bytes + from, out);
    out += at - from;
    const unsigned code = (bytes[at] << 8 | bytes[at + 1]) >> (8 - 8 * lead) & 0x7FFF;
    if (!store_plain(table[code], out)) return at;
    from = at + 1 + lead;
  }
  return work.size;
}

/// Stores the entries for `count` codes, and returns how many of them were plain.
template <class Code>
HWY_INLINE std::size_t store_entries(const Code* codes, std::size_t count, char*& out,
                                     const std::uint32_t* table) {
#pragma GCC unroll 8
  for (std::size_t at = 0; at < count; ++at) {
    if (!store_plain(table[codes[at]], out)) return at;
  }
  return count;
}

HWY_INLINE std::size_t position_of_character(const batch& work, std::size_t index) {
  for (std::size_t at = 0;; ++at) {
    std::uint64_t starts = work.starts[at];
    const auto count = static_cast<std::size_t>(std::popcount(starts));
    if (index < count) {
      for (; index > 0; --index) starts &= starts - 1;
      return at * block_size + std::countr_zero(starts);
    }
    index -= count;
  }
}

HWY_INLINE std::size_t decode_dense_pairs(const batch& work, char*& out,
                                          const std::uint32_t* table) {
  unit_list list;
  std::uint16_t* end = list.data();
  for (std::size_t at = 0; at < work.blocks; ++at) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      const std::uint8_t* bytes = work.bytes + at * block_size + lane;
      const auto first = widen(bytes);
      const auto pair =
          hn::And(hn::Or(hn::ShiftLeft<8>(first), widen(bytes + 1)), hn::Set(d16, 0x7FFF));
      const auto codes = hn::IfThenElse(mask_of(d16, work.leads[at] >> lane), pair, first);
      end = store_chosen(codes, work.starts[at] >> lane, end);
    }
  }
  const auto count = static_cast<std::size_t>(end - list.data());
  const std::size_t stored = store_entries(list.data(), count, out, table);
  return stored == count ? work.size : position_of_character(work, stored);
}

template <bool Double>
HWY_INLINE progress decode_batches(std::string_view in, char* const begin,
                                   const std::uint32_t* table, in_either_range is_lead) {
  char* out = begin;
  std::size_t read = 0;
  batch work;
  // Batches start small, so that little is wasted where unusual characters come often.
  for (std::size_t most = 2; in.size() - read > 2 * block_size; most *= 2) {
    most = std::min(most, batch_blocks);
    work.bytes = bytes_of(in) + read;
    work.blocks = std::min(most, (in.size() - read - 1) / block_size - 1);
    survey<Double>(work, is_lead);
    std::size_t done = 0;
    if (work.specials * 6 < work.size) {
      done = decode_sparse<Double>(work, out, table);
    } else if constexpr (Double) {
      done = decode_dense_pairs(work, out, table);
    } else {
      done = store_entries(work.bytes, work.size, out, table);
    }
    read += done;
    if (done < work.size) break;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

inline progress decode_single(std::string_view in, char* out, const std::uint32_t* table) {
  return decode_batches<false>(in, out, table, {});
}

inline progress decode_double(std::string_view in, char* out, const std::uint32_t* table,
                              std::array<std::uint8_t, 4> leads) {
  return decode_batches<true>(in, out, table, {{leads[0], leads[1]}, {leads[2], leads[3]}});
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
