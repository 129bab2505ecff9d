#include "language_model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

namespace autoconv::train {
namespace {

using detail::script;

constexpr double discount = 0.8;
// Always left for what follows a context in other text, however often that context was seen.
constexpr double reserve = 0.02;
constexpr double rarest_letter = 3e-8;

unsigned order_of(gram_key key) { return (static_cast<unsigned>(std::bit_width(key)) + 15) / 16; }
gram_key prefix_of(gram_key key) { return key >> 16; }
gram_key suffix_of(gram_key key) { return detail::last_symbols(key, order_of(key) - 1); }

std::u32string decode(std::string_view bytes) {
  std::u32string text;
  while (!bytes.empty()) {
    const detail::sequence next = detail::read_utf8(bytes);
    text += next.code;
    bytes.remove_prefix(next.size);
  }
  return text;
}

}  // namespace

void language_model::count(const std::filesystem::path& file,
                           const detail::character_table& characters) {
  std::ifstream lines(file);
  double share = 0;
  if (!(lines >> share)) throw std::runtime_error("cannot read " + file.string());
  const unsigned order = detail::model_of(script_).order;
  std::unordered_map<gram_key, double> counts;
  double total = 0;
  double weight = 0;
  detail::word found{};
  for (std::string line; lines >> weight && std::getline(lines, line);) {
    const std::u32string text = decode(line);
    for (std::size_t at = 0; at < text.size();) {
      if (!characters[text[at]].is_letter()) {
        ++at;
        continue;
      }
      at += detail::read_word(characters, std::u32string_view(text).substr(at), found);
      if (found.script != script_) continue;
      gram_key window = 0;
      for (const char16_t symbol : found.symbols()) {
        window = detail::last_symbols(window << 16 | symbol, order);
        for (unsigned size = 1; size <= order_of(window); ++size) {
          counts[detail::last_symbols(window, size)] += weight;
        }
        if (symbol != detail::word_start(script_)) total += weight;
      }
    }
  }
  for (const auto& [key, seen] : counts) {
    gram& one = grams_[key];
    one.count += seen * share / total;
    one.discounted += std::max(seen - discount, 0.0) * (1 - reserve) * share / total;
  }
}

// In unspaced text a listed word's end is not followed by anything that was counted, so its share
// is left over for the shorter context too.
double language_model::left_over(gram_key context) const {
  const gram& before = grams_.at(context);
  return 1 - before.kept_after / before.count;
}

// The model's space goes where encodings are hard to tell apart. ASCII only tells the language.
double language_model::importance(gram_key key) const {
  if (script_ == script::latin) return (key & 0xFF80FF80FF80FF80) != 0 ? 3 : 0.08;
  return script_ == script::cjk        ? 4
         : script_ == script::cyrillic ? 0.12
         : script_ == script::thai     ? 0.6
                                       : 0.3;
}

void language_model::estimate() {
  for (const auto& [key, one] : grams_) by_order_.push_back(key);
  std::sort(by_order_.begin(), by_order_.end());
  double total = 0;
  for (const gram_key key : by_order_) {
    if (order_of(key) > 1) {
      grams_.at(prefix_of(key)).kept_after += grams_.at(key).discounted;
    } else if (key != detail::word_start(script_)) {
      total += grams_.at(key).count;
    }
  }
  const double unseen =
      std::exp(-double(detail::model_of(script_).unseen_letter) / detail::cost_per_nat);
  for (const gram_key key : by_order_) {
    gram& one = grams_.at(key);
    if (order_of(key) == 1) {
      one.probability = one.discounted / total + unseen;
      one.worth = one.probability > unseen + rarest_letter ? std::numeric_limits<float>::max() : 0;
      continue;
    }
    const double backed_off = left_over(prefix_of(key)) * grams_.at(suffix_of(key)).probability;
    one.probability = one.discounted / grams_.at(prefix_of(key)).count + backed_off;
    one.worth = static_cast<float>(importance(key) * one.discounted / total *
                                   std::log(one.probability / backed_off));
  }
  // An n-gram's term corrects those of its prefix and suffix, so they are kept too.
  for (auto key = by_order_.rbegin(); key != by_order_.rend() && order_of(*key) > 1; ++key) {
    for (const gram_key part : {prefix_of(*key), suffix_of(*key)}) {
      grams_.at(part).worth = std::max(grams_.at(part).worth, grams_.at(*key).worth);
    }
  }
}

void language_model::collect_worth(std::vector<float>& all) const {
  for (const auto& [key, one] : grams_) all.push_back(one.worth);
}

std::vector<term> language_model::terms(float least) const {
  struct taken {
    double here = 0;
    double in_shorter = 0;
  };
  std::vector<gram_key> kept;
  std::unordered_map<gram_key, taken> after;
  for (const gram_key key : by_order_) {
    if (grams_.at(key).worth < least) continue;
    kept.push_back(key);
    if (order_of(key) == 1) continue;
    after[prefix_of(key)].here += grams_.at(key).probability;
    after[prefix_of(key)].in_shorter += grams_.at(suffix_of(key)).probability;
  }
  const auto in_units = [](double probability) {
    return static_cast<int>(std::lround(-std::log(probability) * detail::cost_per_nat));
  };
  const auto back_off = [&](gram_key context) {
    const taken used = after[context];
    return in_units(std::max(1 - used.here, 1e-6) / std::max(1 - used.in_shorter, 1e-6));
  };
  const auto cost_of = [&](gram_key key) { return in_units(grams_.at(key).probability); };

  // Each term corrects what the shorter n-grams have added, and pays its own back-off in advance.
  std::vector<term> result;
  for (const gram_key key : kept) {
    int cost = back_off(key);
    if (order_of(key) > 1) {
      cost += cost_of(key) - cost_of(suffix_of(key)) - back_off(prefix_of(key));
    } else if (key != detail::word_start(script_)) {
      cost += cost_of(key) - detail::model_of(script_).unseen_letter;
    }
    result.push_back({key, cost});
    if (order_of(key) <= 2 && script_ != script::cjk && (order_of(key) == 1 || back_off(key) > 2)) {
      result.push_back({key << 16 | detail::plain_cost_probe, -back_off(key)});
    }
  }
  return result;
}

}  // namespace autoconv::train
