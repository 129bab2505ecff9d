#include "detect/evidence.hpp"

#include <algorithm>
#include <utility>

#include "detect/scoring.hpp"
#include "simd/flags.hpp"

namespace autoconv::detail {
namespace {

// Twice the cost of a damaged byte, so that one never rules an encoding out.
constexpr int beam = nats(44);
constexpr int highest_cost = nats(1000);

// Bytes that cost more than this in every reading are noise, and say little about any of them.
constexpr int noise_per_byte = nats(5.75);
constexpr int noise_allowance = nats(22);
constexpr int noise_discount = 4;

// The ASCII around a dispute is often code, markup or English, whatever language the rest is in.
constexpr int english_context = nats(3);
constexpr int unrelated_context = nats(13);
constexpr int unknown_language_context = nats(6);
// Latin words around a letter or two are seldom the only text in another script.
constexpr int stray_script = nats(4);

constexpr int most_context_words = 10;

// A reading is scored in full if the screen puts it within reach of the best. The screen sees only
// pairs, so real text beats its estimate by a little for each byte, and garbage does worse.
constexpr int within_reach = nats(6.5);
constexpr int reach_per_byte = nats(0.5);
constexpr int unscored_surcharge = nats(4);

// Behind the best by this much, a reading counts for nothing; by `marginal`, only its best
// language.
constexpr int negligible = nats(16);
constexpr int marginal = nats(7);

lane_costs sum_of(lane_costs costs, const lane_costs& more) {
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    costs[lane] = narrow(costs[lane] + more[lane]);
  return costs;
}

lane_costs shifted(lane_costs costs, int by) {
  for (std::int16_t& cost : costs) cost = std::min(narrow(cost + by), narrow(highest_cost));
  return costs;
}

/// Those of `among` that cost less than `limit`.
encoding_set below(const candidate_costs& costs, encoding_set among, int limit) {
  std::array<std::uint8_t, (candidate_count + 7) / 8 * 8> flags{};
  for (std::size_t one = 0; one < candidate_count; ++one)
    flags[one] = costs[one] < narrow(limit) ? 1 : 0;
  return bits_from_flags(flags) & among;
}

/// Not for an empty set.
std::size_t cheapest(const candidate_costs& costs, encoding_set among) {
  if (among == all_candidates)
    return first_of(below(costs, among, lowest(costs) + 1));  // in vectors
  int best = INT32_MAX;
  for_each_in(among, [&](std::size_t one) {
    best = std::min(best, costs[one] * 64 + static_cast<int>(one));
  });
  return static_cast<std::size_t>(best & 63);
}

constexpr auto weights = [] {
  constexpr double step = 0.8824969025845955;  // e to the power of minus one eighth
  static_assert(cost_per_nat == 8);
  std::array<std::uint64_t, nats(28)> table{};
  double weight = 1e12;
  for (std::uint64_t& one : table) {
    one = static_cast<std::uint64_t>(weight);
    weight *= step;
  }
  return table;
}();

std::uint64_t total_weight(lane_costs costs, int shared) {
  for (std::int16_t& cost : costs)
    cost = std::min(narrow(cost + shared), narrow(weights.size() - 1));
  std::uint64_t total = 0;
#pragma GCC unroll 64
  for (const std::int16_t cost : costs) total += weights[static_cast<std::uint16_t>(cost)];
  return total;
}

/// The first lane that costs nothing, found with no branch.
std::size_t first_free_lane(const lane_costs& costs) {
  std::int16_t first = lane_count;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    first = std::min(first, narrow(costs[lane] == 0 ? static_cast<int>(lane) : int{lane_count}));
  }
  return static_cast<std::size_t>(first);
}

sequence read_utf8_character(std::string_view bytes) {
  sequence next = read_utf8(bytes);
  // That it is well-formed is worth more than that it is an odd character.
  if (next.valid() && (next.code < 0xA0 || is_private_use(next.code))) next.code = 0xFFFD;
  return next;
}

sequence read_legacy_character(const code_table& table, std::string_view bytes) {
  const code_table::match found = table.read(bytes);
  if (found.utf8 > ask_icu) return {character_of(found.utf8), found.size};
  if (found.utf8 == ask_icu) return {0x20000, found.size};  // as rare as an ideograph of plane 2
  return {found.incomplete ? sequence::incomplete : sequence::malformed, found.size};
}

/// Returns the length of the text.
std::size_t decode(std::size_t candidate, std::string_view token, bool cut, char32_t* text) {
  std::size_t count = 0;
  const code_table table(encoding_table[candidate]);
  while (!token.empty()) {
    sequence next{byte_at(token, 0), 1};
    if (next.code >= 0x80) {
      next = candidate == utf8_index ? read_utf8_character(token)
                                     : read_legacy_character(table, token);
    }
    if (next.code == sequence::incomplete && cut) break;
    text[count++] = next.code;
    token.remove_prefix(next.size);
  }
  return count;
}

template <typename Visit>
void for_each_token(std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    char bits = 0;
    for (; at < text.size() && !is_separator(text[at]); ++at)
      bits = static_cast<char>(bits | text[at]);
    if (at > start) visit(start, at, is_high(bits));
  }
}

}  // namespace

