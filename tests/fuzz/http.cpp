#include "migrate/warc/http.hpp"
#include "fuzz.hpp"
#include "migrate/warc/decompress.hpp"

using namespace autoconv::migrate;

void fuzz(std::string_view input, std::mt19937& /*random*/) try {
  constexpr std::uint64_t cap = 1 << 20;
  std::optional<http_response> message = http_response::parse(blob(std::string(input)));
  if (!message) return;
  require(input.ends_with(message->body.head(input.size())), "the body is the end of the message");
  (void)charset_of(message->head);
  const std::optional<decoded_body> body = decode_body(*message, cap);
  if (!body) return;
  require(body->bytes.size() <= cap, "decompression keeps to its cap");

  const std::string text = "plain text";
  describe_utf8_body(message->head, text.size());
  const std::optional<http_response> again =
      http_response::parse(blob(message->head.text() + text));
  require(again.has_value(), "a rewritten header can be read");
  const std::optional<decoded_body> plain = decode_body(*again, cap);
  require(plain && !plain->suspect && plain->bytes == blob(text), "it describes a plain body");
} catch (const too_large&) {
  return;
}
