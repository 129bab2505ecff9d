// The cost of a short Unicode text in every language.
#pragma once

#include <cstddef>
#include <string_view>

#include "detect/languages.hpp"

namespace autoconv::detail {

/// The costs of a text no longer than this fit their lanes.
inline constexpr std::size_t longest_scored_text = 96;

/// Values above Unicode's range stand for damage.
lane_costs score_text(std::u32string_view text);

/// The cost in the language that suits it best.
int best_cost(std::u32string_view text);

/// A rough cost of one character after another, with no wider context.
lane_costs cost_after(char32_t first, char32_t second);

/// A quick estimate for one character with no context.
int lone_cost(char32_t code);

}  // namespace autoconv::detail
