// Model-written sentences for the tests, and ways to run them through the library.
#pragma once

#include <autoconv/transcoder.hpp>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "simd/kernels.hpp"

namespace texts {

inline const std::string chinese = "今年夏天我们打算坐火车去西北，看看沙漠和雪山。\n";
inline const std::string traditional = "這間書店開在巷子裡面，週末常常舉辦小型的讀書會。\n";
inline const std::string japanese = "駅前の喫茶店で友達と待ち合わせをしています。\n";
inline const std::string korean = "내일 아침에는 비가 온다고 하니 우산을 챙기세요.\n";
inline const std::string russian = "Вчера мы долго гуляли по старому городу и пили чай.\n";
inline const std::string german = "Die Bäckerei an der Straße öffnet täglich früh.\n";
inline const std::string czech = "Příští týden pojedeme na výlet do Českého ráje.\n";

struct sample {
  std::string_view encoding;
  std::string_view language;
  std::string text;
};

/// A line for every detectable encoding that a line can tell from the others.
inline const std::vector<sample> samples{
    {"GB18030", "zh-Hans", chinese},
    {"BIG5-HKSCS", "zh-Hant", traditional},
    {"EUC-TW", "zh-Hant", traditional},
    {"CP932", "ja", japanese},
    {"EUC-JP", "ja", japanese},
    {"CP949", "ko", korean},
    {"ISO-2022-JP", "ja", japanese},
    {"ISO-2022-KR", "ko", korean},
    {"ISO-2022-CN", "zh-Hans", chinese},
    {"HZ-GB-2312", "zh-Hans", chinese},
    {"UTF-8", "zh-Hans", chinese},
    {"UTF-16LE", "zh-Hans", chinese},
    {"UTF-16BE", "ru", russian},
    {"UTF-32LE", "de", german},
    {"UTF-32BE", "ja", japanese},
    {"windows-1252", "de", german},
    {"IBM850", "pt", "Não há razão para adiar as reuniões de amanhã.\n"},
    {"IBM437", "de", "╔═══╗ ╒═══╕ Menü öffnen ╘═══╛\n"},
    {"MACINTOSH", "de", german},
    {"ISO-8859-15", "fr", "Le cœur de l'œuvre a coûté 300 € à ma sœur.\n"},
    {"windows-1250", "cs", czech},
    {"ISO-8859-2", "cs", czech},
    {"IBM852", "cs", czech},
    {"MAC-CENTRALEUROPE", "cs", czech},
    {"ISO-8859-16", "ro", "„Mâine dimineață mergem în oraș”, și-a spus fata.\n"},
    {"ISO-8859-3", "eo", "Ĉiuĵaŭde ŝi manĝas freŝan fiŝon ĉe la ĝardeno.\n"},
    {"ISO-8859-3", "mt", "Għada filgħodu se mmorru nixtru l-ħobż u l-ġobon.\n"},
    {"ISO-8859-4", "lv", "Šodien mēs ēdīsim zivis un dzersim tēju dārzā.\n"},
    {"ISO-8859-13", "lt", "„Rytoj važiuosime į kaimą pas močiutę“, tarė ji.\n"},
    {"windows-1257", "lt", "„Rytoj važiuosime į kaimą pas močiutę“, tarė ji.\n"},
    {"windows-1254", "tr", "Akşam yemeğinden sonra çarşıda biraz dolaştık.\n"},
    {"IBM857", "tr", "Akşam yemeğinden sonra çarşıda biraz dolaştık.\n"},
    {"windows-1258", "vi", "Hôm nay trơ\u0300i đe\u0323p nên chúng tôi đi chơi.\n"},
    {"windows-1251", "ru", russian},
    {"KOI8-R", "ru", russian},
    {"KOI8-U", "uk", "Її бабуся живе в невеликому селі біля річки.\n"},
    {"IBM866", "ru", russian},
    {"IBM855", "ru", russian},
    {"ISO-8859-5", "ru", russian},
    {"MAC-CYRILLIC", "ru", "Сегодня Мария купила яблоки для своей семьи.\n"},
    {"windows-1253", "el", "Άρχισε να βρέχει και η Άννα γύρισε με τον Άρη.\n"},
    {"ISO-8859-7", "el", "Άρχισε να βρέχει και η Άννα γύρισε με τον Άρη.\n"},
    {"windows-1255", "he", "מחר בבוקר ניסע לבקר את סבתא בצפון.\n"},
    {"windows-1256", "ar", "ذهبنا إلى السوق في الصباح لشراء الخضار والفواكه.\n"},
    {"ISO-8859-6", "ar", "ذهبنا إلى السوق في الصباح لشراء الخضار والفواكه.\n"},
    {"windows-874", "th", "พรุ่งนี้เช้าเราจะไปตลาดเพื่อซื้อผักและผลไม้\n"},
};

inline std::string in(std::string_view label, std::string_view text) {
  return autoconv::convert(text, {}, autoconv::encoding(label));
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

/// Everything that a caller can see of a finished stream, as text that compares and prints.
template <typename Engine, typename NextSize>
std::string run(Engine engine, std::string_view bytes, NextSize next_size,
                std::size_t room = 4096) {
  std::string seen;
  std::string buffer(room, 0);
  autoconv::step done;
  for (bool last = false; !last && done.why != autoconv::status::stopped;) {
    const std::string chunk(bytes.substr(0, next_size()));  // its own block, for the sanitizers
    bytes.remove_prefix(chunk.size());
    last = bytes.empty();
    std::string_view rest = chunk;
    do {
      done = engine.convert(rest, buffer, last);
      rest.remove_prefix(done.read);
      seen.append(buffer, 0, done.written);
    } while (done.why == autoconv::status::output_full);
  }
  seen += "\nfaults: " + std::to_string(engine.faults().count);
  for (const autoconv::fault& one : engine.faults().first) seen += '\n' + one.message();
  if constexpr (requires { engine.detected(); }) {
    const autoconv::detection found = engine.detected();
    if (engine.faults().stopped) return seen;  // how far it had read by then depends on the chunks
    seen += '\n' + std::string(found.encoding.name()) + ' ' + std::string(found.language) + ' ' +
            std::to_string(found.confidence) + (found.mixed ? " mixed" : "");
  }
  return seen;
}

inline auto whole() {
  return [] { return std::string_view::npos; };
}

/// Runs `test` on every tier that this CPU has.
template <typename Test>
void on_every_tier(Test test) {
  const autoconv::detail::kernels& usual = autoconv::detail::tier();
  for (const autoconv::detail::kernels* one : autoconv::detail::supported_tiers()) {
    autoconv::detail::use_tier(*one);
    test(one->name);
  }
  autoconv::detail::use_tier(usual);
}

inline void damage(std::string& bytes, std::mt19937& random, unsigned places) {
  for (; places > 0 && !bytes.empty(); --places) {
    const std::size_t at = random() % bytes.size();
    if (random() % 2 == 0) {
      bytes.erase(at, 1);
    } else {
      bytes[at] = static_cast<char>(random());
    }
  }
}

}  // namespace texts
