#include "convert/icu_codec.hpp"

#include <unicode/utf16.h>

#include <array>
#include <utility>

#include "encoding/corrections.hpp"
#include "encoding/icu_handle.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t pivot_size = 1024;

std::u16string decode_sample(std::string_view name, std::string_view bytes) {
  std::array<UChar, 8> units{};
  UErrorCode error = U_ZERO_ERROR;
  const std::int32_t count = ucnv_toUChars(open_icu(name).get(), units.data(), units.size(),
                                           bytes.data(), static_cast<int>(bytes.size()), &error);
  return failed(error) ? std::u16string() : std::u16string(units.begin(), units.begin() + count);
}

// IBM's PC tables rotate three controls. Nobody else does, so we turn them back.
bool rotates_controls(std::string_view name) {
  return decode_sample(name, "\x1A\x1C\x7F") == u"\x1C\x7F\x1A";
}
constexpr char32_t rotated(char32_t c) {
  return c == 0x1A ? 0x1C : c == 0x1C ? 0x7F : c == 0x7F ? 0x1A : c;
}

class icu_decoder final : public decoder {
 public:
  explicit icu_decoder(const encoding_row& row)
      : icu_(open_icu(row.icu)),
        rotates_(rotates_controls(row.icu)),
        keeps_ascii_(ucnv_getType(icu_.get()) == UCNV_MBCS && decode_sample(row.icu, "A") == u"A") {
  }

  icu_decoder(const icu_decoder& other)
      : rotates_(other.rotates_), keeps_ascii_(other.keeps_ascii_), lead_(other.lead_) {
    UErrorCode error = U_ZERO_ERROR;
    icu_.reset(ucnv_clone(other.icu_.get(), &error));
    if (failed(error)) throw std::bad_alloc();
  }

  decoded decode(std::string_view in, output& out, bool last) override {
    const char* source = in.empty() ? "" : in.data();
    const char* const begin = source;
    UErrorCode error = U_BUFFER_OVERFLOW_ERROR;
    while (error == U_BUFFER_OVERFLOW_ERROR) {
      std::array<UChar, pivot_size> units;
      UChar* end = units.data();
      error = U_ZERO_ERROR;
      ucnv_toUnicode(icu_.get(), &end, units.data() + units.size(), &source, begin + in.size(),
                     nullptr, static_cast<UBool>(last), &error);
      write({units.data(), end}, out);
    }
    const auto read = static_cast<std::size_t>(source - begin);
    if (!failed(error)) return {read};

    auto size = static_cast<std::int8_t>(bad_.size());
    UErrorCode ignored = U_ZERO_ERROR;
    ucnv_getInvalidChars(icu_.get(), bad_.data(), &size, &ignored);
    std::string_view bad(bad_.data(), static_cast<std::size_t>(std::max<int>(size, 1)));
    // ICU takes an ASCII byte as part of an unassigned pair; give it back.
    if (keeps_ascii_ && bad.size() == 2 && !is_high(bad[1]) && read > 0) {
      return {read - 1, bad.substr(0, 1)};
    }
    return {read, bad, error == U_TRUNCATED_CHAR_FOUND};
  }

  [[nodiscard]] std::size_t pending() const override {
    constexpr std::size_t half_a_pair = 3;  // in CESU-8, and as near as can be in UTF-7
    UErrorCode error = U_ZERO_ERROR;
    return static_cast<std::size_t>(ucnv_toUCountPending(icu_.get(), &error)) +
           (lead_ == 0 ? 0 : half_a_pair);
  }

  [[nodiscard]] std::unique_ptr<decoder> clone() const override {
    return std::make_unique<icu_decoder>(*this);
  }

 private:
  void write(std::u16string_view units, output& to) {
    char* const begin = to.reserve(3 * units.size() + 4);
    char* out = begin;
    for (const char32_t unit : units) {
      const char32_t lead = std::exchange(lead_, U16_IS_LEAD(unit) ? unit : 0);
      if (lead != 0 && U16_IS_TRAIL(unit)) {
        out = write_utf8(U16_GET_SUPPLEMENTARY(lead, unit), out);
        continue;
      }
      // UTF-7 and its kin can hold half a surrogate pair, which UTF-8 cannot.
      if (lead != 0 || U16_IS_TRAIL(unit)) out = write_utf8(0xFFFD, out);
      if (!is_surrogate(unit)) out = write_utf8(rotates_ ? rotated(rotated(unit)) : unit, out);
    }
    to.commit(static_cast<std::size_t>(out - begin));
  }

  icu_handle icu_;
  bool rotates_;
  bool keeps_ascii_;
  char32_t lead_ = 0;
  std::array<char, 32> bad_{};
};

class icu_encoder final : public encoder {
 public:
  explicit icu_encoder(const encoding_row& row)
      : icu_(open_icu(row.icu)),
        twins_(twins_for(row)),
        rotates_(rotates_controls(row.icu)),
        korean_(&row == &row_named("ISO-2022-KR")) {}

  std::size_t encode(std::string_view text, output& out) override {
    std::size_t read = 0;
    // Batches start small, so that little is wasted where faults come often.
    for (std::size_t most = 16; read < text.size(); most = std::min(2 * most, pivot_size)) {
      std::array<UChar, pivot_size + 1> units;
      std::array<std::size_t, pivot_size + 1> positions;
      std::size_t count = 0;
      while (count < most && read < text.size()) {
        const sequence next = read_utf8(text.substr(read));
        positions[count] = positions[count + 1] = read;
        U16_APPEND_UNSAFE(units, count, corrected(next.code));
        read += next.size;
      }
      const std::size_t taken = write({units.data(), count}, out, false);
      if (taken != 0) return positions[taken - 1];
    }
    return read;
  }

  void finish(output& out) override { write(u"", out, true); }

 private:
  [[nodiscard]] char32_t corrected(char32_t character) const {
    // ICU's ISO-2022-KR has the won sign where ASCII has the backslash.
    if (korean_ && character == '\\') return 0x20A9;
    if (korean_ && character == 0x20A9) return 0xFFE6;
    for (const twin& pair : twins_) {
      if (pair.character == character && pair.written_as >= 0x80) return pair.written_as;
    }
    return rotates_ ? rotated(character) : character;
  }

  /// Returns 0, or the number of units up to and including one that has no code.
  std::size_t write(std::u16string_view units, output& out, bool flush) {
    const UChar* source = units.data();
    UErrorCode error = U_BUFFER_OVERFLOW_ERROR;
    while (error == U_BUFFER_OVERFLOW_ERROR) {
      const std::size_t room = 4 * units.size() + 64;
      char* const begin = out.reserve(room);
      char* end = begin;
      error = U_ZERO_ERROR;
      ucnv_fromUnicode(icu_.get(), &end, begin + room, &source, units.data() + units.size(),
                       nullptr, static_cast<UBool>(flush), &error);
      out.commit(static_cast<std::size_t>(end - begin));
    }
    return failed(error) ? std::max<std::size_t>(1, source - units.data()) : 0;
  }

  icu_handle icu_;
  std::span<const twin> twins_;
  bool rotates_;
  bool korean_;
};

}  // namespace

std::unique_ptr<decoder> make_icu_decoder(const encoding_row& row) {
  return std::make_unique<icu_decoder>(row);
}

std::unique_ptr<encoder> make_icu_encoder(const encoding_row& row) {
  return std::make_unique<icu_encoder>(row);
}

}  // namespace autoconv::detail
