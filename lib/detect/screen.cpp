#include "detect/screen.hpp"

#include <utility>

#include "detect/scoring.hpp"

namespace autoconv::detail {
namespace {

// Low on purpose: whatever is well-formed in these ways deserves the full model.
constexpr int long_form = nats(8);
constexpr int utf8_character = nats(3);

const screen_row& row_of(std::uint8_t first, std::uint8_t second) {
  return autoconv_screen.pairs[first - screen_edge][second - screen_edge];
}

constexpr std::uint8_t screened(char c) {
  return is_digit(c) ? screen_digit : static_cast<std::uint8_t>(c);
}

candidate_costs screen_single_bytes(std::string_view token, bool cut) {
  candidate_costs costs{};
  const auto add = [&](const screen_row& row) {
  // Left as a loop, GCC merges it with the outer one and uses no vectors.
#pragma GCC unroll 64
    for (std::size_t one = 0; one < candidate_count; ++one)
      costs[one] = narrow(costs[one] + row[one]);
  };
  std::uint8_t previous = screen_edge;
  for (const char c : token) add(row_of(std::exchange(previous, screened(c)), screened(c)));
  if (!cut) add(row_of(previous, screen_edge));
  return costs;
}

int screen_multi_byte(std::size_t candidate, std::string_view token, bool cut) {
  const form kind = encoding_table[candidate].form;
  const lead_ranges leads = leads_of(kind);
  int cost = 0;
  std::uint8_t previous = screen_edge;
  for (std::size_t at = 0; at < token.size();) {
    const std::uint8_t byte = screened(token[at]);
    if (!is_high(token[at]) || (kind != form::utf8 && !leads.has(byte))) {
      cost += row_of(previous, byte)[candidate];
      previous = byte;
      ++at;
      continue;
    }
    if (previous != screen_edge) cost += row_of(previous, screen_edge)[candidate];
    previous = screen_edge;
    if (kind == form::utf8) {
      const sequence next = read_utf8(token.substr(at));
      cost +=
          next.valid() || (cut && next.code == sequence::incomplete) ? utf8_character : damage_cost;
      at += next.size;
    } else if (at + 1 == token.size()) {
      return cost + (cut ? 0 : damage_cost);
    } else {
      const std::uint32_t size = sequence_size(kind, byte, byte_at(token, at + 1));
      cost += size == 2 ? row_of(byte, screened(token[at + 1]))[candidate] : long_form;
      at += size;
    }
  }
  return cost + (cut || previous == screen_edge ? 0 : row_of(previous, screen_edge)[candidate]);
}

}  // namespace

candidate_costs screen(std::string_view token, bool cut, encoding_set among) {
  if (std::has_single_bit(among)) return {};
  candidate_costs costs =
      (among & single_byte_candidates) != 0 ? screen_single_bytes(token, cut) : candidate_costs{};
  for_each_in(among & ~single_byte_candidates,
              [&](std::size_t one) { costs[one] = narrow(screen_multi_byte(one, token, cut)); });
  return costs;
}

}  // namespace autoconv::detail