std::uint64_t weight_of(int cost) {
  return weights[std::min<std::size_t>(static_cast<std::size_t>(cost), weights.size() - 1)];
}

encoding_set agreeing_with(std::size_t candidate, const high_byte_set& bytes) {
  if ((single_byte_candidates & set_of(candidate)) == 0 && !bytes.empty()) return set_of(candidate);
  encoding_set alike = all_candidates;
  bytes.for_each([&](std::uint8_t byte) { alike &= agreeing_with(candidate, byte); });
  return alike;
}

evidence::evidence(const priors& known, encoding_set among)
    : live_(among), known_(known), floors_(known.lowest_costs()) {}

void evidence::add(std::string_view text, bool cut) {
  for_each_token(text, [&](std::size_t start, std::size_t end, bool high) {
    const std::string_view token = text.substr(start, end - start);
    if (high) {
      add_token(token, cut && end == text.size());
    } else if (context_words_ < most_context_words && (start == 0 || text[start - 1] != '<') &&
               (start == 0 || text[start - 1] != '/') && (end == text.size() || text[end] != '=')) {
      add_context(token);
    }
  });
}

void evidence::add_disputed(std::string_view text, bool cut, bool until_decided) {
  for_each_token(text, [&](std::size_t start, std::size_t end, bool high) {
    if (!high || (until_decided && std::has_single_bit(live_))) return;
    add_token(text.substr(start, end - start), cut && end == text.size());
  });
}

void evidence::favour(std::size_t candidate, int bonus) {
  floors_[candidate] = narrow(floors_[candidate] - bonus);
}

// A token that comes again is the same evidence, not more of it.
bool evidence::is_repeat(std::string_view token) {
  std::uint32_t hash = 1;
  for (const char c : token) hash = (hash + static_cast<std::uint8_t>(c)) * 0x9E3779B1;
  return std::exchange(recent_tokens_[hash >> 26], hash) == hash;
}

void evidence::add_context(std::string_view word) {
  constexpr std::size_t longest = 20;
  if (word.size() > longest || !std::all_of(word.begin(), word.end(), is_alpha)) return;
  if (is_repeat(word)) return;
  std::array<char32_t, longest> text{};
  std::copy(word.begin(), word.end(), text.begin());
  context_ = sum_of(context_, score_text({text.data(), word.size()}));
  context_ = shifted(context_, -lowest(context_));
  ++context_words_;
}

void evidence::add_token(std::string_view token, bool cut) {
  seen_.add_high(token);
  high_bytes_ += count_high(token);
  // A long ASCII start is the same in every reading.
  const auto first_high =
      static_cast<std::size_t>(std::find_if(token.begin(), token.end(), is_high) - token.begin());
  token.remove_prefix(first_high - std::min<std::size_t>(first_high, 24));
  if (token.size() > longest_scored_text) {
    token = token.substr(0, longest_scored_text);
    cut = true;
  }
  if (is_repeat(token)) return;
  ++scored_tokens_;
  scored_bytes_ += token.size();
  weigh(token, cut, static_cast<int>(count_high(token)));
}

bool evidence::fits_poorly() const {
  return spent_ > 2 * noise_allowance + noise_per_byte * static_cast<std::int64_t>(scored_bytes_);
}

lane_costs evidence::language_costs(std::size_t candidate) const {
  return (detailed_ & set_of(candidate)) != 0 ? above_floor_[candidate]
                                              : known_.language_costs(candidate);
}

lane_costs evidence::costs_of(std::size_t candidate) const {
  return shifted(language_costs(candidate), floors_[candidate]);
}

