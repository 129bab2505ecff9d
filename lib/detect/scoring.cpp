#include "detect/scoring.hpp"

#include "detect/words.hpp"
#include "simd/kernels.hpp"

namespace autoconv::detail {
namespace {

// Any word may be foreign, so that one name cannot outvote a page.
constexpr int english_word = nats(3.5);
constexpr int same_script_word = nats(5.5);
constexpr int other_script_word = nats(11);
constexpr int latin_word_elsewhere = nats(3);
constexpr int known_word_in_other_language = nats(1.5);

constexpr int generic_word = nats(1.75);
constexpr int unspaced_run = nats(2);
constexpr int script_change = nats(10);
constexpr int cjk_beside_latin = nats(4);
constexpr int wide_symbol_elsewhere = nats(6);
constexpr int repeated_symbol = nats(1.5);
constexpr int repeated_sign = nats(4);
constexpr int joined_box = nats(-6);
constexpr int unattached_suffix = nats(3);
constexpr int sign_beside_digit = nats(-2.5);
constexpr int stray_mark = nats(14);
constexpr int digit_beside_cjk = nats(0.5);
constexpr int ceiling = nats(2000);

/// What a symbol costs beyond itself for touching alphabetic letters.
struct placement {
  int after_letter;
  int before_letter;
  int between_letters;  ///< On top of both.
};

constexpr placement placement_of(character_kind kind) {
  switch (kind) {
    case character_kind::digit:
      return {nats(2), nats(1.5), nats(1)};
    case character_kind::ascii_symbol:
      return {nats(1), nats(1), nats(1)};
    case character_kind::opener:
      return {nats(7), 0, nats(2)};
    case character_kind::left_quote:
      return {nats(1.5), 0, nats(6)};
    case character_kind::right_quote:
      return {0, nats(2), nats(6)};
    case character_kind::apostrophe:
      return {nats(1.5), nats(4), nats(-5.5)};
    case character_kind::dash:
      return {nats(2), nats(2), nats(-1)};
    case character_kind::suffix:
      return {nats(0.5), nats(5), nats(-0.5)};
    case character_kind::unit:
      return {nats(3), nats(0.5), nats(4)};
    case character_kind::sign:
    case character_kind::symbol:
    case character_kind::box:
    case character_kind::mark:
      return {nats(4.5), nats(4), nats(1)};
    case character_kind::wide_symbol:
      return {nats(1.5), nats(1.5), 0};
    default:
      return {0, 0, 0};
  }
}

constexpr bool is_numeric_sign(character_kind kind) {
  return kind == character_kind::sign || kind == character_kind::unit;
}

/// The costs that no language model knows about: symbols, and what touches what.
class layout_cost {
 public:
  int add_word(script kind) {
    int cost = 0;
    if (after_word_) {
      const bool mixes_with_latin = (kind == script::cjk && script_ == script::latin) ||
                                    (kind == script::latin && script_ == script::cjk);
      cost = kind == script_ ? 0 : mixes_with_latin ? cjk_beside_latin : script_change;
    } else if (kind != script::cjk) {
      const placement rule = placement_of(symbol_kind_);
      cost = rule.before_letter + (symbol_follows_letter_ ? rule.between_letters : 0);
    }
    after_word_ = true;
    script_ = kind;
    return cost;
  }

  int add_symbol(char32_t code, const character_info& info) {
    int cost = info.kind == character_kind::mark ? stray_mark : info.cost;
    symbol_follows_letter_ = after_word_ && script_ != script::cjk;
    if (symbol_follows_letter_) {
      cost += placement_of(info.kind).after_letter;
    } else if (after_word_) {
      cost += info.kind == character_kind::digit ? digit_beside_cjk : 0;
    } else if (code == symbol_ && info.kind < character_kind::unusable) {
      cost = is_numeric_sign(info.kind) ? repeated_sign : repeated_symbol;
    } else if (info.kind == character_kind::box && symbol_kind_ == character_kind::box) {
      cost += boxes_join(box_edges_, info.folded) ? joined_box : 0;
    } else if (info.kind == character_kind::suffix && symbol_ == U' ') {
      cost += unattached_suffix;
    } else if ((is_numeric_sign(info.kind) && symbol_kind_ == character_kind::digit) ||
               (is_numeric_sign(symbol_kind_) && info.kind == character_kind::digit)) {
      cost += sign_beside_digit;
    }
    after_word_ = false;
    symbol_ = code;
    symbol_kind_ = info.kind;
    box_edges_ = info.folded;
    return cost;
  }

