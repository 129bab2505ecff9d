// Lays the n-grams out as the detector's hash table.
#pragma once

#include <map>
#include <vector>

#include "simd/gram_table.hpp"

namespace autoconv::train {

struct lane_term {
  unsigned lane;
  int cost;
};
using merged_terms = std::map<detail::gram_key, std::vector<lane_term>>;

struct packed_grams {
  std::uint32_t home_buckets;
  detail::gram_shifts shifts;
  std::vector<detail::gram_bucket> buckets;
  std::vector<detail::gram_row> rows;
};

packed_grams pack(const merged_terms& merged);

}  // namespace autoconv::train
