#include "url/percent.hpp"

namespace autoconv::detail {

void append_escape(char byte, std::string& out) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  const auto value = static_cast<std::uint8_t>(byte);
  out += '%';
  out += digits[value >> 4];
  out += digits[value & 15];
}

void append_percent_encoded(std::string_view bytes, const byte_set& keep, std::string& out) {
  for (const char c : bytes) {
    if (keep.has(c)) {
      out += c;
    } else {
      append_escape(c, out);
    }
  }
}

std::string percent_encoded(std::string_view bytes, const byte_set& keep) {
  std::string text;
  append_percent_encoded(bytes, keep, text);
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const int byte = escape_at(text, at);
    bytes += byte < 0 ? text[at] : static_cast<char>(byte);
    at += byte < 0 ? 1 : 3;
  }
  return bytes;
}

}  // namespace autoconv::detail
