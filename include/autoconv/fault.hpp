#pragma once

#include <autoconv/encoding.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace autoconv {

/// What to do with bytes that cannot be read, or a character that cannot be written.
enum class on_error {
  stop,     ///< Give the good text before it, and no more.
  replace,  ///< Write U+FFFD, or `?` if the target lacks that too.
  skip,     ///< Write nothing.
  escape,   ///< Write bytes as `\xE9`, and characters as `\u20AC` or `\U0001F600`.
};

enum class fault_kind {
  malformed,   ///< Bytes that are not valid in the source encoding.
  truncated,   ///< The input ends inside a character.
  unmappable,  ///< A character that the target encoding lacks.
  binary,      ///< The input is not text. This always stops the conversion.
};

/// One place where the output is not exactly the input.
struct AUTOCONV_API fault {
  fault_kind kind = fault_kind::malformed;
  std::uint64_t offset = 0;  ///< Of its first byte in the input, counted from 0.
  std::string found;         ///< The bad bytes; for `binary`, what the input seems to be.
  char32_t character = 0;    ///< For `unmappable`.
  encoding in;               ///< The source encoding; for `unmappable`, the target.

  /// Such as "byte 1042: 0xE9 is not valid UTF-8". Printable ASCII only.
  [[nodiscard]] std::string message() const;
};

struct fault_log {
  static constexpr std::size_t kept = 10;

  std::uint64_t count = 0;
  /// The first `kept` faults, the first of each kind, and last the one that stopped the conversion.
  std::vector<fault> first;
  bool stopped = false;
};

/// Thrown when a fault stops a conversion, by the calls that cannot return a status.
class AUTOCONV_API conversion_error : public std::runtime_error {
 public:
  explicit conversion_error(const fault& cause)
      : std::runtime_error(cause.message()), cause_(cause) {}
  [[nodiscard]] const fault& cause() const noexcept { return cause_; }

 private:
  fault cause_;
};

}  // namespace autoconv
