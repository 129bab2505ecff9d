// The 7-bit mail encodings: ISO-2022-JP, -KR and -CN, and HZ. They shift between the character
// sets of the EUC encodings, so those tables read them. ICU's own converters for them turn a
// Korean backslash into a won sign and Chinese punctuation into ASCII, and give private-use
// characters for real ones.
#pragma once

#include <cstdint>
#include <string_view>

#include "encoding/derived.hpp"

namespace autoconv::detail {

class shift_reader {
 public:
  /// A shift or escape sequence, which stands for no text.
  static constexpr char32_t nothing = 0x110002;

  explicit shift_reader(const encoding_row& row);

  /// Reads one character or one shift from bytes that are not empty.
  sequence read(std::string_view bytes);

  /// The same for a run of ordinary characters, which may be empty. Writes their UTF-8, for which
  /// it needs three bytes for each byte read and one more, and returns the bytes read.
  std::size_t convert_run(std::string_view bytes, char*& out) const;

  /// The encoding whose designation the bytes start with, or null.
  static const encoding_row* designated_by(std::string_view bytes);

  enum class charset : std::uint8_t {
    ascii,
    roman,
    kana,
    jis0208,
    jis0212,
    ksc5601,
    gb2312,
    cns1,
    cns2
  };

 private:
  sequence read_escape(std::string_view bytes);
  sequence read_tilde(std::string_view bytes);

  bool hz_;
  charset plain_ = charset::ascii;
  charset shifted_;  ///< The set after SO.
  bool is_shifted_ = false;
};

}  // namespace autoconv::detail
