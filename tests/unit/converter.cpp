#include <autoconv/converter.hpp>

#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv;
using namespace std::string_literals;
using texts::in;

namespace {

std::string from(std::string_view label, std::string_view bytes,
                 on_error policy = on_error::replace) {
  return convert(bytes, encoding(label), {}, {.on_malformed = policy});
}

fault first_fault(std::string_view bytes, std::string_view source, std::string_view target) {
  converter engine(encoding{source}, encoding{target});
  std::string text;
  REQUIRE_FALSE(engine.append(bytes, text, true));
  return engine.faults().first.back();
}

}  // namespace

TEST_CASE("labels lead to the encoding that people mean") {
  CHECK(encoding(" Shift-jis\r\n").name() == "SHIFT_JIS");
  CHECK(encoding("gb_2312-80").superset() == encoding("GB18030"));
  CHECK(encoding("ibm-5348").name() == "ibm-5348_P100-1997");
  CHECK(from("cp949", "\\\x8C\x63") == "\\똠");
  CHECK(from("gb2312", "\x81\x40\x80") == "丂€");
  CHECK(from("latin1", "\x80") == "\u0080");
  CHECK(from("latin10", "\xBA") == "ș");
  CHECK(from("ibm037", "\xC1\x81") == "Aa");
  CHECK_FALSE(encoding::find(""));
  CHECK_FALSE(encoding::find("utf-8,foo"));
  try {
    (void)encoding("shift-jsi");
    FAIL();
  } catch (const unknown_encoding& error) {
    CHECK(error.what() == "unknown encoding 'shift-jsi'; did you mean 'SHIFT_JIS'?"s);
  }
}

TEST_CASE("every listed encoding is found by its name, and converts") {
  for (const encoding one : encoding::all()) {
    CAPTURE(std::string(one.name()));
    CHECK(encoding(one.name()) == one);
    converter writer({}, one);
    std::string bytes;
    if (writer.append("Az09", bytes, true)) CHECK(convert(bytes, one) == "Az09");
  }
}

TEST_CASE("ICU's oddities are corrected") {
  for (const char* label : {"Shift_JIS", "IBM866", "ibm862", "ISO-2022-KR"}) {
    CHECK(from(label, "\x1A\x1C\x7F\\") == "\x1A\x1C\x7F\\");
    CHECK(in(label, "\x1A\x1C\x7F\\").ends_with("\x1A\x1C\x7F\\"));
  }
  CHECK(from("big5", "\x88\x62") == "Ê\u0304");
  CHECK(from("gb18030", "\xA6\xD9\x95\x32\x82\x36") == "\uFE10𠀀");
  CHECK(from("iso-2022-jp", "\x1B$B\x1B(B\x1B(I\x31\x1B(B") == "ｱ");
  CHECK(from("iso-2022-cn", "\x1B$)G\x0E!\"\x0F") == "，");
  CHECK(from("euc-tw", "\x8E\xA1\xC4\xA1") == "一");
  CHECK(in("Shift_JIS", "〜") == "\x81\x60");
}

TEST_CASE("a bad lead byte never swallows the ASCII byte after it") {
  CHECK(from("Shift_JIS", "\x85\\n") == "�\\n");
  CHECK(from("CP949", "\xC7Z") == "�Z");
  CHECK(from("GB18030",
             "\x81\"\x81"
             "0\x81<") == "�\"�0�<");
  CHECK(from("EUC-JP", "\x8F\xA1<") == "�<");
  CHECK(from("ibm-943_P130-1999", "\x85Z") == "�Z");
}

TEST_CASE("no character is dropped silently") {
  for (const char* target : {"ASCII", "GB2312", "ISO-2022-JP", "koi8-r", "ibm-737"}) {
    CAPTURE(target);
    const fault found = first_fault("ab\u200Dc", "UTF-8", target);
    CHECK(found.character == 0x200D);
    CHECK(found.offset == 2);
  }
  CHECK(first_fault("丂", "UTF-8", "GB2312").kind == fault_kind::unmappable);
  CHECK(first_fault("😀", "UTF-8", "UCS-2").kind == fault_kind::unmappable);
}

