// What --in-place and --check do with one file. Any thread may call these.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "autoconv/settings.hpp"

namespace autoconv::cli {

enum class fate : std::uint8_t { converted, fine, binary, unsure, refused };

struct file_result {
  cli::fate fate;
  std::string note{};
  report outcome{};  ///< Of a conversion.
};

/// Once this is set, conversions give up and remove their temporary files.
extern std::atomic<int> ending_signal;

file_result convert_in_place(const std::string& path, const settings& wanted);
file_result check_file(const std::string& path, const settings& wanted);

}  // namespace autoconv::cli
