#include "migrate/warc/fields.hpp"

#include <charconv>

#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

std::optional<std::string_view> value_in(std::string_view line, std::string_view name) {
  if (!starts_with_nocase(line, name)) return std::nullopt;
  line.remove_prefix(skip_spaces(line, name.size()));
  return line.starts_with(':') ? std::optional(trim(line.substr(1))) : std::nullopt;
}

std::string line_for(std::string_view name, std::string_view value) {
  return (std::string(name) += ": ") += value;
}

}  // namespace

fields::fields(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_first = rest.size() == text.size();
    const bool is_whole = rest.find('\n') != npos;
    std::string_view line = take_until(rest, '\n');
    while (line.ends_with('\r')) line.remove_suffix(1);
    if (is_first) {
      first_line = line;
    } else if (line.empty()) {
      if (is_whole) size_read_ = text.size() - rest.size();
      return;
    } else if (is_space(line[0]) && !lines_.empty()) {
      (lines_.back() += ' ') += trim(line);
    } else {
      lines_.emplace_back(line);
    }
  }
}

std::string_view fields::get(std::string_view name) const {
  for (const std::string& line : lines_) {
    if (const auto value = value_in(line, name)) return *value;
  }
  return {};
}

std::string fields::joined(std::string_view name) const {
  std::string all;
  for (const std::string& line : lines_) {
    if (const auto value = value_in(line, name)) (all += all.empty() ? "" : ",") += *value;
  }
  return all;
}

void fields::set(std::string_view name, std::string_view value) {
  const auto is_named = [&](const std::string& line) { return value_in(line, name).has_value(); };
  std::string line = line_for(name, value);
  const auto first = std::find_if(lines_.begin(), lines_.end(), is_named);
  if (first == lines_.end()) return lines_.push_back(std::move(line));
  *first = std::move(line);
  lines_.erase(std::remove_if(first + 1, lines_.end(), is_named), lines_.end());
}

void fields::remove(std::string_view name) {
  std::erase_if(lines_, [&](const std::string& line) { return value_in(line, name).has_value(); });
}

bool fields::replace(std::string_view name, std::string_view old, std::string_view value) {
  bool found = false;
  for (std::string& line : lines_) {
    if (value_in(line, name) != old) continue;
    line = line_for(name, value);
    found = true;
  }
  return found;
}

std::string fields::text() const {
  std::string all = first_line + "\r\n";
  for (const std::string& line : lines_) (all += line) += "\r\n";
  return all += "\r\n";
}

std::optional<std::uint64_t> whole_number(std::string_view text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

}  // namespace autoconv::migrate
