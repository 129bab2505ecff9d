#include "detect/binary.hpp"

#include <array>
#include <bit>

#include "encoding/ascii.hpp"

namespace autoconv::detail {
namespace {

using namespace std::string_view_literals;

struct signature {
  std::string_view bytes;  ///< "?" stands for any byte.
  std::string_view format;
};

// Each is long or odd enough that no text starts with it.
constexpr auto signatures = std::to_array<signature>({
    {"\x1F\x8B\x08", "gzip data"},
    {"\x1F\x9D\x90", "compress data"},
    {"BZh?1AY&SY", "bzip2 data"},
    {"\xFD"
     "7zXZ\0"sv,
     "xz data"},
    {"\x28\xB5\x2F\xFD", "zstd data"},
    {"\x04\x22\x4D\x18", "LZ4 data"},
    {"PK\x03\x04", "a ZIP archive or an office document"},
    {"PK\x05\x06", "a ZIP archive"},
    {"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"},
    {"Rar!\x1A\x07", "a RAR archive"},
    {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an office document"},
    {"%PDF-?.", "a PDF document"},
    {"\x89PNG\r\n\x1A\n", "a PNG image"},
    {"\xFF\xD8\xFF\xE0", "a JPEG image"},
    {"\xFF\xD8\xFF\xE1", "a JPEG image"},
    {"\xFF\xD8\xFF\xDB", "a JPEG image"},
    {"GIF87a", "a GIF image"},
    {"GIF89a", "a GIF image"},
    {"\x7F"
     "ELF",
     "an ELF program"},
    {"MZ\x90\0"sv, "a Windows program"},
    {"SQLite format 3\0"sv, "an SQLite database"},
    {"\xDE\x12\x04\x95", "a compiled gettext catalogue"},
    {"\0\x05\x16\x07"sv, "an AppleDouble file"},
});

/// Text has bell, backspace, the white space, the shifts, DOS's end of file, and escape.
constexpr bool is_foreign_control(std::uint8_t byte) {
  return byte < 0x20 && static_cast<std::uint8_t>(byte - 7) > 8 && (byte | 1) != 0x1B;
}

bool has_foreign_control(std::string_view text) {
  std::uint8_t found = 0;  // with no early exit, the loop is done in vectors
  for (const char c : text) found |= static_cast<std::uint8_t>(is_foreign_control(c));
  return found != 0;
}

constexpr auto starts_signature = [] {
  std::array<bool, 0x100> firsts{};
  for (const signature& known : signatures) firsts[byte_at(known.bytes, 0)] = true;
  return firsts;
}();

constexpr int suspicious_kinds = 6;
constexpr std::size_t bytes_per_control = 40;
constexpr std::size_t suspicious_zeros = 16;
constexpr std::size_t zeros_limit = 512;

}  // namespace

std::optional<std::string_view> format_by_signature(std::string_view head, bool last) {
  if (!head.empty() && !starts_signature[byte_at(head, 0)]) return std::string_view();
  bool may_match = false;
  for (const signature& known : signatures) {
    std::size_t at = 0;
    while (at < head.size() && at < known.bytes.size() &&
           (known.bytes[at] == head[at] || (known.bytes[at] == '?' && is_digit(head[at])))) {
      ++at;
    }
    if (at == known.bytes.size()) return known.format;
    may_match |= at == head.size();
  }
  return may_match && !last ? std::nullopt : std::optional(std::string_view());
}

bool control_watch::proves_binary(std::string_view head) {
  head = head.substr(0, limit);
  if (checked_ >= head.size()) return false;
  if (!has_foreign_control(head.substr(checked_))) checked_ = head.size();
  for (std::size_t at = checked_; at < head.size(); ++at) {
    const std::uint8_t byte = byte_at(head, at);
    if (!is_foreign_control(byte)) continue;
    checked_ = at;
    kinds_ |= 1U << byte;
    ++controls_;
    zeros_ = byte != 0 ? 0 : checked_ > 0 && head[checked_ - 1] == 0 ? zeros_ + 1 : 1;
    if ((std::popcount(kinds_) >= suspicious_kinds && controls_ * bytes_per_control > checked_) ||
        (zeros_ >= suspicious_zeros && checked_ < zeros_limit)) {
      return true;
    }
  }
  checked_ = head.size();
  return false;
}

}  // namespace autoconv::detail
