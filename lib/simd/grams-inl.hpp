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

inline constexpr std::size_t most_gram_values = 512;

HWY_NOINLINE inline void sum_values(const gram_table table, std::span<const std::uint16_t> values,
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
    auto total = hn::LoadU(d, &sums[at]);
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

/// Lists the values of the slots that are found, and sums them in one go. Neither step has a branch
/// on what was found, which could not be predicted.
class gram_adder {
 public:
  HWY_INLINE gram_adder(const gram_table& table, gram_sums& sums) : table_(table), sums_(sums) {
    sums = {};
  }

  /// Looks an n-gram up if it is `wanted`, and returns whether it is there.
  HWY_INLINE bool add(gram_place place, bool wanted) {
    constexpr int slots = gram_bucket::slots;
    bool found = false;
    for (const gram_bucket* bucket = table_.buckets + place.bucket;; ++bucket) {
      const std::uint64_t matches = matching_slots(*bucket, place.check) & -std::uint64_t{wanted};
      const int first = std::countr_zero(matches | 1U << slots);
      const int size = std::countr_one(matches >> first);
      // The list grows downwards, so that a copy of a fixed size stays within the bucket.
      std::memcpy(&values_[start_ - slots],
                  reinterpret_cast<const char*>(bucket) + 2 * (first + size), 2 * slots);
      start_ -= size;
      found |= size != 0;
      const int last_taken = bucket->checks.back() & -int{wanted};
      if ((last_taken & -int{first + size == slots}) == 0) return found;
      make_room();
    }
  }

  /// For the n-grams that end in one more symbol.
  HWY_INLINE void make_room() {
    if (HWY_UNLIKELY(start_ < 4 * gram_bucket::slots)) flush();
  }

  HWY_INLINE void flush() {
    sum_values(table_, std::span(values_).subspan(std::exchange(start_, most_gram_values)), sums_);
  }

 private:
  gram_table table_;
  gram_sums& sums_;
  std::array<std::uint16_t, most_gram_values> values_;
  std::size_t start_ = most_gram_values;
};

template <unsigned Order>
HWY_INLINE void sum_grams_up_to(const gram_table& table, std::span<const char16_t> symbols,
                                gram_sums& sums) {
  // The table is larger than the near caches, so all the buckets are asked for first.
  std::array<std::array<gram_place, Order>, most_gram_symbols> places;
  gram_key window = 0;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    window = window << 16 | symbols[at];
#pragma GCC unroll 4
    for (unsigned size = 0; size < Order; ++size) {
      places[at][size] = place_of(last_symbols(window, size + 1), table.home_buckets);
      __builtin_prefetch(table.buckets + places[at][size].bucket);
    }
  }
  gram_adder adder(table, sums);
  unsigned matched = 0;  // an n-gram is only there if its prefix and its suffix are
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    const unsigned prefix = std::exchange(matched, 0);
    adder.make_room();
#pragma GCC unroll 4
    for (unsigned size = 0; size < Order; ++size) {
      matched += adder.add(places[at][size], std::min(matched, prefix) == size);
    }
  }
  adder.flush();
}

inline void sum_grams(const gram_table& table, std::span<const char16_t> symbols, unsigned order,
                      gram_sums& sums) {
  order == 4 ? sum_grams_up_to<4>(table, symbols, sums) : sum_grams_up_to<3>(table, symbols, sums);
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
