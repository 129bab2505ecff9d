#pragma once

#include "autoconv/settings.hpp"
#include "common/messages.hpp"

namespace autoconv::cli {

/// Converts the inputs, one after another, to the one output.
exit_status convert_files(const settings& wanted);

}  // namespace autoconv::cli
