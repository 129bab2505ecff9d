#pragma once

#include <autoconv/url.hpp>

#include <cstdint>
#include <string>
#include <string_view>

#include "url/syntax.hpp"

namespace autoconv::detail {

/// Regroups chunks into whole lines. A very long line is cut between components, at places that
/// depend on its bytes alone, so memory is bounded and chunking changes nothing.
class line_buffer {
 public:
  /// Calls `visit(text, offset, whole)`. Unless `whole`, the text is part of one component that is
  /// too long to hold.
  template <typename Visit>
  void feed(std::string_view chunk, bool last, Visit visit) {
    while (!chunk.empty()) {
      std::string_view part = chunk.substr(0, longest_line);
      if (held_.empty() && !overflowing_ && part.find('\n') != std::string_view::npos) {
        part = part.substr(0, part.rfind('\n') + 1);
        pass(part, true, visit);
      } else {
        part = part.substr(0, std::min(part.find('\n'), part.size() - 1) + 1);
        held_ += part;
        release(part.back() == '\n', visit);
      }
      chunk.remove_prefix(part.size());
    }
    if (!last) return;
    release(true, visit);
    overflowing_ = false;
    offset_ = 0;
  }

 private:
  static constexpr std::size_t longest_line = 4 * url::longest_component;

  static bool is_delimiter(char c) { return component_ends.has(c); }

  template <typename Visit>
  void pass(std::string_view text, bool whole, Visit& visit) {
    if (!text.empty()) visit(text, offset_, whole);
    offset_ += text.size();
  }

  template <typename Visit>
  void release(bool ended, Visit& visit) {
    std::string_view rest = held_;
    while (!rest.empty() && (overflowing_ || ended || rest.size() > longest_line)) {
      std::string_view part = rest.substr(0, longest_line);
      const bool whole = !overflowing_;
      if (overflowing_) {
        part = {part.begin(), std::find_if(part.begin(), part.end(), is_delimiter)};
        overflowing_ = part.size() == std::min(rest.size(), longest_line);
      } else if (rest.size() > longest_line) {
        part = {part.begin(), std::find_if(part.rbegin(), part.rend(), is_delimiter).base()};
        overflowing_ = part.empty();
      }
      pass(part, whole, visit);
      rest.remove_prefix(part.size());
    }
    held_.erase(0, held_.size() - rest.size());
  }

  std::string held_;
  std::uint64_t offset_ = 0;
  bool overflowing_ = false;
};

}  // namespace autoconv::detail