TEST_CASE("faults say where and what") {
  CHECK(first_fault("abc\xE9 ", "UTF-8", "UTF-8").message() == "byte 3: 0xE9 is not valid UTF-8");
  CHECK(first_fault("a\xD6", "GBK", "UTF-8").kind == fault_kind::truncated);
  CHECK(first_fault(in("UTF-16LE", "aé€"), "UTF-16LE", "latin1").message() ==
        "byte 4: U+20AC EURO SIGN has no form in ISO-8859-1");
  const std::string late = in("GBK", texts::repeat("中文", 50'000) + "们");
  CHECK(first_fault(late, "GBK", "Big5").offset == 200'000);
}

TEST_CASE("the offset of a fault is right when its character comes in pieces") {
  for (const auto& [source, offset] : {std::pair{"IBM943", 2}, {"IBM939", 3}, {"CESU-8", 2}}) {
    CAPTURE(source);
    const std::string bytes = in(source, source == "CESU-8"s ? "ab😀" : "abあ");
    for (const std::size_t size : {1, 3, 100}) {
      const std::string seen = texts::run(converter(encoding(source), encoding("latin1")), bytes,
                                          [size] { return size; });
      CAPTURE(size, seen);
      CHECK(seen.find("byte " + std::to_string(offset) + ": U+") != std::string::npos);
    }
  }
}

TEST_CASE("the policies") {
  CHECK(from("UTF-8", "a\xFFz", on_error::skip) == "az");
  CHECK(from("UTF-8", "a\xE4\xB8z", on_error::escape) == "a\\xE4\\xB8z");
  CHECK_THROWS_AS(from("UTF-8", "a\xFFz", on_error::stop), conversion_error);
  const encoding ascii("ASCII");
  CHECK(convert("é😀", {}, ascii, {.on_unmappable = on_error::escape}) == "\\u00E9\\U0001F600");
  CHECK(convert("é😀", {}, ascii, {.on_unmappable = on_error::replace}) == "??");
  CHECK(convert("é €", {}, ascii, {.transliterate = true}) == "e EUR");

  converter stopping({}, encoding("ISO-2022-JP"));
  std::string text;
  CHECK_FALSE(stopping.append("あ😀", text, true));
  CHECK(text == "\x1B$B$\"\x1B(B");
}

TEST_CASE("byte order marks") {
  CHECK(in("UTF-16", "a") ==
        "\xFF\xFE"
        "a\0"s);
  CHECK(in("UTF-16", "").empty());
  CHECK(from("UTF-16", "\xFE\xFF\0a"s) == "a");
  CHECK(from("UTF-16LE",
             "\xFF\xFE"
             "a\0"s) == "\uFEFFa");
  CHECK(convert("\uFEFFa", {}, {}, {.write_bom = true}) == "\uFEFFa");
  CHECK(convert("a", {}, encoding("latin1"), {.write_bom = true}) == "a");
}

TEST_CASE("neither chunks nor buffers change a conversion") {
  std::mt19937 random(3);
  const convert_options replacing{on_error::replace, on_error::replace};
  for (const texts::sample& one : texts::samples) {
    for (const char* target : {"UTF-8", "UTF-16", "GBK", "ISO-2022-JP", "UTF-7"}) {
      std::string bytes = in(one.encoding, texts::repeat(one.text, 8));
      texts::damage(bytes, random, 4);
      const auto make = [&] {
        return converter(encoding(one.encoding), encoding(target), replacing);
      };
      CAPTURE(std::string(one.encoding), target);
      const std::string expected = texts::run(make(), bytes, texts::whole());
      CHECK(texts::run(
                make(), bytes, [] { return 1; }, 1) == expected);
      CHECK(texts::run(
                make(), bytes, [&] { return random() % 200; }, 7) == expected);
    }
  }
}

TEST_CASE("blocks that are cut to fit a buffer convert as whole ones do") {
  std::mt19937 random(4);
  for (const texts::sample& one : texts::samples) {
    std::string bytes = in(one.encoding, texts::repeat(one.text, 150'000 / one.text.size()));
    texts::damage(bytes, random, 4);
    const auto with_room = [&](std::size_t room) {
      return texts::run(converter(encoding(one.encoding), {}, {on_error::replace}), bytes,
                        texts::whole(), room);
    };
    const std::size_t room = 20'000 + random() % 100'000;
    CAPTURE(std::string(one.encoding), room);
    CHECK((with_room(room) == with_room(1 << 20)));
  }
}
