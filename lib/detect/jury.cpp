#include "detect/jury.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace autoconv::detail {
namespace {

// Real UTF-8 has stray bytes.
constexpr int first_switch_to_legacy = nats(9);

// Rivals that keep being overruled are heard no longer, which bounds the slow path.
constexpr int most_choices = 24;
constexpr double poor_fit_confidence = 0.5;
constexpr std::size_t tokens_for_a_language = 64;
constexpr std::size_t most_alternatives = 5;

void merge(high_byte_set& into, const high_byte_set& bytes) {
  for (std::size_t at = 0; at < into.bits.size(); ++at) into.bits[at] |= bytes.bits[at];
}

std::vector<alternative> rivals_of(const ranking& ranked, const reading& chosen) {
  std::vector<alternative> rivals;
  rivals.reserve(std::min(ranked.count - 1, most_alternatives));
  for (const reading& one : ranked.readings()) {
    if (one.members == chosen.members || rivals.size() == most_alternatives) continue;
    rivals.push_back({encoding(encoding_table[one.candidate]), language_table[one.lane].tag,
                      ranked.probability(one)});
  }
  return rivals;
}

/// A reading with no weight if the candidate has none.
reading reading_of(const ranking& ranked, const encoding_row& row) {
  const std::size_t index = index_of(superset_of(row));
  for (const reading& one : ranked.readings()) {
    if ((one.members & set_of(index)) != 0) return one;
  }
  return {index, other_lane, set_of(index), 0};
}

}  // namespace

jury::jury(const detect_options& options)
    : known_(options), threshold_(options.threshold), fallback_(options.fallback) {}

evidence& jury::heard() {
  if (heard_) return *heard_;
  const encoding_set among = known_.allowed() & all_candidates;
  heard_.emplace(known_, among);
  if (credited_ != nullptr) heard_->favour(index_of(*credited_), credit_);
  if (utf8_lines_) heard_->favour(utf8_index, first_switch_to_legacy);
  return *heard_;
}

int jury::rehearse(std::string_view text, bool cut) {
  rehearsed_.emplace(known_, known_.allowed() & all_candidates).add_disputed(text, cut);
  const std::string_view word = trim(text);
  const bool is_word = !cut && std::none_of(word.begin(), word.end(), is_separator);
  rehearsed_word_ = is_word ? word : "";
  return rehearsed_->best_cost();
}

void jury::hear(std::string_view text, bool cut, std::uint64_t offset) {
  const std::size_t scored = heard_ ? heard_->scored_tokens() : 0;
  const high_byte_set open = open_bytes_;
  const bool unswayed = !heard_ && credited_ == nullptr && !utf8_lines_;
  if (unswayed && rehearsed_ && !cut && text == rehearsed_word_) {
    heard_ = rehearsed_;
  } else {
    heard().add(text, cut);
  }
  open_bytes_.add_high(text);
  if (heard_->scored_tokens() == scored && open.bits == open_bytes_.bits) return;
  ranks_settled_ = false;
  ranked_ = heard_->rank(open_bytes_);
  // The passage to show is the first on which the two leaders differ.
  const auto tells_apart = [&](std::string_view bytes) {
    return std::any_of(bytes.begin(), bytes.end(), [&](char c) {
      return is_high(c) && (agreeing_with(ranked_->all[0].candidate, static_cast<std::uint8_t>(c)) &
                            set_of(ranked_->all[1].candidate)) == 0;
    });
  };
  if (passage_.empty() || (ranked_->count > 1 && !tells_apart(passage_) && tells_apart(text))) {
    passage_ = text;
    passage_offset_ = offset;
  }
}

void jury::forget() {
  heard_.reset();
  ranked_.reset();
  open_bytes_ = {};
  passage_.clear();
}

void jury::credit(const encoding_row& named, int weight) {
  if (credited_ != nullptr || !is_detectable(named)) return;
  // A declaration that could be read as ASCII is not in UTF-16, and browsers take it for UTF-8.
  const encoding_row& meant = is_wide(named.form) ? row_named("UTF-8") : superset_of(named);
  if (index_of(meant) >= candidate_count) return;
  credited_ = &meant;
  credit_ = priors::naming_bonus(named, weight);
  if (heard_) heard_->favour(index_of(meant), credit_);
  ranked_.reset();
}

void jury::note_utf8_lines() {
  if (std::exchange(utf8_lines_, true) || !heard_) return;
  heard_->favour(utf8_index, first_switch_to_legacy);
  ranked_.reset();
}

jury::standing jury::stands() {
  if (!ranked_) ranked_ = heard().rank(open_bytes_);
  const reading& best = ranked_->best();
  return {provisional(ranked_->probability(best)) >= threshold_, ranked_->count == 1,
          best.candidate == utf8_index, legacy_ == nullptr && heard_->high_bytes() < 2};
}

