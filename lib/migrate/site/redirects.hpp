// The old-to-new map as a server's configuration, for the links on other sites and in bookmarks.
#pragma once

#include <string>

#include "migrate/base/blob.hpp"
#include "migrate/tree/tree.hpp"

namespace autoconv::migrate {

enum class server { nginx, apache };

/// `mount` is the path of the root on the server, without a final slash.
blob redirects(const tree& files, const std::string& mount, server format);

}  // namespace autoconv::migrate
