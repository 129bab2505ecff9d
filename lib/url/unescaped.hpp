#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace autoconv::detail {

/// The bytes that a component spells, and where each was written. It keeps its storage for reuse.
class unescaped {
 public:
  /// Undoes `%XX`, `%uXXXX`, and the `\xHH`, `\\` and `\"` of server logs. If `peel`, and that
  /// gives only ASCII, it tries `%25XX` too.
  void read(std::string_view component, bool peel);

  [[nodiscard]] std::string_view source() const { return source_; }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }
  /// How some of the bytes were written.
  [[nodiscard]] std::string_view source_of(std::size_t at, std::size_t size) const {
    return source_.substr(starts_[at], starts_[at + size] - starts_[at]);
  }

  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] bool is_ascii() const { return !raw_ && !percent_ && !backslash_ && !unicode_; }
  /// No byte above ASCII is escaped.
  [[nodiscard]] bool is_raw() const { return raw_ && !percent_ && !backslash_ && !unicode_; }
  [[nodiscard]] bool has_percent_escapes() const { return percent_; }
  /// It came from JavaScript's escape(), and `bytes` is UTF-8.
  [[nodiscard]] bool is_unicode() const { return unicode_; }

  /// Stands in `bytes` for raw UTF-8 beside escapes, which may be in another encoding.
  static constexpr char ready_text = ' ';

 private:
  struct mode {
    int depth = 1;
    bool raw_is_ready = false;
    bool latin1 = false;
  };

  void parse(const mode& how);
  std::size_t parse_percent(std::size_t at, const mode& how);
  std::size_t parse_backslash(std::size_t at);
  void put(int byte, std::size_t start) {
    bytes_[size_] = static_cast<char>(byte);
    starts_[size_++] = static_cast<std::uint32_t>(start);
  }
  void put_character(char32_t code, std::size_t start);

  std::string_view source_;
  std::vector<char> bytes_;
  std::vector<std::uint32_t> starts_;
  std::size_t size_ = 0;
  int depth_ = 1;
  // How the bytes above ASCII were written.
  bool raw_ = false;
  bool percent_ = false;
  bool backslash_ = false;
  bool unicode_ = false;
};

}  // namespace autoconv::detail
