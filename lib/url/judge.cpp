#include "url/judge.hpp"

#include <bit>
#include <cmath>

#include "detect/census.hpp"
#include "detect/evidence.hpp"
#include "url/characters.hpp"
#include "url/sample.hpp"

namespace autoconv::detail {
namespace {

constexpr const encoding_row& utf8_row = row_named("UTF-8");

constexpr int label_bonus = nats(22);
// Bytes that are plausible as UTF-8 need little help, and this label is put on anything.
constexpr int utf8_label_bonus = nats(10);
constexpr int host_bonus = nats(4);
constexpr int neighbour_bonus = nats(3);
// Browsers write UTF-8, and raw text that is valid UTF-8 is mostly the log's own prose.
constexpr int utf8_bonus = nats(1);
constexpr int raw_utf8_bonus = nats(8);

// Pages in the DOS, Mac and rarer ISO encodings, and so their URLs, hardly exist.
constexpr int rare_on_the_web = nats(5);
// Logs cut long URLs anywhere.
constexpr int cut_character = nats(11);
constexpr int cut_only_character = nats(24);

// So many bytes above ASCII are hardly ever valid UTF-8 unless they are meant to be.
constexpr int unlikely_by_chance = 9;

// So good that no encoding which the log has not shown is worth trying.
constexpr allowance good_ideographs{nats(5), nats(4), nats(3)};
constexpr allowance good_letters{nats(8), nats(3), nats(2)};
// Text, where binary data or a literal percent sign is as likely.
constexpr allowance convincing{nats(7), nats(5), nats(2.5)};
// Text at all: random bytes cost more.
constexpr allowance passable_ideographs{nats(14), nats(6.5), nats(4)};
constexpr allowance passable_letters{nats(13), nats(4.5), nats(3.5)};
constexpr allowance evident_letters{nats(-1), nats(5), 0};
// Beyond this the model knows too little of any reading to be as sure as its figures.
constexpr int familiar_text = nats(6);
constexpr int familiar_character = nats(8.5);

/// Whether no candidate of the set reads all of the bytes.
bool none_reads(encoding_set set, std::string_view bytes) {
  bool none = (set & single_byte_candidates) == 0;
  for_each_in(set, [&](std::size_t one) {
    if (!none) return;
    const damage count = damage_in(bytes, encoding_table[one]);
    none = count.cut || count.malformed > 0;
  });
  return none;
}

bool fits(std::string_view bytes, const encoding_row& row) {
  const damage count = damage_in(bytes, row);
  return count.malformed == 0 && count.characters > 0;
}

bool is_familiar(const sample& text, std::size_t candidate, int cost) {
  const int characters = candidate == utf8_index ? text.utf8_characters : (text.high_bytes + 1) / 2;
  return cost <= familiar_text + familiar_character * (characters + text.other_bytes / 2);
}

void temper(ranking& ranked) {
  ranked.total_weight = 0;
  for (reading& one : std::span(ranked.all.data(), ranked.count)) {
    one.weight = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(one.weight)));
    ranked.total_weight += one.weight;
  }
}

/// Whether the bytes are ASCII and at least two ideographs, which on the whole are common ones.
/// That recognises everyday Chinese without the n-grams.
bool is_everyday(std::string_view bytes, const encoding_row& row) {
  constexpr int everyday_cost = nats(7.25);
  int count = 0;
  int excess = 0;
  bool only_ideographs = true;
  for_each_character(bytes, row, [&](const placed_character& one) {
    if (one.code < 0x80) return;
    only_ideographs &= one.code >= 0x4E00 && one.code < 0xA000;
    if (!only_ideographs) return;
    excess += autoconv_screen.lone_costs[one.code] - everyday_cost;
    ++count;
  });
  return only_ideographs && count > 1 && excess <= 0;
}

}  // namespace

