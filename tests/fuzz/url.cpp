#include <autoconv/url.hpp>

#include <algorithm>

#include "fuzz.hpp"

using namespace autoconv;

void fuzz(std::string_view input, std::mt19937& random) {
  const std::string whole = url::decode(input);
  for (const char separator : {'\n', '\r', ' ', '"', '&'}) {
    require(std::count(whole.begin(), whole.end(), separator) ==
                std::count(input.begin(), input.end(), separator),
            "lines keep their number and their fields");
  }
  require(!is_utf8(input) || is_utf8(whole), "valid input gives valid output");

  use_any_tier(random);
  url::rewriter stream;
  std::string pieces;
  for (std::string_view rest = input; !rest.empty();) {
    const std::string chunk(rest.substr(0, random() % 100));
    rest.remove_prefix(chunk.size());
    stream.append(chunk, pieces, rest.empty());
  }
  require(pieces == whole, "chunks and tiers do not change the output");

  std::vector<url::keyword> keywords;
  url::keyword_finder().append(input, keywords, true);
  for (const url::keyword& found : keywords)
    require(is_utf8(found.term.text), "a keyword is valid UTF-8");
  std::string recoded;
  url::rewriter(encoding("GBK")).append(input, recoded, true);
  if (!is_utf8(input)) return;
  const url::options exact{.from = encoding(), .peel = false};
  require(
      url::decode_component(url::encode(input, url::component::value), url::component::value, exact)
              .text == input,
      "decode undoes encode");
}
