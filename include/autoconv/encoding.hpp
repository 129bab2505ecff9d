#pragma once

#include <autoconv/export.h>

#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace autoconv {

namespace detail {
struct encoding_row;
}

/// Thrown for a label that names no encoding. The message suggests a near spelling.
class AUTOCONV_API unknown_encoding : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A character encoding: a pointer-sized value, valid for the life of the program.
class AUTOCONV_API encoding {
 public:
  /// UTF-8.
  encoding() noexcept;
  /// Case and punctuation in the label do not matter. Throws unknown_encoding.
  explicit encoding(std::string_view label);
  explicit encoding(const detail::encoding_row& row) noexcept : row_(&row) {}

  [[nodiscard]] static std::optional<encoding> find(std::string_view label);
  /// Everything that can be converted, sorted by name.
  [[nodiscard]] static std::vector<encoding> all();
  /// Everything that the detector can answer.
  [[nodiscard]] static std::vector<encoding> detectable();

  /// The name that glibc's `iconv` knows it by, where glibc has it. NUL-terminated.
  [[nodiscard]] std::string_view name() const noexcept;
  /// The name to write in an HTML, XML or HTTP declaration.
  [[nodiscard]] std::string_view web_name() const noexcept;
  /// The other labels that name it.
  [[nodiscard]] std::vector<std::string_view> labels() const;
  /// What text with this label is detected as: GB18030 for GB2312, windows-1252 for ISO-8859-1.
  [[nodiscard]] encoding superset() const noexcept;
  /// Whether ASCII is written as itself, with no shift state.
  [[nodiscard]] bool is_ascii_compatible() const noexcept;

  [[nodiscard]] const detail::encoding_row& row() const noexcept { return *row_; }

  friend bool operator==(encoding, encoding) = default;

 private:
  const detail::encoding_row* row_;
};

}  // namespace autoconv
