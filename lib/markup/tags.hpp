// A tolerant scanner of HTML start tags. It follows the HTML Standard's tokenizer as far as finding
// tags and attributes goes, never fails, and gives views into the text so that callers can edit it
// in place. The text may be in any encoding that keeps ASCII's < > = / quotes and spaces.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace autoconv::detail {

struct attribute {
  std::string_view name;
  /// Without its quotes; character references are not resolved. If absent, empty after the name.
  std::string_view value;
  char quote = 0;  ///< 0 if the value has none.
};

class attribute_scanner {
 public:
  /// `text` starts after a tag's name.
  explicit attribute_scanner(std::string_view text) : text_(text) {}
  /// Nothing at the tag's `>`, or at the end of the text.
  std::optional<attribute> next();
  [[nodiscard]] std::size_t position() const { return at_; }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

struct tag {
  std::string_view source;  ///< From `<` to `>`.
  std::string_view name;
  /// The content of a script, style, title, textarea or the like, which holds no tags.
  std::string_view raw_text;

  [[nodiscard]] bool is(std::string_view lower_case_name) const;
  [[nodiscard]] attribute_scanner attributes() const {
    return attribute_scanner(source.substr(1 + name.size()));
  }
  /// The first of that name, which is the one that browsers use.
  [[nodiscard]] std::optional<attribute> find(std::string_view lower_case_name) const;
};

/// Passes over text, comments, doctypes, end tags, and a last tag that is not closed.
class tag_scanner {
 public:
  explicit tag_scanner(std::string_view text) : text_(text) {}
  std::optional<tag> next();

 private:
  void skip_past(std::string_view marker, std::size_t from);
  std::optional<tag> read_tag(std::size_t name_start);

  std::string_view text_;
  std::size_t at_ = 0;
};

/// Where a view starts in the text that it was taken from.
inline std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

}  // namespace autoconv::detail
