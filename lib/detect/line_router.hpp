#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "detect/census.hpp"
#include "detect/jury.hpp"
#include "detect/runs.hpp"

namespace autoconv::detail {

/// Sorts the lines of ASCII-compatible text into UTF-8 and one legacy encoding, and holds disputed
/// bytes until the jury has chosen. Every decision falls at a place that the bytes alone fix.
class line_router {
 public:
  /// What one call works with.
  struct context {
    run_joiner::target to;
    run_joiner& runs;
    std::string_view head;  ///< The start of the input, for its declaration.
    std::uint64_t end;      ///< Of the input that may be read.
    bool last;
  };

  /// How far before a disputed byte the input must still be in view.
  static constexpr std::size_t look_behind = 64;

  explicit line_router(const detect_options& options);

  /// Starts, or starts again, where the runs end.
  void start_at(std::uint64_t offset);
  void note_mark(const encoding_row& marked);
  /// Goes as far as the input allows.
  void advance(const context& now);

  [[nodiscard]] const detail::jury& jury() const { return jury_; }
  [[nodiscard]] detail::jury& jury() { return jury_; }
  [[nodiscard]] bool has_utf8() const { return utf8_lines_ != 0; }
  /// Whether nothing is held or waiting.
  [[nodiscard]] bool is_idle(std::uint64_t end) const { return held_.empty() && cursor_ == end; }

 private:
  enum class kind : std::uint8_t {
    ascii,
    valid_utf8,
    damaged_utf8,
    disputed,  ///< In the encoding that the jury chooses.
    doubtful,  ///< UTF-8 by its form, to be weighed against that encoding.
  };
  struct held_run {
    std::uint64_t end;
    line_router::kind kind;
    std::uint8_t lead_in = 0;  ///< Of a doubtful run: the letters of its first word before it.
    bool cut = false;
  };
  /// What the current line has been found to be.
  enum class line : std::uint8_t { unread, utf8, legacy, rest_of_token };

  // Each returns false if it needs more input.
  bool step(const context& now);
  bool examine_line(const context& now, std::string_view rest);
  bool follow_utf8(const context& now, std::string_view rest);
  bool follow_legacy(const context& now, std::string_view rest);
  bool hear_window(const context& now, std::string_view rest);

  void examine_valid(const context& now, const census& count);
  void accept_utf8(const context& now, const census& count);
  void start_legacy();
  void hear(const context& now, window extent, kind as);
  void consult(const context& now, bool line_ended);
  void settle(const context& now, bool final);
  void read_declaration(std::string_view head);
  void pass(const context& now, std::size_t size, kind as);
  void deliver(const context& now, const held_run& run, const encoding_row& chosen);
  bool prefers_utf8(const context& now, std::uint64_t start, const held_run& run,
                    const encoding_row& legacy);
  void note_utf8();
  [[nodiscard]] std::uint8_t lead_in(const context& now) const;

  detail::jury jury_;
  std::size_t look_ahead_;
  std::uint64_t cursor_ = 0;
  std::uint64_t heard_until_ = 0;
  line line_ = line::unread;
  line_watch watch_;

  std::vector<held_run> held_;
  std::uint64_t deadline_ = 0;

  std::uint64_t utf8_lines_ = 0;
  bool has_legacy_ = false;  ///< A line that is not UTF-8 was chosen for, or is held.
  std::size_t declaration_searched_ = 0;
  bool has_keyword_ = false;
  bool has_declaration_ = false;
};

}  // namespace autoconv::detail
