#include "packing.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <stdexcept>

namespace autoconv::train {
namespace {

using namespace detail;

constexpr double bucket_load = 0.86;
constexpr std::size_t languages_for_a_row = 5;

struct gram {
  gram_key key;
  std::vector<std::uint16_t> values;
  gram_hash hash{};
};
using group = std::vector<const gram*>;

/// Many languages share a row, and what does not fit in it takes a slot as usual.
std::vector<std::uint16_t> values_of(const std::vector<lane_term>& terms,
                                     std::vector<gram_row>& rows) {
  std::vector<std::uint16_t> values;
  const bool takes_row = terms.size() >= languages_for_a_row;
  if (takes_row) {
    if (rows.size() == 1U << 15) throw std::length_error("too many rows for their index");
    values.push_back(static_cast<std::uint16_t>(rows.size() << 1 | gram_bucket::row_flag));
    rows.emplace_back();
  }
  for (const lane_term one : terms) {
    if (takes_row && one.cost >= INT8_MIN && one.cost <= INT8_MAX) {
      rows.back()[one.lane] = static_cast<std::int8_t>(one.cost);
    } else {
      values.push_back(gram_bucket::pack(one.cost, one.lane));
    }
  }
  return values;
}

std::size_t slots_in(const group& grams) {
  return std::accumulate(grams.begin(), grams.end(), std::size_t{0},
                         [](std::size_t sum, const gram* one) { return sum + one->values.size(); });
}

class bucket_plan {
 public:
  explicit bucket_plan(std::size_t count) : buckets_(count) {}

  /// Places a group with the shift that leaves the buckets most even, and returns that shift.
  std::uint8_t place(const group& grams) {
    std::optional<std::pair<std::size_t, unsigned>> best;
    for (unsigned shift = 0; shift <= UINT8_MAX; ++shift) {
      const std::optional<std::size_t> crowding = add(grams, shift);
      for (const gram* one : grams) buckets_[one->hash.home + shift].pop_back();
      if (crowding && (!best || *crowding < best->first)) best = {*crowding, shift};
    }
    if (!best) throw std::length_error("the n-grams do not fit; lower the load of the buckets");
    add(grams, best->second);
    return static_cast<std::uint8_t>(best->second);
  }

  [[nodiscard]] std::vector<gram_bucket> filled() const {
    std::vector<gram_bucket> buckets;
    for (group grams : buckets_) {
      std::sort(grams.begin(), grams.end(),
                [](const gram* a, const gram* b) { return a->hash.check > b->hash.check; });
      gram_bucket& bucket = buckets.emplace_back();
      std::size_t slot = 0;
      for (const gram* one : grams) {
        std::fill_n(&bucket.checks[slot], one->values.size(), one->hash.check);
        std::copy(one->values.begin(), one->values.end(), &bucket.values[slot]);
        slot += one->values.size();
      }
    }
    return buckets;
  }

 private:
  /// Nothing if a bucket overflows or has a check twice.
  std::optional<std::size_t> add(const group& grams, unsigned shift) {
    std::size_t crowding = 0;
    bool fits = true;
    for (const gram* one : grams) {
      group& bucket = buckets_[one->hash.home + shift];
      fits &= std::none_of(bucket.begin(), bucket.end(),
                           [&](const gram* other) { return other->hash.check == one->hash.check; });
      bucket.push_back(one);
      const std::size_t slots = slots_in(bucket);
      fits &= slots <= gram_bucket::slots;
      crowding += slots * slots * slots;
    }
    return fits ? std::optional(crowding) : std::nullopt;
  }

  std::vector<group> buckets_;
};

}  // namespace

packed_grams pack(const merged_terms& merged) {
  packed_grams packed{};
  std::vector<gram> grams;
  std::size_t slots = 0;
  for (const auto& [key, terms] : merged) {
    grams.push_back({key, values_of(terms, packed.rows)});
    slots += grams.back().values.size();
  }
  packed.home_buckets =
      static_cast<std::uint32_t>(double(slots) / bucket_load / gram_bucket::slots);

  std::vector<group> groups(packed.shifts.size());
  for (gram& one : grams) {
    one.hash = hash_of(one.key, packed.home_buckets);
    groups[one.hash.group].push_back(&one);
  }
  // The large groups go first, while there is room.
  std::stable_sort(groups.begin(), groups.end(),
                   [](const group& a, const group& b) { return slots_in(a) > slots_in(b); });
  bucket_plan plan(packed.home_buckets + UINT8_MAX);
  for (const group& one : groups) {
    if (!one.empty()) packed.shifts[one[0]->hash.group] = plan.place(one);
  }
  packed.buckets = plan.filled();
  return packed;
}

}  // namespace autoconv::train
