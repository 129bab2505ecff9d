// ASCII-only text helpers, which unlike <cctype> never depend on the locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace autoconv::detail {

constexpr std::uint8_t byte_at(std::string_view text, std::size_t at) {
  return static_cast<std::uint8_t>(text[at]);
}

constexpr bool is_high(char c) { return static_cast<std::uint8_t>(c) >= 0x80; }
constexpr std::size_t count_high(std::string_view text) {
  std::size_t count = 0;
  for (const char c : text) count += static_cast<std::uint8_t>(c) >> 7;
  return count;
}
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_alpha(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }

inline constexpr std::string_view ascii_spaces = " \t\n\f\r";
constexpr bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r';
}

constexpr bool same_letter(char a, char b) { return to_lower(a) == to_lower(b); }

constexpr bool equals_nocase(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(), same_letter);
}

constexpr bool starts_with_nocase(std::string_view text, std::string_view prefix) {
  return equals_nocase(text.substr(0, prefix.size()), prefix);
}

constexpr std::size_t find_nocase(std::string_view text, std::string_view word,
                                  std::size_t from = 0) {
  for (; from + word.size() <= text.size(); ++from) {
    if (starts_with_nocase(text.substr(from), word)) return from;
  }
  return std::string_view::npos;
}

/// The position of the first byte at or after `from` that is not white space, or the size.
constexpr std::size_t skip_spaces(std::string_view text, std::size_t from = 0) {
  while (from < text.size() && is_space(text[from])) ++from;
  return from;
}

constexpr std::string_view trim(std::string_view text) {
  text.remove_prefix(skip_spaces(text));
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Calls `visit` for each word of a list separated by single spaces.
template <typename Visit>
constexpr void for_each_word(std::string_view list, Visit visit) {
  while (!list.empty()) {
    std::size_t size = 0;
    while (size < list.size() && list[size] != ' ') ++size;
    visit(list.substr(0, size));
    list.remove_prefix(std::min(list.size(), size + 1));
  }
}

}  // namespace autoconv::detail
