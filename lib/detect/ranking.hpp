#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "detect/priors.hpp"

namespace autoconv::detail {

/// The probability that a cost stands for, scaled to an integer; 0 once it is negligible.
std::uint64_t weight_of(int cost);

/// The candidates that give one text.
struct reading {
  std::size_t candidate;  ///< The likeliest of them.
  std::size_t lane;       ///< Its likeliest language.
  encoding_set members;
  std::uint64_t weight;
};

/// The readings that have any weight, likeliest first. There is at least one.
struct ranking {
  std::array<reading, candidate_count> all;
  std::size_t count;
  std::uint64_t total_weight;

  [[nodiscard]] std::span<const reading> readings() const { return {all.data(), count}; }
  [[nodiscard]] const reading& best() const { return all[0]; }
  [[nodiscard]] double probability(const reading& one) const {
    return static_cast<double>(one.weight) / static_cast<double>(total_weight);
  }
};

/// A probability, discounted for input that has not ended. Stopping at the first moment that a
/// threshold is crossed would otherwise be wrong as often as the threshold allows, although more
/// evidence was there for the reading.
inline double provisional(double probability) {
  constexpr double caution = 300;
  return probability / (probability + caution * (1 - probability));
}

}  // namespace autoconv::detail
