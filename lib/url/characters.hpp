// Reads a few bytes through the converter's tables, telling where each character came from.
#pragma once

#include <autoconv/converter.hpp>

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "encoding/derived.hpp"

namespace autoconv::detail {

/// Throws std::invalid_argument unless URLs can be written in it.
inline const encoding_row& url_encoding(encoding given) {
  if (given.is_ascii_compatible()) return given.row();
  throw std::invalid_argument(std::string(given.name()) +
                              " cannot be used in URLs: they need a detectable superset of ASCII");
}

constexpr bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const sequence next = read_utf8(bytes);
    if (!next.valid()) return false;
    bytes.remove_prefix(next.size);
  }
  return true;
}

struct placed_character {
  std::size_t at;
  std::size_t size;
  char32_t code;          ///< Or one of the two values of `sequence` for damage.
  std::string_view text;  ///< UTF-8, valid during the visit; empty for damage.
};

template <typename Visit>
void for_each_character(std::string_view bytes, const encoding_row& row, Visit visit) {
  const code_table table(row);
  for (std::size_t at = 0; at < bytes.size();) {
    const std::string_view rest = bytes.substr(at);
    if (!is_high(rest[0]) || row.form == form::utf8) {
      const sequence next = read_utf8(rest);
      visit(
          placed_character{at, next.size, next.code, rest.substr(0, next.valid() ? next.size : 0)});
      at += next.size;
      continue;
    }
    const code_table::match found = table.read(rest);
    placed_character one{
        at, found.size, found.incomplete ? sequence::incomplete : sequence::malformed, {}};
    std::array<char, 4> stored;
    std::string rare;
    if (found.utf8 > ask_icu) {
      one.code = character_of(found.utf8);
      one.text = {stored.data(), store_entry(found.utf8, stored.data())};
    } else if (found.utf8 == ask_icu) {
      rare =
          convert(rest.substr(0, found.size), encoding(row), {}, {.on_malformed = on_error::skip});
      if (!rare.empty()) one = {at, found.size, read_utf8(rare).code, rare};
    }
    visit(one);
    at += found.size;
  }
}

}  // namespace autoconv::detail
