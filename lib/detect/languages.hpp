// The languages that have a model, and costs with one lane for each of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace autoconv::detail {

/// A cost is minus the logarithm of a probability, in eighths of a nat. Integers make every CPU
/// give the same answer.
inline constexpr int cost_per_nat = 8;
constexpr int nats(double amount) {
  return static_cast<int>(
      amount * cost_per_nat +
      (amount < 0 ? -0.5 : 0.5));  // NOLINT(bugprone-incorrect-roundings): it handles the sign
}

inline constexpr int damage_cost = nats(22);

/// Scripts with no model follow these, in ICU's order.
enum class script : std::uint8_t { latin, cyrillic, greek, hebrew, arabic, thai, cjk, unmodelled };

struct language_row {
  std::string_view tag;
  detail::script script;
  float prior = 0;  ///< Nats by which its legacy text is rarer than that of the others.
};

// clang-format off
/// The languages of one script stand together.
inline constexpr auto language_table = std::to_array<language_row>({
    {"en", script::latin, -1}, {"de", script::latin, -0.3F}, {"fr", script::latin, -0.3F},
    {"es", script::latin, -0.3F}, {"pt", script::latin}, {"it", script::latin},
    {"nl", script::latin}, {"ca", script::latin, 0.3F}, {"da", script::latin}, {"nb", script::latin},
    {"sv", script::latin}, {"fi", script::latin}, {"is", script::latin, 0.5F},
    {"ga", script::latin, 2}, {"cs", script::latin}, {"sk", script::latin}, {"pl", script::latin},
    {"hu", script::latin}, {"hr", script::latin}, {"sl", script::latin}, {"ro", script::latin},
    {"et", script::latin, 0.3F}, {"lt", script::latin, 0.3F}, {"lv", script::latin, 0.3F},
    {"tr", script::latin}, {"vi", script::latin}, {"eo", script::latin, 2}, {"mt", script::latin, 2},
    {"ru", script::cyrillic, -0.5F}, {"uk", script::cyrillic}, {"be", script::cyrillic, 0.5F},
    {"bg", script::cyrillic}, {"mk", script::cyrillic, 0.5F}, {"sr", script::cyrillic, 0.3F},
    {"el", script::greek}, {"he", script::hebrew}, {"ar", script::arabic}, {"fa", script::arabic},
    {"th", script::thai},
    {"zh-Hans", script::cjk, -1.5F}, {"zh-Hant", script::cjk, -0.5F}, {"ja", script::cjk, -0.7F},
    {"ko", script::cjk, -0.5F},
    {"und", script::unmodelled, 4},
});
// clang-format on

constexpr std::size_t lane_named(std::string_view tag) {
  for (std::size_t lane = 0; lane < language_table.size(); ++lane) {
    if (language_table[lane].tag == tag) return lane;
  }
  throw std::logic_error("no such row in the table of languages");
}

inline constexpr std::size_t english_lane = lane_named("en");
/// Any other language, scored by Unicode's properties alone.
inline constexpr std::size_t other_lane = lane_named("und");

struct script_model {
  std::size_t first_lane;
  std::size_t lanes;
  unsigned order;     ///< Of its longest n-grams.
  bool spaced;        ///< Whether a run of letters is one word, whose ends are worth modelling.
  int unseen_letter;  ///< The cost of a letter that a language never uses.
};

inline constexpr auto script_models = [] {
  std::array<script_model, static_cast<std::size_t>(script::unmodelled)> models{};
  for (std::size_t lane = other_lane; lane-- > 0;) {
    const script kind = language_table[lane].script;
    script_model& model = models[static_cast<std::size_t>(kind)];
    model = {lane, model.lanes + 1, kind == script::cjk ? 3U : 4U, kind < script::thai,
             nats(kind == script::cjk ? 18 : 15)};
  }
  return models;
}();

constexpr const script_model& model_of(script kind) {
  return script_models[static_cast<std::size_t>(kind)];
}

/// Padded to a whole number of vectors.
inline constexpr std::size_t lane_count = (language_table.size() + 15) / 16 * 16;
using lane_costs = std::array<std::int16_t, lane_count>;

constexpr std::int16_t narrow(int cost) { return static_cast<std::int16_t>(cost); }

template <std::size_t Count>
constexpr int lowest(const std::array<std::int16_t, Count>& costs) {
  std::int16_t best = INT16_MAX;
  for (const std::int16_t cost : costs) best = std::min(best, cost);
  return best;
}

constexpr lane_costs above_lowest(lane_costs costs) {
  const std::int16_t floor = narrow(lowest(costs));
  for (std::int16_t& cost : costs) cost = narrow(cost - floor);
  return costs;
}

}  // namespace autoconv::detail
