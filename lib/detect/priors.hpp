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

/// The prior cost of each candidate for each language, from the tables of both.
inline constexpr auto usual_costs = [] {
  constexpr int seldom_language = nats(4);
  constexpr int unlisted_language = nats(13);
  constexpr int no_language = nats(500);
  // Traditional Chinese fits GBK too, but its usual home is Big5.
  constexpr int traditional_in_gb = nats(1.5);
  std::array<lane_costs, candidate_count> table{};
  for (std::size_t index = 0; index < candidate_count; ++index) {
    const encoding_row& row = encoding_table[index];
    lane_costs& costs = table[index];
    costs.fill(narrow(no_language));
    const auto set = [&](std::size_t lane, int cost) {
      costs[lane] = narrow(cost + nats(row.prior) + nats(language_table[lane].prior));
    };
    if (index == utf8_index) {
      for (std::size_t lane = 0; lane <= other_lane; ++lane) set(lane, 0);
      continue;
    }
    for (std::size_t lane = 0; lane < other_lane; ++lane) set(lane, unlisted_language);
    int rarity = 0;
    for_each_word(row.languages, [&](std::string_view tag) {
      if (tag == "|") {
        rarity = seldom_language;
      } else {
        const bool traditional = row.form == form::gb18030 && tag == "zh-Hant";
        set(lane_named(tag), traditional ? traditional_in_gb : rarity);
      }
    });
  }
  return table;
}();

using candidate_costs = std::array<std::int16_t, candidate_count>;

inline constexpr auto lowest_usual_costs = [] {
  candidate_costs table{};
  std::transform(usual_costs.begin(), usual_costs.end(), table.begin(), lowest<lane_count>);
  return table;
}();

inline constexpr auto usual_language_costs = [] {
  std::array<lane_costs, candidate_count> table{};
  std::transform(usual_costs.begin(), usual_costs.end(), table.begin(), above_lowest);
  return table;
}();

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
  /// The cost of each candidate in its likeliest language.
  [[nodiscard]] const candidate_costs& lowest_costs() const { return lowest_costs_; }
  /// What each language costs above that.
  [[nodiscard]] lane_costs language_costs(std::size_t candidate) const {
    return expects_ ? above_lowest(expected_costs(candidate)) : usual_language_costs[candidate];
  }

  /// What it is worth that something names an encoding: `weight`, and being no longer rare.
  static int naming_bonus(const encoding_row& named, int weight);

 private:
  void expect(const std::vector<std::string>& languages);
  [[nodiscard]] lane_costs expected_costs(std::size_t candidate) const;

  encoding_set allowed_ = set_of(detectable_count) - 1;
  std::array<std::int16_t, detectable_count> bonus_{};
  candidate_costs lowest_costs_ = lowest_usual_costs;
  lane_costs unexpected_{};
  bool expects_ = false;
};

/// Whether an encoding, or its superset, can be detected.
inline bool is_detectable(const encoding_row& row) { return row.form < form::icu; }

}  // namespace autoconv::detail
