#include <autoconv/transcoder.hpp>

#include <utility>

#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv;
using namespace std::string_literals;
using texts::in;
using texts::repeat;

namespace {

std::string relabelled(const std::string& text, const char* label = "GBK") {
  return to_utf8(in(label, text), {.relabel = true});
}

/// Lines of one sample among UTF-8, ASCII, markup and fragments, sometimes damaged.
std::string random_document(std::mt19937& random) {
  const texts::sample& one = texts::samples[random() % texts::samples.size()];
  const std::string line = in(one.encoding, one.text);
  const std::vector<std::string> pieces{line,
                                        line,
                                        line,
                                        line.substr(0, line.size() - 1),
                                        line.substr(0, random() % line.size()),
                                        one.text,
                                        "\xD2\xBB\n",
                                        "é",
                                        "\xE9",
                                        "\r\n",
                                        " ",
                                        "plain words ",
                                        "~{",
                                        "\x1B$B",
                                        "\0"s,
                                        "<meta charset=gbk>",
                                        std::string(random() % 300, 'x'),
                                        repeat("log line\n", random() % 700)};
  const std::size_t kinds = 3 + random() % (pieces.size() - 2);
  std::string bytes = random() % 4 == 0 ? "<html>" : "";
  for (auto count = random() % 40; count > 0; --count) bytes += pieces[random() % kinds];
  texts::damage(bytes, random, random() % 3);
  return bytes;
}

}  // namespace

TEST_CASE("every split point gives the same result") {
  for (const texts::sample& one : texts::samples) {
    const std::string bytes =
        in(one.encoding, "<meta charset=latin1>\n" + one.text + "end " + one.text);
    const options settings{.relabel = true};
    const std::string expected = texts::run(transcoder(settings), bytes, texts::whole());
    CAPTURE(std::string(one.encoding));
    REQUIRE(expected.starts_with("<meta charset=UTF-8>\n" + one.text + "end " + one.text));
    for (std::size_t split = 0; split < bytes.size(); ++split) {
      std::size_t size = split;
      CAPTURE(split);
      REQUIRE(texts::run(transcoder(settings), bytes,
                         [&] { return std::exchange(size, bytes.size()); }) == expected);
    }
  }
}

TEST_CASE("the result depends on neither the chunks nor the tier") {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const std::string bytes = random_document(random);
    options settings{.relabel = seed % 2 == 0};
    if (seed % 3 == 0) settings.detect.look_ahead = random() % 2000;
    if (seed % 7 == 0) settings.detect.threshold = 1;
    const std::string expected = texts::run(transcoder(settings), bytes, texts::whole());
    CAPTURE(seed);
    REQUIRE_NOTHROW(convert(expected, {}));
    REQUIRE((texts::run(
                 transcoder(settings), bytes, [] { return 1; }, 3) == expected));
    texts::on_every_tier([&](std::string_view /*name*/) {
      REQUIRE(
          (texts::run(transcoder(settings), bytes, [&] { return random() % 700; }) == expected));
    });
  }
}

TEST_CASE("short lines that come again are read as they were the first time") {
  const std::string legacy = texts::in("GBK", texts::repeat(texts::chinese, 3) + "学习\n");
  const std::string text = texts::repeat(texts::chinese, 3) + "学习\n";
  const std::string utf8 = texts::chinese + "中文\n";
  CHECK(to_utf8(texts::repeat(legacy + utf8, 200)) == texts::repeat(text + utf8, 200));
}

TEST_CASE("decided text comes out at once") {
  for (const texts::sample& one : texts::samples) {
    CAPTURE(std::string(one.encoding));
    transcoder stream;
    std::string text;
    REQUIRE(stream.append(in(one.encoding, repeat(one.text, 2)), text, false));
    CHECK(text == repeat(one.text, 2));
  }
  for (const char* start :
       {"yes\n", "hello\n", "line 1\n", "1\n", "a\n", "Password: ", "你好，世界\n", "café\n"}) {
    transcoder stream;
    std::string text;
    REQUIRE(stream.append(start, text, false));
    CHECK(text == start);
  }
}

TEST_CASE("disputed bytes are held, up to the look-ahead") {
  transcoder stream({.detect = {.look_ahead = 1000}});
  std::string text;
  REQUIRE(stream.append("first line\nalem\xE3\n" + repeat("1 2 3\n", 100), text, false));
  CHECK(text == "first line\nalem");
  REQUIRE(stream.append(repeat("1 2 3\n", 100), text, false));
  CHECK(text.ends_with(repeat("1 2 3\n", 200)));
  CHECK(stream.detected().confidence < 0.99);
}

TEST_CASE("offsets count the bytes of the input") {
  transcoder stream({.to = encoding("latin1"), .relabel = true});
  std::string text;
  const std::string start = "\uFEFF<meta charset=utf-8>é";
  CHECK_FALSE(stream.append(start + "€", text, true));
  CHECK(text == "<meta charset=ISO-8859-1>\xE9");
  CHECK(stream.faults().first.back().offset == start.size());
}

TEST_CASE("a fault in text that was held for its label has its own offset") {
  const std::string bytes = "# coding: utf-8 € and more\n";
  const options settings{.to = encoding("latin1"), .relabel = true};
  CHECK(texts::run(transcoder(settings), bytes, [] { return 1; }).find("byte 16:") !=
        std::string::npos);
}

TEST_CASE("declarations are rewritten, and nothing else") {
  const std::string body = "\n" + texts::chinese;
  for (const std::string form :
       {"<html><META content='text/html; CHARSET=@' http-equiv=content-type>",
        "\r\n<!DOCTYPE html><title>标题</title><meta charset=\"@\"/><meta charset=@>",
        "<?xml version=\"1.0\" encoding=\"@\"?>", "#!/usr/bin/python\r\n# coding=@\r",
        ";; -*- coding: @-unix -*-",
        "# x\nmsgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=@\\n\""}) {
    const auto with = [&](const char* label) {
      std::string text = form;
      for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;)
        text.replace(at, 1, label);
      return text + body;
    };
    CHECK(relabelled(with("gb2312")) == with("UTF-8"));
    CHECK(relabelled(with("UTF-16"), "UTF-16") == with("UTF-8"));
    CHECK(relabelled(with("utf-8")) == with("utf-8"));
    CHECK(to_utf8(in("GBK", with("gb2312"))) == with("gb2312"));
  }
  CHECK(relabelled("@charset \"GBK\";" + body) == "@charset \"UTF-8\";" + body);
  for (const std::string& talk :
       {"Write <meta charset=gbk> at the top."s, "<p>Set charset=gbk here.</p>"s,
        "<!-- x -->\n\n<!-- <meta charset=gbk> -->"s, "\n\n# coding: gbk"s, "encoding=gbk"s,
        "<meta name=x content='charset=gbk'>"s,
        "<p>" + std::string(2000, ' ') + "<script>s = '<meta charset=gbk>'</script>"}) {
    CHECK(relabelled(talk + body) == talk + body);
  }
}

TEST_CASE("binary input stops the stream") {
  CHECK_THROWS_AS(to_utf8("PK\x03\x04 archive"), conversion_error);
  CHECK(to_utf8("PK\x03\x04", {.from = encoding("latin1")}) == "PK\x03\x04");
}
