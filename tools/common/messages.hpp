// What the programs say on standard error, and how they end.
#pragma once

#include <string>
#include <string_view>

namespace autoconv::cli {

enum class exit_status { exact = 0, error = 1, unsure = 2, usage = 64 };

/// An error outranks a doubt.
constexpr exit_status worse(exit_status a, exit_status b) {
  return a == exit_status::error || b == exit_status::exact ? a : b;
}

/// Safe to show on a terminal: controls, direction overrides and bytes that are not UTF-8 are
/// written as escapes.
std::string printable(std::string_view text);

/// Rounded down, so that a doubt never reads as 100%.
std::string percent(double probability);

void set_program_name(std::string_view name);

/// Writes "PROGRAM: SUBJECT: MESSAGE" as one line, made printable. Any thread may call it.
void complain(std::string_view subject, std::string_view message);

}  // namespace autoconv::cli
