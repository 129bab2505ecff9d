#include "encoding/mapping.hpp"

#include <unicode/utf16.h>

#include <array>

#include "encoding/corrections.hpp"

namespace autoconv::detail {
namespace {

std::uint32_t code_of(std::string_view bytes) {
  std::uint32_t code = 0;
  for (const char c : bytes) code = code << 8 | static_cast<std::uint8_t>(c);
  return code;
}

std::string bytes_of(std::uint32_t code) {
  std::string bytes;
  for (; code != 0; code >>= 8) bytes.insert(bytes.begin(), static_cast<char>(code));
  return bytes;
}

// IBM's own additions to EUC-JP, and the control bytes that it passes through.
bool is_ibm_extension(form kind, std::uint32_t code) {
  if (kind != form::euc_jp && kind != form::euc_tw) return false;
  if (code <= 0xFF) return true;
  return kind == form::euc_jp && ((code >= 0x8EE0 && code <= 0x8EFF) || code >= 0x8FF300);
}

}  // namespace

mapping::mapping(const encoding_row& row)
    : row_(&row),
      source_(row.icu.empty() ? &superset_of(row) : &row),
      icu_(open_icu(source_->icu)) {}

std::u32string mapping::decode(std::string_view bytes) {
  const std::uint32_t code = code_of(bytes);
  if (code < 0x80) return {static_cast<char32_t>(code)};  // IBM's tables swap three controls
  for (const correction& fix : corrections_for(*source_)) {
    if (fix.code != code) continue;
    if (fix.character == rejected) return {};
    return fix.mark == 0 ? std::u32string{fix.character} : std::u32string{fix.character, fix.mark};
  }
  if (is_ibm_extension(source_->form, code)) return {};
  // EUC-TW may spell plane 1 the long way, which ICU does not read.
  if (source_->form == form::euc_tw && code >> 16 == 0x8EA1) bytes.remove_prefix(2);
  std::u32string text = decode_with_icu(bytes);
  if (text.size() != 1 || (is_private_use(text[0]) && !keeps_private_use(*source_))) return {};
  return text;
}

std::u32string mapping::decode_with_icu(std::string_view bytes) {
  std::array<UChar, 8> units{};
  UErrorCode error = U_ZERO_ERROR;
  const std::int32_t count = ucnv_toUChars(icu_.get(), units.data(), units.size(), bytes.data(),
                                           static_cast<std::int32_t>(bytes.size()), &error);
  if (failed(error)) return {};
  if (count == 2 && is_surrogate(units[0])) {
    return {static_cast<char32_t>(U16_GET_SUPPLEMENTARY(units[0], units[1]))};
  }
  return {units.begin(), units.begin() + count};
}

std::string mapping::encode(char32_t character) {
  for (const twin& pair : twins_for(*row_)) {
    if (pair.character == character) return encode_exactly(pair.written_as);
  }
  return encode_exactly(character);
}

std::string mapping::encode_exactly(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const repertoire narrow = repertoire_of(*row_);
  // ICU also writes codes that read back as another character, which would garble silently.
  const auto acceptable = [&](std::string_view bytes) {
    if (row_ != source_ && (!narrow.has(code_of(bytes)) || is_private_use(character))) return false;
    return decode(bytes) == std::u32string{character};
  };

  std::array<UChar, 2> units{};
  std::int32_t count = 0;
  U16_APPEND_UNSAFE(units, count, character);
  std::array<char, 8> buffer{};
  UErrorCode error = U_ZERO_ERROR;
  const std::int32_t size =
      ucnv_fromUChars(icu_.get(), buffer.data(), buffer.size(), units.data(), count, &error);
  if (!failed(error)) {
    std::string bytes(buffer.data(), static_cast<std::size_t>(size));
    if (acceptable(bytes)) return bytes;
  }
  for (const correction& fix : corrections_for(*source_)) {
    if (fix.character == character && acceptable(bytes_of(fix.code))) return bytes_of(fix.code);
  }
  return {};
}

}  // namespace autoconv::detail
