#pragma once

#include <autoconv/encoding.hpp>
#include <autoconv/fault.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace autoconv {

/// Why a call to `convert` returned.
enum class status {
  input_empty,  ///< Everything was read and written. After the last chunk, the stream is complete.
  output_full,  ///< Call again with the rest of the input, even if that is empty.
  stopped,      ///< A fault ended the stream; all the text before it has been written.
};

/// The outcome of one call. Counts are bytes.
struct step {
  status why = status::input_empty;
  std::size_t read = 0;
  std::size_t written = 0;
};

struct convert_options {
  on_error on_malformed = on_error::stop;
  on_error on_unmappable = on_error::stop;
  /// Spell a character that the target lacks with others (EUR for the euro sign) where possible.
  bool transliterate = false;
  /// Start a Unicode target with a byte order mark.
  bool write_bom = false;
};

/// Converts one stream between two known encodings, buffer to buffer.
///
/// How the input is chunked never changes the output. A character split between chunks is kept
/// inside, so a chunk is never passed twice. One object serves one thread at a time.
class AUTOCONV_API converter {
 public:
  explicit converter(encoding from, encoding to = {}, const convert_options& options = {});
  converter(converter&&) noexcept;
  converter& operator=(converter&&) noexcept;
  ~converter();

  /// Borrows both buffers for this call only, and may use all of `out` as scratch space. Set
  /// `last` on the final chunk, which may be empty. Any `out` makes progress, though a character
  /// may be split between calls; four times the size of `in` is fastest.
  [[nodiscard]] step convert(std::string_view in, std::span<char> out, bool last);

  /// Converts a whole chunk and appends it to `out`. Returns false if a fault stopped the stream.
  [[nodiscard]] bool append(std::string_view in, std::string& out, bool last);

  [[nodiscard]] const fault_log& faults() const noexcept;

  /// Forgets the stream and its faults, to start another.
  void reset();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// Converts a whole text. Throws conversion_error if a fault stops it.
[[nodiscard]] AUTOCONV_API std::string convert(std::string_view bytes, encoding from,
                                               encoding to = {},
                                               const convert_options& options = {});

}  // namespace autoconv
