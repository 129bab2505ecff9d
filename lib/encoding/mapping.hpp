#pragma once

#include <string>
#include <string_view>

#include "encoding/icu_handle.hpp"
#include "encoding/table.hpp"

namespace autoconv::detail {

/// ICU's mapping for one stateless encoding, with our corrections, a character at a time. The
/// derived tables are made from it, and it converts whatever they do not hold.
class mapping {
 public:
  explicit mapping(const encoding_row& row);

  /// The text of exactly one byte sequence, or nothing if that is unassigned.
  std::u32string decode(std::string_view bytes);
  /// Nothing if the encoding lacks the character.
  std::string encode(char32_t character);

 private:
  std::u32string decode_with_icu(std::string_view bytes);
  std::string encode_exactly(char32_t character);

  const encoding_row* row_;
  const encoding_row* source_;  ///< The row that names the ICU converter.
  icu_handle icu_;
};

}  // namespace autoconv::detail
