// Holds the tables and kernels of every tier equal to ICU, damaged input included.
#include <unicode/unistr.h>

#include <algorithm>

#include "encoding/framing.hpp"
#include "encoding/mapping.hpp"
#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv;
using namespace autoconv::detail;

namespace {

const convert_options replacing{on_error::replace, on_error::replace};

std::string utf8_of(const std::u32string& text) {
  std::string bytes;
  for (const char32_t code : text) {
    icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(bytes);
  }
  return bytes;
}

/// Asks ICU about one sequence at a time, with no table and no kernel.
std::string decode_slowly(const encoding_row& row, std::string_view bytes) {
  mapping icu(row);
  std::u32string text;
  while (!bytes.empty()) {
    std::size_t size = 1;
    if (row.form != form::single_byte && leads_of(row.form).has(byte_at(bytes, 0))) {
      size = bytes.size() < 2 ? 2 : sequence_size(row.form, byte_at(bytes, 0), byte_at(bytes, 1));
    }
    const std::string_view one = bytes.substr(0, size);
    const std::size_t broken = broken_size(row.form, one);
    const std::u32string found = broken == 0 && one.size() == size ? icu.decode(one) : U"";
    text += found.empty() ? U"\uFFFD" : found;
    const bool spares_ascii = found.empty() && size == 2 && !is_high(one.back());
    bytes.remove_prefix(broken != 0 ? broken : spares_ascii ? 1 : one.size());
  }
  return utf8_of(text);
}

std::string decode_with_icu(const char* name, std::string_view bytes) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), name).toUTF8String(text);
}

void check_every_tier(std::string_view bytes, encoding from, encoding to,
                      const std::string& expected) {
  texts::on_every_tier([&](std::string_view tier_name) {
    const std::string found = convert(bytes, from, to, replacing);
    const auto differs_at =
        std::mismatch(found.begin(), found.end(), expected.begin(), expected.end()).first -
        found.begin();
    CAPTURE(std::string(tier_name), std::string(from.name()), std::string(to.name()), differs_at);
    REQUIRE((found == expected));
  });
}

std::u32string every_character() {
  std::u32string text;
  for (char32_t code = 0; code < 0x110000; code += code < 0x10000 || code >> 16 == 2 ? 1 : 257) {
    if (!is_surrogate(code)) text += code;
  }
  return text;
}

/// The pieces in random order: dense in some stretches and among much ASCII in others.
std::string scattered(const std::vector<std::string>& pieces, std::mt19937& random) {
  std::string text;
  for (std::size_t gap = 0; text.size() < 60'000;) {
    if (random() % 400 == 0) gap = random() % 2 == 0 ? 0 : random() % 150;
    text +=
        pieces[random() % pieces.size()] + std::string(random() % (gap + 2), 'a' + random() % 26);
  }
  return text;
}

}  // namespace

TEST_CASE("every sequence of one or two bytes decodes as ICU's corrected mapping does") {
  for (const encoding_row& row : encoding_table) {
    if (!is_tabled(row.form) || row.icu.empty()) continue;
    std::string bytes;
    for (unsigned code = 0; code < (row.form == form::single_byte ? 0x400 : 0x10000); ++code) {
      bytes += {static_cast<char>(code >> 8 | 0x80), static_cast<char>(code), ' '};
    }
    check_every_tier(bytes, encoding(row), {}, decode_slowly(row, bytes));
  }
}

TEST_CASE("every character encodes as ICU's corrected mapping does, and reads back") {
  const std::u32string characters = every_character();
  const std::string text = utf8_of(characters);
  std::mt19937 random(1);
  for (const encoding_row& row : encoding_table) {
    if (!is_tabled(row.form)) continue;
    mapping icu(row);
    std::string expected;
    std::string writable;
    std::string written;
    std::vector<std::string> sequences;
    for (const char32_t code : characters) {
      const std::string bytes = icu.encode(code);
      expected += bytes.empty() ? "?" : bytes;
      if (bytes.empty()) continue;
      append_utf8(writable, code);
      written += bytes;
      if (bytes.size() <= 2 || code % 64 == 0) sequences.push_back(bytes);
    }
    const encoding legacy(row);
    if (row.form != form::single_byte || row.name == "KOI8-R")
      check_every_tier(text, {}, legacy, expected);
    check_every_tier(writable, {}, legacy, written);
    check_every_tier(written, legacy, {}, decode_slowly(row, written));

    std::string mixed = scattered(sequences, random);
    check_every_tier(decode_slowly(row, mixed), {}, legacy, mixed);
    texts::damage(mixed, random, 60);
    check_every_tier(mixed, legacy, {}, decode_slowly(row, mixed));
  }
}

