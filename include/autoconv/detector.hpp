#pragma once

#include <autoconv/encoding.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace autoconv {

/// Outside evidence for an encoding, such as an HTTP header. The bytes can overrule it.
struct hint {
  autoconv::encoding encoding;
  double odds = 1000;  ///< How many times likelier it makes that encoding.
};

struct detect_options {
  /// The confidence at which the detector stops holding input back.
  double threshold = 0.99;
  /// The most bytes held back while unsure; then the best guess is taken.
  std::size_t look_ahead = std::size_t{1} << 20;
  /// BCP 47 tags of the expected languages: a strong prior. `zh` covers both scripts.
  std::vector<std::string> languages{};
  /// If not empty, the only possible answers. Each stands for its superset.
  std::vector<encoding> only{};
  std::vector<hint> hints{};
  /// Used instead of the best guess when that stays below the threshold.
  std::optional<encoding> fallback{};
  /// Take binary input for text instead of refusing it.
  bool allow_binary = false;
};

struct alternative {
  autoconv::encoding encoding;
  std::string_view language;
  double probability = 0;
};

struct detection {
  /// The superset that decodes the text. For mixed input, the encoding of the legacy lines.
  autoconv::encoding encoding;
  /// The narrowest standard that the bytes fit, such as GB2312. Only `detector` and `detect` look
  /// for one; a transcoder repeats `encoding`.
  autoconv::encoding subset;
  /// A BCP 47 tag, or "und". Points to static storage.
  std::string_view language = "und";
  /// The probability that the decoded text is right.
  double confidence = 0;
  /// The rival readings, likeliest first. Encodings that give the same text count as one.
  std::vector<alternative> alternatives;
  /// The bytes on which the rivals were last weighed, and their offset in the input.
  std::string disputed;
  std::uint64_t disputed_offset = 0;
  bool bom = false;       ///< The input starts with a byte order mark.
  bool mixed = false;     ///< UTF-8 lines stand among the legacy lines.
  bool fallback = false;  ///< `encoding` is the caller's fallback.
  /// Empty for text. Otherwise what the input seems to be ("gzip data"), and nothing else is set.
  std::string_view binary;
};

/// Finds the encoding of one stream. How the input is chunked never changes the answer.
class AUTOCONV_API detector {
 public:
  /// Throws std::invalid_argument for options that it cannot honour.
  explicit detector(const detect_options& options = {});
  detector(detector&&) noexcept;
  detector& operator=(detector&&) noexcept;
  ~detector();

  void feed(std::string_view chunk);
  /// Says that the input has ended, which makes a short text surer.
  void finish();

  /// Whether the threshold is reached or the input has ended. ASCII alone never reaches it.
  /// Feeding on is allowed, and tells apart encodings that have agreed so far.
  [[nodiscard]] bool done() const;
  /// The answer for everything fed so far.
  [[nodiscard]] detection result() const;

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// The answer for a whole text.
[[nodiscard]] AUTOCONV_API detection detect(std::string_view bytes,
                                            const detect_options& options = {});

/// The tags of the languages that have a model.
[[nodiscard]] AUTOCONV_API std::vector<std::string_view> languages();

}  // namespace autoconv
