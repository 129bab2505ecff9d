#pragma once

#include <span>
#include <string>
#include <vector>

namespace autoconv::cli {

/// Respells what GNU getopt accepts and CLI11 does not: iconv's long options cut short, an empty
/// value after `=`, and the optional value of --in-place.
std::vector<std::string> respelled(std::span<char* const> arguments);

}  // namespace autoconv::cli
