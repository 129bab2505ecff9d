// Turns what happened to one input into messages and an exit status.
#pragma once

#include <string>
#include <string_view>

#include "autoconv/settings.hpp"
#include "common/messages.hpp"

namespace autoconv::cli {

/// Such as "unsure: windows-1250 (61.2%), or perhaps windows-1252 (38.0%)".
std::string describe_doubt(const detection& found);

exit_status report_outcome(std::string_view name, const report& outcome, const settings& wanted);

}  // namespace autoconv::cli
