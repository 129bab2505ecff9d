#include "autoconv/arguments.hpp"

#include <array>
#include <string_view>

namespace autoconv::cli {
namespace {

// Only iconv's own may be cut short, so that a new option never breaks a script.
constexpr std::array<std::string_view, 9> iconv_options{"--from-code", "--to-code", "--output",
                                                        "--list",      "--silent",  "--verbose",
                                                        "--help",      "--usage",   "--version"};

std::string_view completed(std::string_view name) {
  std::string_view whole = name;
  int matches = 0;
  for (const std::string_view option : iconv_options) {
    if (!option.starts_with(name)) continue;
    whole = option;
    ++matches;
  }
  return matches == 1 ? whole : name;
}

bool takes_next(std::string_view argument) {
  if (!argument.starts_with('-')) return false;
  if (!argument.starts_with("--")) return argument.find_first_of("fto") == argument.size() - 1;
  return argument == "--from-code" || argument == "--to-code" || argument == "--output";
}

}  // namespace

std::vector<std::string> respelled(std::span<char* const> arguments) {
  std::vector<std::string> plain;
  bool only_files = false;
  bool is_value = false;
  for (const std::string_view argument : arguments) {
    only_files |= !is_value && argument == "--";
    if (only_files || is_value || !argument.starts_with("--")) {
      plain.emplace_back(argument);
      is_value = !is_value && takes_next(argument);
      continue;
    }
    const std::size_t equals = argument.find('=');
    const std::string name(completed(argument.substr(0, equals)));
    if (equals == std::string_view::npos) {
      plain.push_back(name == "--usage" ? "--help" : name);
      is_value = takes_next(name);
    } else if (name == "--in-place" || takes_next(name)) {
      plain.push_back(name == "--in-place" ? "--backup" : name);
      plain.emplace_back(argument.substr(equals + 1));
    } else {
      plain.push_back(name + std::string(argument.substr(equals)));
    }
  }
  return plain;
}

}  // namespace autoconv::cli
