#include "url/sites.hpp"

#include <autoconv/encoding.hpp>

#include <array>
#include <span>

#include "detect/priors.hpp"
#include "url/syntax.hpp"

namespace autoconv::detail {
namespace {

constexpr encoding_set simplified = set_of(index_named("GB18030"));
constexpr encoding_set traditional = set_of(index_named("BIG5-HKSCS"));
constexpr encoding_set japanese = set_of(index_named("CP932")) | set_of(index_named("EUC-JP"));
constexpr encoding_set korean = set_of(index_named("CP949"));
constexpr encoding_set cyrillic = set_of(index_named("windows-1251"));

struct site {
  std::string_view name;
  encoding_set encodings;
  std::string_view parameters{};
};

/// Each under any public suffix.
constexpr auto engines = std::to_array<site>({
    {"baidu", simplified, "wd word kw"},
    {"google", 0, "q as_q"},
    {"sogou", simplified, "query keyword"},
    {"soso", simplified, "w query"},
    {"so", simplified, "q"},
    {"haosou", simplified, "q"},
    {"360", simplified, "q"},
    {"bing", 0, "q"},
    {"yahoo", 0, "p q"},
    {"naver", korean, "query"},
    {"yandex", cyrillic, "text"},
    {"ya", cyrillic, "text"},
});

constexpr auto countries = std::to_array<site>({
    {"cn", simplified},
    {"tw", traditional},
    {"hk", traditional},
    {"jp", japanese},
    {"kr", korean},
    {"ru", cyrillic},
    {"ua", cyrillic},
    {"by", cyrillic},
});

std::string_view pop_label(std::string_view& host) {
  const std::size_t start = host.rfind('.') + 1;
  const std::string_view label = host.substr(start);
  host = host.substr(0, start == 0 ? 0 : start - 1);
  return label;
}

/// "google" for www.google.com.hk.
std::string_view owner_of(std::string_view host) {
  const bool national = pop_label(host).size() == 2;
  const std::string_view second = pop_label(host);
  const bool generic = equals_nocase(second, "com") || equals_nocase(second, "co");
  return national && generic ? pop_label(host) : second;
}

site find(std::span<const site> sites, std::string_view name) {
  for (const site& one : sites) {
    if (equals_nocase(one.name, name)) return one;
  }
  return {};
}

/// Looks only at the letter before each equals sign, which is far quicker than the whole names.
bool may_have_label(std::string_view url) {
  static constexpr byte_set last_letters = byte_set().with("eEitT_gG");
  for (std::size_t at = url.find('=', 1); at != std::string_view::npos;
       at = url.find('=', at + 1)) {
    if (last_letters.has(url[at - 1])) return true;
  }
  return false;
}

// Not oe=, which names the encoding of the answer.
bool names_encoding(std::string_view name, std::string_view host) {
  constexpr std::array<std::string_view, 6> names{"ie",        "ue",      "_input_charset",
                                                  "_charset_", "charset", "inputencoding"};
  if (name.size() != 2 && name.size() < 7) return false;
  // At Google, ei= is an opaque token.
  if (name == "ei") return !equals_nocase(owner_of(host), "google");
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view known) { return equals_nocase(name, known); });
}

}  // namespace

std::string_view search_parameters(std::string_view host) {
  return find(engines, owner_of(host)).parameters;
}

encoding_set usual_encodings(std::string_view host) {
  if (host.empty()) return 0;
  const encoding_set own = find(engines, owner_of(host)).encodings;
  return own | find(countries, pop_label(host)).encodings;
}

url_label label_of(std::string_view url, std::string_view host) {
  url_label label;
  if (!may_have_label(url)) return label;
  for_each_parameter(url, [&](std::string_view name, std::string_view value) {
    if (label.row != nullptr || !names_encoding(name, host)) return;
    const std::optional<encoding> named = encoding::find(percent_decoded(value));
    if (named && named->is_ascii_compatible() &&
        index_of(superset_of(named->row())) < candidate_count) {
      label = {&named->row(), value};
    }
  });
  return label;
}

}  // namespace autoconv::detail
