#include <autoconv/converter.hpp>
#include <autoconv/url.hpp>

#include <array>
#include <random>

#include "support/catch.hpp"

namespace {

namespace url = autoconv::url;
using autoconv::encoding;
using url::component;

constexpr std::array all_components{component::path, component::segment,  component::value,
                                    component::form, component::fragment, component::url};

std::string random_mix(std::mt19937& random, const std::vector<std::string>& pieces,
                       std::size_t most) {
  std::string text;
  for (std::size_t count = random() % most; count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

std::string in_chunks(std::string_view text, std::size_t size, url::report* noted = nullptr) {
  url::rewriter engine;
  std::string out;
  for (std::size_t at = 0; at < text.size(); at += size)
    engine.append(text.substr(at, size), out, false);
  engine.append({}, out, true);
  if (noted != nullptr) *noted = engine.take_report();
  return out;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string whole;
  for (; times > 0; --times) whole += text;
  return whole;
}

const std::vector<std::string>& log_pieces() {
  static const std::vector<std::string> pieces{"%D6%D0%CE%C4",
                                               "%E4%B8%AD",
                                               "%c8A",
                                               "%u4E2D",
                                               "%uD83D",
                                               "\\xD6\\xD0",
                                               "\xB2\xA9\xBF\xCD",
                                               "%25D6%25D0",
                                               "%E2%80%A8",
                                               "%0A",
                                               "%20",
                                               "%22",
                                               "%",
                                               "%E",
                                               "\\",
                                               "\"",
                                               " ",
                                               "\n",
                                               "\r\n",
                                               "/",
                                               "?",
                                               "&",
                                               "=",
                                               "ie=gbk",
                                               "http://www.baidu.com/s?wd=",
                                               "word",
                                               "%FF",
                                               "%3A%2F%2F"};
  return pieces;
}

}  // namespace

TEST_CASE("each component keeps what RFC 3986 allows it") {
  const std::string text = "a b/c?d#e&f=+~[%41%]中";
  CHECK(url::encode(text, component::value) ==
        "a%20b%2Fc%3Fd%23e%26f%3D%2B~%5B%2541%25%5D%E4%B8%AD");
  CHECK(url::encode(text, component::form) == "a+b%2Fc%3Fd%23e%26f%3D%2B~%5B%2541%25%5D%E4%B8%AD");
  CHECK(url::encode(text, component::segment) == "a%20b%2Fc%3Fd%23e&f=+~%5B%2541%25%5D%E4%B8%AD");
  CHECK(url::encode(text, component::path) == "a%20b/c%3Fd%23e&f=+~%5B%2541%25%5D%E4%B8%AD");
  CHECK(url::encode(text, component::fragment) == "a%20b/c?d%23e&f=+~%5B%2541%25%5D%E4%B8%AD");
  CHECK(url::encode(text, component::url) == "a%20b/c?d#e&f=+~[%41%25]%E4%B8%AD");
}

TEST_CASE("a trail byte never becomes a delimiter") {
  CHECK(url::encode("華乗丂", component::url, encoding("GBK")) == "%C8A%81%5C%81%40");
}

TEST_CASE("wide strings encode as UTF-8 does") {
  CHECK(url::encode(u"博客😀", component::value) == "%E5%8D%9A%E5%AE%A2%F0%9F%98%80");
  CHECK(url::encode(U"博客", component::value, encoding("GB2312")) == "%B2%A9%BF%CD");
  CHECK(url::encode(L"博客", component::value, encoding("GB2312")) == "%B2%A9%BF%CD");
  CHECK_THROWS_AS(url::encode(std::u16string(1, 0xD800), component::value),
                  autoconv::conversion_error);
}

TEST_CASE("what cannot be encoded is an error that says where") {
  try {
    (void)url::encode(u"a中華", component::value, encoding("GB2312"));
    FAIL("GB2312 lacks that character");
  } catch (const autoconv::conversion_error& error) {
    CHECK(error.cause().character == U'華');
    CHECK(error.cause().offset == 4);
  }
  CHECK_THROWS_AS(url::encode("\xFF", component::value), autoconv::conversion_error);
  CHECK_THROWS_AS(url::encode("a", component::value, encoding("UTF-16")), std::invalid_argument);
  CHECK_THROWS_AS(url::recode("%E8%8F%AF", encoding("GB2312")), autoconv::conversion_error);
}

TEST_CASE("ambiguous bytes give both readings, and no certainty") {
  const url::decoded found = url::decode_component("%E5%B0%B4%E6%B4%B0");
  REQUIRE(!found.alternatives.empty());
  CHECK(found.text == "尴洰");
  CHECK(found.confidence < 0.99);
  CHECK(found.alternatives[0].text == "灏存窗");
  CHECK(found.alternatives[0].encoding == encoding("GB18030"));
}

TEST_CASE("a component tells how it was written") {
  CHECK(url::decode_component("%25D6%25D0%25CE%25C4").depth == 2);
  CHECK(url::decode_component("%25D6%25D0", component::value, {.peel = false}).text == "%D6%D0");
  CHECK(url::decode_component("100%25cashmere").text == "100%cashmere");
  CHECK(url::decode_component("a+b%2B", component::form).text == "a b+");
  CHECK(url::decode_component("a+b").text == "a+b");
  CHECK_FALSE(url::decode_component("%81%8D%8F%90%9D%00%01").encoding);
}

TEST_CASE("decoding undoes encoding, for any text") {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::u32string text(random() % 12, 0);
    for (char32_t& code : text) {
      code = random() % std::array{0x80, 0x800, 0xD800}[random() % 3];
      if (random() % 20 == 0) code += 0x1F000;
    }
    const std::string utf8 = autoconv::convert(
        {reinterpret_cast<const char*>(text.data()), 4 * text.size()}, encoding("UTF-32LE"));
    const component as = all_components[random() % (all_components.size() - 1)];
    const url::options known{.from = encoding(), .peel = false};
    REQUIRE(url::decode_component(url::encode(text, as), as, known).text == utf8);
  }
}

TEST_CASE("decoding undoes encoding without being told the encoding") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> languages{
      {"GBK", {"学习", "中国", "天气预报", "图片", "目录", "電話", "下载"}},
      {"BIG5", {"臺灣", "許多", "功能", "天氣預報", "新聞"}},
      {"CP932", {"東京の", "ソフト", "表示する", "天気予報"}},
      {"EUC-JP", {"東京の", "ソフト", "表示する", "天気予報"}},
      {"CP949", {"한국어", "날씨", "서울에서", "검색"}},
      {"windows-1251", {"погода", "новости", "скачать"}}};
  std::mt19937 random(2);
  for (int round = 0; round < 600; ++round) {
    const auto& [name, words] = languages[random() % languages.size()];
    const std::string text = words[0] + words[1] + random_mix(random, words, 4);
    const encoding to = round % 2 == 0 ? encoding(name) : encoding();
    const std::string escaped =
        url::encode(text, all_components[random() % all_components.size()], to);
    REQUIRE(url::decode("/s?q=" + escaped + "&p=1") == "/s?q=" + text + "&p=1");
    REQUIRE(url::recode(url::recode(escaped, encoding()), to) == escaped);
  }
}

