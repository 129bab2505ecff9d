// Undoes the escapes of HTML attributes and CSS, and remembers where each byte came from, so that
// a part of the result can be replaced in the source.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace autoconv::detail {

class unescaped {
 public:
  /// `source` is UTF-8, and must outlive this.
  explicit unescaped(std::string_view source);

  void resolve_character_references();
  void resolve_css_escapes();

  [[nodiscard]] std::string_view text() const { return text_; }
  /// The part of the source that gave a part of `text()`.
  [[nodiscard]] std::string_view source_of(std::string_view part) const;
  /// Where in `text()` the last `&name;` that HTML 4 lacks starts, or npos.
  [[nodiscard]] std::size_t unknown_reference() const { return unknown_; }

 private:
  template <typename Read>
  void resolve(char mark, Read read);
  [[nodiscard]] std::size_t origin(std::size_t at) const {
    return origins_.empty() ? at : origins_[at];
  }

  std::string_view source_;
  std::string text_;
  std::vector<std::size_t> origins_;  ///< One more than `text_`; empty while nothing has moved.
  std::size_t unknown_ = std::string_view::npos;
};

}  // namespace autoconv::detail
