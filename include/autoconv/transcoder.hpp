#pragma once

#include <autoconv/converter.hpp>
#include <autoconv/detector.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace autoconv {

struct options {
  /// Detected if not given.
  std::optional<encoding> from{};
  encoding to{};
  detect_options detect{};
  /// By default `replace` when detecting, and `stop` when `from` is given.
  std::optional<on_error> on_malformed{};
  on_error on_unmappable = on_error::stop;
  /// Spell a character that the target lacks with others where possible.
  bool transliterate = false;
  /// Start a Unicode target with a byte order mark. The input's is dropped when detecting.
  bool write_bom = false;
  /// Make the document's own charset declaration name the target.
  bool relabel = false;
};

/// What was detected, and what was replaced.
struct report {
  detection detected;
  fault_log faults;
};

/// Converts one stream of unknown encoding. Decided text comes out at once; disputed bytes are
/// held until the detector is sure, up to `detect.look_ahead`. The output depends on the bytes
/// alone, never on how they are chunked.
class AUTOCONV_API transcoder {
 public:
  /// Throws std::invalid_argument for options that it cannot honour.
  explicit transcoder(const options& settings = {});
  transcoder(transcoder&&) noexcept;
  transcoder& operator=(transcoder&&) noexcept;
  ~transcoder();

  /// As converter::convert.
  [[nodiscard]] step convert(std::string_view in, std::span<char> out, bool last);
  /// As converter::append.
  [[nodiscard]] bool append(std::string_view in, std::string& out, bool last);

  /// The answer for everything read so far.
  [[nodiscard]] detection detected() const;
  [[nodiscard]] const fault_log& faults() const noexcept;

  /// Forgets the stream, to start another with the same options.
  void reset();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// Converts a whole text of unknown encoding. Damaged bytes become U+FFFD. Throws
/// conversion_error if a fault stops it, as binary input does. `settings.to` is ignored.
[[nodiscard]] AUTOCONV_API std::string to_utf8(std::string_view bytes,
                                               const options& settings = {});
/// The same, and tells what was detected and replaced.
[[nodiscard]] AUTOCONV_API std::string to_utf8(std::string_view bytes, report& outcome,
                                               const options& settings = {});

}  // namespace autoconv
