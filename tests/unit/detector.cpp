#include <autoconv/detector.hpp>

#include <algorithm>

#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv;
using namespace std::string_literals;
using texts::in;

namespace {

std::string name_of(std::string_view bytes, const detect_options& options = {}) {
  return std::string(detect(bytes, options).encoding.name());
}

// Alone, it could be a word of Portuguese or of Romanian.
const std::string ambiguous = "alem\xE3";

}  // namespace

TEST_CASE("a line gives its encoding and language") {
  for (const texts::sample& one : texts::samples) {
    const detection found = detect(in(one.encoding, one.text));
    CAPTURE(std::string(one.encoding));
    CHECK(std::string(found.encoding.name()) == std::string(one.encoding));
    CHECK(std::string(found.language) == std::string(one.language));
    CHECK(found.confidence >= 0.99);
  }
}

TEST_CASE("byte order marks") {
  for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "GB18030"}) {
    for (const std::string& text : {""s, "a"s, "😀"s, texts::korean}) {
      CAPTURE(name, text);
      const std::string bytes = in(name, "\uFEFF" + text);
      CHECK(name_of(bytes) == name);
      CHECK(detect(bytes).bom);
      CHECK(to_utf8(bytes) == text);
    }
  }
  CHECK(to_utf8("\xFF\xFE" + in("windows-1251", texts::russian + texts::russian))
            .ends_with(texts::russian));
}

TEST_CASE("UTF-16 whose first bytes look like a short line") {
  CHECK(name_of(in("UTF-16LE", "据《" + texts::chinese)) == "UTF-16LE");
  CHECK(name_of(in("UTF-16BE", "伊朗" + texts::chinese)) == "UTF-16BE");  // "O" and a line feed
}

TEST_CASE("short UTF-16 with a rare character, or cut short") {
  CHECK(detect(in("UTF-16LE", "朱镕基总理")).encoding == encoding("UTF-16LE"));
  CHECK(detect(in("UTF-16LE", "ドレスの素敵な").substr(0, 13)).encoding == encoding("UTF-16LE"));
  CHECK(detect(in("UTF-16BE", texts::chinese).substr(0, 31)).encoding == encoding("UTF-16BE"));
}

TEST_CASE("ASCII") {
  for (const char* text : {"", "a", "ok\n", "----", "test", "(format t \"~{~a~}\")", "\x1B[0m"}) {
    CAPTURE(text);
    CHECK(name_of(text) == "ASCII");
  }
}

TEST_CASE("valid UTF-8 stays UTF-8 in any script") {
  for (const char* text : {"Հայաստան", "საქართველო", "ᏣᎳᎩ", "ᐃᓄᒃᑎᑐᑦ", "ދިވެހި", "Ọ̀yọ́", "Қазақстан",
                           "/ˈθɪŋk/", "∀x∈ℝ", "👍", "𓀀𓀁", "e\u0301te\u0301", "Ã©tÃ©", "a\uE000"}) {
    CAPTURE(text);
    CHECK(name_of(text) == "UTF-8");
    CHECK(name_of(text, {.languages = {"zh"}}) == "UTF-8");
  }
}

TEST_CASE("it is done once it is sure, and can be asked at any time") {
  detector stream;
  stream.feed(texts::repeat("only ASCII so far\n", 1000));
  CHECK_FALSE(stream.done());
  CHECK(stream.result().encoding.name() == "ASCII");
  const std::string bytes = in("GBK", texts::chinese);
  stream.feed(bytes.substr(0, 1));
  CHECK_FALSE(stream.done());
  stream.feed(bytes.substr(1, 20));  // ends inside a character
  CHECK(stream.done());
  CHECK(stream.result().encoding.name() == "GB18030");
  stream.feed(bytes.substr(21));
  stream.finish();
  CHECK(stream.result().confidence == 1);
}

TEST_CASE("doubt is reported with its rivals") {
  const detection found = detect(ambiguous);
  CHECK(found.confidence < 0.99);
  REQUIRE_FALSE(found.alternatives.empty());
  CHECK(found.alternatives[0].probability <= found.confidence);
  CHECK(convert(found.disputed, found.encoding) !=
        convert(found.disputed, found.alternatives[0].encoding));
}

