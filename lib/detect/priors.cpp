#include "detect/priors.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace autoconv::detail {
namespace {

constexpr int unexpected_language = nats(12);
// Expecting one language must not garble valid UTF-8 in another.
constexpr int unexpected_in_utf8 = nats(3);

/// The model's tag for a BCP 47 or POSIX one; "zh" stands for both scripts.
std::string model_tag(std::string_view given) {
  std::string tag(trim(given.substr(0, given.find_first_of(".@"))));
  for (char& c : tag) c = c == '_' ? '-' : to_lower(c);
  std::string primary = tag.substr(0, tag.find('-'));
  const auto has = [&](std::string_view part) { return tag.find(part) != std::string::npos; };
  if (primary == "zh") {
    if (has("-hans")) return "zh-Hans";
    if (has("-hant") || has("-tw") || has("-hk") || has("-mo")) return "zh-Hant";
    return has("-cn") || has("-sg") ? "zh-Hans" : "zh";
  }
  if (primary == "yue") return "zh-Hant";
  if (primary == "no" || primary == "nn") return "nb";
  if (primary == "bs" || primary == "sh" || tag.starts_with("sr-latn")) return "hr";
  return primary;
}

const encoding_row& detected_as(encoding named) {
  if (!is_detectable(named.row())) {
    throw std::invalid_argument(std::string(named.name()) + " can be converted, but not detected");
  }
  return superset_of(named.row());
}

}  // namespace

priors::priors(const detect_options& options) {
  if (!(options.threshold >= 0 && options.threshold <= 1)) {
    throw std::invalid_argument("the threshold must be between 0 and 1");
  }
  if (options.fallback && (!is_detectable(options.fallback->row()) ||
                           index_of(options.fallback->superset().row()) >= candidate_count)) {
    throw std::invalid_argument(std::string(options.fallback->name()) +
                                " cannot be a fallback: it must be a detectable 8-bit encoding");
  }
  if (!options.only.empty()) allowed_ = 0;
  for (const encoding named : options.only) {
    const std::size_t index = index_of(detected_as(named));
    // An encoding that is named with no byte order stands for both; big-endian comes next.
    allowed_ |= set_of(index) | (named.row().marked ? set_of(index + 1) : 0);
  }
  for (const hint& given : options.hints) {
    if (!(given.odds > 0)) throw std::invalid_argument("the odds of a hint must be above 0");
    if (!is_detectable(given.encoding.row())) continue;  // a header may name anything
    const int weight = nats(std::clamp(std::log(given.odds), -30.0, 30.0));
    std::int16_t& bonus = bonus_[index_of(superset_of(given.encoding.row()))];
    const int total = bonus == 0 ? naming_bonus(given.encoding.row(), weight) : bonus + weight;
    bonus = narrow(std::clamp(total, nats(-60), nats(60)));
  }
  if (!options.languages.empty()) expect(options.languages);
  for (std::size_t one = 0; one < candidate_count; ++one) {
    lowest_costs_[one] = narrow(lowest_costs_[one] - bonus_[one]);
  }
}

int priors::naming_bonus(const encoding_row& named, int weight) {
  // Servers and editors put these labels on anything.
  if (&named == &row_named("ISO-8859-1") || &named == &row_named("ASCII")) return weight / 2;
  return weight + std::clamp(nats(superset_of(named).prior), 0, std::max(weight, 0));
}

void priors::expect(const std::vector<std::string>& languages) {
  expects_ = true;
  unexpected_.fill(narrow(unexpected_language));
  for (const std::string& given : languages) {
    const std::string tag = model_tag(given);
    bool known = false;
    for (std::size_t lane = 0; lane < other_lane; ++lane) {
      const std::string_view own = language_table[lane].tag;
      // Serbian is written in Latin letters too, which Croatian's model serves.
      if (own == tag || (tag == "zh" && own.starts_with("zh")) || (tag == "sr" && own == "hr")) {
        unexpected_[lane] = 0;
        known = true;
      }
    }
    if (known) continue;
    std::string message = "there is no model for the language '";
    for (const char c : given.substr(0, 32)) message += c >= ' ' && c <= '~' ? c : '?';
    message += "'; choose from";
    for (const std::string_view own : autoconv::languages()) (message += ' ') += own;
    throw std::invalid_argument(message);
  }
  for (std::size_t one = 0; one < candidate_count; ++one) {
    lowest_costs_[one] = narrow(lowest(expected_costs(one)));
  }
}

lane_costs priors::expected_costs(std::size_t candidate) const {
  const std::int16_t most = narrow(candidate == utf8_index ? unexpected_in_utf8 : INT16_MAX);
  lane_costs sum = usual_costs[candidate];
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    sum[lane] = narrow(sum[lane] + std::min(unexpected_[lane], most));
  }
  return sum;
}

}  // namespace autoconv::detail

std::vector<std::string_view> autoconv::languages() {
  std::vector<std::string_view> tags;
  for (std::size_t lane = 0; lane < detail::other_lane; ++lane) {
    tags.push_back(detail::language_table[lane].tag);
  }
  std::sort(tags.begin(), tags.end());
  return tags;
}
