// Times the library beside its peers: library-benchmark CORPUS [--benchmark_...]
//
// Names are ROW|RUNNER; report.py pairs them up. Texts are sentences in random order, too many for
// the branch predictor to learn.
#include <autoconv/autoconv.hpp>

#include <benchmark/benchmark.h>
#include <uchardet/uchardet.h>
#include <unicode/ucnv.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "encoding/icu_handle.hpp"
#include "encoding/table.hpp"
#include "simd/utf8.hpp"

#ifdef AUTOCONV_HAS_SIMDUTF
#include <simdutf.h>
#endif

namespace {

using autoconv::encoding;
using text_maker = std::function<std::string()>;

constexpr std::size_t text_size = std::size_t{32} << 20;
constexpr std::size_t chunk_size = std::size_t{1} << 16;

std::filesystem::path corpus;
std::vector<char> scratch(4 * chunk_size + 256);

std::string contents(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// UTF-8: the prose of a language, perhaps with an emoji ending each line; or the pages.
std::string text_of(const std::string& kind) {
  std::string text;
  if (kind == "pages") {
    const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(corpus / kind),
                                                {});
    for (const std::filesystem::path& path : paths) {
      if (path.extension() == ".html") text += autoconv::to_utf8(contents(path));
    }
    return text;
  }
  text = contents(corpus / "prose" / (kind.substr(0, kind.find(' ')) + ".txt"));
  if (kind.ends_with(" and emoji")) boost::replace_all(text, "\n", "😀\n");
  return text;
}

std::vector<std::string> sentences(const std::string& kind, const char* label) {
  std::vector<std::string> lines;
  std::istringstream text(text_of(kind));
  for (std::string line; std::getline(text, line);) {
    std::string bytes;
    if (autoconv::converter({}, encoding(label)).append(line + '\n', bytes, true))
      lines.push_back(bytes);
  }
  if (lines.empty()) throw std::runtime_error("no text for " + kind);
  return lines;
}

/// Lines of words in random order. The detector would remember sentences that came again.
std::vector<std::string> fresh_lines(const std::string& language, const char* label,
                                     std::size_t shortest = 64) {
  std::vector<std::string> words;
  for (const std::string& line : sentences(language, label)) {
    std::istringstream stream(line);
    words.insert(words.end(), std::istream_iterator<std::string>(stream), {});
  }
  std::mt19937 random(1);
  std::vector<std::string> lines(200'000);
  for (std::string& line : lines) {
    while (line.size() < shortest) line += words[random() % words.size()] + ' ';
    line.back() = '\n';
  }
  return lines;
}

std::string shuffled(const std::vector<std::string>& lines) {
  std::mt19937 random(1);
  std::string text;
  while (text.size() < text_size) text += lines[random() % lines.size()];
  return text;
}

text_maker prose(const std::string& kind, const char* label) {
  return [=] { return shuffled(sentences(kind, label)); };
}

void add(const std::string& row, const std::string& runner, const text_maker& make,
         const std::function<void(std::string_view)>& work) {
  const auto body = [=](benchmark::State& state) {
    static std::map<std::string, std::string> texts;
    std::string& text = texts[row];
    if (text.empty()) text = make();
    for ([[maybe_unused]] auto _ : state) work(text);
    state.SetBytesProcessed(state.iterations() * std::ssize(text));
  };
  benchmark::RegisterBenchmark((row + '|' + runner).c_str(), body);
}

template <typename Engine>
void pump(Engine engine, std::string_view text, std::size_t chunk = chunk_size) {
  for (autoconv::step done; !text.empty() || done.why == autoconv::status::output_full;) {
    done = engine.convert(text.substr(0, chunk), scratch, text.size() <= chunk);
    if (done.why == autoconv::status::stopped)
      throw autoconv::conversion_error(engine.faults().first.back());
    text.remove_prefix(done.read);
  }
}

void convert_with_icu(const char* from, const char* to, std::string_view text) {
  const auto source = autoconv::detail::open_icu(from);
  const auto target = autoconv::detail::open_icu(to);
  std::array<UChar, 2048> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  for (; !text.empty(); text.remove_prefix(std::min(chunk_size, text.size()))) {
    UErrorCode error = U_ZERO_ERROR;
    const char* in = text.data();
    char* out = scratch.data();
    ucnv_convertEx(target.get(), source.get(), &out, out + scratch.size(), &in,
                   in + std::min(chunk_size, text.size()), pivot.data(), &pivot_read,
                   &pivot_written, pivot.data() + pivot.size(), 0, 0, &error);
    if (autoconv::detail::failed(error)) throw std::runtime_error(u_errorName(error));
  }
}

void add_converter(const std::string& row, const text_maker& make, const char* from,
                   const char* to) {
  for (const autoconv::detail::kernels* one : autoconv::detail::supported_tiers()) {
    add(row, std::string(one->name), make, [=](std::string_view text) {
      const autoconv::detail::kernels& usual = autoconv::detail::tier();
      autoconv::detail::use_tier(*one);
      pump(autoconv::converter(encoding(from), encoding(to)), text);
      autoconv::detail::use_tier(usual);
    });
  }
  add(row, "ICU", make, [=](std::string_view text) {
    convert_with_icu(encoding(from).row().icu.data(), encoding(to).row().icu.data(), text);
  });
}

void add_validation() {
  const text_maker make = prose("zh-Hans", "UTF-8");
  add("validation: zh-Hans", "autoconv", make, [](std::string_view text) {
    benchmark::DoNotOptimize(autoconv::detail::valid_utf8_prefix(text));
  });
#ifdef AUTOCONV_HAS_SIMDUTF
  add("validation: zh-Hans", "simdutf", make, [](std::string_view text) {
    benchmark::DoNotOptimize(simdutf::validate_utf8(text.data(), text.size()));
  });
#endif
}

void add_converters() {
  using work = std::vector<std::pair<std::string, const char*>>;
  const work pairs{{"zh-Hans", "GB18030"},  {"zh-Hant", "BIG5-HKSCS"},
                   {"ja", "CP932"},         {"ja", "EUC-JP"},
                   {"ko", "CP949"},         {"ru", "CP1251"},
                   {"de", "CP1252"},        {"th", "CP874"},
                   {"pages", "GB18030"},    {"zh-Hans and emoji", "GB18030"},
                   {"ko", "GB18030"},       {"zh-Hans", "UTF-32LE"},
                   {"zh-Hans", "UTF-16LE"}, {"ru", "UTF-16LE"},
                   {"de", "UTF-16LE"},      {"zh-Hans and emoji", "UTF-16LE"},
                   {"zh-Hans", "UTF-8"}};
  for (const auto& [language, label] : pairs) {
    add_converter("converter: " + language + " from " + label, prose(language, label), label,
                  "UTF-8");
#ifdef AUTOCONV_HAS_SIMDUTF
    const bool is_utf8 = label == std::string_view("UTF-8");
    if (!is_utf8 && label != std::string_view("UTF-16LE")) continue;
    add("converter: " + language + " from " + label, "simdutf", prose(language, label),
        [=](std::string_view text) {
          for (std::size_t at = 0; at < text.size(); at += chunk_size) {
            std::string_view chunk = text.substr(at, chunk_size);
            if (is_utf8) {
              // From the first whole character, and with the copy that a converter has to make.
              const std::size_t start =
                  std::find_if_not(chunk.begin(), chunk.end(), autoconv::detail::is_continuation) -
                  chunk.begin();
              benchmark::DoNotOptimize(simdutf::validate_utf8(&chunk[start], chunk.size() - start));
              benchmark::DoNotOptimize(chunk.copy(scratch.data(), chunk.size()));
            } else {
              // It stops at half of a surrogate pair.
              if ((chunk[1] & 0xFC) == 0xDC) chunk.remove_prefix(2);
              benchmark::DoNotOptimize(
                  simdutf::convert_utf16le_to_utf8(reinterpret_cast<const char16_t*>(chunk.data()),
                                                   chunk.size() / 2, scratch.data()));
            }
          }
        });
#endif
  }
  for (const auto& [language, label] : work{{"zh-Hans", "GB18030"},
                                            {"pages", "GB18030"},
                                            {"ru", "CP1251"},
                                            {"de", "CP1252"},
                                            {"zh-Hans", "UTF-16LE"}}) {
    const auto make = [bytes = prose(language, label), from = encoding(label)] {
      return autoconv::convert(bytes(), from);
    };
    add_converter("converter: " + language + " to " + label, make, "UTF-8", label);
  }
}

/// Reads text that is in memory without copying it first.
struct view_buffer : std::streambuf {
  explicit view_buffer(std::string_view text) {
    char* start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
  }
};

void read_blocks(std::istream& in) {
  while (in.read(scratch.data(), chunk_size)) benchmark::DoNotOptimize(scratch.data());
}

void read_lines(std::istream& in) {
  for (std::string line; std::getline(in, line);) benchmark::DoNotOptimize(line.data());
}

void add_streams() {
  const text_maker gbk = prose("zh-Hans", "GB18030");
  add("stream: read", "transcoder", gbk,
      [](std::string_view text) { pump(autoconv::transcoder(), text); });
  add("stream: read", "to_utf8", gbk,
      [](std::string_view text) { benchmark::DoNotOptimize(autoconv::to_utf8(text)); });
  add("stream: read", "istream", gbk, [](std::string_view text) {
    view_buffer buffer(text);
    std::istream source(&buffer);
    autoconv::istream in(source);
    read_blocks(in);
  });
  add("stream: read", "filter", gbk, [](std::string_view text) {
    boost::iostreams::filtering_istream in;
    in.push(autoconv::input_filter());
    in.push(boost::iostreams::array_source(text.data(), text.size()));
    read_blocks(in);
  });

  // In the working folder, which report.py makes for the run.
  const text_maker files = [=] {
    std::string text = gbk();
    std::ofstream("legacy.txt") << text;
    std::ofstream("converted.txt") << autoconv::to_utf8(text);
    return text;
  };
  add("stream: getline", "istream", files, [](std::string_view) {
    autoconv::ifstream in("legacy.txt");
    read_lines(in);
  });
  add("stream: getline", "std::ifstream", files, [](std::string_view) {
    std::ifstream in("converted.txt");
    read_lines(in);
  });
}

void add_detection(const std::string& row, const std::vector<std::string>& inputs) {
  const auto add_runner = [&](const char* runner, void (*work)(const std::string&)) {
    benchmark::RegisterBenchmark(("detect: " + row + '|' + runner).c_str(),
                                 [=](benchmark::State& state) {
                                   for ([[maybe_unused]] auto _ : state)
                                     std::for_each(inputs.begin(), inputs.end(), work);
                                   state.SetItemsProcessed(state.iterations() * std::ssize(inputs));
                                 })
        ->MinTime(0.3);  // the other rows leave the caches cold
  };
  add_runner("detect",
             [](const std::string& bytes) { benchmark::DoNotOptimize(autoconv::detect(bytes)); });
  if (row == "a real file") {
    add_runner("until done", [](const std::string& bytes) {
      autoconv::detector stream;
      for (std::size_t at = 0; at < bytes.size() && (at == 0 || !stream.done()); at += 1024) {
        stream.feed(std::string_view(bytes).substr(at, 1024));
      }
      benchmark::DoNotOptimize(stream.result());
    });
  }
  add_runner("uchardet", [](const std::string& bytes) {
    uchardet_t peer = uchardet_new();
    uchardet_handle_data(peer, bytes.data(), bytes.size());
    uchardet_data_end(peer);
    benchmark::DoNotOptimize(uchardet_get_charset(peer));
    uchardet_delete(peer);
  });
}

void add_detection() {
  const std::map<std::string, const char*> usual{
      {"zh-Hans", "GB18030"}, {"zh-Hant", "Big5"}, {"ja", "CP932"},  {"ko", "CP949"},
      {"ru", "CP1251"},       {"el", "CP1253"},    {"fr", "CP1252"}, {"cs", "CP1250"}};
  std::vector<std::string> words;
  std::vector<std::string> lines;
  for (const auto& [language, label] : usual) {
    std::vector<std::string> all = sentences(language, label);
    all.resize(std::min<std::size_t>(all.size(), 500));
    for (const std::string& line : all) {
      const auto high = static_cast<std::size_t>(
          std::find_if(line.begin(), line.end(), [](char c) { return (c & 0x80) != 0; }) -
          line.begin());
      if (high == line.size()) continue;
      lines.push_back(line);
      const bool spaced = language.size() == 2 && language != "ja";
      const std::size_t start = spaced ? line.rfind(' ', high) + 1 : high;
      words.push_back(line.substr(start, spaced ? line.find_first_of(" \n", high) - start : 6));
    }
  }
  std::shuffle(words.begin(), words.end(), std::mt19937(1));
  std::shuffle(lines.begin(), lines.end(), std::mt19937(1));
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus / "files")) {
    if (entry.is_regular_file()) files.push_back(contents(entry));
  }
  add_detection("one word", words);
  add_detection("one line", lines);
  add_detection("a real file", files);
}

