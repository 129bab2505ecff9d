// Turns letters into the symbols that n-grams are made of. The trainer and the detector share it.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "detect/model.hpp"

namespace autoconv::detail {

/// Each script has its own pair of boundary symbols. They are control codes, which no letter is.
constexpr char16_t word_start(script kind) { return static_cast<char16_t>(1 + 2 * int(kind)); }
constexpr char16_t word_end(script kind) { return static_cast<char16_t>(word_start(kind) + 1); }

/// After one or two symbols, it takes back what they paid in advance for backing off, which leaves
/// their plain cost.
inline constexpr char16_t plain_cost_probe = 0xFFFE;

/// Cyrillic is often typed with the Latin letters that look the same.
constexpr char16_t cyrillic_look_alike(char32_t code) {
  constexpr std::u32string_view latin = U"aceiopxyABCEHIKMOPTX";
  constexpr std::u16string_view cyrillic = u"асеіорхуавсенікмортх";
  const std::size_t at = code < 0x80 ? latin.find(code) : std::u32string_view::npos;
  return at == std::u32string_view::npos ? char16_t{0} : cyrillic[at];
}

/// Roughly what letter case adds for one letter after another character.
int case_step(character_kind before, character_kind next);

/// A run of letters in one script.
struct word {
  static constexpr std::size_t most_letters = most_gram_symbols - 2;

  detail::script script;
  std::size_t letters;
  bool ascii;
  int form_cost;     ///< For its letter case, marks and variant forms, in any language.
  int generic_cost;  ///< For its letters in a language with no model.
  std::array<char16_t, most_letters + 2> buffer;

  /// The folded letters, between boundary symbols if the script has spaces.
  [[nodiscard]] std::span<const char16_t> symbols() const {
    return model_of(script).spaced ? std::span(buffer.data(), letters + 2)
                                   : std::span(buffer.data() + 1, letters);
  }
};

/// Reads the word that `text` starts with, and returns how many characters it took.
std::size_t read_word(const character_table& characters, std::u32string_view text, word& found);

}  // namespace autoconv::detail
