#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "detect/priors.hpp"

namespace autoconv::detail {

/// How often a log has lately shown each encoding.
class history {
 public:
  void add(std::size_t candidate, std::string_view bytes);

  /// By how much that lowers the cost of reading some bytes in a candidate.
  [[nodiscard]] int bonus(std::size_t candidate, std::string_view bytes) const;
  [[nodiscard]] bool has(std::size_t candidate) const { return seen_[candidate] > 0; }
  /// Empty until enough has been seen.
  [[nodiscard]] encoding_set usual() const { return usual_; }

 private:
  /// UTF-8 is also counted by script: that a log has Chinese in it says little for Greek.
  static constexpr std::size_t utf8_scripts = 5;

  std::array<std::uint16_t, candidate_count + utf8_scripts> seen_{};
  unsigned added_ = 0;
  encoding_set usual_ = 0;
};

}  // namespace autoconv::detail
