#pragma once

#include "autoconv/settings.hpp"
#include "common/messages.hpp"

namespace autoconv::cli {

/// Prints what each input is, as a name, a line of JSON or an explanation.
exit_status detect_files(const settings& wanted);

exit_status list_encodings();

}  // namespace autoconv::cli
