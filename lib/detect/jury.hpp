#pragma once

#include <autoconv/detector.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "detect/duels.hpp"
#include "detect/evidence.hpp"

namespace autoconv::detail {

/// Chooses the encoding of the lines that are not plainly UTF-8. A choice binds only the bytes that
/// were weighed for it: rivals that read those alike stay, and a later byte can still decide.
class jury {
 public:
  explicit jury(const detect_options& options);

  [[nodiscard]] const priors& known() const { return known_; }
  [[nodiscard]] double threshold() const { return threshold_; }

  /// The cost of the best reading of the disputed tokens, which do not count as heard. The work is
  /// kept if that is one word, which is likely to be heard next.
  int rehearse(std::string_view text, bool cut);
  /// Adds a stretch of text. If `cut`, its last token goes on.
  void hear(std::string_view text, bool cut, std::uint64_t offset);
  /// Forgets what was heard, which turned out to be a matter apart.
  void forget();
  /// A byte order mark or the document's declaration.
  void credit(const encoding_row& named, int weight);
  /// Other lines are UTF-8, so a legacy reading must be worth a switch.
  void note_utf8_lines();

  /// How sure it is of the text heard since the last choice, given that more may come.
  struct standing {
    bool sure;
    bool unrivalled;
    bool utf8;
    /// It rests on a single byte, which may be damage.
    bool lone;
  };
  [[nodiscard]] standing stands();

  /// Settles the text heard since the last choice. If `final`, no more is waited for.
  const encoding_row& choose(bool final);

  /// Null until a legacy encoding is chosen.
  [[nodiscard]] const encoding_row* legacy() const { return legacy_; }
  /// The bytes that must be heard before they can be converted.
  [[nodiscard]] high_byte_set disputed() const;
  /// Whether a rival depends on where multi-byte characters start.
  [[nodiscard]] bool needs_alignment() const;

  bool prefers_utf8(const doubtful_line& line, const encoding_row& legacy);

  /// Fills in what it has found. The encoding and language stay as they are if that is UTF-8.
  void report(detection& result, bool ended) const;

 private:
  evidence& heard();
  void note_doubt(const ranking& ranked, const reading& chosen);
  void drop_overruled(const reading& chosen, bool forced);

  priors known_;
  double threshold_;
  std::optional<encoding> fallback_;
  const encoding_row* credited_ = nullptr;
  int credit_ = 0;
  bool utf8_lines_ = false;

  std::optional<evidence> rehearsed_;
  std::string rehearsed_word_;
  std::optional<evidence> heard_;
  high_byte_set open_bytes_;       ///< Heard since the last choice.
  std::optional<ranking> ranked_;  ///< Of the open bytes, while nothing has changed.
  bool ranks_settled_ = false;     ///< Those were all the bytes, and have been settled.
  std::string passage_;
  std::uint64_t passage_offset_ = 0;

  const encoding_row* legacy_ = nullptr;
  std::size_t lane_ = other_lane;  ///< Its language when it was chosen.
  high_byte_set settled_bytes_;    ///< Converted as `legacy_`.
  int choices_ = 0;
  bool used_fallback_ = false;
  line_duels duels_;

  /// The least sure choice that later evidence can no longer mend.
  struct doubt {
    double confidence = 1;
    std::vector<alternative> alternatives;
    std::string passage;
    std::uint64_t offset = 0;
  } doubt_;
};

}  // namespace autoconv::detail
