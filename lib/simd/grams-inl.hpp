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

inline constexpr std::size_t most_grams = most_gram_symbols * 4;
inline constexpr std::size_t most_gram_values = (most_grams + 1) * gram_bucket::slots;

HWY_INLINE void sum_values(const gram_table& table, std::span<const std::uint16_t> values,
                           gram_sums& sums) {
  std::array<std::uint16_t, most_gram_values> rows;
  std::array<std::uint16_t, most_gram_values> singles;
  std::size_t row_count = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    rows[row_count] = singles[at - row_count] = values[at];
    row_count += values[at] & gram_bucket::row_flag;
  }
  const hn::CappedTag<std::int16_t, gram_lanes> d;
  const hn::Rebind<std::int8_t, decltype(d)> narrow;
  for (std::size_t at = 0; at < gram_lanes; at += hn::Lanes(d)) {
    auto total = hn::Zero(d);
    for (const std::uint16_t value : std::span(rows.data(), row_count)) {
      total = hn::Add(total, hn::PromoteTo(d, hn::LoadU(narrow, &table.rows[value >> 1][at])));
    }
    const auto lanes = hn::ShiftLeft<1>(hn::Iota(d, static_cast<std::int16_t>(at)));
    for (const std::uint16_t value : std::span(singles.data(), values.size() - row_count)) {
      const auto packed = hn::Set(d, static_cast<std::int16_t>(value));
      const auto own =
          hn::Eq(hn::And(packed, hn::Set(d, (1 << gram_bucket::number_shift) - 1)), lanes);
      total = hn::IfThenElse(own, hn::Add(total, hn::ShiftRight<gram_bucket::number_shift>(packed)),
                             total);
    }
    hn::StoreU(total, d, &sums[at]);
  }
}

/// Each step is a loop over a flat list, with no branch on what was found. The table is larger than
/// the near caches, so all the buckets are asked for first.
inline void sum_grams(const gram_table& model, std::span<const char16_t> symbols, unsigned order,
                      gram_sums& sums) {
  const gram_table table = model;
  std::array<gram_key, most_grams + 4> keys;
  std::size_t count = 0;
  gram_key window = 0;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    window = window << 16 | symbols[at];
    for (unsigned size = 0; size < 4; ++size) keys[count + size] = last_symbols(window, size + 1);
    count += std::min<std::size_t>(at + 1, order);
  }

  std::array<const gram_bucket*, most_grams> buckets;
  std::array<std::uint16_t, most_grams> checks;
  for (std::size_t at = 0; at < count; ++at) {
    const gram_hash hash = hash_of(keys[at], table.home_buckets);
    buckets[at] = table.bucket_of(hash);
    checks[at] = hash.check;
    __builtin_prefetch(buckets[at]);
  }

  // The list grows downwards, so that a copy of a fixed size stays within the bucket.
  std::array<std::uint16_t, most_gram_values> values;
  std::uint16_t* start = values.data() + values.size();
  for (std::size_t at = 0; at < count; ++at) {
    const auto slots = static_cast<std::uint32_t>(matching_slots(*buckets[at], checks[at]));
    const char* const ending_at_last =
        reinterpret_cast<const char*>(buckets[at]) + 2 * std::bit_width(slots | 1);
    std::memcpy(start - gram_bucket::slots, ending_at_last, sizeof(gram_bucket::values));
    start -= std::popcount(slots);
  }
  sum_values(table, {start, values.data() + values.size()}, sums);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
