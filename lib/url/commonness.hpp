#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "detect/scoring.hpp"
#include "url/characters.hpp"

namespace autoconv::detail {

/// Recognises everyday Chinese without the n-grams, by remembering what each character costs alone.
class commonness {
 public:
  /// Whether the bytes are ASCII and at least two ideographs, which on the whole are common ones.
  bool is_everyday(std::string_view bytes, const encoding_row& row) {
    if (costs_.empty()) costs_.resize(ideographs);
    int count = 0;
    int excess = 0;
    bool only_ideographs = true;
    for_each_character(bytes, row, [&](const placed_character& one) {
      if (one.code < 0x80) return;
      const char32_t index = one.code - first_ideograph;
      only_ideographs &= index < ideographs;
      if (!only_ideographs) return;
      if (costs_[index] == 0)
        costs_[index] = static_cast<std::uint8_t>(std::min(lone_cost(one.code), 255));
      excess += costs_[index] - everyday_cost;
      ++count;
    });
    return only_ideographs && count > 1 && excess <= 0;
  }

 private:
  static constexpr char32_t first_ideograph = 0x4E00;
  static constexpr char32_t ideographs = 0xA000 - first_ideograph;
  static constexpr int everyday_cost = nats(7.25);

  std::vector<std::uint8_t> costs_;  ///< 0 until first needed.
};

}  // namespace autoconv::detail
