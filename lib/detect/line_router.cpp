#include "detect/line_router.hpp"

#include <algorithm>

#include "markup/declarations.hpp"
#include "simd/utf8.hpp"

namespace autoconv::detail {
namespace {

constexpr int declaration_weight = nats(7);
constexpr int mark_weight = nats(20);
// A single byte may be damage, so it waits this long for company even when its reading seems sure.
constexpr std::size_t lone_byte_wait = 4096;
// Fewer malformed sequences than this in a line of UTF-8 are damage, not another encoding.
constexpr int malformed_for_a_switch = 4;

constexpr const encoding_row& utf8 = row_named("UTF-8");

}  // namespace

line_router::line_router(const detect_options& options)
    : jury_(options), look_ahead_(std::min<std::size_t>(options.look_ahead, INT64_MAX)) {
  watch_.disputed = jury_.disputed();
}

void line_router::start_at(std::uint64_t offset) { cursor_ = offset; }

void line_router::note_mark(const encoding_row& marked) {
  heard_until_ = cursor_;
  if (&marked == &utf8) {
    jury_.note_utf8_lines();
  } else {
    jury_.credit(marked, mark_weight);
  }
}

void line_router::advance(const context& now) {
  do {
    if (!held_.empty() && cursor_ >= deadline_) {
      read_declaration(now.head.substr(0, deadline_));
      settle(now, true);
    }
  } while (cursor_ < now.end && step(now));
  if (!now.last) return;
  if (jury_.legacy() != nullptr || !held_.empty()) read_declaration(now.head);
  if (!held_.empty()) settle(now, true);
}

bool line_router::step(const context& now) {
  const std::string_view rest = now.to.input.between(cursor_, now.end);
  if (line_ == line::utf8) return follow_utf8(now, rest);
  if (line_ == line::rest_of_token) {
    const auto size = static_cast<std::size_t>(
        std::find_if(rest.begin(), rest.end(), is_separator) - rest.begin());
    pass(now, size, kind::disputed);
    heard_until_ = cursor_;
    if (size < rest.size()) line_ = line::legacy;
    return true;
  }
  return follow_legacy(now, rest);
}

bool line_router::follow_legacy(const context& now, std::string_view rest) {
  const bool may_be_utf8 = jury_.known().allows(utf8);
  if (is_high(rest[0])) {
    if (line_ == line::unread && may_be_utf8) return examine_line(now, rest);
    if (line_ == line::unread) start_legacy();
    if (watch_.disputed.has(byte_at(rest, 0))) return hear_window(now, rest);
  }
  watch_.every_line = has_utf8() || jury_.legacy() == nullptr;
  watch_.fresh_line = line_ == line::unread;
  const std::size_t size = tier().watch(rest, watch_);
  pass(now, size, line_ == line::unread && watch_.every_line ? kind::ascii : kind::disputed);
  line_ = watch_.fresh_line ? line::unread : line::legacy;
  return true;
}

bool line_router::examine_line(const context& now, std::string_view rest) {
  if (jury_.legacy() != nullptr && !has_utf8()) {
    const std::optional<bool> malformed = starts_malformed(rest, now.last);
    if (!malformed) return false;
    if (*malformed) {
      line_ = line::legacy;
      return true;
    }
  }
  const std::optional<census> count = take_census(rest, now.last);
  if (!count) return false;
  if (count->clearly_utf8 || (has_utf8() && !has_legacy_ && count->invalid == 0)) {
    accept_utf8(now, *count);
  } else if (count->invalid == 0 || (jury_.legacy() != nullptr && count->valid >= count->invalid)) {
    examine_valid(now, *count);
  } else {
    start_legacy();
  }
  return true;
}

void line_router::examine_valid(const context& now, const census& count) {
  if (!has_legacy_) {
    hear(now, count.extent, kind::doubtful);
    // Valid UTF-8 is never given up while more input could still speak for it.
    const jury::standing standing = jury_.stands();
    if (standing.sure && standing.utf8) {
      settle(now, false);
      line_ = line::utf8;
    }
    return;
  }
  const std::uint8_t before = lead_in(now);
  if (!held_.empty()) {
    cursor_ += count.extent.size;
    held_.push_back({cursor_, kind::doubtful, before, count.extent.cut});
  } else if (prefers_utf8(now, cursor_,
                          {cursor_ + count.extent.size, kind::doubtful, before, count.extent.cut},
                          *jury_.legacy())) {
    accept_utf8(now, count);
  } else {
    line_ = line::legacy;
  }
}

void line_router::accept_utf8(const context& now, const census& count) {
  note_utf8();
  if (!has_legacy_ && !held_.empty()) {
    // The held lines are valid too, and this one speaks for them.
    jury_.forget();
    now.runs.extend(now.to, cursor_, utf8, false);
    held_.clear();
  }
  pass(now, count.extent.size, count.invalid == 0 ? kind::valid_utf8 : kind::damaged_utf8);
  line_ = line::utf8;
}

void line_router::start_legacy() {
  // The valid lines that are held may be UTF-8 after all, so they must not sway the choice.
  if (!has_legacy_) {
    // Until now UTF-8 lines were passed in bulk, so their number is estimated.
    utf8_lines_ = has_utf8() ? 1 + cursor_ / usual_line : 0;
    jury_.forget();
    watch_.disputed = high_byte_set::full();
  }
  has_legacy_ = true;
  line_ = line::legacy;
}

bool line_router::follow_utf8(const context& now, std::string_view rest) {
  // While there is no legacy text, every valid line is UTF-8, so many can be passed at once.
  const std::string_view span = has_legacy_ ? rest.substr(0, tier().find_line_end(rest) + 1) : rest;
  const std::string_view valid = span.substr(0, valid_utf8_prefix(span));
  if (tier().find_line_end(valid) < valid.size()) {
    const auto last_end = std::find_if(valid.rbegin(), valid.rend(), ends_line);
    pass(now, static_cast<std::size_t>(valid.rend() - last_end), kind::valid_utf8);
    line_ = line::unread;
    return true;
  }
  if (!valid.empty()) {
    pass(now, valid.size(), kind::valid_utf8);
    return true;
  }
  const std::optional<census> count = take_census(rest, now.last);
  if (!count) return false;
  if (count->invalid >= malformed_for_a_switch && count->invalid > count->valid) {
    start_legacy();
  } else {
    pass(now, count->extent.size, kind::damaged_utf8);
  }
  heard_until_ = cursor_;
  return true;
}

bool line_router::hear_window(const context& now, std::string_view rest) {
  const std::optional<window> extent = find_window(rest, now.last);
  if (!extent) return false;
  start_legacy();  // again, if the start of this line was settled as damaged UTF-8
  hear(now, *extent, kind::disputed);
  if (extent->cut && jury_.needs_alignment()) line_ = line::rest_of_token;
  consult(now, extent->size == rest.size() || ends_line(rest[extent->size]));
  return true;
}

void line_router::hear(const context& now, window extent, kind as) {
  const std::uint8_t before = lead_in(now);
  // The words before it tell the language; they start after the last byte that is not ASCII.
  const std::uint64_t earliest =
      std::max(heard_until_, cursor_ - std::min(cursor_, std::uint64_t{look_behind}));
  const std::string_view behind =
      now.to.input.between(std::min(earliest, cursor_ - before), cursor_ - before);
  const auto last_high = std::find_if(behind.rbegin(), behind.rend(), is_high);
  const bool whole_words = last_high == behind.rend() && earliest == heard_until_;
  const auto first =
      whole_words ? behind.begin() : std::find_if(last_high.base(), behind.end(), is_separator);
  const std::uint64_t start = cursor_ - before - static_cast<std::uint64_t>(behind.end() - first);

  if (held_.empty()) deadline_ = cursor_ + look_ahead_;
  heard_until_ = cursor_ += extent.size;
  held_.push_back({cursor_, as, before, extent.cut});
  jury_.hear(now.to.input.between(start, cursor_), extent.cut, start);
  read_declaration(now.head.substr(0, cursor_));
}

void line_router::consult(const context& now, bool line_ended) {
  const jury::standing standing = jury_.stands();
  // The rest of a line is on its way, so it is worth waiting for.
  if (standing.sure && (line_ended || standing.unrivalled) && (!standing.lone || standing.utf8)) {
    settle(now, false);
    return;
  }
  deadline_ =
      now.runs.end() + (standing.sure ? std::min(look_ahead_, lone_byte_wait) : look_ahead_);
  deadline_ = std::max(deadline_, cursor_);
  watch_.disputed = jury_.disputed();
}

void line_router::settle(const context& now, bool final) {
  const encoding_row& chosen = jury_.choose(final);
  for (const held_run& run : held_) deliver(now, run, chosen);
  held_.clear();
  if (&chosen == &utf8) note_utf8();
  has_legacy_ = jury_.legacy() != nullptr;
  if (!(now.last && cursor_ == now.end)) watch_.disputed = jury_.disputed();
}

void line_router::pass(const context& now, std::size_t size, kind as) {
  cursor_ += size;
  if (held_.empty()) {
    deliver(now, {cursor_, as}, jury_.legacy() == nullptr ? utf8 : *jury_.legacy());
  } else if (held_.back().kind == as) {
    held_.back().end = cursor_;
  } else {
    held_.push_back({cursor_, as});
  }
}

void line_router::deliver(const context& now, const held_run& run, const encoding_row& chosen) {
  if (run.kind == kind::ascii) {
    now.runs.extend_ascii(now.to, run.end);
    return;
  }
  bool is_utf8 = run.kind == kind::valid_utf8 || run.kind == kind::damaged_utf8;
  if (run.kind == kind::doubtful && &chosen != &utf8 && has_legacy_) {
    is_utf8 = prefers_utf8(now, now.runs.end(), run, chosen);
    if (is_utf8) note_utf8();
  }
  now.runs.extend(now.to, run.end, is_utf8 ? utf8 : chosen, run.kind == kind::valid_utf8);
}

bool line_router::prefers_utf8(const context& now, std::uint64_t start, const held_run& run,
                               const encoding_row& legacy) {
  start -= run.lead_in;
  return jury_.prefers_utf8({now.to.input.between(start, run.end), run.cut, start, utf8_lines_},
                            legacy);
}

void line_router::note_utf8() {
  ++utf8_lines_;
  jury_.note_utf8_lines();
}

std::uint8_t line_router::lead_in(const context& now) const {
  constexpr std::uint64_t longest = 24;
  const std::string_view behind =
      now.to.input.between(cursor_ - std::min(cursor_ - heard_until_, longest), cursor_);
  return static_cast<std::uint8_t>(std::find_if(behind.rbegin(), behind.rend(), is_separator) -
                                   behind.rbegin());
}

void line_router::read_declaration(std::string_view head) {
  constexpr std::size_t longest_declaration = 512;
  if (has_declaration_ || head.size() <= declaration_searched_) return;
  // A keyword near the end of what was searched may belong to a declaration that was cut short.
  const std::size_t from = declaration_searched_ -
                           std::min(declaration_searched_, has_keyword_ ? longest_declaration : 8);
  declaration_searched_ = head.size();
  has_keyword_ = find_declaration_keyword(head, from) != std::string_view::npos;
  if (!has_keyword_) return;
  const std::vector<declaration> found = find_declarations(head);
  has_declaration_ = !found.empty();
  if (has_declaration_) jury_.credit(found[0].declared.row(), declaration_weight);
}

}  // namespace autoconv::detail
