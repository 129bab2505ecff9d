#pragma once

#include <autoconv/detector.hpp>

#include <array>
#include <bit>

#include "detect/languages.hpp"
#include "encoding/derived.hpp"

namespace autoconv::detail {

inline constexpr std::size_t utf8_index = index_named("UTF-8");

constexpr encoding_set set_of(std::size_t index) { return encoding_set{1} << index; }
inline constexpr encoding_set all_candidates = set_of(candidate_count) - 1;
inline constexpr encoding_set single_byte_candidates = [] {
  encoding_set set = 0;
  for (std::size_t index = 0; index < candidate_count; ++index) {
    if (encoding_table[index].form == form::single_byte) set |= set_of(index);
  }
  return set;
}();

constexpr std::size_t first_of(encoding_set set) {
  return static_cast<std::size_t>(std::countr_zero(set));
}

template <typename Visit>
void for_each_in(encoding_set set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(first_of(set));
}

/// What is known before any byte is read: how common each encoding is for each language, and what
/// the caller has said.
class priors {
 public:
  /// Throws std::invalid_argument for options that cannot be honoured.
  explicit priors(const detect_options& options);

  /// Of the detectable encodings, by their index in the table.
  [[nodiscard]] encoding_set allowed() const { return allowed_; }
  [[nodiscard]] bool allows(const encoding_row& row) const {
    return (allowed_ & set_of(index_of(row))) != 0;
  }
  /// By how much the caller's hints lower the cost of a detectable encoding.
  [[nodiscard]] int bonus(std::size_t index) const { return bonus_[index]; }
  void costs_of(std::size_t candidate, lane_costs& costs) const;

  /// What it is worth that something names an encoding: `weight`, and being no longer rare.
  static int naming_bonus(const encoding_row& named, int weight);

 private:
  void expect(const std::vector<std::string>& languages);

  encoding_set allowed_ = set_of(detectable_count) - 1;
  std::array<std::int16_t, detectable_count> bonus_{};
  lane_costs unexpected_{};
};

/// Whether an encoding, or its superset, can be detected.
inline bool is_detectable(const encoding_row& row) { return row.form != form::icu; }

}  // namespace autoconv::detail
