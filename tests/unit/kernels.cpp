// Holds the detector's kernels, on every tier, to plain loops that do the same.
#include <algorithm>

#include "detect/census.hpp"
#include "detect/words.hpp"
#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv::detail;

namespace {

std::string random_lines(std::mt19937& random) {
  const std::vector<std::string> pieces{"\xB0\xA1", "\xD6\xD0", "\xCE\xC4", "é",  "中",  "😀",
                                        "\xE9",     " ",        "\t",       "\n", "\r\n"};
  std::string text = " ";
  for (const std::size_t size = random() % 3000; text.size() < size;) {
    text += random() % 20 == 0 ? std::string(random() % 600, random() % 2 == 0 ? 'x' : '\xE4')
                               : pieces[random() % pieces.size()];
  }
  return text;
}

/// Follows the watch through a text. It may stop more often than it must, but only at the first
/// high byte of a line.
void check_watch(std::string_view text, line_watch state) {
  bool fresh = state.fresh_line;
  std::size_t stop = tier().watch(text, state);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool disputed = is_high(text[at]) && state.disputed.has(byte_at(text, at));
    const bool first = is_high(text[at]) && fresh;
    const bool may_be_utf8 = first && starts_malformed(text.substr(at), false) != true;
    if (at != stop) {
      if (disputed || may_be_utf8 || (first && state.every_line)) FAIL("passed byte " << at);
    } else {
      REQUIRE(((disputed || first) && state.fresh_line == fresh));
      // The router takes the run of high bytes from there.
      while (at + 1 < text.size() && is_high(text[at + 1])) ++at;
      state.fresh_line = false;
      stop = at + 1 + tier().watch(text.substr(at + 1), state);
    }
    fresh = ends_line(text[at]) || (fresh && !is_high(text[at]));
  }
  REQUIRE(state.fresh_line == fresh);
}

void add_value(const gram_table& table, std::uint16_t value, gram_sums& sums) {
  const int number = static_cast<std::int16_t>(value) >> gram_bucket::number_shift;
  const bool is_row = (value & gram_bucket::row_flag) != 0;
  for (unsigned lane = 0; lane < gram_lanes; ++lane) {
    const int own = gram_bucket::pack(number, lane) == value ? number : 0;
    sums[lane] = narrow(sums[lane] + (is_row ? table.rows[value >> 1][lane] : own));
  }
}

gram_sums sum_slowly(const gram_table& table, std::span<const char16_t> symbols, unsigned order) {
  gram_sums sums{};
  gram_key window = 0;
  for (unsigned count = 1; count <= symbols.size(); ++count) {
    window = window << 16 | symbols[count - 1];
    for (unsigned size = 1; size <= std::min(count, order); ++size) {
      const gram_hash hash = hash_of(last_symbols(window, size), table.home_buckets);
      const gram_bucket& bucket = *table.bucket_of(hash);
      for (std::size_t slot = 0; slot < gram_bucket::slots; ++slot) {
        if (bucket.checks[slot] == hash.check) add_value(table, bucket.values[slot], sums);
      }
    }
  }
  return sums;
}

}  // namespace

TEST_CASE("the watch passes no disputed byte, and no line that may be UTF-8") {
  texts::on_every_tier([](std::string_view tier_name) {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
      CAPTURE(std::string(tier_name), round);
      line_watch state{.disputed = {}, .every_line = round % 5 == 0, .fresh_line = round % 2 == 0};
      state.disputed.add_if(round % 3 == 0, 0xE9);
      check_watch(random_lines(random), state);
    }
  });
}

TEST_CASE("the sums of n-grams are those of the table") {
  const model known = embedded_model();
  for (const texts::sample& sample : texts::samples) {
    // All the letters as one word, as long as a word can be.
    std::u32string letters;
    for (std::string_view rest = sample.text; !rest.empty();
         rest.remove_prefix(read_utf8(rest).size)) {
      if (known.characters[read_utf8(rest).code].is_letter()) letters += read_utf8(rest).code;
    }
    letters += letters;
    word found;
    read_word(known.characters, letters, found);
    const unsigned order = model_of(found.script).order;
    const gram_sums expected = sum_slowly(known.grams, found.symbols(), order);
    REQUIRE(expected != gram_sums{});
    texts::on_every_tier([&](std::string_view tier_name) {
      CAPTURE(std::string(tier_name), sample.text);
      gram_sums sums;
      tier().sum_grams(known.grams, found.symbols(), order, sums);
      REQUIRE(sums == expected);
    });
  }
}