TEST_CASE("chunking changes nothing, and the fields of a line stay") {
  std::mt19937 random(3);
  const auto delimiters = [](std::string text) {
    std::erase_if(
        text, [](char c) { return std::string_view(" \n\r\"/?&=").find(c) == std::string::npos; });
    return text;
  };
  for (int round = 0; round < 400; ++round) {
    const std::string log = random_mix(random, log_pieces(), 60);
    const std::string whole = url::decode(log);
    REQUIRE(in_chunks(log, 1 + random() % 9) == whole);
    REQUIRE(delimiters(whole) == delimiters(log));
    REQUIRE(whole.find("\u2028") == std::string::npos);
  }
}

TEST_CASE("a line of any length is decoded, but not a component") {
  const std::string many = repeated("&q=%D6%D0%CE%C4", 40'000);
  const std::string large = repeated("%D6%D0", url::longest_component / 6 + 1);
  const std::string huge = repeated("%D6%D0", url::longest_component);
  const std::string log = many + "&a=" + large + "&b=" + huge + "&c=%D1%A7%CF%B0\n";
  const std::string expected =
      repeated("&q=中文", 40'000) + "&a=" + large + "&b=" + huge + "&c=学习\n";
  for (const std::size_t size : {std::size_t{1000}, std::size_t{65537}, log.size()}) {
    url::report noted;
    const bool right = in_chunks(log, size, &noted) == expected;
    CHECK(right);
    CHECK(noted.too_long == 2);
  }
}
