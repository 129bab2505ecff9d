#include "detect/router.hpp"

#include <algorithm>

#include "detect/escapes.hpp"
#include "detect/scoring.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t head_limit = std::size_t{1} << 14;
constexpr std::size_t sample_limit = 2048;
constexpr std::size_t sample_tokens = 12;
constexpr std::size_t ascii_sample = 160;

constexpr const encoding_row& ascii = row_named("ASCII");
constexpr const encoding_row& utf8 = row_named("UTF-8");

}  // namespace

router::router(const detect_options& options)
    : lines_(options), allow_binary_(options.allow_binary) {}

void router::feed(std::string_view chunk, run_sink& sink) {
  if (stage_ == stage::refused) return;
  if (head_.size() < head_limit) head_ += chunk.substr(0, head_limit - head_.size());
  input_.feed(chunk, [&] {
    advance(sink, false);
    if (stage_ == stage::refused) return input_.end();
    const std::uint64_t needed =
        runs_.end() - std::min<std::uint64_t>(runs_.end(), line_router::look_behind);
    return std::max(needed, input_.start());
  });
}

void router::finish(run_sink& sink) {
  if (!ended_) advance(sink, true);
  ended_ = true;
}

void router::advance(run_sink& sink, bool last) {
  const run_joiner::target to{input_, sink};
  if (stage_ == stage::refused || (stage_ == stage::opening && !open(to, last))) return;

  std::uint64_t end = input_.end();
  const bool watched = !allow_binary_ && opening_.wide == nullptr;
  const bool binary = watched && controls_.proves_binary(std::string_view(head_).substr(0, end));
  if (binary) {
    // The text before it goes out as it would have from smaller chunks.
    end = std::max<std::uint64_t>(controls_.position(), runs_.end());
    last = false;
  }
  for (bool going = true; going && stage_ != stage::lines && stage_ != stage::fixed;) {
    going = stage_ == stage::ascii ? skip_ascii(to, end, last) : follow_shifted(to, end, last);
  }
  if (stage_ == stage::fixed) runs_.extend(to, end, *fixed_, false);
  if (stage_ == stage::lines) {
    lines_.advance({to, runs_, std::string_view(head_).substr(0, end), end, last});
    if (sample_.size() < sample_limit) {
      sample_ +=
          input_.from(sample_start_ + sample_.size()).substr(0, sample_limit - sample_.size());
    }
  }
  runs_.flush(to);
  if (binary) refuse("binary data", controls_.position());
}

bool router::open(const run_joiner::target& to, bool last) {
  const std::string_view head = input_.from(0);
  if (!allow_binary_) {
    const std::optional<std::string_view> format = format_by_signature(head, last);
    if (format && !format->empty()) refuse(*format, 0);
    if (!format || !format->empty()) return false;
  }
  const std::optional<opening> found = read_opening(head, last, lines_.jury());
  if (!found) return false;
  opening_ = *found;
  runs_.skip(to, opening_.mark_size);
  fixed_ = opening_.wide;
  stage_ = fixed_ != nullptr ? stage::fixed : stage::ascii;
  if (fixed_ == nullptr && opening_.marked != nullptr) {
    lines_.start_at(runs_.end());
    lines_.note_mark(*opening_.marked);
  }
  return true;
}

bool router::skip_ascii(const run_joiner::target& to, std::uint64_t end, bool last) {
  const std::string_view text = input_.between(runs_.end(), end);
  const std::size_t size = tier().find_high_or(text, '\x1B', '~');
  runs_.extend(to, runs_.end() + size, utf8, true);
  if (size == text.size()) return false;
  if (is_high(text[size])) {
    start_lines();
    return true;
  }
  const char before = runs_.end() == 0 ? '\0' : input_.from(runs_.end() - 1)[0];
  const auto opened = opened_by_escape(before, text.substr(size), last);
  if (!opened) return false;
  if (*opened != nullptr && known().allows(**opened)) {
    shifted_ = *opened;
    stage_ = stage::shifted;
  } else {
    runs_.extend(to, runs_.end() + 1, utf8, true);
  }
  return true;
}

void router::start_lines() {
  if ((known().allowed() & all_candidates) == 0) {
    // The caller allows nothing with such bytes, so they are damage.
    fixed_ = shifted_ != nullptr ? shifted_ : &encoding_table[first_of(known().allowed())];
    stage_ = stage::fixed;
    return;
  }
  stage_ = stage::lines;
  lines_.start_at(runs_.end());
  sample_start_ = runs_.end() - std::min<std::uint64_t>(runs_.end() - opening_.mark_size,
                                                        line_router::look_behind);
}