TEST_CASE("text in no known encoding is not called sure") {
  std::string bytes =
      in("KOI8-R", texts::russian + "Собака громко лаяла, а прохожие спешили домой.\n");
  for (char& c : bytes) c = (c & 0x80) == 0 ? c : static_cast<char>(0x80 | (c * 37 + 11));
  CHECK(detect(bytes).confidence < 0.99);
}

TEST_CASE("what the user knows") {
  CHECK(name_of(ambiguous, {.languages = {"pt-BR"}}) == "windows-1252");
  CHECK(name_of(ambiguous, {.languages = {"RO_ro.UTF-8"}}) == "windows-1250");
  CHECK(name_of(ambiguous, {.hints = {{encoding("latin2")}}}) == "ISO-8859-2");
  CHECK(name_of(ambiguous, {.fallback = encoding("KOI8-R")}) == "KOI8-R");
  CHECK(name_of(ambiguous, {.only = {encoding("KOI8-R")}}) == "KOI8-R");

  const std::string bytes = in("GBK", texts::chinese);
  CHECK(name_of(bytes, {.languages = {"ru"},
                        .hints = {{encoding("Big5")}},
                        .fallback = encoding("KOI8-R")}) == "GB18030");
  CHECK(name_of(bytes, {.only = {encoding("Big5")}}) == "BIG5-HKSCS");
  CHECK(name_of(texts::chinese, {.only = {encoding("GB2312")}}) == "GB18030");
  CHECK(name_of(bytes, {.only = {encoding("UTF-8")}}) == "UTF-8");
  CHECK(name_of("test", {.only = {encoding("UTF-16BE")}}) == "UTF-16BE");

  CHECK_THROWS_AS(detect("", {.languages = {"tlh"}}), std::invalid_argument);
  CHECK_THROWS_AS(detect("", {.only = {encoding("ibm037")}}), std::invalid_argument);
  CHECK_THROWS_AS(detect("", {.fallback = encoding("ASCII")}), std::invalid_argument);
  CHECK_THROWS_AS(detect("", {.threshold = 2}), std::invalid_argument);
}

TEST_CASE("a declaration settles what the bytes leave open") {
  for (const char* opening :
       {"<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=@'>",
        "<?xml version='1.0' encoding='@'?>", "@charset \"@\";", "#!/bin/sh\r\n# -*- coding: @ -*-",
        "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=@\\n\""}) {
    for (const std::string name : {"ISO-8859-2", "windows-1252"}) {
      std::string text = opening;
      text.replace(text.rfind('@'), 1, name);
      CAPTURE(text);
      CHECK(name_of(text + '\n' += ambiguous) == name);
    }
  }
}

TEST_CASE("the subset is the narrowest standard that fits") {
  const auto subset = [](std::string_view label, const std::string& text) {
    return std::string(detect(in(label, text)).subset.name());
  };
  CHECK(subset("GB18030", texts::chinese) == "GB2312");
  CHECK(subset("GB18030", texts::chinese + "朱镕基") == "GBK");
  CHECK(subset("GB18030", texts::repeat(texts::chinese, 3000) + "😀") == "GB18030");
  CHECK(subset("GB18030", texts::repeat(texts::chinese, 300) + "镕" +
                              texts::repeat(texts::chinese, 9)) == "GBK");
  CHECK(subset("CP932", texts::japanese) == "SHIFT_JIS");
  CHECK(subset("CP932", texts::japanese + "①") == "CP932");
  CHECK(subset("CP949", texts::korean) == "EUC-KR");
  CHECK(subset("Big5", texts::traditional) == "BIG5");
  CHECK(subset("cp1252", texts::german) == "ISO-8859-1");
  CHECK(subset("cp1252", texts::german + "5 €") == "windows-1252");
}

TEST_CASE("binary input is named") {
  CHECK(detect("\x1F\x8B\x08\0\0"s).binary == "gzip data");
  CHECK(detect("notes.txt" + std::string(500, '\0')).binary == "binary data");
  std::string counting(128, 0);
  std::generate(counting.begin(), counting.end(), [next = 0]() mutable { return next++ % 32; });
  CHECK(detect(counting).binary == "binary data");
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    std::string noise(600, 0);
    for (char& c : noise) c = static_cast<char>(random());
    CHECK_FALSE(detect(noise).binary.empty());
    CHECK(detect(noise, {.allow_binary = true}).binary.empty());
  }
}
