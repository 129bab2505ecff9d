#include "url/history.hpp"

#include <algorithm>
#include <bit>

namespace autoconv::detail {
namespace {

constexpr unsigned half_life = 1024;
constexpr unsigned enough_seen = 32;

/// By the highest lead byte: Latin-1, more Latin and Greek, Cyrillic, Hebrew and Arabic, the rest.
std::size_t script_slot(std::string_view utf8) {
  std::uint8_t lead = 0;
  for (const char c : utf8) lead = std::max(lead, static_cast<std::uint8_t>(c));
  return candidate_count + (lead >= 0xC4) + (lead >= 0xD0) + (lead >= 0xD4) + (lead >= 0xE0);
}

/// The logarithm of one more than `count`, in integers so that every CPU agrees.
int log_of(unsigned count) {
  const int whole = static_cast<int>(std::bit_width(++count)) - 1;
  const int eighths = 8 * whole + static_cast<int>(count << 3 >> whole) - 8;
  return eighths * nats(69.3) / 800;
}

}  // namespace

void history::add(std::size_t candidate, std::string_view bytes) {
  ++seen_[candidate];
  if (candidate == utf8_index) ++seen_[script_slot(bytes)];
  if (++added_ % enough_seen != 0) return;
  if (added_ % half_life == 0) {
    for (std::uint16_t& count : seen_) count /= 2;
  }
  usual_ = 0;
  for (std::size_t one = 0; one < candidate_count; ++one)
    usual_ |= seen_[one] > 1 ? set_of(one) : 0;
}

int history::bonus(std::size_t candidate, std::string_view bytes) const {
  if (!has(candidate)) return 0;
  const int own = log_of(seen_[candidate]);
  if (candidate == utf8_index) return std::max(own / 2, log_of(seen_[script_slot(bytes)]));
  // What this log has shown takes the place of what is usual elsewhere.
  return own + std::clamp(lowest_usual_costs[candidate] - nats(-1.5), 0, own / 2);
}

}  // namespace autoconv::detail