TEST_CASE("a long form converts at any place in a block or a batch, and at the end") {
  const std::vector<std::pair<const char*, std::string>> forms{
      {"GB18030", "한"}, {"GB18030", "ß"}, {"GB18030", "😀"}, {"EUC-JP", "é"},
      {"EUC-JP", "ｶ"},   {"CP932", "ｶ"},   {"EUC-TW", "乂"}, {"BIG5-HKSCS", "𠕇"},
      {"UTF-16BE", "😀"}, {"UTF-32LE", "😀"}};
  for (const auto& [label, character] : forms) {
    const encoding other(label);
    const std::string long_form = texts::in(label, character);  // too short for a kernel
    for (const std::string filler : {"x", "中"}) {
      // The first batches are of 2, 4 and 8 blocks.
      for (std::size_t before = 0; before < 920 / filler.size(); ++before) {
        const auto join = [&](const auto& spell, const std::string& middle) {
          return texts::repeat(spell("x"), before % 2) + texts::repeat(spell(filler), before) +
                 texts::repeat(middle, 2) + texts::repeat(spell(filler), before % 3 * 50);
        };
        const std::string text = join([](const std::string& part) { return part; }, character);
        const std::string bytes =
            join([&](const std::string& part) { return convert(part, {}, other); }, long_form);
        check_every_tier(bytes, other, {}, text);
        check_every_tier(text, {}, other, bytes);
      }
    }
  }
}

TEST_CASE("the Unicode forms agree with ICU") {
  const std::string text = utf8_of(every_character());
  std::mt19937 random(2);
  for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
    for (const std::string& sample :
         {text, scattered({"é", "中", "я", "文"}, random), scattered({"😀", "中", "ß"}, random),
          scattered({"é", "я", "\u07FF"}, random)}) {
      const icu::UnicodeString units = icu::UnicodeString::fromUTF8(sample);
      std::string bytes(4 * sample.size() + 4, 0);
      bytes.resize(units.extract(0, units.length(), bytes.data(), bytes.size(), name));
      check_every_tier(sample, {}, encoding(name), bytes);
      check_every_tier(bytes, encoding(name), {}, sample);
      texts::damage(bytes, random, 40);
      check_every_tier(bytes, encoding(name), {}, decode_with_icu(name, bytes));
    }
  }
}

TEST_CASE("lone surrogates are found among pairs") {
  std::mt19937 random(3);
  for (const char* name : {"UTF-16LE", "UTF-16BE"}) {
    const wide_layout layout = layout_of(encoding(name).row().form);
    std::string bytes(200'000, 0);
    for (char* out = bytes.data(); out + 4 <= bytes.data() + bytes.size();) {
      const char32_t usual = random() % 3 == 0 ? 0x10000 + random() % 0x100000 : random() % 0xD800;
      out = layout.write(random() % 90 == 0 ? 0xD800 + random() % 0x800 : usual, out);
    }
    check_every_tier(bytes, encoding(name), {}, decode_with_icu(name, bytes));
  }
}

TEST_CASE("the UTF-8 kernel refuses every malformed pair at any place in a block") {
  std::string bytes;
  for (unsigned pair = 0x8000; pair < 0x10000; ++pair) {
    // Enough continuations follow that the pair alone decides.
    const std::size_t more = pair >= 0xF000 ? 2 : pair >= 0xE000 ? 1 : 0;
    bytes += std::string(130 + pair % 67, 'x') + static_cast<char>(pair >> 8) +
             static_cast<char>(pair) + std::string(more, '\x80');
  }
  check_every_tier(bytes, {}, {}, decode_with_icu("UTF-8", bytes));
}
