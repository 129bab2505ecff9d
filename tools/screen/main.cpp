// Derives the detector's tables of byte pairs and lone characters from the model, at build time.
#include <fstream>
#include <iostream>
#include <memory>

#include "detect/scoring.hpp"
#include "detect/screen.hpp"

namespace {

using namespace autoconv::detail;

// A pair bears only a share of what its language is rarer by, and any word may be foreign.
constexpr int prior_share = 4;
constexpr int most_for_a_language = nats(2.5);

constexpr int half_width_kana = nats(5.5);

char32_t character_in(const encoding_row& row, std::string_view bytes) {
  if (byte_at(bytes, 0) == screen_edge) return ' ';
  if (byte_at(bytes, 0) == screen_digit) return '0';
  if (!is_high(bytes[0])) return byte_at(bytes, 0);
  if (row.form == form::utf8) return sequence::malformed;
  const entry found = code_table(row).read(bytes).utf8;
  return found > ask_icu ? character_of(found) : found == ask_icu ? U'Ê' : sequence::malformed;
}

int cost_of_pair(std::size_t candidate, const std::string& pair) {
  const encoding_row& row = encoding_table[candidate];
  const bool is_one_character =
      row.form > form::single_byte && leads_of(row.form).has(byte_at(pair, 0));
  const char32_t first = is_one_character ? ' ' : character_in(row, pair.substr(0, 1));
  const char32_t second = character_in(row, is_one_character ? pair : pair.substr(1));
  const lane_costs costs = cost_after(first, second);
  if (!is_high(pair[0]) && !is_high(pair[1])) return lowest(costs);
  const lane_costs& usual = usual_costs[candidate];
  int best = INT16_MAX;
  for (std::size_t lane = 0; lane < other_lane; ++lane) {
    const int rarity = (usual[lane] - lowest(usual)) / prior_share;
    best = std::min(best, costs[lane] + std::min(rarity, most_for_a_language));
  }
  // Half-width kana are mostly names, which pairs of letters from prose make too dear.
  const bool is_kana = second >= 0xFF66 && second <= 0xFF9F;
  return is_kana ? std::min(best, half_width_kana) : best;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: autoconv-screen OUTPUT");
  const auto table = std::make_unique<screen_table>();
  for (std::size_t first = 0; first < screen_bytes; ++first) {
    for (std::size_t second = 0; second < screen_bytes; ++second) {
      const std::string pair{static_cast<char>(screen_edge + first),
                             static_cast<char>(screen_edge + second)};
      for (std::size_t candidate = 0; candidate < candidate_count; ++candidate) {
        table->pairs[first][second][candidate] =
            static_cast<std::uint8_t>(std::clamp(cost_of_pair(candidate, pair), 0, UINT8_MAX));
      }
    }
  }
  for (char32_t code = 0; code < table->lone_costs.size(); ++code) {
    table->lone_costs[code] = static_cast<std::uint8_t>(std::clamp(lone_cost(code), 0, UINT8_MAX));
  }
  std::ofstream file(argv[1], std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(table.get()), sizeof(screen_table));
  file.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "autoconv-screen: " << error.what() << '\n';
  return 1;
}
