// One piece of a decoded document, and the edits and findings that the rules make for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "migrate/base/outcome.hpp"
#include "migrate/document/context.hpp"
#include "migrate/document/kind.hpp"

namespace autoconv::migrate {

/// What holds for all the pieces of a document.
struct document_state {
  const document_context& context;
  const detection& found;
  outcome& result;
  document_kind kind{};
  /// The original of the first piece.
  std::string_view original{};
  /// The legacy encoding in which a browser made this document's requests.
  std::optional<encoding> old_encoding{};
  std::optional<std::string> base{};
  std::uint64_t first_line = 1;
  bool first_piece = true;
};

class draft {
 public:
  draft(std::string_view text, document_state& state);

  /// The piece as it is.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The same with each byte of server code replaced by `hidden`, as a browser never sees that.
  [[nodiscard]] std::string_view markup() const { return code_.empty() ? text_ : masked_; }
  /// The server code in `text()`, with its delimiters.
  [[nodiscard]] const std::vector<std::string_view>& code() const { return code_; }
  static constexpr char hidden = '\x01';

  // `part` is a view into `text()` or `markup()`. An edit that overlaps an earlier one is dropped.
  void replace(std::string_view part, std::string_view with);
  void insert_after(std::string_view part, std::string_view added);
  void flag(std::string_view part, std::string_view kind, std::string_view message);

  [[nodiscard]] bool is_edited(std::string_view part) const;
  /// How many bytes a browser will have received at the end of `part`, code aside.
  [[nodiscard]] std::size_t served_size_through(std::string_view part) const;

  [[nodiscard]] bool has_edits() const { return !edits_.empty(); }
  /// The text with its edits.
  [[nodiscard]] std::string edited();
  /// Hands the findings to the outcome, with their lines.
  void report();

  document_state& document;

 private:
  struct edit {
    std::size_t start;
    std::size_t size;
    std::string with;
  };
  struct note {
    std::size_t start;
    finding found;
  };

  void hide_code();
  [[nodiscard]] std::size_t offset_of(std::string_view part) const;

  std::string_view text_;
  std::string masked_;
  std::vector<std::string_view> code_;
  std::vector<edit> edits_;
  std::vector<note> notes_;
};

}  // namespace autoconv::migrate
