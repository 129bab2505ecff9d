// The report: a line of JSON for each outcome.
#pragma once

#include <string>
#include <string_view>

#include "migrate/base/outcome.hpp"

namespace autoconv::migrate {

std::string_view name_of(action done);
std::string_view name_of(verdict judged);

/// Valid UTF-8, with its line end.
std::string report_line(const outcome& done);
/// Throws std::runtime_error if it is not such a line.
outcome read_report_line(std::string_view line);

}  // namespace autoconv::migrate
