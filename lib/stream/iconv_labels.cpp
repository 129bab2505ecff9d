#include "stream/iconv_labels.hpp"

#include <string>

#include "convert/system_codec.hpp"
#include "encoding/ascii.hpp"

namespace autoconv::detail {
namespace {

std::optional<encoding> encoding_of(std::string_view label) {
  label = label.substr(0, label.find("//"));
  if (label.ends_with('/')) label.remove_suffix(1);
  if (label.empty()) return std::nullopt;
  if (const auto found = encoding::find(label)) return found;
  if (equals_nocase(label, "UTF-7-IMAP")) return encoding("IMAP-mailbox-name");
  // ICU knows many code pages only by their IBM number.
  const std::string_view number = label.substr(starts_with_nocase(label, "CP") ? 2 : 0);
  if (const auto found = encoding::find("ibm-" + std::string(number))) return found;
  if (const encoding_row* row = find_in_system(label)) return encoding(*row);
  return encoding(label);
}

}  // namespace

void apply_iconv_labels(std::string_view from, std::string_view to, options& settings) {
  if (const auto named = encoding_of(from)) settings.from = named;
  if (const auto named = encoding_of(to)) settings.to = *named;
  const std::string_view suffixes = to.substr(std::min(to.find("//"), to.size()));
  if (find_nocase(suffixes, "IGNORE") != std::string_view::npos) {
    settings.on_malformed = settings.on_unmappable = on_error::skip;
  }
  if (find_nocase(suffixes, "TRANSLIT") != std::string_view::npos) {
    settings.transliterate = true;
    settings.on_unmappable = on_error::replace;
  }
}

on_error policy_named(std::string_view name) {
  if (name == "stop") return on_error::stop;
  if (name == "replace") return on_error::replace;
  if (name == "skip") return on_error::skip;
  if (name == "escape") return on_error::escape;
  throw std::invalid_argument("the error policy must be stop, replace, skip or escape");
}

}  // namespace autoconv::detail
