#pragma once

#include "autoconv/settings.hpp"
#include "common/messages.hpp"

namespace autoconv::cli {

/// Converts in place or checks each file, in parallel, and sums up.
exit_status process_files(const settings& wanted);

}  // namespace autoconv::cli
