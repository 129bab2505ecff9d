// What the stored formats have in common: each is lines of JSON that carry a version.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace autoconv::migrate {

using json = nlohmann::ordered_json;

inline constexpr int format_version = 1;

inline std::string line_of(const json& object) {
  return object.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

/// Calls `read` with the line's object. Throws std::runtime_error if either finds it wrong.
template <typename Read>
auto read_line(std::string_view line, const std::string& format, Read read) {
  constexpr int deepest = 16;
  try {
    const json object = json::parse(line, [&](int depth, json::parse_event_t, json&) {
      if (depth > deepest)
        throw std::runtime_error("a line of the " + format + " nests too deeply");
      return true;
    });
    if (object.at("version") != format_version) {
      throw std::runtime_error("only a " + format + " of version 1 can be read");
    }
    return read(object);
  } catch (const json::exception& error) {
    throw std::runtime_error("this is not a line of a " + format + ": " + error.what());
  }
}

}  // namespace autoconv::migrate