void evidence::weigh(std::string_view token, bool cut, int high_bytes) {
  const candidate_costs estimates = screen(token, cut, live_);
  candidate_costs totals{};
  for (std::size_t one = 0; one < candidate_count; ++one)
    totals[one] = narrow(floors_[one] + estimates[one]);
  const int reach = within_reach + reach_per_byte * high_bytes;
  const int noise = noise_allowance + noise_per_byte * static_cast<int>(token.size());

  int best = INT16_MAX;
  encoding_set unscored = live_;
  for (encoding_set hopeful = live_; hopeful != 0;) {
    const std::size_t next = cheapest(totals, hopeful);
    encoding_set alike = unscored;
    for (const char c : token) {
      if (is_high(c)) alike &= agreeing_with(next, static_cast<std::uint8_t>(c));
    }
    std::array<char32_t, longest_scored_text> text;
    const lane_costs added = score_text({text.data(), decode(next, token, cut, text.data())});
    for_each_in(alike, [&](std::size_t one) {
      const lane_costs sums = sum_of(language_costs(one), added);
      const int least = lowest(sums);
      above_floor_[one] = shifted(sums, -least);
      totals[one] = narrow(floors_[one] + least);
      best = std::min<int>(best, totals[one]);
    });
    unscored &= ~alike;
    // Noise is not worth a close look at every reading of it.
    hopeful = below(totals, hopeful & unscored, std::min(best, noise) + reach);
  }

  candidate_costs next_floors = totals;
  for (std::int16_t& total : next_floors)
    total = std::max(narrow(total + unscored_surcharge), narrow(best));
  for_each_in(live_ & ~unscored, [&](std::size_t one) { next_floors[one] = totals[one]; });
  detailed_ |= live_ & ~unscored;
  int floor = best;
  if (best > noise) {
    for_each_in(live_, [&](std::size_t one) {
      next_floors[one] = narrow(floors_[one] + (next_floors[one] - floors_[one]) / noise_discount);
      floor = std::min<int>(floor, next_floors[one]);
    });
  }
  for (std::size_t one = 0; one < candidate_count; ++one) {
    floors_[one] = std::clamp(narrow(next_floors[one] - floor), narrow(0), narrow(highest_cost));
  }
  live_ = below(floors_, live_, beam);
  spent_ = std::min(spent_, INT32_MAX / 2) + best;
}

lane_costs evidence::context_costs() const {
  const std::int16_t most =
      narrow(std::min(context_[english_lane] + english_context, unrelated_context));
  lane_costs costs = context_;
  for (std::int16_t& cost : costs) cost = std::min(cost, most);
  costs[other_lane] = std::min(costs[other_lane], narrow(unknown_language_context));
  if (high_bytes_ <= 2 && context_words_ >= 2) {
    for (std::size_t lane = model_of(script::latin).lanes; lane < other_lane; ++lane) {
      costs[lane] = narrow(costs[lane] + stray_script);
    }
  }
  return costs;
}

ranking evidence::rank(const high_byte_set& bytes) const {
  const lane_costs context = context_costs();
  candidate_costs lowest_costs = floors_;
  encoding_set rest = live_;
  if (context_words_ != 0) {
    // The context can only lift a candidate that is not too far behind.
    rest = below(floors_, rest, floors_[cheapest(floors_, rest)] + negligible + unrelated_context);
    for_each_in(rest, [&](std::size_t one) {
      lowest_costs[one] = narrow(floors_[one] + lowest(sum_of(language_costs(one), context)));
    });
  }
  const int best = lowest_costs[cheapest(lowest_costs, rest)];
  rest = below(lowest_costs, rest, best + negligible);

  ranking ranked;
  ranked.count = 0;
  ranked.total_weight = 0;
  while (rest != 0) {
    reading pooled{first_of(rest), 0, live_ & agreeing_with(first_of(rest), bytes), 0};
    for_each_in(pooled.members & rest, [&](std::size_t one) {
      if (lowest_costs[one] < lowest_costs[pooled.candidate]) pooled.candidate = one;
      pooled.weight += weight_of(lowest_costs[one] - best);
    });
    const int behind = lowest_costs[pooled.candidate] - best;
    const lane_costs languages = above_lowest(sum_of(language_costs(pooled.candidate), context));
    if (behind < marginal) pooled.weight += total_weight(languages, behind) - weight_of(behind);
    pooled.lane = first_free_lane(languages);
    rest &= ~pooled.members;
    ranked.total_weight += pooled.weight;
    std::size_t place = ranked.count++;
    for (; place > 0 && ranked.all[place - 1].weight < pooled.weight; --place) {
      ranked.all[place] = ranked.all[place - 1];
    }
    ranked.all[place] = pooled;
  }
  return ranked;
}

}  // namespace autoconv::detail