 private:
  bool after_word_ = false;
  script script_ = script::latin;
  char32_t symbol_ = ' ';
  character_kind symbol_kind_ = character_kind::separator;
  char16_t box_edges_ = 0;
  bool symbol_follows_letter_ = false;
};

/// For each script, what its words cost in each language beyond their cost in the best one.
constexpr auto foreign_costs = [] {
  std::array<lane_costs, script_models.size() + 1> table{};
  for (std::size_t index = 0; index < table.size(); ++index) {
    const auto kind = static_cast<script>(index);
    table[index].fill(narrow(other_script_word));
    for (std::size_t lane = 0; lane < other_lane; ++lane) {
      if (language_table[lane].script == kind) {
        table[index][lane] = narrow(same_script_word);
      } else if (kind == script::latin) {
        table[index][lane] = narrow(same_script_word + latin_word_elsewhere);
      }
    }
    table[index][other_lane] = narrow(known_word_in_other_language);
  }
  return table;
}();

/// Adds a word's cost in each language above its lowest, and returns the lowest.
int add_word(const model& known, const word& found, lane_costs& costs) {
  const int generic = found.generic_cost + generic_word;
  if (found.script >= script::unmodelled) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      costs[lane] = narrow(costs[lane] + (lane == other_lane ? 0 : other_script_word));
    }
    return generic;
  }
  const script_model& family = model_of(found.script);
  gram_sums sums;
  tier().sum_grams(known.grams, found.symbols(), family.order, sums);
  std::int16_t best_sum = INT16_MAX;
  for (std::size_t lane = 0; lane < family.lanes; ++lane) best_sum = std::min(best_sum, sums[lane]);
  const int best = best_sum + family.unseen_letter * static_cast<int>(found.letters) +
                   (family.spaced ? family.unseen_letter : unspaced_run);

  lane_costs extra =
      foreign_costs[std::min<std::size_t>(std::size_t(found.script), script_models.size())];
  for (std::size_t lane = 0; lane < family.lanes; ++lane) {
    std::int16_t& own = extra[family.first_lane + lane];
    own = std::min(own, narrow(sums[lane] - best_sum));
  }
  const std::int16_t as_english =
      found.ascii ? narrow(extra[english_lane] + english_word) : INT16_MAX;
  const int floor = std::min(best, generic);
  const std::int16_t above_floor = narrow(best - floor);
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    costs[lane] = narrow(costs[lane] + std::min(extra[lane], as_english) + above_floor);
  }
  const int counted = std::min(extra[other_lane], as_english) + above_floor;
  costs[other_lane] = narrow(costs[other_lane] - counted + std::min(counted, generic - floor));
  return floor;
}

/// Adds the cost of a symbol after another, or after nothing if that is 0. The languages of other
/// scripts get the lowest and a little more.
void add_step(const model& known, script kind, char16_t before, char16_t symbol,
              lane_costs& costs) {
  const script_model& family = model_of(kind);
  const std::array<char16_t, 3> symbols{before, symbol, plain_cost_probe};
  gram_sums both{};
  gram_sums first{};
  tier().sum_grams(known.grams, std::span(symbols).subspan(before == 0 ? 1 : 0), 3, both);
  if (before != 0) tier().sum_grams(known.grams, std::array{before, plain_cost_probe}, 3, first);
  lane_costs step{};
  step.fill(INT16_MAX);
  for (std::size_t lane = 0; lane < family.lanes; ++lane) {
    step[family.first_lane + lane] = narrow(both[lane] - first[lane] + family.unseen_letter);
  }
  const int foreign = lowest(step) + english_word;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    costs[lane] = narrow(costs[lane] + std::min<int>(step[lane], foreign));
  }
}

struct character {
  char32_t code;
  character_info info;

