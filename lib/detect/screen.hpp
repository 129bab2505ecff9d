// A rough cost of a token in every candidate at once, from its pairs of bytes. It spares the full
// model the readings that are plainly wrong. The build derives its table from the model
// (tools/screen).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "detect/priors.hpp"

namespace autoconv::detail {

/// Tokens are made of the bytes from "@" up and of digits, and have an edge at either end.
inline constexpr std::uint8_t screen_edge = '>';
inline constexpr std::uint8_t screen_digit = '?';
inline constexpr std::size_t screen_bytes = 0x100 - screen_edge;

/// For each candidate, the cost of the second byte after the first. If the first is a lead, the
/// cost of the character that the two make.
using screen_row = std::array<std::uint8_t, candidate_count>;

struct screen_table {
  std::array<std::array<screen_row, screen_bytes>, screen_bytes> pairs;
  /// For each character of the BMP, its cost with no context.
  std::array<std::uint8_t, 0x10000> lone_costs;
};

extern "C" const screen_table autoconv_screen;

/// Only the differences within `among` are meaningful. If `cut`, the token goes on.
candidate_costs screen(std::string_view token, bool cut, encoding_set among);

}  // namespace autoconv::detail
