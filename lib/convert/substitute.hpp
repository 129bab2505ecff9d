// What stands in for bytes that cannot be read and characters that cannot be written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace autoconv::detail {

/// Upper case, and at least `digits` long.
std::string hex(std::uint32_t number, std::size_t digits);

std::string escaped(std::string_view bytes);
std::string escaped(char32_t character);

/// An ASCII spelling, which for a lone accent is empty; or "?" if there is none.
std::string transliterated(char32_t character);

}  // namespace autoconv::detail
