#include "stream/relabeler.hpp"

#include <algorithm>

#include "markup/declarations.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_keyword = 7;

std::size_t whole_characters(std::string_view text, std::size_t size) {
  while (size < text.size() && is_continuation(text[size])) ++size;
  return std::min(size, text.size());
}

}  // namespace

bool relabeler::edit(std::string_view text, bool last, const sink& emit) {
  const std::size_t taken = whole_characters(text, declaration_limit - head_.size());
  head_ += text.substr(0, taken);
  const bool complete = last || head_.size() >= declaration_limit;

  while (rewrites_left_ > 0) {
    if (!holding_) {
      const std::size_t keyword_end = find_declaration_keyword(head_, searched_);
      if (keyword_end == npos) {
        searched_ = std::max(searched_, head_.size() - std::min(head_.size(), longest_keyword));
        break;
      }
      release(keyword_end, emit);
      holding_ = true;
    }
    const std::size_t end = end_of_construct(complete);
    if (end == npos) return true;
    rewrite(end, emit);
    searched_ = end;
    holding_ = false;
    --rewrites_left_;
  }
  release(head_.size(), emit);
  emit(text.substr(taken), head_.size());
  return !complete && rewrites_left_ > 0;
}

std::size_t relabeler::end_of_construct(bool complete) const {
  const std::string_view held = std::string_view(head_).substr(released_, most_held);
  const std::size_t found = starts_as_markup(head_) ? held.find('>') : held.find_first_of("\r\n");
  if (found != npos) return released_ + found + 1;
  if (!complete && held.size() < most_held) return npos;
  return whole_characters(head_, released_ + held.size());
}

void relabeler::rewrite(std::size_t end, const sink& emit) {
  for (const declaration& found : find_declarations(std::string_view(head_).substr(0, end))) {
    const std::size_t start = offset_in(head_, found.label);
    if (start < released_ || found.declared == target_) continue;
    release(start, emit);
    emit(target_.web_name(), start);
    released_ += found.label.size();
  }
  release(end, emit);
}

void relabeler::release(std::size_t end, const sink& emit) {
  emit(std::string_view(head_).substr(released_, end - released_), released_);
  released_ = end;
}

}  // namespace autoconv::detail
