#include "markup/tags.hpp"

#include <algorithm>
#include <array>

#include "encoding/ascii.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr bool ends_name(char c) { return is_space(c) || c == '/' || c == '>'; }

bool holds_raw_text(const tag& element) {
  constexpr std::array<std::string_view, 5> names{"script", "style", "title", "textarea", "xmp"};
  return std::any_of(names.begin(), names.end(), [&](auto name) { return element.is(name); });
}

std::size_t find_end_tag(std::string_view text, std::string_view name, std::size_t from) {
  for (from = text.find("</", from); from != npos; from = text.find("</", from + 2)) {
    const std::size_t end = from + 2 + name.size();
    if (end < text.size() && starts_with_nocase(text.substr(from + 2), name) &&
        ends_name(text[end])) {
      return from;
    }
  }
  return text.size();
}

}  // namespace

std::optional<attribute> attribute_scanner::next() {
  while (at_ < text_.size() && (is_space(text_[at_]) || text_[at_] == '/')) ++at_;
  if (at_ == text_.size() || text_[at_] == '>') return std::nullopt;
  const std::size_t name_start = at_++;
  while (at_ < text_.size() && !ends_name(text_[at_]) && text_[at_] != '=') ++at_;
  attribute found{text_.substr(name_start, at_ - name_start), text_.substr(at_, 0)};

  at_ = skip_spaces(text_, at_);
  if (at_ == text_.size() || text_[at_] != '=') return found;
  std::size_t start = at_ = skip_spaces(text_, at_ + 1);
  if (at_ < text_.size() && (text_[at_] == '"' || text_[at_] == '\'')) {
    found.quote = text_[start++];
    const std::size_t end = std::min(text_.find(found.quote, start), text_.size());
    found.value = text_.substr(start, end - start);
    at_ = std::min(end + 1, text_.size());
  } else {
    while (at_ < text_.size() && !is_space(text_[at_]) && text_[at_] != '>') ++at_;
    found.value = text_.substr(start, at_ - start);
  }
  return found;
}

bool tag::is(std::string_view lower_case_name) const {
  return equals_nocase(name, lower_case_name);
}

std::optional<attribute> tag::find(std::string_view lower_case_name) const {
  attribute_scanner scanner = attributes();
  while (const auto next = scanner.next()) {
    if (equals_nocase(next->name, lower_case_name)) return next;
  }
  return std::nullopt;
}

std::optional<tag> tag_scanner::next() {
  while ((at_ = text_.find('<', at_)) != npos && at_ + 2 < text_.size()) {
    const std::string_view rest = text_.substr(at_);
    if (is_alpha(rest[1])) {
      std::optional<tag> found = read_tag(at_ + 1);
      if (found && holds_raw_text(*found)) {
        found->raw_text = text_.substr(at_, find_end_tag(text_, found->name, at_) - at_);
        at_ += found->raw_text.size();
      }
      return found;
    }
    if (rest.starts_with("<!--")) {
      skip_past("-->", at_ + 2);
    } else if (rest[1] == '/' && is_alpha(rest[2])) {
      read_tag(at_ + 2);
    } else if (rest[1] == '!' || rest[1] == '?' || rest[1] == '/') {
      skip_past(">", at_);
    } else {
      ++at_;
    }
  }
  at_ = text_.size();
  return std::nullopt;
}

void tag_scanner::skip_past(std::string_view marker, std::size_t from) {
  const std::size_t found = text_.find(marker, from);
  at_ = found == npos ? text_.size() : found + marker.size();
}

std::optional<tag> tag_scanner::read_tag(std::size_t name_start) {
  const std::size_t start = at_;
  std::size_t name_end = name_start;
  while (name_end < text_.size() && !ends_name(text_[name_end])) ++name_end;
  attribute_scanner attributes(text_.substr(name_end));
  while (attributes.next()) {
  }
  at_ = name_end + attributes.position();
  if (at_ == text_.size()) return std::nullopt;
  ++at_;
  return tag{text_.substr(start, at_ - start), text_.substr(name_start, name_end - name_start), {}};
}

}  // namespace autoconv::detail
