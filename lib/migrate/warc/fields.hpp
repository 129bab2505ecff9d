// The header of a WARC record or of an HTTP message. Lines that are not set keep their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace autoconv::migrate {

/// The longest header of either kind.
inline constexpr std::size_t longest_header = std::size_t{1} << 20;

class fields {
 public:
  fields() = default;
  /// A first line and then fields, up to a blank line or the end. Lines may end in LF alone.
  explicit fields(std::string_view text);

  /// The first value of that name, in any case; empty if there is none.
  [[nodiscard]] std::string_view get(std::string_view name) const;
  /// Every value of that name, joined by commas.
  [[nodiscard]] std::string joined(std::string_view name) const;
  /// Takes the place of all of that name.
  void set(std::string_view name, std::string_view value);
  void remove(std::string_view name);
  /// Returns whether any field of that name had the old value.
  bool replace(std::string_view name, std::string_view old, std::string_view value);

  /// With CRLF, and the blank line.
  [[nodiscard]] std::string text() const;
  /// How many bytes were read, with the blank line; nothing if there was none.
  [[nodiscard]] std::optional<std::size_t> size_read() const { return size_read_; }

  std::string first_line;

 private:
  std::vector<std::string> lines_;
  std::optional<std::size_t> size_read_;
};

/// Digits and nothing else.
std::optional<std::uint64_t> whole_number(std::string_view text, int base = 10);

}  // namespace autoconv::migrate
