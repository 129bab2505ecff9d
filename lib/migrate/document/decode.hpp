// The first half of converting a document: its bytes become UTF-8, and nothing else changes.
#pragma once

#include <optional>

#include "migrate/base/blob.hpp"
#include "migrate/base/outcome.hpp"
#include "migrate/document/context.hpp"

namespace autoconv::migrate {

struct decoded {
  blob text;  ///< With its BOM, if that was UTF-8's.
  detection found;
};

/// Nothing if it is not text, and then `result.binary` says what it is.
std::optional<decoded> decode(const blob& bytes, const document_context& context, outcome& result);

/// How the leading candidates read the disputed bytes.
std::vector<reading> readings_of(const detection& found);

}  // namespace autoconv::migrate
