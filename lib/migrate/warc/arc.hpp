// ARC, the format before WARC.
#pragma once

#include <optional>
#include <string_view>

#include "migrate/warc/record.hpp"

namespace autoconv::migrate {

/// The WARC fields for the line that starts an ARC record, of version 1 or 2.
std::optional<fields> arc_header(std::string_view line);

/// Gives a record that came from ARC its type, ID and digests.
void complete_arc_record(record& found);

}  // namespace autoconv::migrate
