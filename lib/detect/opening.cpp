#include "detect/opening.hpp"

#include <algorithm>
#include <array>

#include "detect/evidence.hpp"
#include "detect/scoring.hpp"
#include "simd/utf8.hpp"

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

constexpr int unmarked_wide = nats(1);
// Two or three ideographs can have bytes that are all printable ASCII.
constexpr int printable_wide = nats(1.5);
constexpr int identifier_wide = nats(3);
constexpr int marked_wide = nats(-25);
constexpr int random_byte = nats(5.55);
constexpr int random_data = nats(24);
constexpr int lone_return = nats(9);
constexpr int odd_joint = nats(2.5);
// Identifiers can be random letters and digits.
constexpr int most_per_ascii_byte = nats(4.1);

// The quick test compares a running cost as UTF-16 with what such bytes cost as bytes.
constexpr int doubtful = nats(6);
constexpr int rare_alone = nats(2);  // "O" and a line feed are 伊, which starts many names
constexpr int hopeless = nats(18);
constexpr int hopeless_for_legacy = nats(24);
constexpr int hopeless_at_end = nats(12);  // no later text can make up for it
constexpr int zero_unit = nats(50);        // as in UTF-32
constexpr int change_of_block = nats(16);
constexpr int half_a_pair = nats(8);
constexpr int convincing = nats(-60);

constexpr bool is_printable(char c) { return (c >= ' ' && c <= '~') || is_space(c) || c == '\x1B'; }

constexpr bool is_identifier(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_alnum(c) || c == '_'; });
}

// Rules of dashes are cheap to score as anything, and a few kana are what numbers read as.
bool is_varied_cjk(std::u32string_view text) {
  return text.size() > 1 && std::adjacent_find(text.begin(), text.end()) == text.end() &&
         std::all_of(text.begin(), text.end(), [&](char32_t code) {
           return code >= 0x3040 && code < 0x7F00 && (code >= 0x4E00 || text.size() > 5);
         });
}

constexpr int usual_cost(char c) {
  if (is_high(c)) return nats(5.25);
  if (!is_printable(c)) return nats(11);
  return c == ' ' || (c >= 'a' && c <= 'z') ? nats(3.25) : nats(4.25);
}

constexpr auto usual_costs_of_bytes = [] {
  std::array<std::uint8_t, 0x100> costs{};
  for (unsigned byte = 0; byte < costs.size(); ++byte) {
    costs[byte] = static_cast<std::uint8_t>(usual_cost(static_cast<char>(byte)));
  }
  return costs;
}();

class quick_test {
 public:
  quick_test(std::size_t index, int head_start)
      : row(&encoding_table[index]), balance(-head_start) {}

  /// `as_bytes` is the usual cost of the unit's two bytes.
  void add(char32_t code, int as_bytes) {
    const bool is_trail = is_surrogate(code) && code >= 0xDC00;
    const int cost = code == 0                ? zero_unit
                     : is_trail != after_lead ? damage_cost
                     : is_surrogate(code)     ? half_a_pair
                                              : autoconv_screen.lone_costs[code];
    // Binary numbers wander from block to block; letters of an alphabet stay in theirs.
    if (code >= 0x180 && code < 0x1E00) {
      if (block != 0 && block != code >> 8) balance += change_of_block;
      block = code >> 8;
    }
    after_lead = is_surrogate(code) && !is_trail;
    balance += cost - as_bytes;
  }

  const encoding_row* row;
  int balance;
  bool after_lead = false;
  char32_t block = 0;
};

// A short first line on a live pipe must not wait for the next.
bool ends_plain_line(std::string_view text, int balance) {
  // A line feed that starts a unit may be half of a common character; one that ends it was counted.
  const int needed = text.size() % 2 == 1 ? doubtful : text.size() == 2 ? rare_alone : 0;
  return text.back() == '\n' && balance > needed && valid_utf8_prefix(text) == text.size();
}

