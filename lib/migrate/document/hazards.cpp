#include <autoconv/converter.hpp>

#include <array>
#include <charconv>
#include <map>
#include <set>

#include "migrate/base/text.hpp"
#include "migrate/document/rules.hpp"

namespace autoconv::migrate {
namespace {

constexpr byte_set word_bytes = unreserved_bytes.without(".~");
constexpr std::size_t longest_link = 200;

bool names_legacy_charset(std::string_view word) {
  static constexpr auto starts = std::to_array<std::string_view>(
      {"gb2312", "gbk_", "gb18030", "big5", "shift_jis", "shift-jis", "sjis", "euc-", "euckr",
       "cp93", "cp949", "cp950", "cp125", "windows-125", "iso-8859-", "koi8", "latin1", "latin2"});
  return equals_nocase(word, "gbk") ||
         (word.size() >= 4 && std::any_of(starts.begin(), starts.end(), [&](auto start) {
            return starts_with_nocase(word, start);
          }));
}

bool has_legacy_escapes(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const int byte =
        text.substr(at).starts_with("\\x") ? hex_at(text, at + 2, 2) : escape_at(text, at);
    bytes += byte < 0 ? is_high(text[at]) ? 'x' : text[at] : static_cast<char>(byte);
    at += byte < 0 ? 1 : text[at] == '%' ? 3 : 4;
  }
  return !is_utf8(bytes);
}

class code_reader {
 public:
  code_reader(draft& page, std::string_view code)
      : page_(page), code_(code), language_(page.document.kind.language) {}

  void run() {
    for (std::size_t at = 0; at < code_.size();) {
      if (word_bytes.has(code_[at])) {
        const std::size_t start = at;
        while (at < code_.size() && word_bytes.has(code_[at])) ++at;
        if (at - start >= 3) read_word(code_.substr(start, at - start), code_.substr(at));
      } else {
        if (code_[at] == '?' || code_[at] == '&') read_query(at);
        if (code_[at] == '%' || code_[at] == '\\') read_escapes(at);
        ++at;
      }
    }
  }

 private:
  void read_word(std::string_view word, std::string_view rest) {
    if (names_legacy_charset(word)) {
      if (page_.is_edited(word)) return;
      const bool sql = language_ == language::sql || follows_set_names(word);
      page_.flag(word, sql ? "sql-charset" : "charset-logic",
                 std::string(word.substr(0, 32)) +
                     (sql ? " is named as the database's charset; UTF-8 text needs utf8mb4"
                          : " is named in code, which may still expect or announce it"));
    } else if (language_ == language::php && rest.starts_with('(')) {
      read_php_call(word);
    }
  }

  [[nodiscard]] bool follows_set_names(std::string_view word) const {
    const std::size_t at = offset_in(code_, word);
    const std::size_t back = std::min<std::size_t>(at, 16);
    return find_nocase(code_.substr(at - back, back), "set names") != npos;
  }

  void read_php_call(std::string_view function) {
    if (is_listed(function,
                  "iconv mb_convert_encoding mb_internal_encoding utf8_encode "
                  "utf8_decode mysql_set_charset mysqli_set_charset set_charset")) {
      page_.flag(function, "charset-logic", std::string(function) + "() depends on the charset");
    } else if (is_legacy(page_.document.found.encoding) && is_listed(function, "substr strlen")) {
      page_.flag(function, "byte-count",
                 std::string(function) + "() counts bytes, and characters now take more");
    }
  }

  /// Up to the end of the string or the word that `at` is in.
  [[nodiscard]] std::string_view token_at(std::size_t at) const {
    const std::string_view rest = code_.substr(at, longest_link);
    return rest.substr(0, rest.find_first_of("\"' \t\r\n<>"));
  }

  void read_query(std::size_t at) {
    if (!is_legacy(page_.document.found.encoding)) return;
    const std::string_view query = token_at(at);
    const std::size_t equals = query.find('=');
    if (equals == npos || equals < 2 || !is_alnum(query[equals - 1])) return;
    if (is_ascii(query.substr(equals))) return;
    page_.flag(query, "script-url", "code builds a query that may now be sent as UTF-8");
  }

  void read_escapes(std::size_t at) {
    const bool in_rule = page_.document.kind.syntax == syntax::apache && code_[at] == '\\';
    if (at < escapes_end_ || (in_rule ? hex_at(code_, at + 2, 2) : escape_at(code_, at)) < 0x80) {
      return;
    }
    const std::string_view escapes = token_at(at);
    escapes_end_ = at + escapes.size();
    // One escape alone is more likely a remainder, a format or a wildcard.
    if (escapes.size() == longest_link || escapes.find(code_[at], 1) == npos) return;
    if (!has_legacy_escapes(escapes)) return;
    page_.flag(escapes, "script-url", "code holds legacy escapes; a file they name is now renamed");
  }

  draft& page_;
  std::string_view code_;
  language language_;
  std::size_t escapes_end_ = 0;
};

// s:4:"..." as PHP's serialize() writes it, perhaps inside a string of SQL.
void flag_serialized(draft& page) {
  const std::string_view text = page.text();
  for (std::size_t at = 0; (at = text.find("s:", at)) != npos;) {
    at += 2;
    std::size_t length = 0;
    const char* end = std::from_chars(text.data() + at, text.data() + text.size(), length).ptr;
    const std::string_view rest(end, text.data() + text.size());
    if (length == 0 || (!rest.starts_with(":\"") && !rest.starts_with(":\\\""))) continue;
    const std::string_view value = rest.substr(rest.find('"') + 1, length);
    at = offset_in(text, value) + value.size();
    if (is_ascii(value)) continue;
    page.flag(value, "serialized-length", "PHP's serialized lengths count the old bytes");
  }
}

const std::set<char32_t>& characters_ending_in_backslash(encoding old) {
  thread_local std::map<std::string_view, std::set<char32_t>> known;
  const auto [place, is_new] = known.try_emplace(old.name());
  for (int lead = 0x81; is_new && lead < 0xFF; ++lead) {
    const std::string text = convert(std::string{static_cast<char>(lead), '\\'}, old, {},
                                     {.on_malformed = on_error::replace});
    if (!text.ends_with('\\') && text != utf8_replacement)
      place->second.insert(read_utf8(text).code);
  }
  return place->second;
}

void flag_backslash_trails(draft& page) {
  const std::set<char32_t>& risky = characters_ending_in_backslash(page.document.found.encoding);
  for (std::string_view rest = page.text(); !risky.empty() && !rest.empty();) {
    const sequence next = read_utf8(rest);
    if (next.size > 1 && risky.contains(next.code)) {
      page.flag(rest, "backslash-trail",
                std::string(rest.substr(0, next.size)) +
                    " ended in the byte 0x5C; if that was escaped, a stray backslash follows it");
    }
    rest.remove_prefix(next.size);
  }
}

}  // namespace

void flag_code(draft& page, std::string_view code) {
  // Nobody maintains the code in a captured page.
  if (page.document.context.site != nullptr) code_reader(page, code).run();
}

void flag_byte_hazards(draft& page) {
  const document_state& document = page.document;
  if (document.context.site == nullptr || !is_legacy(document.found.encoding)) return;
  if (document.kind.syntax != syntax::html || document.kind.language != language::none) {
    flag_serialized(page);
  }
  if (document.found.encoding.is_ascii_compatible() &&
      (document.kind.language == language::sql || document.kind.language == language::php)) {
    flag_backslash_trails(page);
  }
}

}  // namespace autoconv::migrate