judge::judge(const url::options& settings)
    : known_(settings.detect),
      allowed_(known_.allowed() & all_candidates),
      threshold_(settings.detect.threshold),
      from_(settings.from ? &url_encoding(*settings.from) : nullptr),
      fallback_(settings.detect.fallback ? &settings.detect.fallback->row() : nullptr) {
  if (allowed_ == 0) throw std::invalid_argument("none of those encodings can be used in URLs");
  for_each_in(allowed_,
              [&](std::size_t one) { hinted_ |= known_.bonus(one) > 0 ? set_of(one) : 0; });
}

int judge::bonus(std::size_t candidate, const sample& text, const clues& given) const {
  int total = history_.bonus(candidate, text.bytes);
  const encoding_row& row = encoding_table[candidate];
  if (row.prior >= 1 && !history_.has(candidate) && known_.bonus(candidate) == 0)
    total -= rare_on_the_web;
  if ((given.neighbours & set_of(candidate)) != 0) total += neighbour_bonus;
  // A host tells which legacy encoding, not whether one is used.
  if ((given.host & set_of(candidate)) != 0 || (given.host != 0 && candidate == utf8_index)) {
    total += host_bonus;
  }
  if (candidate == utf8_index && text.valid_utf8) total += text.raw ? raw_utf8_bonus : utf8_bonus;
  if (given.label != nullptr && index_of(superset_of(*given.label)) == candidate &&
      fits(text.bytes, row)) {
    total += priors::naming_bonus(*given.label,
                                  candidate == utf8_index ? utf8_label_bonus : label_bonus);
  }
  return total;
}

judge::hearing judge::hear(const sample& text, const clues& given, encoding_set among,
                           ranking* ranked) const {
  evidence heard(known_, among);
  std::array<int, candidate_count> bonuses;
  const bool may_be_cut = among == allowed_ && !text.cut && is_high(text.bytes.back());
  for_each_in(among, [&](std::size_t one) {
    bonuses[one] = bonus(one, text, given);
    if (may_be_cut && (single_byte_candidates & set_of(one)) == 0) {
      const damage count = damage_in(text.bytes, encoding_table[one]);
      if (count.cut) bonuses[one] -= count.characters > 0 ? cut_character : cut_only_character;
    }
    heard.favour(one, bonuses[one]);
  });
  heard.add_disputed(text.bytes, text.cut || may_be_cut);
  const auto cost_of = [&](std::size_t one) {
    return heard.best_cost() + heard.deficit(one) + bonuses[one];
  };

  std::size_t best = first_of(heard.live());
  verdict found{nullptr, 1};
  if (ranked != nullptr || !std::has_single_bit(heard.live())) {
    ranking all = heard.rank();
    best = all.best().candidate;
    if (all.count > 1 && !is_familiar(text, best, cost_of(best))) temper(all);
    found.confidence = all.probability(all.best());
    if (all.count > 1) found.rival = &encoding_table[all.all[1].candidate];
    if (ranked != nullptr) *ranked = all;
  }
  found.row = &encoding_table[best];
  return {found, cost_of(best)};
}

verdict judge::decide_quickly(const sample& text, const clues& given, encoding_set named) const {
  const encoding_set utf8 = allowed_ & set_of(utf8_index);
  const bool valid = utf8 != 0 && text.valid_utf8;
  if (valid && (named & ~utf8) == 0 && take_census(text.bytes, true)->clearly_utf8)
    return {&utf8_row, 1};
  if (text.doubtful || history_.usual() == 0) return {};

  const encoding_set legacy =
      (history_.usual() | named | given.host | given.neighbours) & allowed_ & ~utf8;
  if (valid && text.high_bytes >= unlikely_by_chance && none_reads(legacy, text.bytes))
    return {&utf8_row, 1};
  // With one legacy encoding in the log, everyday characters leave no doubt.
  const bool clear_cut = valid ? (named & ~utf8) == 0 : !text.mostly_utf8;
  if (clear_cut && std::has_single_bit(legacy) && text.other_bytes < text.high_bytes) {
    const encoding_row& row = valid ? utf8_row : encoding_table[first_of(legacy)];
    if (is_everyday(text.bytes, row)) return {&row, 1};
  }
  const encoding_set few = legacy | (text.mostly_utf8 ? utf8 : 0);
  if (few == 0) return {};
  const auto [found, cost] = hear(text, given, few, nullptr);
  const bool alphabetic = found.row->form == form::single_byte;
  return is_sure(found) && cost <= text.limit(alphabetic ? good_letters : good_ideographs)
             ? found
             : verdict{};
}

