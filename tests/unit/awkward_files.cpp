// One file for each kind of fault that users of other detectors report.
#include "support/catch.hpp"
#include "support/texts.hpp"

using namespace autoconv;
using namespace std::string_literals;
using texts::in;
using texts::repeat;

namespace {

void converts(const char* kind, const std::string& bytes, const std::string& expected,
              bool mixed = false) {
  CAPTURE(kind);
  report outcome;
  const std::string text = to_utf8(bytes, outcome);
  CAPTURE(std::string(outcome.detected.encoding.name()),
          text.substr(text.size() - std::min<std::size_t>(text.size(), 300)));
  CHECK((text == expected));
  CHECK(outcome.detected.mixed == mixed);
  CHECK((outcome.faults.count != 0) == (expected.find("�") != std::string::npos));
}

void survives(const char* kind, const char* label, const std::string& text) {
  converts(kind, in(label, text), text);
}

}  // namespace

TEST_CASE("late evidence") {
  survives("long ASCII head", "cp1251",
           repeat("insert into t values (1);\n", 130'000) + texts::russian);
  survives("characters across buffer edges", "UTF-16LE", "a" + repeat("😀я", 60'000));
  for (const char* label : {"cp1250", "latin2"}) {
    survives("a late letter that two pages disagree on", label,
             repeat("Dobrý večer, přátelé.\n", 70'000) + "Ještě šest žáků.\n");
  }
  survives("capital alpha with tonos", "ISO-8859-7",
           "Το σπίτι είναι κοντά στη θάλασσα.\nΆνοιξε την πόρτα.\n");
}

TEST_CASE("supersets and vendor characters") {
  survives("beyond the label", "CP949",
           "<meta charset=euc-kr><p>어제 본 펲시 광고가 정말 웃겼어요.");
  survives("four-byte forms", "GB18030", "名单里有一位同学叫王䶮，还有一位姓𠮷田。\n");
  survives("vendor characters", "EUC-JP", "会議は③番の部屋です。㈲山田商店の髙橋さんが来ます。\n");
  survives("extended syllables", "UTF-16BE", "쌰랄라 뷁 똠방각하가 노래를 부른다\n");
  survives("Cantonese", "GBK", "佢哋琴日去咗邊度食飯呀？我唔知喎。\n");
  converts("kana by shift", ":\x1B$B$4CmJ8\x1B(B \x0E\x43\x3D\x44\x0F\n", ":ご注文 ﾃｽﾄ\n");
  survives("backslash as a trail byte", "Big5", "path = \"C:\\temp\"; // 許多功能已經蓋好了\n");
  survives("half-width kana", "EUC-JP", "101,ﾔﾏﾀﾞ ﾀﾛｳ,ﾄｳｷﾖｳ\n102,ｻﾄｳ ﾕｳｺ,ｵｵｻｶ\n");
  survives("the same in single bytes", "CP932", "77,ｷﾀｸﾞﾁ,ｺﾊﾞﾔｼ ｹﾝｼﾞ\n78,ﾅｶﾉ,ﾜﾀﾅﾍﾞ ﾐｷ\n");
  survives("euro sign", "Big5", "這本書在歐洲賣€20，運費另外計算。\n");
  survives("foreign kana", "CP949",
           "오늘 배운 일본어 인사말: こんにちは, ありがとう\n내일 다시 복습하기\n");
}

TEST_CASE("damage") {
  const std::string sjis = in("CP932", texts::japanese);
  converts("a stray byte", sjis + "\xFD" + sjis, texts::japanese + "�" + texts::japanese);
  converts("a stray byte first", "a \xFF b\n" + sjis, "a � b\n" + texts::japanese);
  converts("damaged UTF-8", "今天天气很好\xE4\xB8，我们去公园。\n",
           "今天天气很好�，我们去公园。\n");
  converts("a stray byte in a UTF-8 file", texts::german + "end \x81 of it\n" + texts::german,
           texts::german + "end � of it\n" + texts::german);
  converts("cut short", in("CP949", texts::korean) + "\xB0", texts::korean + "�");
  converts("half a pair", in("UTF-16BE", "\uFEFFabc") + "\xD8\x3D" + in("UTF-16BE", "def"),
           "abc�def");
}

TEST_CASE("a byte that splits a character of UTF-8 spoils no more than that") {
  for (const std::string line : {"味が少し濃いかな。", "오늘 배운 인사말!", "我们明天再见😀"}) {
    for (std::size_t at = 0; at <= line.size(); ++at) {
      for (const char stray : {'\xFF', '\x83', ' '}) {
        std::string bytes = texts::japanese + line;
        bytes.insert(texts::japanese.size() + at, 1, stray).append("\n").append(texts::japanese);
        CAPTURE(line, at, stray);
        converts("a stray byte", bytes,
                 to_utf8(bytes, {.from = encoding(), .on_malformed = on_error::replace}));
      }
    }
  }
  converts("a word shaped like such a character", texts::japanese + in("cp1251", "віці\n"),
           texts::japanese + "віці\n", true);
}

TEST_CASE("one lost or changed byte never changes the answer") {
  std::mt19937 random(5);
  for (const texts::sample& one : texts::samples) {
    if (!encoding(one.encoding).is_ascii_compatible() || one.language == "de") continue;
    for (int round = 0; round < 10; ++round) {
      std::string first = in(one.encoding, one.text);
      texts::damage(first, random, 1);
      CAPTURE(std::string(one.encoding), round);
      const std::string text = to_utf8(first + "\n" + in(one.encoding, one.text));
      CHECK(text.ends_with(one.text));
    }
  }
}

TEST_CASE("what only looks like something else") {
  survives("one emoji", "UTF-16LE", "build passed ✅\n");
  survives("one two-byte character", "UTF-8", "width=3\nunit=µm\n");
  survives("escapes", "cp1252", "\x1B[31mErreur\x1B(B\x1B[m ~{x~} fichier déjà créé\n");
  survives("plus signs", "cp1252", "q=+AGE-+Zm9v- für Müller\n");
  survives("even length", "ASCII", "This app can break");
  survives("NUL separators", "GBK", "./文档/说明.txt\0./照片/旅行.jpg\0./src/a.c\0"s);
  survives("valid UTF-8 by chance", "GBK", "dir=学校\nname=学习\n");
  survives("a line of it among others", "GBK", texts::chinese + "<li>一</li>\n" + texts::chinese);
  survives("no byte order mark", "UTF-16BE", "id;nom\r\n1;Hélène\r\n");
  converts("a BOM that lies", "\uFEFF" + in("GBK", texts::chinese), texts::chinese);
  survives("a label that lies", "KOI8-R", "<meta charset=utf-8>\n<p>" + texts::russian);
}

TEST_CASE("UTF-8 lines among legacy lines") {
  for (const texts::sample& one : texts::samples) {
    if (!encoding(one.encoding).is_ascii_compatible() || one.encoding == "UTF-8") continue;
    CAPTURE(std::string(one.encoding));
    const std::string legacy = in(one.encoding, one.text);
    converts("legacy first", (legacy + one.text).append(legacy), repeat(one.text, 3), true);
    converts("UTF-8 first", (one.text + legacy).append(one.text), repeat(one.text, 3), true);
  }
  const std::string old = repeat(texts::german, 5000);
  converts("one late word", in("cp1252", old) + "café\r\n", old + "café\r\n", true);
  converts("the reverse", old + "caf\xE9 cr\xE8me\r\n", old + "café crème\r\n", true);
  converts("short lines", "M\xFCller\nJosé\nK\xF6ln\n", "Müller\nJosé\nKöln\n", true);
}

TEST_CASE("a list of single characters stays in its encoding") {
  // Each of these is a valid UTF-8 sequence too.
  survives("one to a line", "GBK",
           texts::chinese + repeat("同\n尾\n沾\n停\n未\n校\n蕻\n路\n茅\n", 20));
}

TEST_CASE("little evidence") {
  survives("one comment", "CP932", "int total(int n) {\n  return n * 2; // 合計を返す\n}\n");
  survives("a few ideographs", "EUC-JP", "TITLE \"東京物語\"\nPERFORMER \"山田\"\n");
  survives("a few names", "cp1250", "id;name\n1;Paweł Wójcik\n2;Anna Nowak\n");
  survives("curly quotes", "macintosh", "She said “it’s fine” and left.\n");
  survives("symbols", "IBM850", "max 40°C, 5µs, ±2\n");
  survives("no-break spaces", "cp1252", "Total:\u00A012\u00A0000\u00A0km\n");
  survives("capitals", "KOI8-R", "ВНИМАНИЕ! ПРОХОД ЗАКРЫТ\n");
  survives("lower case", "x-mac-cyrillic", "моя семья живёт у моря\n");
  survives("Latin look-alikes", "cp1251", "Пpивeт, кaк твoи дeлa ceгoдня?\n");
  survives("Baltic", "cp1257", "Kur tu šodien ēdīsi pusdienas?\n");
  survives("right to left", "ISO-8859-8", "איפה שמת את המפתחות?\n");
  survives("a Mac export", "x-mac-ce", "Město,Počet\rPlzeň,12\rČeské Budějovice,7\r");
  survives("a DOS console", "IBM852", "Nie można odnaleźć określonej ścieżki.\r\n");
  survives("boxes", "IBM866", "┌────────┬────────┐\n│ Файл   │ Размер │\n└────────┴────────┘\n");
}
