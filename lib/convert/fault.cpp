#include <autoconv/fault.hpp>

#include <unicode/uchar.h>

#include <array>

#include "convert/substitute.hpp"

namespace autoconv {
namespace {

std::string describe(char32_t character) {
  std::array<char, 128> name{};
  UErrorCode error = U_ZERO_ERROR;
  u_charName(static_cast<UChar32>(character), U_UNICODE_CHAR_NAME, name.data(), name.size() - 1,
             &error);
  const std::string code = "U+" + detail::hex(character, 4);
  return name[0] == 0 ? code : code + ' ' + name.data();
}

std::string describe(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    text += (text.empty() ? "0x" : " 0x") + detail::hex(static_cast<std::uint8_t>(c), 2);
  }
  return text;
}

}  // namespace

std::string fault::message() const {
  const std::string where = "byte " + std::to_string(offset) + ": ";
  const std::string name(in.name());
  switch (kind) {
    case fault_kind::malformed:
      return where + describe(found) + " is not valid " + name;
    case fault_kind::truncated:
      return where + "the text ends inside a " + name + " character, after " + describe(found);
    case fault_kind::unmappable:
      return where + describe(character) + " has no form in " + name;
    case fault_kind::binary:
      break;
  }
  return where + "this is " + found + ", not text";
}

}  // namespace autoconv
