// Single-byte encodings to UTF-8.
#if defined(AUTOCONV_SIMD_SINGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_SINGLE
#undef AUTOCONV_SIMD_SINGLE
#else
#define AUTOCONV_SIMD_SINGLE
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// Blocks that are decoded in one go. A further block can be read after them.
struct byte_batch {
  static constexpr std::size_t most_blocks = 32;

  const std::uint8_t* bytes;
  std::size_t blocks;
  std::size_t high_bytes;
  std::array<std::uint64_t, most_blocks> highs;

  HWY_INLINE byte_batch(const std::uint8_t* start, std::size_t count)
      : bytes(start), blocks(count) {
    std::size_t total = 0;
    for (std::size_t at = 0; at < count; ++at) {
      prefetch_after(start + at * block_size);
      highs[at] = high_mask(start + at * block_size);
      total += std::popcount(highs[at]);
    }
    high_bytes = total;
  }

  [[nodiscard]] std::size_t size() const { return blocks * block_size; }
};

/// Mostly ASCII: copies each stretch of it whole, and looks up only the characters between.
HWY_INLINE std::size_t decode_stretches(const byte_batch& work, char*& out, const entry* table) {
  // The loop over a flat list has no branch to mispredict, as one over each block's bits would.
  std::array<std::uint16_t, (byte_batch::most_blocks + 1) * block_size> list;
  std::uint16_t* end = list.data();
  auto positions = hn::Iota(d16, 0);
  for (std::size_t at = 0; at < work.blocks; ++at) {
    // Listing each block's last byte too keeps every stretch shorter than a block.
    const std::uint64_t chosen = work.highs[at] | std::uint64_t{1} << 63;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      end = store_chosen(positions, chosen >> lane, end);
      positions = hn::Add(positions, hn::Set(d16, hn::Lanes(d16)));
    }
  }
  const std::uint8_t* const bytes = work.bytes;
  std::size_t from = 0;
  for (const std::size_t at : std::span(list.data(), end)) {
    const entry found = table[bytes[at]];
    copy_block(bytes + from, out);
    out += at - from;
    if (!store_plain(found, out)) return at;
    from = at + 1;
  }
  return work.size();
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
#if HWY_MAX_BYTES >= 64
    return {_mm512_permutex2var_epi8(_mm512_loadu_si512(&rows[0]), bytes.raw,
                                     _mm512_loadu_si512(&rows[4]))};
#else
    if constexpr (Count == 1) {
      return look_up(rows[First], low_nibbles(bytes));
    } else {
      return hn::IfThenElse(hn::TestBit(bytes, hn::Set(d8, 8 * Count)),
                            this->operator()<First + Count / 2, Count / 2>(bytes),
                            this->operator()<First, Count / 2>(bytes));
    }
#endif
  }
};

struct two_byte_table {
  byte_plane leads;
  byte_plane trails;
};

/// An alphabet: shuffles look a whole block up at once, if it has nothing longer than two bytes.
HWY_INLINE std::size_t decode_letters(const byte_batch& work, char*& out, const entry* table,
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
      out = store_pairs(join_bytes(&leads[lane], &trails[lane]), highs >> lane, out);
    }
  }
  return work.size();
}

inline progress decode_single(std::string_view in, char* const begin, const entry* table) {
  constexpr std::size_t sparse_share = has_compress ? 12 : 6;
  char* out = begin;
  std::size_t read = 0;
  two_byte_table planes;
  bool has_planes = false;
  // Batches start small, so that little is wasted where damage comes often.
  for (std::size_t most = 2; in.size() - read >= 2 * block_size; most *= 4) {
    most = std::min(most, byte_batch::most_blocks);
    const byte_batch work(bytes_of(in) + read, std::min(most, (in.size() - read) / block_size - 1));
    std::size_t done = 0;
    if (work.high_bytes * sparse_share < work.size()) {
      done = decode_stretches(work, out, table);
    } else if (most < 8) {
      done = store_entries(work.bytes, work.size(), out, table);
    } else {
      if (!std::exchange(has_planes, true)) {
        planes.leads.fill(table, 0);
        planes.trails.fill(table, 8);
      }
      done = decode_letters(work, out, table, planes);
    }
    read += done;
    if (done < work.size()) break;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