const encoding_row& jury::choose(bool final) {
  const bool sure = stands().sure;
  const ranking& ranked = *ranked_;
  reading chosen = ranked.best();
  const encoding_row* row = &encoding_table[chosen.candidate];
  const bool unsure = ranked.probability(chosen) < threshold_;
  if (unsure && fallback_ && (legacy_ == nullptr || fallback_->row().form != form::utf8)) {
    row = &fallback_->row();
    chosen = reading_of(ranked, *row);
    used_fallback_ = true;
  }
  if (unsure || row->form == form::utf8) note_doubt(ranked, chosen);
  if (row->form == form::utf8) {
    forget();
    return *row;
  }

  if (legacy_ != nullptr && (agreeing_with(chosen.candidate, settled_bytes_) &
                             set_of(index_of(superset_of(*legacy_)))) == 0) {
    // Earlier text went out in an encoding that has now lost.
    doubt_ = {0.5, {{encoding(*legacy_), "und", 0.5}}, passage_, passage_offset_};
  }
  legacy_ = row;
  lane_ = chosen.lane;
  merge(settled_bytes_, open_bytes_);
  ranks_settled_ = settled_bytes_.bits == open_bytes_.bits;
  open_bytes_ = {};
  drop_overruled(chosen, final && !sure);
  return *row;
}

void jury::note_doubt(const ranking& ranked, const reading& chosen) {
  const double confidence = ranked.probability(chosen);
  if (confidence >= doubt_.confidence) return;
  doubt_ = {confidence, rivals_of(ranked, chosen), passage_, passage_offset_};
}

void jury::drop_overruled(const reading& chosen, bool forced) {
  encoding_set survivors = heard_->live() & ~set_of(utf8_index);
  const bool overruling = (survivors & ~chosen.members) != 0;
  if (overruling && ++choices_ >= most_choices) survivors &= chosen.members;
  if (forced && used_fallback_) survivors &= chosen.members;
  if (survivors == 0) {
    heard_.emplace(known_, set_of(chosen.candidate));
  } else {
    heard_->keep_only(survivors);
  }
}

high_byte_set jury::disputed() const {
  // While in doubt, the undisputed words are heard too, until they have told the language.
  const bool in_doubt = legacy_ == nullptr || !open_bytes_.empty();
  if (!heard_ ||
      (in_doubt && (needs_alignment() || heard_->scored_tokens() < tokens_for_a_language)))
    return high_byte_set::full();
  high_byte_set bytes;
  const encoding_set live = heard_->live();
  if (std::has_single_bit(live)) return bytes;
  for (unsigned byte = 0x80; byte < 0x100; ++byte) {
    const auto one = static_cast<std::uint8_t>(byte);
    bytes.add_if((live & ~agreeing_with(first_of(live), one)) != 0, one);
  }
  return bytes;
}

bool jury::needs_alignment() const {
  return heard_ && (heard_->live() & ~single_byte_candidates) != 0;
}

bool jury::prefers_utf8(const doubtful_line& line, const encoding_row& legacy) {
  const int margin = duels_.margin(known_, line, index_of(superset_of(legacy)), lane_);
  if (std::abs(margin) == line_duels::outright) return margin > 0;
  const double lost = static_cast<double>(weight_of(std::abs(margin))) /
                      static_cast<double>(weight_of(0) + weight_of(std::abs(margin)));
  if ((margin > 0 || line.utf8_lines != 0) && 1 - lost < doubt_.confidence) {
    doubt_ = {1 - lost,
              {{margin > 0 ? encoding(legacy) : encoding(), "und", lost}},
              std::string(line.text),
              line.offset};
  }
  return margin > 0;
}

void jury::report(detection& result, bool ended) const {
  if (legacy_ != nullptr) {
    const ranking ranked = ranked_ && ranks_settled_ ? *ranked_ : heard_->rank(settled_bytes_);
    const reading chosen = reading_of(ranked, *legacy_);
    result.encoding = encoding(used_fallback_ ? *legacy_ : encoding_table[chosen.candidate]);
    result.language = language_table[chosen.lane].tag;
    result.confidence = ranked.probability(chosen);
    if (heard_->fits_poorly()) result.confidence = std::min(result.confidence, poor_fit_confidence);
    result.alternatives = rivals_of(ranked, chosen);
    result.disputed = passage_;
    result.disputed_offset = passage_offset_;
  }
  if (doubt_.confidence < result.confidence) {
    result.confidence = doubt_.confidence;
    result.alternatives = doubt_.alternatives;
    result.disputed = doubt_.passage;
    result.disputed_offset = doubt_.offset;
  }
  if (!ended) result.confidence = provisional(result.confidence);
  result.fallback = used_fallback_;
}

}  // namespace autoconv::detail
