// Where the files come from: a folder or a ZIP file. Neither is ever written to.
#pragma once

#include <memory>

#include "migrate/base/blob.hpp"
#include "migrate/base/settings.hpp"
#include "migrate/tree/tree.hpp"

namespace autoconv::migrate {

class source {
 public:
  virtual ~source() = default;
  [[nodiscard]] virtual tree list() const = 0;
  /// At most `limit` bytes of a file. Any thread may call it. Throws std::runtime_error.
  [[nodiscard]] virtual blob read(const tree& files, node_id id,
                                  std::uint64_t limit = UINT64_MAX) const = 0;
};

std::unique_ptr<source> open_folder(const settings& wanted);
std::unique_ptr<source> open_zip(const settings& wanted);

}  // namespace autoconv::migrate
