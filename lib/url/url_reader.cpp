#include "url/url_reader.hpp"

#include "url/sites.hpp"
#include "url/syntax.hpp"

namespace autoconv::detail {

std::span<const url_reader::part> url_reader::read(std::string_view url, bool among_binary) {
  count_ = 0;
  too_long_.clear();
  for_each_component(url, [&](std::string_view text) {
    if (text.size() > url::longest_component) {
      too_long_.push_back(text);
      return;
    }
    if (count_ == parts_.size()) parts_.emplace_back();
    unescaped& component = parts_[count_].component;
    component.read(text, peel_);
    if (!component.is_ascii() && (!among_binary || component.has_percent_escapes())) ++count_;
  });
  const std::span<part> parts(parts_.data(), count_);
  clues_ = {};
  if (parts.empty()) return parts;

  const std::size_t query = url.find('?');
  path_ = url.substr(0, query == std::string_view::npos ? 0 : query);
  clues_ = {label_of(url).row, usual_encodings(host_of(url))};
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
