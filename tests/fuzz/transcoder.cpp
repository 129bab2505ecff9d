#include <iostream>

#include "fuzz.hpp"
#include "support/texts.hpp"

using namespace autoconv;

void fuzz(std::string_view input, std::mt19937& random) {
  static const std::vector<encoding> known = encoding::detectable();
  const auto any_encoding = [&] { return known[random() % known.size()]; };
  const auto sometimes = [&] { return random() % 6 == 0; };

  options settings{.on_unmappable = on_error::replace, .relabel = sometimes()};
  settings.detect.allow_binary = !sometimes();
  if (sometimes()) settings.from = any_encoding();
  if (sometimes()) settings.to = any_encoding();
  if (sometimes()) settings.on_malformed = static_cast<on_error>(random() % 4);
  if (sometimes()) settings.detect.look_ahead = random() % 300;
  if (sometimes()) settings.detect.threshold = static_cast<double>(random() % 2);
  if (sometimes()) settings.detect.hints = {{any_encoding()}};
  if (sometimes()) settings.detect.only = {any_encoding(), any_encoding()};
  if (const encoding spare = any_encoding();
      sometimes() && spare.is_ascii_compatible() && spare.name() != "ASCII") {
    settings.detect.fallback = spare;
  }

  const std::string whole = texts::run(transcoder(settings), input, texts::whole());
  require(settings.to != encoding() || is_utf8(whole), "the output is valid UTF-8");
  use_any_tier(random);
  const std::size_t most = 2 + random() % 300;
  const std::string chunked = texts::run(
      transcoder(settings), input, [&] { return random() % most; }, most);
  if (chunked != whole) std::cerr << "whole: " << whole << "\nchunked: " << chunked << '\n';
  require(chunked == whole, "chunks and tiers do not change the result");

  const detection found = detect(input, settings.detect);
  require(found.confidence >= 0 && found.confidence <= 1, "confidence is a probability");
  if (settings.from || !settings.detect.only.empty() || !found.binary.empty()) return;
  if (found.encoding == encoding() && !found.bom && !found.mixed && is_utf8(input)) {
    require(to_utf8(input, {.detect = settings.detect}) == input, "UTF-8 passes unchanged");
  }
}