bool router::follow_shifted(const run_joiner::target& to, std::uint64_t end, bool last) {
  const std::string_view text = input_.between(runs_.end(), end);
  const std::size_t size = tier().find_high_or(text, '\x80', '\x80');
  runs_.extend(to, runs_.end() + size, *shifted_, false);
  if (size == text.size()) return false;
  // One byte above ASCII is damage. More are text of another kind, as in a mailbox or a log.
  const std::optional<window> extent = find_window(text.substr(size), last);
  if (!extent) return false;
  const std::string_view line = text.substr(size, extent->size);
  if (count_high(line) > 1) {
    start_lines();
  } else {
    runs_.extend(to, runs_.end() + 1, *shifted_, false);
  }
  return true;
}

void router::refuse(std::string_view format, std::uint64_t offset) {
  stage_ = stage::refused;
  binary_ = format;
  binary_offset_ = offset;
}

detection router::result(run_sink& rest) const {
  const bool idle = stage_ == stage::lines
                        ? lines_.is_idle(input_.end())
                        : stage_ != stage::opening && runs_.end() == input_.end();
  if (ended_ || idle || stage_ == stage::refused) return summary(ended_);
  router copy = *this;
  copy.finish(rest);
  return copy.summary(false);
}

bool router::is_sure() const {
  // A long hold is doubt already, and not worth copying to find that out.
  constexpr std::size_t long_hold = 4096;
  if (stage_ == stage::ascii && opening_.marked == nullptr) return false;
  if (input_.end() - runs_.end() > long_hold) return false;
  null_sink nowhere;
  const double confidence = result(nowhere).confidence;
  return confidence > 0 && confidence >= lines_.jury().threshold();
}

detection router::summary(bool ended) const {
  detection result;
  result.binary = binary_;
  if (!binary_.empty()) return result;
  result.bom = opening_.marked != nullptr;
  result.confidence = 1;

  const encoding_row* row = fixed_ != nullptr ? fixed_ : shifted_;
  if (stage_ == stage::lines) {
    row = &utf8;
  } else if (row == nullptr) {
    const encoding_set compatible = known().allowed() & ~wide_encodings;
    row = result.bom                                 ? opening_.marked
          : known().allows(ascii) || compatible == 0 ? &ascii
                                                     : &encoding_table[first_of(compatible)];
    // Nothing has been told apart yet.
    if (!ended && !result.bom) result.confidence = 0;
  }
  result.encoding = encoding(*row);
  lines_.jury().report(result, ended);
  if (lines_.jury().legacy() == nullptr) result.language = language_of_sample(*row);
  result.mixed = (lines_.jury().legacy() != nullptr && lines_.has_utf8()) ||
                 (stage_ == stage::lines && shifted_ != nullptr);
  result.subset = result.encoding;

  if (opening_.probability < 1) add_opening_doubt(result, ended);
  return result;
}

void router::add_opening_doubt(detection& result, bool ended) const {
  for (alternative& rival : result.alternatives) rival.probability *= opening_.probability;
  const encoding_row& rival =
      opening_.rival != nullptr ? *opening_.rival : row_named("windows-1252");
  const alternative other{encoding(rival), "und", 1 - opening_.probability};
  const auto place =
      std::find_if(result.alternatives.begin(), result.alternatives.end(),
                   [&](const alternative& one) { return one.probability < other.probability; });
  result.alternatives.insert(place, other);
  result.confidence *= ended ? opening_.probability : provisional(opening_.probability);
  if (result.disputed.empty()) result.disputed = head_.substr(0, opening_limit);
}

std::string_view router::language_of_sample(const encoding_row& row) const {
  if (row.form >= form::iso2022) {
    return row.name.ends_with("JP") ? "ja" : row.name.ends_with("KR") ? "ko" : "zh-Hans";
  }
  std::string text;
  if (is_wide(row.form)) {
    for (const char32_t code :
         read_wide(std::string_view(head_).substr(opening_.mark_size), row, false)) {
      if (code < sequence::malformed) append_utf8(text, code);
    }
  }
  std::string_view rest = is_wide(row.form) ? text
                          : stage_ == stage::lines
                              ? sample_
                              : std::string_view(head_).substr(0, ascii_sample);
  if (std::none_of(rest.begin(), rest.end(), [](char c) { return is_alpha(c) || is_high(c); }))
    return "und";
  evidence sample(known(), set_of(utf8_index));
  while (!rest.empty() && sample.scored_tokens() < sample_tokens) {
    const std::size_t size = std::min(rest.find(' ', ascii_sample / 2), rest.size());
    sample.add(rest.substr(0, size), size == sample_limit);
    rest.remove_prefix(size);
  }
  return language_table[sample.rank().best().lane].tag;
}

}  // namespace autoconv::detail
