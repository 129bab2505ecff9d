#include "detect/census.hpp"

#include <bit>

#include "detect/evidence.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t enough_high_bytes = 20;
constexpr std::size_t most_high_bytes = 40;
constexpr std::size_t enough_bytes = 160;
constexpr std::size_t most_bytes = 200;

// A legacy character is a valid two-byte sequence about one time in seven at most, and three bytes
// are valid far more rarely than that.
constexpr int points_for_two_bytes = 1;
constexpr int points_for_longer = 4;
constexpr int points_for_malformed = -6;
constexpr int clear_points = 16;

constexpr bool is_plain_ascii(char c) { return static_cast<signed char>(c) > '\r'; }

/// Passes over ASCII at which a window cannot end.
std::size_t skip_plain(std::string_view rest, std::size_t at, std::size_t highs) {
  const std::size_t limit = highs < enough_high_bytes ? std::min(rest.size() - 1, enough_bytes) : 0;
  while (at < limit && is_plain_ascii(rest[at])) ++at;
  return at;
}

/// Whether a window that has reached `at`, with `highs` bytes above ASCII, ends there.
std::optional<window> end_at(std::string_view rest, std::size_t at, std::size_t highs) {
  if (ends_line(rest[at])) return window{at, false};
  if (is_separator(rest[at]) && (highs >= enough_high_bytes || at >= enough_bytes)) {
    return window{at, false};
  }
  if (highs >= most_high_bytes || at >= most_bytes) return window{at, true};
  return std::nullopt;
}

/// A stray byte inside a character orphans the rest of it, which is no further damage.
class broken_character {
 public:
  /// Takes the next malformed sequence. Returns whether the last broken character lacked it.
  bool lacked(std::string_view malformed) {
    if (is_continuation(malformed[0])) return missing_-- > 0;
    const std::uint8_t first = byte_at(malformed, 0);
    if (is_utf8_lead(first)) missing_ = std::countl_one(first) - static_cast<int>(malformed.size());
    return false;
  }

 private:
  int missing_ = 0;
};

}  // namespace

std::optional<window> find_window(std::string_view rest, bool last) {
  std::size_t highs = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (const auto found = end_at(rest, at, highs)) return found;
    highs += static_cast<std::size_t>(is_high(rest[at]));
  }
  return last ? std::optional(window{rest.size(), false}) : std::nullopt;
}

std::optional<census> take_census(std::string_view rest, bool last) {
  census count{{rest.size(), false}, 0, 0, false};
  int points = 0;
  std::size_t highs = 0;
  char32_t previous = 0;
  broken_character broken;
  for (std::size_t at = 0; at < rest.size();) {
    at = skip_plain(rest, at, highs);
    if (const auto found = end_at(rest, at, highs)) {
      count.extent = *found;
      return count;
    }
    const sequence next = read_utf8(rest.substr(at));
    if (next.code == sequence::incomplete && !last) return std::nullopt;
    at += next.size;
    if (next.code < 0x80) continue;
    highs += next.size;
    if (!next.valid()) {
      const int damage = broken.lacked(rest.substr(at - next.size, next.size)) ? 0 : 1;
      count.invalid += damage;
      points += damage * points_for_malformed;
      continue;
    }
    broken = {};
    ++count.valid;
    if (next.code != previous) points += next.size == 2 ? points_for_two_bytes : points_for_longer;
    previous = next.code;
    if (points >= clear_points) return census{{at, true}, count.valid, count.invalid, true};
  }
  return last ? std::optional(count) : std::nullopt;
}

std::optional<bool> starts_malformed(std::string_view rest, bool last) {
  for (std::size_t at = 0; at < watched_bytes;) {
    if (at == rest.size()) return last ? std::optional(false) : std::nullopt;
    if (ends_line(rest[at])) return false;
    const sequence next = read_utf8(rest.substr(at));
    if (next.code == sequence::incomplete && !last) return std::nullopt;
    if (!next.valid()) return true;
    at += next.size;
  }
  return false;
}

}  // namespace autoconv::detail
