#include <autoconv/encoding.hpp>

#include <unicode/ucnv.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <string>

#include "encoding/table.hpp"

namespace autoconv {
namespace {

using detail::encoding_row;
using detail::encoding_table;

constexpr std::size_t longest_label = 64;

std::string normalized(std::string_view label) {
  std::string key;
  for (const char c : label) {
    if (detail::is_alnum(c) || detail::is_high(c)) key += detail::to_lower(c);
  }
  return key;
}

const encoding_row* find_in_table(std::string_view label) {
  static const auto rows = [] {
    std::map<std::string, const encoding_row*> by_label;
    for (const encoding_row& row : encoding_table) {
      const auto add = [&](std::string_view word) { by_label.emplace(normalized(word), &row); };
      add(row.name);
      detail::for_each_word(row.labels, add);
    }
    return by_label;
  }();
  const auto found = rows.find(normalized(label));
  return found == rows.end() ? nullptr : found->second;
}

std::vector<std::string_view> icu_aliases(const char* label) {
  UErrorCode error = U_ZERO_ERROR;
  std::vector<std::string_view> aliases;
  const std::uint16_t count = ucnv_countAliases(label, &error);
  for (std::uint16_t at = 0; at < count; ++at)
    aliases.emplace_back(ucnv_getAlias(label, at, &error));
  return aliases;
}

// Another spelling of one of our encodings gets our corrections, unless IBM's table is asked for.
const encoding_row* find_by_alias(const char* label) {
  if (detail::starts_with_nocase(label, "ibm")) return find_in_table(label);
  for (const std::string_view alias : icu_aliases(label)) {
    if (const encoding_row* row = find_in_table(alias)) return row;
  }
  return nullptr;
}

// A name that leads back to the same converter, preferably the registered one.
std::string_view public_name(std::string_view converter) {
  for (const char* standard : {"MIME", "IANA"}) {
    UErrorCode error = U_ZERO_ERROR;
    const char* name = ucnv_getStandardName(converter.data(), standard, &error);
    if (name != nullptr && find_by_alias(name) == nullptr && icu_aliases(name)[0] == converter) {
      return name;
    }
  }
  return converter;
}

const encoding_row* find_in_icu(const std::string& label) {
  const std::vector<std::string_view> aliases = icu_aliases(label.c_str());
  if (aliases.empty()) return nullptr;
  if (const encoding_row* row = find_by_alias(label.c_str())) return row;
  const std::string_view converter = aliases[0];
  UErrorCode error = U_ZERO_ERROR;
  ucnv_close(ucnv_open(converter.data(), &error));
  if (U_FAILURE(error) != 0) return nullptr;

  static std::mutex guard;
  static std::map<std::string_view, encoding_row> rows;
  const std::lock_guard lock(guard);
  const encoding_row row{public_name(converter), detail::form::icu, converter, ""};
  return &rows.emplace(converter, row).first->second;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (c == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

std::string unknown_message(std::string_view label) {
  std::string shown(label.substr(0, longest_label));
  std::replace_if(
      shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  const std::string key = normalized(shown);
  std::string suggestion;
  std::size_t nearest = std::min<std::size_t>(3, (key.size() + 1) / 2 + 1);
  for (const encoding_row& row : encoding_table) {
    const auto consider = [&](std::string_view word) {
      const std::size_t distance = edit_distance(key, normalized(word));
      if (distance >= nearest) return;
      nearest = distance;
      suggestion = "; did you mean '" + std::string(row.name) + "'?";
    };
    consider(row.name);
    detail::for_each_word(row.labels, consider);
  }
  return "unknown encoding '" + shown + "'" + suggestion;
}

}  // namespace

encoding::encoding() noexcept : row_(&detail::row_named("UTF-8")) {}

encoding::encoding(std::string_view label) : encoding() {
  const std::optional<encoding> found = find(label);
  if (!found) throw unknown_encoding(unknown_message(label));
  *this = *found;
}

std::optional<encoding> encoding::find(std::string_view label) {
  label = detail::trim(label);
  const auto is_label_byte = [](char c) {
    return detail::is_alnum(c) || std::string_view("-_.:/ ,=+()").find(c) != std::string::npos;
  };
  if (label.size() > longest_label || !std::all_of(label.begin(), label.end(), is_label_byte)) {
    return std::nullopt;
  }
  const encoding_row* row = find_in_table(label);
  if (row == nullptr) row = find_in_icu(std::string(label));
  return row == nullptr ? std::nullopt : std::optional(encoding(*row));
}

std::vector<encoding> encoding::all() {
  std::vector<encoding> list(encoding_table.begin(), encoding_table.end());
  for (std::int32_t at = 0; at < ucnv_countAvailable(); ++at) {
    if (const auto found = find(ucnv_getAvailableName(at))) list.push_back(*found);
  }
  std::sort(list.begin(), list.end(),
            [](encoding a, encoding b) { return normalized(a.name()) < normalized(b.name()); });
  list.erase(std::unique(list.begin(), list.end()), list.end());
  return list;
}

std::vector<encoding> encoding::detectable() {
  return {encoding_table.begin(), encoding_table.begin() + detail::detectable_count};
}

std::string_view encoding::name() const noexcept { return row_->name; }

std::string_view encoding::web_name() const noexcept {
  return row_->web_name.empty() ? row_->name : row_->web_name;
}

std::vector<std::string_view> encoding::labels() const {
  std::vector<std::string_view> words;
  detail::for_each_word(row_->labels, [&](std::string_view word) { words.push_back(word); });
  if (row_->form != detail::form::icu) return words;
  for (const std::string_view alias : icu_aliases(row_->icu.data())) {
    if (alias != name() && find(alias) == *this) words.push_back(alias);
  }
  return words;
}

encoding encoding::superset() const noexcept { return encoding(detail::superset_of(*row_)); }

bool encoding::is_ascii_compatible() const noexcept {
  return row_->form == detail::form::utf8 || detail::is_tabled(row_->form);
}

}  // namespace autoconv
