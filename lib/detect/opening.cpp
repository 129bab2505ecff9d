#include "detect/opening.hpp"

#include <algorithm>
#include <array>

#include "detect/evidence.hpp"
#include "detect/scoring.hpp"

namespace autoconv::detail {
namespace {

using namespace std::string_view_literals;

struct mark {
  std::string_view bytes;
  const encoding_row* row;
};

constexpr std::array<mark, 6> marks{{
    {"\xFF\xFE\0\0"sv, &row_named("UTF-32LE")},
    {"\0\0\xFE\xFF"sv, &row_named("UTF-32BE")},
    {"\xFF\xFE", &row_named("UTF-16LE")},
    {"\xFE\xFF", &row_named("UTF-16BE")},
    {utf8_bom, &row_named("UTF-8")},
    {"\x84\x31\x95\x33", &row_named("GB18030")},
}};

constexpr std::size_t first_wide = index_named("UTF-16LE");
constexpr encoding_set wide_encodings = encoding_set{15} << first_wide;

constexpr int unmarked_wide = nats(3);
// Garbling ASCII is far worse than missing two or three ideographs whose bytes are printable.
constexpr int printable_wide = nats(9);
constexpr int marked_wide = nats(-25);
constexpr int random_byte = nats(5.55);
constexpr int random_data = nats(24);
constexpr int most_per_ascii_byte = nats(4.4);

// The quick test compares a running cost as UTF-16 with what such bytes cost as bytes.
constexpr int hopeless = nats(15);
constexpr int convincing = nats(-60);

constexpr bool is_printable(char c) { return (c >= ' ' && c <= '~') || is_space(c); }

constexpr int usual_cost(char c) {
  if (is_high(c)) return nats(5.25);
  if (!is_printable(c)) return nats(11);
  return c == ' ' || (c >= 'a' && c <= 'z') ? nats(3.25) : nats(4.25);
}

class quick_test {
 public:
  quick_test(std::size_t index, int head_start)
      : row(&encoding_table[index]), balance(-head_start) {}

  void add(std::string_view unit) {
    const char32_t code = layout_of(row->form).read_unit(unit);
    balance += (is_surrogate(code) ? nats(8) : lone_cost(code)) - usual_cost(unit[0]) -
               usual_cost(unit[1]);
  }

  const encoding_row* row;
  int balance;
};

/// Null for bytes; nothing if it takes the full test.
std::optional<const encoding_row*> test_quickly(std::string_view text, const encoding_row* marked,
                                                const priors& known) {
  const auto start = [&](std::size_t index) {
    return quick_test(
        index, known.bonus(index) - (&encoding_table[index] == marked ? 2 * marked_wide : 0));
  };
  std::array<quick_test, 2> orders{start(first_wide), start(first_wide + 1)};
  bool printable = true;
  bool has_zero = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    printable &= is_printable(text[at]);
    has_zero |= text[at] == 0;
    if (at % 2 == 1) {
      for (quick_test& order : orders) order.add(text.substr(at - 1, 2));
    }
    const bool little = orders[0].balance <= orders[1].balance;
    const quick_test& leader = orders[little ? 0 : 1];
    const int lead = orders[little ? 1 : 0].balance - leader.balance;
    if (leader.balance < convincing && lead > hopeless && known.allows(*leader.row))
      return leader.row;
    if (leader.balance > hopeless && !has_zero) return nullptr;
    // A short first line on a live pipe must not wait for the next.
    if (text[at] == '\n' && at > 0 && printable && leader.balance > 0) return nullptr;
  }
  return std::nullopt;
}

int cost_as_bytes(std::string_view text, bool last, const priors& known) {
  evidence weighed(known, known.allowed() & all_candidates);
  weighed.add_disputed(text, !last);
  int cost = weighed.best_cost();
  while (!text.empty()) {
    const std::string_view token(text.begin(),
                                 std::find_if(text.begin(), text.end(), is_separator));
    if (token.empty()) {
      cost += lone_cost(byte_at(text, 0));
    } else if (std::none_of(token.begin(), token.end(), is_high)) {
      const std::string_view start = token.substr(0, longest_scored_text);
      cost += std::min(best_cost(std::u32string(start.begin(), start.end())),
                       most_per_ascii_byte * static_cast<int>(token.size()));
    }
    text.remove_prefix(std::max<std::size_t>(token.size(), 1));
  }
  return cost;
}

opening test_fully(std::string_view head, bool last, opening found, const priors& known) {
  struct choice {
    int cost;
    const encoding_row* row;
  };
  std::vector<choice> choices;
  if ((known.allowed() & ~wide_encodings) != 0) {
    const int as_data = random_data + random_byte * static_cast<int>(head.size());
    const bool has_candidates = (known.allowed() & all_candidates) != 0;
    choices.push_back(
        {has_candidates ? std::min(as_data, cost_as_bytes(head, last, known)) : as_data, nullptr});
  }
  const bool printable = std::all_of(head.begin(), head.end(), is_printable);
  for_each_in(known.allowed() & wide_encodings, [&](std::size_t index) {
    const encoding_row& row = encoding_table[index];
    const bool marked = &row == found.marked;
    const int prior = marked ? marked_wide : printable ? printable_wide : unmarked_wide;
    const std::u32string text = read_wide(head.substr(marked ? found.mark_size : 0), row, last);
    choices.push_back({prior - known.bonus(index) + best_cost(text), &row});
  });
  std::stable_sort(choices.begin(), choices.end(),
                   [](const choice& a, const choice& b) { return a.cost < b.cost; });

  std::uint64_t total = 0;
  for (const choice& one : choices) total += weight_of(one.cost - choices[0].cost);
  if (choices[0].row != found.marked) found = {};
  found.wide = choices[0].row;
  found.probability = static_cast<double>(weight_of(0)) / static_cast<double>(total);
  if (choices.size() > 1) found.rival = choices[1].row;
  return found;
}

}  // namespace

std::u32string read_wide(std::string_view bytes, const encoding_row& row, bool last) {
  std::u32string text;
  while (!bytes.empty() && text.size() < longest_scored_text) {
    const sequence next = layout_of(row.form).read(bytes);
    if (next.code == sequence::incomplete && !last) break;
    text += next.valid() ? next.code : sequence::malformed;
    bytes.remove_prefix(next.size);
  }
  return text;
}

std::optional<opening> read_opening(std::string_view head, bool last, const priors& known) {
  last = last && head.size() < opening_limit;
  head = head.substr(0, opening_limit);
  opening found;
  for (const mark& one : marks) {
    if (!last && head.size() < one.bytes.size() && one.bytes.starts_with(head)) return std::nullopt;
    if (!head.starts_with(one.bytes)) continue;
    found.marked = one.row;
    found.mark_size = one.bytes.size();
    break;
  }
  const bool wide_mark = found.marked != nullptr && is_wide(found.marked->form);
  if ((found.marked != nullptr && !wide_mark) || (known.allowed() & wide_encodings) == 0) {
    return wide_mark ? opening{} : found;
  }
  if (head.empty() && last) return found;

  if (found.mark_size != 4 && (known.allowed() & ~wide_encodings) != 0) {
    const auto quick = test_quickly(head.substr(found.mark_size), found.marked, known);
    if (quick && *quick == found.marked) {
      found.wide = *quick;
      return found;
    }
    if (quick && found.marked == nullptr) return opening{.wide = *quick};
  }
  if (!last && head.size() < opening_limit) return std::nullopt;
  return test_fully(head, last, found, known);
}

}  // namespace autoconv::detail
