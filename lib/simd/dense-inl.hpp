// Decodes double-byte text with little ASCII: looks every character up.
#if defined(AUTOCONV_SIMD_DENSE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_DENSE
#undef AUTOCONV_SIMD_DENSE
#else
#define AUTOCONV_SIMD_DENSE
#endif

#include "simd/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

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
    out = store_sized(hn::BitCast(d32, packed), out);
  }
#endif
  return at;
}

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

HWY_INLINE batch_result decode_dense(const std::uint8_t* bytes, std::size_t blocks, char*& out,
                                     const code_table& table) {
  blocks = std::min(blocks, most_listed_blocks);
  pair_framer framer(table.form());
  std::array<std::uint64_t, most_listed_blocks> block_starts;
  unit_list list;
  std::uint16_t* end = list.data();
  for (std::size_t at = 0; at < blocks; ++at) {
    const std::uint8_t* block = bytes + at * block_size;
    prefetch_after(block);
    block_starts[at] = framer.starts_in(block);
    end = pair_framer::list(block, block_starts[at], end);
  }
  const auto count = static_cast<std::size_t>(end - list.data());
  framer.index(list, count);
  std::size_t stored = gather_entries(list.data(), count, out, table.decode_entries());
  stored += store_entries(list.data() + stored, count - stored, out, table.decode_entries());
  if (stored < count) return {position_of_character(block_starts.data(), stored), false, false};
  const std::size_t size = blocks * block_size;
  return {size + framer.carry(), true, is_dense(size - count, size)};
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
