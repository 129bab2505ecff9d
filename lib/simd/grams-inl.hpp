// Sums the entries of a word's n-grams for all the languages at once.
#if defined(AUTOCONV_SIMD_GRAMS) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_GRAMS
#undef AUTOCONV_SIMD_GRAMS
#else
#define AUTOCONV_SIMD_GRAMS
#endif

#include "simd/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

HWY_INLINE std::uint64_t matching_slots(const gram_bucket& bucket, std::uint16_t check) {
  const hn::CappedTag<std::uint16_t, gram_bucket::slots> d;
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < gram_bucket::slots; at += hn::Lanes(d)) {
    bits |= bits_of(d, hn::Eq(hn::LoadU(d, &bucket.checks[at]), hn::Set(d, check))) << at;
  }
  return bits;
}

HWY_INLINE void add_row(const gram_row& row, gram_sums& sums) {
  const hn::CappedTag<std::int16_t, gram_lanes> d;
  const hn::Rebind<std::int8_t, decltype(d)> narrow;
  for (std::size_t at = 0; at < gram_lanes; at += hn::Lanes(d)) {
    const auto numbers = hn::PromoteTo(d, hn::LoadU(narrow, &row[at]));
    hn::StoreU(hn::Add(hn::LoadU(d, &sums[at]), numbers), d, &sums[at]);
  }
}

/// Rows and single lanes are summed apart: a vector load after a scalar store would stall.
HWY_INLINE bool add_gram(const gram_table& table, gram_key key, gram_sums& rows, gram_sums& lanes) {
  const gram_place place = place_of(key, table.home_buckets);
  bool found = false;
  for (const gram_bucket* bucket = table.buckets + place.bucket;; ++bucket) {
    for (std::uint64_t slots = matching_slots(*bucket, place.check); slots != 0;
         slots &= slots - 1) {
      const std::uint16_t value = bucket->values[std::countr_zero(slots)];
      if ((value & gram_bucket::row_flag) != 0) {
        add_row(table.rows[value >> 1], rows);
        return true;
      }
      std::int16_t& sum = lanes[gram_bucket::lane_of(value)];
      sum = static_cast<std::int16_t>(sum + gram_bucket::number_of(value));
      found = true;
    }
    if (bucket->checks.back() == 0) return found;
  }
}

inline void sum_grams(const gram_table& table, std::span<const char16_t> symbols, unsigned order,
                      gram_sums& sums) {
  gram_sums rows{};
  gram_sums lanes{};
  gram_key window = 0;
  // The table is larger than the near caches, and each look-up waits on the one before.
  for (const char16_t symbol : symbols) {
    window = window << 16 | symbol;
    for (unsigned size = symbol < 0x1000 ? 2 : 1; size <= order; ++size) {
      __builtin_prefetch(table.buckets +
                         place_of(last_symbols(window, size), table.home_buckets).bucket);
    }
  }
  window = 0;
  unsigned matched = 0;  // an n-gram is only there if its prefix is
  for (const char16_t symbol : symbols) {
    window = window << 16 | symbol;
    const unsigned longest = std::min(matched + 1, order);
    matched = 0;
    while (matched < longest && add_gram(table, last_symbols(window, matched + 1), rows, lanes)) {
      ++matched;
    }
  }
  for (std::size_t lane = 0; lane < gram_lanes; ++lane) {
    sums[lane] = static_cast<std::int16_t>(rows[lane] + lanes[lane]);
  }
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
