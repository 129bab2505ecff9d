#pragma once

#include <map>
#include <string>

#include "migrate/base/blob.hpp"
#include "migrate/report/totals.hpp"

namespace autoconv::migrate {

/// One HTML page, with no script and nothing outside it, of all that a person should look at.
class review_page {
 public:
  void add(const outcome& item);
  [[nodiscard]] blob render(const totals& sums) const;

 private:
  struct section {
    blob html;
    std::uint64_t shown = 0;
  };

  std::map<verdict, section, std::greater<>> sections_;
};

}  // namespace autoconv::migrate
