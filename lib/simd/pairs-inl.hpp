// Finds the characters of double-byte text, and their places in the table.
#if defined(AUTOCONV_SIMD_PAIRS) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_PAIRS
#undef AUTOCONV_SIMD_PAIRS
#else
#define AUTOCONV_SIMD_PAIRS
#endif

#include "simd/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// Splits text into single bytes and pairs. A longer form is two of those.
class pair_framer {
 public:
  explicit pair_framer(form kind) : leads_(pair_leads_of(kind)) {}

  /// Where they start in the next block. Blocks that are not busy may be left out.
  HWY_INLINE std::uint64_t starts_in(const std::uint8_t* block) {
    // A run of possible leads alternates lead, trail, lead from its first byte on.
    constexpr std::uint64_t even = 0x5555555555555555;
    const std::uint64_t possible = block_mask(block, *this) & ~carry_;
    const std::uint64_t run_starts = possible & ~(possible << 1);
    // Adding a run's first bit clears the run, which picks out the runs that start on an even bit.
    const std::uint64_t even_runs = possible & ~(possible + (run_starts & even));
    const std::uint64_t leads = possible & (even_runs ^ ~even);
    return ~(leads << 1 | std::exchange(carry_, leads >> 63));
  }

  /// 1 if the last block ended inside a pair.
  [[nodiscard]] std::size_t carry() const { return carry_; }

  /// Lists each chosen byte with the byte after it.
  HWY_INLINE static std::uint16_t* list(const std::uint8_t* block, std::uint64_t chosen,
                                        std::uint16_t* end) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
      end = store_chosen(join_bytes(block + lane, block + lane + 1), chosen >> lane, end);
    }
    return end;
  }

  /// Turns such a list into indexes of the table.
  HWY_INLINE void index(unit_list& listed, std::size_t count) const {
    const hn::Repartition<std::uint16_t, decltype(d8)> d;
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
      const auto both = hn::LoadU(d, &listed[at]);
      const auto first = hn::And(both, hn::Set(d, 0xFF));
      const auto row = hn::Mul(hn::Sub(first, hn::Set(d, 0x7F)), hn::Set(d, pair_row_size));
      const auto is_single = hn::Eq(
          hn::BitCast(d, hn::VecFromMask(di8, (*this)(hn::BitCast(d8, first)))), hn::Zero(d));
      hn::StoreU(hn::IfThenElse(is_single, first, hn::Add(row, hn::ShiftRight<8>(both))), d,
                 &listed[at]);
    }
  }

  HWY_INLINE hn::Mask<decltype(di8)> operator()(byte_vector bytes) const {
    return hn::Or(in_range{leads_.bounds[0], leads_.bounds[1]}(bytes),
                  in_range{leads_.bounds[2], leads_.bounds[3]}(bytes));
  }

 private:
  lead_ranges leads_;
  std::uint64_t carry_ = 0;
};

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