  [[nodiscard]] char16_t symbol() const {
    return info.folded == 0 ? static_cast<char16_t>(code) : info.folded;
  }
  [[nodiscard]] bool is_modelled() const {
    return info.is_letter() && info.script < script::unmodelled;
  }
  [[nodiscard]] bool is_spaced() const { return is_modelled() && model_of(info.script).spaced; }
  [[nodiscard]] bool may_stand_in(script kind) const {
    return info.kind <= character_kind::mark &&
           (info.script == kind || (kind == script::cyrillic && cyrillic_look_alike(code) != 0));
  }
};

/// Adds the end of one word and the start of another, and returns what all languages share.
int add_break(const model& known, const character& before, const character& next,
              lane_costs& costs) {
  if (before.is_spaced())
    add_step(known, before.info.script, before.symbol(), word_end(before.info.script), costs);
  if (next.code == ' ') return 0;  // the edge of a token
  layout_cost layout;
  before.info.is_letter() ? layout.add_word(before.info.script)
                          : layout.add_symbol(before.code, before.info);
  if (!next.info.is_letter()) return layout.add_symbol(next.code, next.info);
  if (next.is_modelled()) {
    add_step(known, next.info.script, next.is_spaced() ? word_start(next.info.script) : 0,
             next.symbol(), costs);
  }
  return layout.add_word(next.info.script) + (next.is_modelled() ? 0 : next.info.cost) +
         std::min(0, placement_of(before.info.kind).between_letters);
}

}  // namespace

lane_costs cost_after(char32_t first, char32_t second) {
  const model known = embedded_model();
  const character before{first, known.characters[first]};
  const character next{second, known.characters[second]};
  const script kind = next.info.script;
  const auto both_in = [&](script one) {
    return before.may_stand_in(one) && next.may_stand_in(one);
  };
  lane_costs costs{};
  int shared = next.info.is_letter()
                   ? next.info.variant_cost + case_step(before.info.kind, next.info.kind)
                   : 0;
  if (!both_in(kind) && !both_in(before.info.script)) {
    shared += add_break(known, before, next, costs);
  } else if (before.info.script != kind) {
    shared += next.info.cost + english_word;
  } else if (before.is_modelled() && next.is_modelled()) {
    add_step(known, kind, before.symbol(), next.symbol(), costs);
  } else {
    shared += next.info.cost;
  }
  for (std::int16_t& cost : costs) cost = narrow(cost + shared);
  return costs;
}

lane_costs score_text(std::u32string_view text) {
  const model known = embedded_model();
  lane_costs costs{};
  layout_cost layout;
  int shared = 0;
  int wide_symbols = 0;
  word found;
  for (std::size_t at = 0; at < text.size();) {
    const character_info info = known.characters[text[at]];
    if (info.is_letter()) {
      at += read_word(known.characters, text.substr(at), found);
      shared += layout.add_word(found.script) + found.form_cost;
      shared += add_word(known, found, costs);
    } else {
      shared += layout.add_symbol(text[at++], info);
      if (info.kind == character_kind::wide_symbol) wide_symbols = wide_symbol_elsewhere;
    }
  }
  const std::int16_t common = narrow(std::min(shared + wide_symbols, ceiling));
  for (std::int16_t& cost : costs) cost = narrow(cost + common);
  const script_model& cjk = model_of(script::cjk);
  for (std::size_t lane = cjk.first_lane; lane < cjk.first_lane + cjk.lanes; ++lane) {
    costs[lane] = narrow(costs[lane] - wide_symbols);
  }
  return costs;
}

int best_cost(std::u32string_view text) {
  lane_costs costs = score_text(text);
  costs[other_lane] = narrow(costs[other_lane] + nats(language_table[other_lane].prior));
  return lowest(costs);
}

int lone_cost(char32_t code) {
  const model known = embedded_model();
  const character_info info = known.characters[code];
  if (!info.is_letter() || info.script != script::cjk) return info.cost;
  const char16_t symbol = character{code, info}.symbol();
  gram_sums sums;
  tier().sum_grams(known.grams, {&symbol, 1}, 3, sums);
  const script_model& cjk = model_of(script::cjk);
  return cjk.unseen_letter + *std::min_element(sums.begin(), sums.begin() + cjk.lanes);
}

}  // namespace autoconv::detail
