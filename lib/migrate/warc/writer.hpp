#pragma once

#include "migrate/base/settings.hpp"
#include "migrate/warc/record.hpp"

namespace autoconv::migrate {

/// Appends a record as one compressed member, whose bytes depend on the record alone.
void write_record(const record& written, compression used, blob& out);

}  // namespace autoconv::migrate
