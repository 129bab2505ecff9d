#include "migrate/base/text.hpp"

#include "simd/utf8.hpp"

namespace autoconv::migrate {

bool is_ascii(std::string_view bytes) {
  return tier().find_high_or(bytes, '\x80', '\x80') == bytes.size();
}

bool is_utf8(std::string_view bytes) { return valid_utf8_prefix(bytes) == bytes.size(); }

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = to_lower(c);
  return lowered;
}

bool is_listed(std::string_view word, std::string_view list) {
  bool found = false;
  for_each_word(list, [&](std::string_view one) { found |= equals_nocase(word, one); });
  return found;
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == npos || path[dot] == '/' ? "" : lower(path.substr(dot + 1));
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

bool is_legacy(encoding named) { return named != encoding() && named.name() != "ASCII"; }

std::string spelled(std::string_view path) {
  static constexpr byte_set plain = byte_set().with_range(' ', '~').without("%");
  std::string text;
  while (!path.empty()) {
    std::string_view name = path.substr(0, std::min(path.find('/'), path.size() - 1) + 1);
    path.remove_prefix(name.size());
    const bool readable = is_utf8(name);
    while (!name.empty()) {
      const sequence next = read_utf8(name);
      const std::string_view bytes = name.substr(0, next.size);
      const bool shown = readable && next.size > 1 && !disturbs_display(next.code);
      text += shown ? std::string(bytes) : percent_encoded(bytes, plain);
      name.remove_prefix(next.size);
    }
  }
  return text;
}

}  // namespace autoconv::migrate
