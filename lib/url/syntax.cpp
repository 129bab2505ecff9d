#include "url/syntax.hpp"

namespace autoconv::detail {

std::string_view field_around(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && !url_ends.has(text[start - 1])) --start;
  for (; at < text.size() && !url_ends.has(text[at]); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) continue;
    if (text[at + 1] == '"' || text[at + 1] == '\\') ++at;
  }
  return text.substr(start, at - start);
}

std::string_view host_of(std::string_view url) {
  static constexpr byte_set authority_ends = byte_set().with("/?#");
  const auto up_to_path = [](std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && !authority_ends.has(text[size])) ++size;
    return text.substr(0, size);
  };
  std::string_view host = up_to_path(url);
  if (url.substr(host.size()).starts_with("//")) host = up_to_path(url.substr(host.size() + 2));
  host.remove_prefix(host.rfind('@') + 1);
  host = host.substr(0, host.find(':'));
  if (host.ends_with('.')) host.remove_suffix(1);
  constexpr std::size_t longest_name = 253;
  if (host.size() > longest_name) return {};
  const auto is_name_byte = [](char c) { return unreserved_bytes.has(c); };
  return std::all_of(host.begin(), host.end(), is_name_byte) ? host : std::string_view();
}

bool holds_url(std::string_view component) {
  if (escape_at(component, 0) == '/') return true;
  bool has_query = false;
  for (std::size_t at = 0; at + 2 < component.size(); ++at) {
    if (component[at + 1] != '3') continue;
    const int byte = escape_at(component, at);
    if (byte == ':' && escape_at(component, at + 3) == '/') return true;
    if (byte == '=' && has_query) return true;
    has_query |= byte == '?';
  }
  return false;
}

}  // namespace autoconv::detail
