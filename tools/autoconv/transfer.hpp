#pragma once

#include <autoconv/transcoder.hpp>

#include <functional>
#include <string_view>

#include "files/file.hpp"

namespace autoconv::cli {

/// Converts a whole file, passing on each piece of output as soon as it is decided.
report transfer(const files::file& input, const options& conversion,
                const std::function<void(std::string_view)>& write);

}  // namespace autoconv::cli
