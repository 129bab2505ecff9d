#include "detect/duels.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>

#include "detect/evidence.hpp"

namespace autoconv::detail {
namespace {

// Real GBK pages have whole lines that are valid UTF-8 by chance.
constexpr int first_switch_to_utf8 = nats(5);
constexpr int most_for_rarity = nats(5);
constexpr int change_of_language = nats(5);

constexpr std::size_t lines_worth_remembering = 64;
constexpr std::size_t remembered_lines = 4096;

/// The rarer UTF-8 lines have been so far, the more this one has to show.
int switch_cost(const doubtful_line& line) {
  const auto rarity = std::bit_width(line.offset / usual_line / (line.utf8_lines + 1));
  return (line.utf8_lines == 0 ? first_switch_to_utf8 : 0) +
         std::min(static_cast<int>(rarity) * nats(0.7), most_for_rarity);
}

int weigh(const priors& known, const doubtful_line& line, std::size_t rival, std::size_t lane) {
  evidence both(known, set_of(utf8_index) | set_of(rival));
  // The caller's hints are about the stream, and it has been decided.
  both.favour(utf8_index, nats(encoding_table[utf8_index].prior) - known.bonus(utf8_index));
  both.favour(rival, nats(encoding_table[rival].prior) - known.bonus(rival) + switch_cost(line));
  both.add_disputed(line.text, line.cut, /*until_decided=*/true);
  if (std::has_single_bit(both.live())) {
    return both.live() == set_of(utf8_index) ? line_duels::outright : -line_duels::outright;
  }
  return both.deficit(rival) - std::min<int>(both.costs_of(utf8_index)[lane],
                                             both.deficit(utf8_index) + change_of_language);
}

}  // namespace

int line_duels::margin(const priors& known, const doubtful_line& line, std::size_t rival,
                       std::size_t lane) {
  if (++weighed_ < lines_worth_remembering) return weigh(known, line, rival, lane);
  recent_.resize(remembered_lines);
  static_assert(sizeof(std::size_t) >= 8, "the key stands for the line, and must not collide");
  std::size_t key = std::hash<std::string_view>()(line.text);
  boost::hash_combine(key, std::tuple(line.cut, rival, lane, switch_cost(line)));
  remembered& slot = recent_[key % remembered_lines];
  if (slot.key != key) slot = {key, weigh(known, line, rival, lane)};
  return slot.margin;
}

}  // namespace autoconv::detail
