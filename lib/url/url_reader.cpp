#include "url/url_reader.hpp"

#include "detect/evidence.hpp"
#include "url/characters.hpp"
#include "url/sites.hpp"
#include "url/syntax.hpp"

namespace autoconv::detail {
namespace {

/// Calls `visit(at, size)` for each stretch between separators.
template <typename Visit>
void for_each_token(std::string_view bytes, Visit visit) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t start = at;
    while (at < bytes.size() && !is_separator(bytes[at])) ++at;
    if (at > start) visit(start, at - start);
  }
}

/// Whether a word that can hardly be anything but UTF-8 stands among others that are not.
bool is_mixed(std::string_view bytes) {
  if (std::none_of(bytes.begin(), bytes.end(), is_separator)) return false;
  bool utf8 = false;
  bool other = false;
  for_each_token(bytes, [&](std::size_t at, std::size_t size) {
    const std::string_view word = bytes.substr(at, size);
    const auto is_long_lead = [](char c) { return static_cast<std::uint8_t>(c) >= 0xE0; };
    other |= !is_utf8(word);
    utf8 |= is_utf8(word) && std::count_if(word.begin(), word.end(), is_long_lead) > 1;
  });
  return utf8 && other;
}

}  // namespace

void url_reader::add(std::string_view text, bool among_binary) {
  if (count_ == parts_.size()) parts_.emplace_back();
  unescaped& component = parts_[count_].component;
  component.read(text, peel_);
  if (component.is_ascii() || (among_binary && !component.has_percent_escapes())) return;
  if (!is_mixed(component.bytes())) {
    ++count_;
    return;
  }
  const unescaped whole = component;
  for_each_token(whole.bytes(), [&](std::size_t at, std::size_t size) {
    const std::string_view word = whole.source_of(at, size);
    if (word.size() < text.size()) add(word, among_binary);
  });
}

std::span<const url_reader::part> url_reader::read(std::string_view url, bool among_binary) {
  count_ = 0;
  too_long_.clear();
  for_each_component(url, [&](std::string_view text) {
    if (text.size() > url::longest_component) {
      too_long_.push_back(text);
    } else {
      add(text, among_binary);
    }
  });
  const std::span<part> parts(parts_.data(), count_);
  clues_ = {};
  if (parts.empty()) return parts;

  const std::size_t query = url.find('?');
  path_ = url.substr(0, query == std::string_view::npos ? 0 : query);
  const std::string_view host = host_of(url);
  clues_ = {label_of(url, host).row, usual_encodings(host)};
  encoding_set sure = 0;
  for (part& one : parts) {
    one.found = judge_.decide(one.component, clues_for(one.component.source()));
    if (one.found.row != nullptr && judge_.is_sure(one.found)) {
      sure |= set_of(index_of(superset_of(*one.found.row))) & all_candidates;
    }
  }
  if (sure == 0 || parts.size() == 1) return parts;
  clues_.neighbours = sure;
  for (part& one : parts) {
    if (judge_.is_sure(one.found)) continue;
    one.found = judge_.decide(one.component, clues_for(one.component.source()));
  }
  return parts;
}

// A page in a legacy encoding sends its queries in that, but its paths in UTF-8.
clues url_reader::clues_for(std::string_view component) const {
  clues own = clues_;
  if (own.label != nullptr && component.data() < path_.data() + path_.size()) {
    own.neighbours |= set_of(index_of(superset_of(*own.label)));
    own.label = nullptr;
  }
  return own;
}

void url_reader::learn() {
  for (const part& one : std::span(parts_.data(), count_)) judge_.learn(one.component, one.found);
}

}  // namespace autoconv::detail
