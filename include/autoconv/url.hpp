#pragma once

#include <autoconv/detector.hpp>
#include <autoconv/encoding.hpp>
#include <autoconv/fault.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Percent-encoded text whose encoding nobody declared. One object serves one thread at a time.
/// Whatever takes options or a target throws std::invalid_argument if it cannot honour them.
namespace autoconv::url {

/// A component with more bytes than this, as it is written, is left as it is and reported.
inline constexpr std::size_t longest_component = std::size_t{1} << 16;

/// Where text stands in a URL, which decides what RFC 3986 lets stay unescaped.
enum class component {
  path,      ///< Keeps `/` and what a segment keeps.
  segment,   ///< Keeps the unreserved characters and `!$&'()*+,;=:@`.
  value,     ///< Keeps only the unreserved characters: letters, digits and `-._~`.
  form,      ///< The same, with `+` for a space.
  fragment,  ///< Keeps `?` and what a path keeps.
  url,       ///< Keeps every delimiter, and existing escapes.
};

/// Escapes text as bytes of `to`, which must be a superset of ASCII. Throws conversion_error for
/// malformed text, or a character that `to` lacks; its offset counts the bytes of `text`.
[[nodiscard]] AUTOCONV_API std::string encode(std::string_view text, component as,
                                              encoding to = {});
[[nodiscard]] AUTOCONV_API std::string encode(std::u16string_view text, component as,
                                              encoding to = {});
[[nodiscard]] AUTOCONV_API std::string encode(std::u32string_view text, component as,
                                              encoding to = {});
[[nodiscard]] AUTOCONV_API std::string encode(std::wstring_view text, component as,
                                              encoding to = {});

struct options {
  detect_options detect{};
  /// Detected for each component if not given.
  std::optional<encoding> from{};
  /// Read `%25D6%25D0` as `%D6%D0` where that gives plausible text.
  bool peel = true;
  /// Give the other readings of a keyword or a component, which takes several times as long.
  bool alternatives = true;
  /// When recoding, make a parameter such as `ie=gbk` name the new encoding.
  bool relabel = true;
};

struct reading {
  std::string text;  ///< UTF-8.
  autoconv::encoding encoding;
  double probability = 0;
};

/// One component, with every escape undone but those of bytes that are not text.
struct decoded {
  std::string text;  ///< UTF-8.
  /// Nothing if the bytes are text in no encoding, or too many.
  std::optional<autoconv::encoding> encoding;
  double confidence = 0;
  std::vector<reading> alternatives;  ///< Likeliest first.
  int depth = 1;                      ///< How many times it had been escaped.
};

/// The inverse of `encode`. Only in a `form` is `+` a space.
[[nodiscard]] AUTOCONV_API decoded decode_component(std::string_view escaped,
                                                    component as = component::value,
                                                    const options& settings = {});

/// The components of one input that need a person's attention.
struct report {
  static constexpr std::size_t kept = 10;

  std::uint64_t unsure = 0;      ///< Read with less confidence than the threshold.
  std::uint64_t too_long = 0;    ///< Left as they were.
  std::uint64_t unmappable = 0;  ///< URLs left as they were, as the target lacks a character.
  std::optional<fault> first_unmappable;
  /// The first `kept` of each kind, such as "byte 12: unsure: ...".
  std::vector<std::string> messages;
};

/// Rewrites the escapes in a stream of lines, and copies every other byte. What earlier lines were
/// in is a prior for later ones. How the input is chunked never changes the output.
class AUTOCONV_API rewriter {
 public:
  /// Turns escapes into UTF-8 text. Those of ASCII, controls, line separators and bidirectional
  /// overrides stay, so a line stays one line with the same fields.
  explicit rewriter(const options& settings = {});
  /// Turns them into escapes of another encoding.
  explicit rewriter(encoding to, const options& settings = {});
  rewriter(rewriter&&) noexcept;
  rewriter& operator=(rewriter&&) noexcept;
  ~rewriter();

  /// Appends the lines that this chunk completes. After the `last` chunk another input may start.
  void append(std::string_view chunk, std::string& out, bool last);
  /// What was noted since the previous call.
  [[nodiscard]] report take_report();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// Makes a whole text readable, as a rewriter does.
[[nodiscard]] AUTOCONV_API std::string decode(std::string_view text, const options& settings = {});
/// Recodes a whole text. Throws conversion_error for a character that `to` lacks.
[[nodiscard]] AUTOCONV_API std::string recode(std::string_view text, encoding to,
                                              const options& settings = {});

struct keyword {
  decoded term;
  std::string host;  ///< In lower case; empty if the URL has none.
  std::string parameter;
};

/// Finds the search terms of the URLs in a stream of lines.
class AUTOCONV_API keyword_finder {
 public:
  /// `parameters` hold a search term on any host, besides those of the known search engines.
  explicit keyword_finder(const options& settings = {}, std::vector<std::string> parameters = {});
  keyword_finder(keyword_finder&&) noexcept;
  keyword_finder& operator=(keyword_finder&&) noexcept;
  ~keyword_finder();

  /// As rewriter::append.
  void append(std::string_view chunk, std::vector<keyword>& out, bool last);
  [[nodiscard]] report take_report();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

}  // namespace autoconv::url
