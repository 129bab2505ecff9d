// Converts one document, be it a file of a site or the body of a captured response.
#pragma once

#include "migrate/base/blob.hpp"
#include "migrate/base/outcome.hpp"
#include "migrate/document/context.hpp"

namespace autoconv::migrate {

/// Returns the document in UTF-8, with its declarations and links made to match; every other byte
/// is kept. A binary is returned as it is. `result.action` says which it was.
blob convert_document(const blob& bytes, const document_context& context, outcome& result);

}  // namespace autoconv::migrate