/// Null for bytes; nothing if it takes the full test.
std::optional<const encoding_row*> test_quickly(std::string_view text, bool last,
                                                const encoding_row* marked, const priors& known) {
  const auto start = [&](std::size_t index) {
    return quick_test(
        index, known.bonus(index) - (&encoding_table[index] == marked ? 2 * marked_wide : 0));
  };
  std::array<quick_test, 2> orders{start(first_wide), start(first_wide + 1)};
  bool printable = true;
  bool has_control = false;  // other than the shifts of ISO-2022
  for (std::size_t at = 0; at < text.size(); ++at) {
    printable &= is_printable(text[at]);
    has_control |= !is_printable(text[at]) && !is_high(text[at]) && (text[at] | 1) != '\x0F';
    if (at % 2 == 1) {
      const std::string_view unit(&text[at - 1], 2);
      const int as_bytes =
          usual_costs_of_bytes[byte_at(unit, 0)] + usual_costs_of_bytes[byte_at(unit, 1)];
      orders[0].add(layout_of(form::utf16le).read_unit(unit), as_bytes);
      orders[1].add(layout_of(form::utf16be).read_unit(unit), as_bytes);
    }
    const bool little = orders[0].balance <= orders[1].balance;
    const quick_test& leader = orders[little ? 0 : 1];
    const int lead = orders[little ? 1 : 0].balance - leader.balance;
    if ((has_control || marked != nullptr) && leader.balance < convincing && lead > hopeless &&
        known.allows(*leader.row))
      return leader.row;
    if (leader.balance > (printable ? hopeless : hopeless_for_legacy) && !has_control)
      return nullptr;
    if (!has_control && ends_plain_line(text.substr(0, at + 1), leader.balance)) return nullptr;
  }
  if (last && !has_control && std::min(orders[0].balance, orders[1].balance) > hopeless_at_end)
    return nullptr;
  return std::nullopt;
}

// Of the separator that `text` starts with. Most punctuation seldom runs straight into a letter.
int separator_cost(std::string_view text) {
  if (text.starts_with("\x1B[")) return 0;  // a colour code, paid for by its bracket
  const int cost = autoconv_screen.lone_costs[byte_at(text, 0)];
  if (text.size() == 1 || is_space(text[1])) return cost;
  if (text[0] == '\r') return lone_return;
  return std::string_view(" \n\"'(,-./<=").find(text[0]) == std::string_view::npos
             ? cost + odd_joint
             : cost;
}

int cost_as_bytes(std::string_view text, bool last, jury& byte_jury) {
  int cost = byte_jury.rehearse(text, !last);
  while (!text.empty()) {
    const std::string_view token(text.begin(),
                                 std::find_if(text.begin(), text.end(), is_separator));
    if (token.empty()) {
      cost += separator_cost(text);
    } else if (std::none_of(token.begin(), token.end(), is_high)) {
      const std::string_view start = token.substr(0, longest_scored_text);
      const int as_words = best_cost(std::u32string(start.begin(), start.end()));
      const int as_identifier = most_per_ascii_byte * static_cast<int>(token.size());
      cost += is_identifier(token) ? std::min(as_words, as_identifier) : as_words;
    }
    text.remove_prefix(std::max<std::size_t>(token.size(), 1));
  }
  return cost;
}

