// Whole texts in one call, and the three engines chunk by chunk.
#include <autoconv/transcoder.hpp>

#include <array>
#include <iostream>

namespace {

constexpr std::string_view bytes = "\xC4\xE3\xBA\xC3\xA3\xAC\xCA\xC0\xBD\xE7\xA3\xA1";

void one_call() {
  const autoconv::detection found = autoconv::detect(bytes);
  std::cout << found.encoding.name() << ' ' << found.language << ' ' << autoconv::to_utf8(bytes)
            << '\n';
}

void detect_until_sure() {
  autoconv::detector detector;
  for (std::size_t at = 0; at < bytes.size() && !detector.done(); at += 2)
    detector.feed(bytes.substr(at, 2));
  std::cout << detector.result().subset.name() << '\n';
}

// A converter and a transcoder are driven alike.
template <typename Engine>
void through_a_buffer(Engine engine) {
  std::array<char, 8> buffer{};
  std::string_view rest = bytes;
  autoconv::step done;
  do {
    done = engine.convert(rest, buffer, /*last=*/true);
    rest.remove_prefix(done.read);
    std::cout << std::string_view(buffer.data(), done.written);
  } while (done.why == autoconv::status::output_full);
  if (done.why == autoconv::status::stopped) std::cout << engine.faults().first.back().message();
  std::cout << '\n';
}

}  // namespace

int main() {
  one_call();
  detect_until_sure();
  through_a_buffer(autoconv::converter(autoconv::encoding("GB2312")));
  through_a_buffer(autoconv::transcoder());
}