void add_resisting() {
  const auto add_input = [](const std::string& row, const text_maker& make,
                            std::size_t chunk = chunk_size) {
    add("resists: " + row, "transcoder", make, [=](std::string_view text) {
      pump(autoconv::transcoder({.detect = {.allow_binary = true}}), text, chunk);
    });
  };
  const auto damaged = [](std::vector<std::string> lines) {
    for (std::string& line : lines) line.insert(line.size() / 2, 1, '\xFF');
    return shuffled(lines);
  };
  add_input("random bytes", [] {
    std::string noise(text_size, 0);
    std::generate(noise.begin(), noise.end(), std::mt19937(1));
    return noise;
  });
  for (const auto& [language, label] :
       {std::pair{"zh-Hans", "GB18030"}, {"zh-Hans", "UTF-8"}, {"de", "UTF-8"}}) {
    add_input(std::string("a bad byte in each line, ") + language + ' ' + label,
              [=, from = language, to = label] { return damaged(fresh_lines(from, to)); });
  }
  add_input("a bad byte in each line of two or three words, cs UTF-8",
            [=] { return damaged(fresh_lines("cs", "UTF-8", 12)); });
  for (const auto& pair : {std::pair{"zh-Hans", "GB18030"}, {"ru", "CP1251"}, {"cs", "CP1250"}}) {
    add_input(std::string("lines of UTF-8 and ") + pair.second, [=] {
      std::vector<std::string> lines = fresh_lines(pair.first, pair.second);
      for (std::string& line : lines) line += autoconv::convert(line, encoding(pair.second));
      return shuffled(lines);
    });
  }
  add_input("one accent in each megabyte",
            [] { return shuffled({std::string(1 << 20, '\n') + "ol\xE1"}); });
  add_input("one doubtful word over and over", [] { return shuffled({"alem\xE3\n"}); });
  add_input("no newlines", [] {
    std::string text = shuffled(fresh_lines("zh-Hans", "GB18030"));
    std::erase(text, '\n');
    return text;
  });
  add_input(
      "1-byte chunks", [] { return prose("zh-Hans", "GB18030")().substr(0, 1 << 20); }, 1);
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) throw std::invalid_argument("usage: library-benchmark CORPUS [--benchmark_...]");
  corpus = argv[1];
  add_converters();
  add_validation();
  add_streams();
  add_detection();
  add_resisting();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
