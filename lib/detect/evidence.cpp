#include "detect/evidence.hpp"

#include <algorithm>
#include <utility>

#include "detect/scoring.hpp"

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

constexpr int most_context_words = 24;
constexpr std::size_t screened_bytes = 12;

/// Returns the length of the text.
std::size_t decode(std::size_t candidate, std::string_view token, bool cut, char32_t* text) {
  std::size_t count = 0;
  const encoding_row& row = encoding_table[candidate];
  const code_table table(row);
  while (!token.empty()) {
    sequence next{byte_at(token, 0), 1};
    if (next.code >= 0x80 && candidate == utf8_index) {
      next = read_utf8(token);
      // That it is well-formed is worth more than that it is an odd character.
      if (next.valid() && (next.code < 0xA0 || is_private_use(next.code))) next.code = 0xFFFD;
    } else if (next.code >= 0x80) {
      const code_table::match found = table.read(token);
      next = {found.utf8 > ask_icu    ? character_of(found.utf8)
              : found.utf8 == ask_icu ? 0x20000  // as rare as an ideograph of plane 2
              : found.incomplete      ? sequence::incomplete
                                      : sequence::malformed,
              found.size};
    }
    if (next.code == sequence::incomplete && cut) break;
    text[count++] = next.code == sequence::incomplete ? sequence::malformed : next.code;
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
  static constexpr auto weights = [] {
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
  return weights[std::min<std::size_t>(static_cast<std::size_t>(cost), weights.size() - 1)];
}

encoding_set agreeing_with(std::size_t candidate, const high_byte_set& bytes) {
  encoding_set alike = all_candidates;
  bytes.for_each([&](std::uint8_t byte) { alike &= agreeing_with(candidate, byte); });
  return alike;
}

evidence::evidence(const priors& known, encoding_set among) : live_(among) {
  for_each_in(live_, [&](std::size_t candidate) { known.costs_of(candidate, costs_[candidate]); });
}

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

void evidence::add_disputed(std::string_view text, bool cut) {
  for_each_token(text, [&](std::size_t start, std::size_t end, bool high) {
    if (high) add_token(text.substr(start, end - start), cut && end == text.size());
  });
}

void evidence::favour(std::size_t candidate, int bonus) {
  if ((live_ & set_of(candidate)) == 0) return;
  for (std::int16_t& cost : costs_[candidate]) cost = narrow(cost - bonus);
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
  lane_costs costs;
  score_text({text.data(), word.size()}, INT32_MAX, costs);
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    context_[lane] = narrow(context_[lane] + costs[lane]);
  }
  const std::int16_t best = narrow(lowest(context_));
  for (std::int16_t& cost : context_) cost = narrow(cost - best);
  ++context_words_;
}

void evidence::add_token(std::string_view token, bool cut) {
  for (const char c : token) {
    if (!is_high(c)) continue;
    seen_.add(static_cast<std::uint8_t>(c));
    ++high_bytes_;
  }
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
  // The start of a long token rules most candidates out, at a fraction of the work.
  const std::size_t start = std::min<std::size_t>(first_high, 24) + screened_bytes;
  if (token.size() > start + screened_bytes / 2 && std::popcount(live_) > 4) {
    weigh(token.substr(0, start), true, false);
  }
  weigh(token, cut, true);
}

void evidence::weigh(std::string_view token, bool cut, bool keep_costs) {
  std::array<lane_costs, candidate_count> token_costs;
  std::array<std::uint8_t, candidate_count> read_as;
  std::array<char32_t, longest_scored_text> text;
  const int noise = noise_allowance + noise_per_byte * static_cast<int>(token.size());
  int best = INT16_MAX;
  encoding_set scored = 0;
  for (encoding_set rest = live_; rest != 0;) {
    const std::size_t first = first_of(rest);
    encoding_set alike = rest;
    for (const char c : token) {
      if (is_high(c)) alike &= agreeing_with(first, static_cast<std::uint8_t>(c));
    }
    rest &= ~alike;
    int head_start = INT16_MAX;
    for_each_in(alike, [&](std::size_t one) { head_start = std::min(head_start, deficit(one)); });
    const std::size_t size = decode(first, token, cut, text.data());
    const int limit = best > noise ? INT32_MAX : best + beam - head_start;
    if (!score_text({text.data(), size}, limit, token_costs[first])) continue;
    scored |= alike;
    for_each_in(alike, [&](std::size_t one) {
      read_as[one] = static_cast<std::uint8_t>(first);
      std::int16_t total = INT16_MAX;
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        total = std::min(total, narrow(costs_[one][lane] + token_costs[first][lane]));
      }
      best = std::min<int>(best, total);
    });
  }

  const bool is_noise = best > noise;
  if (is_noise && !keep_costs) return;
  live_ = 0;
  int floor = is_noise ? INT16_MAX : best;
  const auto sum_for = [&](std::size_t one) {
    lane_costs sum = token_costs[read_as[one]];
    if (is_noise) {
      for (std::int16_t& cost : sum) cost = narrow(cost / noise_discount);
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      sum[lane] = narrow(sum[lane] + costs_[one][lane]);
    return sum;
  };
  if (is_noise)
    for_each_in(scored, [&](std::size_t one) { floor = std::min(floor, lowest(sum_for(one))); });
  for_each_in(scored, [&](std::size_t one) {
    lane_costs sum = sum_for(one);
    for (std::int16_t& cost : sum) cost = std::min(narrow(cost - floor), narrow(highest_cost));
    if (lowest(sum) > beam) return;
    live_ |= set_of(one);
    if (keep_costs) costs_[one] = sum;
  });
  if (keep_costs) spent_ = std::min(spent_, INT32_MAX / 2) + best;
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
  const auto total_for = [&](std::size_t one) {
    lane_costs total = context;
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      total[lane] = narrow(total[lane] + costs_[one][lane]);
    return total;
  };
  std::array<int, candidate_count> lowest_costs;
  int best = INT16_MAX;
  for_each_in(live_, [&](std::size_t one) {
    lowest_costs[one] = lowest(total_for(one));
    best = std::min(best, lowest_costs[one]);
  });
  encoding_set rest = 0;
  for_each_in(live_, [&](std::size_t one) {
    if (weight_of(lowest_costs[one] - best) != 0) rest |= set_of(one);
  });

  ranking ranked;
  ranked.count = 0;
  ranked.total_weight = 0;
  while (rest != 0) {
    reading pooled{first_of(rest), 0, live_ & agreeing_with(first_of(rest), bytes), 0};
    for_each_in(pooled.members & rest, [&](std::size_t one) {
      if (lowest_costs[one] < lowest_costs[pooled.candidate]) pooled.candidate = one;
      for (const std::int16_t cost : total_for(one)) pooled.weight += weight_of(cost - best);
    });
    const lane_costs total = total_for(pooled.candidate);
    pooled.lane = static_cast<std::size_t>(
        std::find(total.begin(), total.end(), lowest_costs[pooled.candidate]) - total.begin());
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
