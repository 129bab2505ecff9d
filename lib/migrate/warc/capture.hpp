// Checks one record, and converts the document in it.
#pragma once

#include <optional>
#include <string>

#include "migrate/base/outcome.hpp"
#include "migrate/base/settings.hpp"
#include "migrate/warc/record.hpp"

namespace autoconv::migrate {

struct converted_capture {
  record replacement;  ///< For an access copy.
  blob document;
  std::string media_type;
};

/// Nothing if the record is to be copied; `result` then says if that is for want of a safe way.
/// `archive` is the path by which overrides know the file.
std::optional<converted_capture> convert_capture(const record& original, const settings& wanted,
                                                 const std::string& archive, outcome& result);

}  // namespace autoconv::migrate
