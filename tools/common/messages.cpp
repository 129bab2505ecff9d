#include "common/messages.hpp"

#include <cstdio>

#include "convert/substitute.hpp"
#include "encoding/unicode.hpp"

namespace autoconv::cli {
namespace {

std::string_view program_name = "autoconv";

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const detail::sequence next = detail::read_utf8(text);
    const std::string_view bytes = text.substr(0, next.size);
    if (!next.valid() || detail::disturbs_display(next.code)) {
      shown += next.valid() && next.size > 1 ? detail::escaped(next.code) : detail::escaped(bytes);
    } else {
      shown += bytes;
    }
    text.remove_prefix(next.size);
  }
  return shown;
}

std::string percent(double probability) {
  const auto tenths = static_cast<int>(probability * 1000);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + '%';
}

void set_program_name(std::string_view name) { program_name = name; }

void complain(std::string_view subject, std::string_view message) {
  std::string line = std::string(program_name) + ": ";
  if (!subject.empty()) line += printable(subject) + ": ";
  line += printable(message) + '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace autoconv::cli