verdict judge::decide(const unescaped& component, const clues& given, ranking* ranked) const {
  if (ranked != nullptr) ranked->count = 0;
  if (component.is_unicode()) return {&utf8_row, 1};
  if (from_ != nullptr)
    return {damage_in(component.bytes(), *from_).characters > 0 ? from_ : nullptr, 1};

  const sample text(component);
  const encoding_set named =
      hinted_ | (given.label != nullptr ? set_of(index_of(superset_of(*given.label))) : 0);
  if (text.utf8_controls && known_.allows(utf8_row)) return {&utf8_row, 1};
  if (ranked == nullptr) {
    if (const verdict quick = decide_quickly(text, given, named); quick.row != nullptr)
      return quick;
  }

  auto [found, cost] = hear(text, given, allowed_, ranked);
  if (!is_sure(found) && fallback_ != nullptr && fits(component.bytes(), *fallback_)) {
    if (&superset_of(*fallback_) == found.row) return {fallback_, found.confidence, found.rival};
    double confidence = 0;
    if (found.rival == &superset_of(*fallback_)) confidence = 1 - found.confidence;
    return {fallback_, confidence, found.row};
  }
  if (found.row == &utf8_row && text.mostly_utf8) return found;
  return is_text(component, text, {found, cost}, named) ? found : verdict{};
}

bool judge::is_text(const unescaped& component, const sample& text, const hearing& best,
                    encoding_set named) const {
  const encoding_row& row = *best.found.row;
  const damage count = damage_in(component.bytes(), row);
  if (count.malformed > 0 || count.characters == 0) return false;
  // "100%25cashmere" holds no second escape.
  const auto high = std::find_if(text.bytes.begin(), text.bytes.end(), is_high);
  const bool percentage = text.high_bytes == 1 && high != text.bytes.begin() && is_digit(high[-1]);
  if (percentage && component.depth() > 1) return false;
  const bool vouched = (named & set_of(index_of(row))) != 0 || std::has_single_bit(allowed_);
  if (vouched && !text.doubtful) return true;
  const bool alphabetic = row.form == form::single_byte;
  if (alphabetic && (count.boxes > 0 || count.disturbing > 0 || best.found.confidence < 0.5))
    return false;
  // "10%B0C" is text, but hardly "50%de".
  if (percentage && &row != &row_named("windows-1252")) return false;
  if (count.cut && count.characters < 2) return false;
  // Padding, such as %FF%FF%FF.
  if (alphabetic && text.bytes.size() > 1 &&
      text.bytes.find_first_not_of(text.bytes[0]) == std::string_view::npos)
    return false;
  if (text.doubtful || percentage || count.cut) return best.cost <= text.limit(convincing);
  if (!alphabetic) return best.cost <= text.limit(passable_ideographs);
  // Nearly any bytes spell letters in some alphabet.
  const bool known = text.other_bytes > 0 || history_.has(index_of(row));
  return best.cost <= text.limit(known ? passable_letters : evident_letters);
}

void judge::learn(const unescaped& component, const verdict& found) {
  if (found.row == nullptr || !is_sure(found) || from_ != nullptr) return;
  const std::size_t index = index_of(superset_of(*found.row));
  if (index < candidate_count) history_.add(index, component.bytes());
}

}  // namespace autoconv::detail
