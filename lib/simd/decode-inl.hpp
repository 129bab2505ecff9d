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
    prefetch_after(block);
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

/// The same for whole vectors of codes, where packing bytes is one instruction.
HWY_INLINE std::size_t gather_entries([[maybe_unused]] const std::uint16_t* codes,
                                      [[maybe_unused]] std::size_t count,
                                      [[maybe_unused]] char*& out,
                                      [[maybe_unused]] const std::uint32_t* table) {
  std::size_t at = 0;
#if HWY_MAX_BYTES >= 64
  const hn::Repartition<std::uint32_t, decltype(d8)> d;
  // Two 32-bit loads and one store beat the gather instruction.
  std::array<std::uint64_t, std::tuple_size_v<unit_list> / 2> entries;
#pragma GCC unroll 8
  for (std::size_t pair = 0; pair < count / 2; ++pair) {
    entries[pair] = table[codes[2 * pair]] | std::uint64_t{table[codes[2 * pair + 1]]} << 32;
  }
  for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
    const auto packed = hn::BitCast(
        d, hn::LoadU(d8, reinterpret_cast<const std::uint8_t*>(entries.data()) + 4 * at));
    if (!hn::AllTrue(d, hn::Lt(hn::Sub(hn::ShiftRight<24>(packed), hn::Set(d, 1)), hn::Set(d, 3))))
      break;
    const auto kept =
        hn::TestBit(hn::BitCast(d8, hn::Or(packed, hn::Set(d, 0x80))), hn::Set(d8, 0x80));
    hn::StoreU(hn::Compress(hn::BitCast(d8, packed), kept), d8,
               reinterpret_cast<std::uint8_t*>(out));
    out += hn::CountTrue(d8, kept);
  }
#endif
  return at;
}

/// One byte of the UTF-8 of each high byte, in rows of 16. It is 0 unless that UTF-8 is two bytes.
struct byte_plane {
  std::array<std::array<std::uint8_t, 16>, 8> rows;

  void fill(const std::uint32_t* table, unsigned shift) {
    for (unsigned at = 0; at < 0x80; ++at) {
      const std::uint32_t packed = table[0x80 + at];
      rows[at / 16][at % 16] = static_cast<std::uint8_t>(packed >> 24 == 2 ? packed >> shift : 0);
    }
  }

  template <std::size_t First = 0, std::size_t Count = 8>
  HWY_INLINE byte_vector operator()(byte_vector bytes) const {
    if constexpr (Count == 1) {
      return look_up(rows[First], low_nibbles(bytes));
    } else {
      return hn::IfThenElse(hn::TestBit(bytes, hn::Set(d8, 8 * Count)),
                            this->operator()<First + Count / 2, Count / 2>(bytes),
                            this->operator()<First, Count / 2>(bytes));
    }
  }
};

struct two_byte_table {
  byte_plane leads;
  byte_plane trails;
};

/// An alphabet: shuffles look a whole block up at once, if it has nothing longer than two bytes.
HWY_INLINE std::size_t decode_dense_bytes(const batch& work, char*& out, const std::uint32_t* table,
                                          const two_byte_table& planes) {
  alignas(block_size) std::array<std::uint8_t, block_size> leads;
  alignas(block_size) std::array<std::uint8_t, block_size> trails;
  for (std::size_t at = 0; at < work.blocks; ++at) {
    const std::uint8_t* block = work.bytes + at * block_size;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d8)) {
      const auto bytes = hn::LoadU(d8, block + lane);
      const auto high = hn::RebindMask(d8, signed_below{0}(bytes));
      hn::Store(hn::IfThenElse(high, planes.leads(bytes), bytes), d8, &leads[lane]);
      hn::Store(hn::IfThenElseZero(high, planes.trails(bytes)), d8, &trails[lane]);
    }
    const std::uint64_t highs = work.highs[at];
    if (high_mask(trails.data()) != highs) {
      const std::size_t stored = store_entries(block, block_size, out, table);
      if (stored < block_size) return at * block_size + stored;
      continue;
    }
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      out = store_pairs(hn::Or(widen(&leads[lane]), hn::ShiftLeft<8>(widen(&trails[lane]))),
                        highs >> lane, out);
    }
  }
  return work.size;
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
  std::size_t stored = gather_entries(list.data(), count, out, table);
  stored += store_entries(list.data() + stored, count - stored, out, table);
  return stored == count ? work.size : position_of_character(work, stored);
}

template <bool Double>
HWY_INLINE progress decode_batches(std::string_view in, char* const begin,
                                   const std::uint32_t* table, in_either_range is_lead) {
  char* out = begin;
  std::size_t read = 0;
  batch work;
  two_byte_table planes;
  bool has_planes = false;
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
    } else if (most < batch_blocks / 4) {
      done = store_entries(work.bytes, work.size, out, table);
    } else {
      if (!std::exchange(has_planes, true)) {
        planes.leads.fill(table, 0);
        planes.trails.fill(table, 8);
      }
      done = decode_dense_bytes(work, out, table, planes);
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
