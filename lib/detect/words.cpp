#include "detect/words.hpp"

namespace autoconv::detail {
namespace {

constexpr int lower_case = nats(0.25);
constexpr int title_case = nats(1.6);
constexpr int upper_case = nats(3.75);
constexpr int mixed_identifier = nats(4.5);
constexpr int mixed_case = nats(7);
constexpr int case_change = nats(2.5);
// Greek capitals take an accent only at the start of a word.
constexpr int inner_greek_accent = nats(6);
constexpr int first_look_alike = nats(8);
constexpr int further_look_alike = nats(2);
constexpr int repeated_letter = nats(1.5);

script script_of_word(const character_table& characters, std::u32string_view text) {
  const script first = characters[text[0]].script;
  if (text[0] >= 0x80) return first;
  std::size_t at = 1;
  while (at < text.size() && at < 3 && text[at] < 0x80) ++at;
  if (at == text.size() || text[at] < 0x400 || text[at] > 0x45F) return first;
  for (const char32_t code : text.substr(0, at)) {
    if (cyrillic_look_alike(code) == 0) return first;
  }
  return script::cyrillic;
}

class case_pattern {
 public:
  void add(character_kind kind) {
    if (kind == character_kind::caseless) return;
    const bool upper = kind == character_kind::upper;
    if (cased_ == 0) starts_upper_ = upper;
    changes_ += static_cast<int>(cased_ > 0 && upper != last_upper_);
    uppers_ += static_cast<int>(upper);
    last_upper_ = upper;
    ++cased_;
  }

  [[nodiscard]] int cost(bool ascii) const {
    if (uppers_ == 0) return lower_case;
    if (uppers_ == 1 && starts_upper_) return title_case;
    if (uppers_ == cased_) return upper_case;
    return (ascii ? mixed_identifier : mixed_case) + case_change * changes_;
  }

 private:
  int cased_ = 0;
  int uppers_ = 0;
  int changes_ = 0;
  bool starts_upper_ = false;
  bool last_upper_ = false;
};

}  // namespace

int case_step(character_kind before, character_kind next) {
  if (next != character_kind::upper) return 0;
  if (before == character_kind::lower) return mixed_case;
  return before == character_kind::upper ? lower_case : title_case;
}

std::size_t read_word(const character_table& characters, std::u32string_view text, word& found) {
  const script kind = script_of_word(characters, text);
  case_pattern pattern;
  std::size_t letters = 0;
  int form_cost = 0;
  int generic_cost = 0;
  int look_alike_cost = first_look_alike;
  char32_t all_bits = 0;
  std::size_t at = 0;
  for (; at < text.size() && letters < word::most_letters; ++at) {
    const char32_t code = text[at];
    character_info info = characters[code];
    if (!info.is_letter() || info.script != kind) {
      if (info.kind == character_kind::mark &&
          (info.script == kind || info.script == script::unmodelled)) {
        form_cost += info.cost;
        continue;
      }
      info.folded = kind == script::cyrillic ? cyrillic_look_alike(code) : char16_t{0};
      if (info.folded == 0) break;
      form_cost += look_alike_cost;
      look_alike_cost = further_look_alike;
    }
    all_bits |= code;
    pattern.add(info.kind);
    if (at > 0 && code >= u'Ά' && code <= u'Ώ') form_cost += inner_greek_accent;
    // A long run of one letter is a rule or a shout, not a word that many times more unlikely.
    if (at >= 2 && code == text[at - 1] && code == text[at - 2]) {
      form_cost += repeated_letter + info.variant_cost;
      continue;
    }
    found.buffer[++letters] = info.folded == 0 ? static_cast<char16_t>(code) : info.folded;
    form_cost += info.variant_cost;
    generic_cost += info.cost;
  }
  found.script = kind;
  found.letters = letters;
  found.ascii = all_bits < 0x80;
  found.form_cost = form_cost + pattern.cost(found.ascii);
  found.generic_cost = generic_cost;
  found.buffer[0] = word_start(kind);
  found.buffer[letters + 1] = word_end(kind);
  return at;
}

}  // namespace autoconv::detail
