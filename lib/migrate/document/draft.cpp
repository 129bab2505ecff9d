#include "migrate/document/draft.hpp"

#include <algorithm>

#include "markup/tags.hpp"
#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t most_findings_of_a_kind = 50;

std::uint64_t line_ends(std::string_view text, std::size_t from, std::size_t to) {
  std::uint64_t count = 0;
  for (; from < to; ++from) {
    count += text[from] == '\n' || (text[from] == '\r' && !text.substr(from).starts_with("\r\n"));
  }
  return count;
}

}  // namespace

draft::draft(std::string_view text, document_state& state) : document(state), text_(text) {
  if (state.kind.syntax == syntax::html && state.kind.language != language::none) hide_code();
}

void draft::hide_code() {
  const bool php = document.kind.language == language::php;
  const std::string_view opening = php ? "<?" : "<%";
  for (std::size_t at = 0; (at = text_.find(opening, at)) != npos;) {
    const std::size_t end = std::min(text_.find(php ? "?>" : "%>", at + 2), text_.size() - 2) + 2;
    if (!text_.substr(at).starts_with("<?xml")) code_.push_back(text_.substr(at, end - at));
    at = end;
  }
  if (!code_.empty()) masked_ = text_;
  for (const std::string_view part : code_) {
    masked_.replace(offset_in(text_, part), part.size(), part.size(), hidden);
  }
}

std::size_t draft::offset_of(std::string_view part) const {
  const std::less_equal<> in_order;
  const bool in_text =
      in_order(text_.data(), part.data()) && in_order(part.data(), text_.data() + text_.size());
  return offset_in(in_text ? text_ : masked_, part);
}

void draft::replace(std::string_view part, std::string_view with) {
  if (part != with) edits_.push_back({offset_of(part), part.size(), std::string(with)});
}

void draft::insert_after(std::string_view part, std::string_view added) {
  replace(part.substr(part.size()), added);
}

void draft::flag(std::string_view part, std::string_view kind, std::string_view message) {
  notes_.push_back({offset_of(part), {std::string(kind), std::string(message)}});
}

bool draft::is_edited(std::string_view part) const {
  constexpr std::size_t most_searched = 64;  // directives are edited first
  const std::size_t start = offset_of(part);
  return std::any_of(edits_.begin(), edits_.begin() + std::min(edits_.size(), most_searched),
                     [&](const edit& one) { return one.start == start; });
}

std::size_t draft::served_size_through(std::string_view part) const {
  const std::size_t end = offset_of(part) + part.size();
  const std::string_view before = markup().substr(0, end);
  std::size_t size = end - std::count(before.begin(), before.end(), hidden);
  for (const edit& one : edits_) {
    const bool served =
        one.start < end && before[one.start] != hidden && !one.with.starts_with("<%");
    if (served) size += one.with.size() - one.size;
  }
  return size;
}

std::string draft::edited() {
  std::stable_sort(edits_.begin(), edits_.end(),
                   [](const edit& a, const edit& b) { return a.start < b.start; });
  std::string out;
  out.reserve(text_.size() + 256);
  std::size_t done = 0;
  for (const edit& one : edits_) {
    if (one.start < done) continue;
    (out += text_.substr(done, one.start - done)) += one.with;
    done = one.start + one.size;
  }
  out += text_.substr(done);
  return out;
}

void draft::report() {
  std::stable_sort(notes_.begin(), notes_.end(),
                   [](const note& a, const note& b) { return a.start < b.start; });
  std::vector<finding>& all = document.result.findings;
  std::uint64_t line = document.first_line;
  std::size_t counted = 0;
  for (note& one : notes_) {
    one.found.line = line += line_ends(text_, std::exchange(counted, one.start), one.start);
    const auto same_kind = [&](const finding& other) { return other.kind == one.found.kind; };
    const auto previous = std::find_if(all.rbegin(), all.rend(), same_kind);
    if (previous != all.rend() && previous->line == line) continue;
    const auto count = static_cast<std::size_t>(std::count_if(all.begin(), all.end(), same_kind));
    if (count + 1 == most_findings_of_a_kind) one.found.message += " (any more are not listed)";
    if (count < most_findings_of_a_kind) all.push_back(std::move(one.found));
  }
  notes_.clear();
}

}  // namespace autoconv::migrate
