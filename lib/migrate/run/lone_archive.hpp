#pragma once

#include "migrate/base/outcome.hpp"
#include "migrate/base/settings.hpp"

namespace autoconv::migrate {

/// Whether the source is one archive or a stream, and not a folder or a ZIP file.
bool is_lone_archive(const settings& wanted);

/// The destination is replaced only if it is empty, or an earlier migration of the same source.
void migrate_lone_archive(const settings& wanted, observer& listener);

}  // namespace autoconv::migrate
