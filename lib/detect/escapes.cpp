#include "detect/escapes.hpp"

#include <string>

#include "detect/scoring.hpp"
#include "encoding/shifted.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t longest_designation = 4;
constexpr std::size_t enough_characters = 12;
// Above this for each character, the pairs between HZ's brackets are likelier ASCII than Chinese.
constexpr int plausible_character = nats(11);
constexpr int bracket_allowance = nats(8);

std::optional<const encoding_row*> opened_by_esc(std::string_view rest, bool last) {
  if (const encoding_row* named = shift_reader::designated_by(rest)) return named;
  const bool may_grow = rest.size() == 1 || (rest.size() == 2 && rest[1] == '(') ||
                        (rest.size() < longest_designation && rest[1] == '$');
  return may_grow && !last ? std::nullopt : std::optional<const encoding_row*>(nullptr);
}

std::optional<const encoding_row*> opened_by_tilde(std::string_view rest, bool last) {
  const encoding_row& hz = row_named("HZ-GB-2312");
  if (rest.starts_with("~\n")) rest.remove_prefix(2);  // HZ may fold a line just before it shifts
  if (!last && rest.size() < 2 && std::string_view("~{").starts_with(rest)) return std::nullopt;
  if (!rest.starts_with("~{")) return nullptr;

  shift_reader reader(hz);
  std::u32string text;
  for (rest.remove_prefix(reader.read(rest).size); text.size() < enough_characters;) {
    const sequence next = rest.empty() ? sequence{sequence::incomplete, 0} : reader.read(rest);
    if (next.code == sequence::incomplete && !last) return std::nullopt;
    if (rest.starts_with("~}")) break;
    if (!next.valid() || next.code < 0x80) return nullptr;
    text += next.code;
    rest.remove_prefix(next.size);
  }
  const int allowed = bracket_allowance + plausible_character * static_cast<int>(text.size());
  return !text.empty() && best_cost(text) <= allowed ? &hz : nullptr;
}

}  // namespace

std::optional<const encoding_row*> opened_by_escape(char before, std::string_view rest, bool last) {
  if (rest[0] != '~') return opened_by_esc(rest, last);
  if (before == 0 && rest.starts_with("~}")) return &row_named("HZ-GB-2312");  // as ICU writes it
  // Compilers underline with tildes; the end of such a line must not wait for the next.
  if (before == '~' && rest.starts_with("~\n")) return nullptr;
  return opened_by_tilde(rest, last);
}

}  // namespace autoconv::detail