opening test_fully(std::string_view head, bool last, opening found, jury& byte_jury) {
  const priors& known = byte_jury.known();
  struct choice {
    int cost;
    const encoding_row* row;

    bool operator<(const choice& other) const {
      return cost != other.cost ? cost < other.cost : std::less()(row, other.row);
    }
  };
  std::vector<choice> choices;
  choices.reserve(1 + std::popcount(wide_encodings));
  if ((known.allowed() & ~wide_encodings) != 0) {
    const int as_data = random_data + random_byte * static_cast<int>(head.size());
    const bool has_candidates = (known.allowed() & all_candidates) != 0;
    choices.push_back(
        {has_candidates ? std::min(as_data, cost_as_bytes(head, last, byte_jury)) : as_data,
         nullptr});
  }
  const bool printable = std::all_of(head.begin(), head.end(), is_printable);
  const bool has_zero = head.find('\0') != std::string_view::npos;
  const int unmarked = is_identifier(head) ? identifier_wide
                       : printable         ? printable_wide
                                           : unmarked_wide;
  for_each_in(known.allowed() & wide_encodings, [&](std::size_t index) {
    const encoding_row& row = encoding_table[index];
    const bool marked = &row == found.marked;
    // Each unit of UTF-32 has a zero byte.
    if (layout_of(row.form).width == 4 && !has_zero && !choices.empty()) return;
    const int prior = marked ? marked_wide : unmarked;
    const std::u32string text = read_wide(head.substr(marked ? found.mark_size : 0), row, last);
    if (printable && !choices.empty() && choices[0].row == nullptr && !is_varied_cjk(text)) return;
    // Damage must also account for the bytes that it hides.
    const auto damaged =
        static_cast<int>(std::count(text.begin(), text.end(), sequence::malformed));
    const int hidden = damaged * static_cast<int>(layout_of(row.form).width - 1) * random_byte;
    choices.push_back({prior - known.bonus(index) + best_cost(text) + hidden, &row});
  });
  std::sort(choices.begin(), choices.end());

  std::uint64_t total = 0;
  for (const choice& one : choices) total += weight_of(one.cost - choices[0].cost);
  if (choices[0].row != found.marked) found = {};
  found.wide = choices[0].row;
  found.probability = static_cast<double>(weight_of(0)) / static_cast<double>(total);
  if (choices.size() > 1) found.rival = choices[1].row;
  return found;
}

/// Nothing if more input is needed to tell.
std::optional<opening> read_mark(std::string_view head, bool last) {
  for (const mark& one : marks) {
    if (!head.empty() && head[0] != one.bytes[0]) continue;
    if (!last && head.size() < one.bytes.size() && one.bytes.starts_with(head)) return std::nullopt;
    if (head.starts_with(one.bytes))
      return opening{.marked = one.row, .mark_size = one.bytes.size()};
  }
  return opening{};
}

}  // namespace

std::u32string read_wide(std::string_view bytes, const encoding_row& row, bool last) {
  std::u32string text;
  text.reserve(std::min(bytes.size() / 2 + 1, longest_scored_text));
  while (!bytes.empty() && text.size() < longest_scored_text) {
    const sequence next = layout_of(row.form).read(bytes);
    if (next.code == sequence::incomplete && !last) break;
    text += next.valid() ? next.code : sequence::malformed;
    bytes.remove_prefix(next.size);
  }
  return text;
}

std::optional<opening> read_opening(std::string_view head, bool last, jury& byte_jury) {
  const priors& known = byte_jury.known();
  last = last && head.size() < opening_limit;
  head = head.substr(0, opening_limit);
  const std::optional<opening> marked = read_mark(head, last);
  if (!marked) return std::nullopt;
  opening found = *marked;
  const bool wide_mark = found.marked != nullptr && is_wide(found.marked->form);
  if ((found.marked != nullptr && !wide_mark) || (known.allowed() & wide_encodings) == 0) {
    return wide_mark ? opening{} : found;
  }
  if (head.empty() && last) return found;

  if (found.mark_size != 4 && (known.allowed() & ~wide_encodings) != 0) {
    const auto quick = test_quickly(head.substr(found.mark_size), last, found.marked, known);
    if (quick && *quick == found.marked) {
      found.wide = *quick;
      return found;
    }
    if (quick && found.marked == nullptr) return opening{.wide = *quick};
  }
  if (!last && head.size() < opening_limit) return std::nullopt;
  return test_fully(head, last, found, byte_jury);
}

}  // namespace autoconv::detail
