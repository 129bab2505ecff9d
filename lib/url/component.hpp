#pragma once

#include <autoconv/url.hpp>

#include "url/judge.hpp"

namespace autoconv::detail {

/// Undoes all the escapes of one component, and gives its other readings too. `found` is only set
/// for one that is not ASCII; if it comes with an encoding, no other readings need be weighed.
url::decoded decode_fully(std::string_view source, bool plus_is_space, const url::options& settings,
                          const judge& known, const clues& given, verdict& found);

}  // namespace autoconv::detail
