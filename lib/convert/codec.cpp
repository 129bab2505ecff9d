#include "convert/codec.hpp"

#include "convert/icu_codec.hpp"
#include "convert/stateless.hpp"
#include "convert/system_codec.hpp"
#include "encoding/derived.hpp"
#include "encoding/shifted.hpp"

namespace autoconv::detail {
namespace {

class shifted_decoder final : public decoder {
 public:
  explicit shifted_decoder(const encoding_row& row) : reader_(row) {}

  decoded decode(std::string_view in, output& to, bool last) override {
    char* const begin = to.reserve(most_decoded_per_byte * in.size() + 1);
    char* out = begin;
    decoded result;
    while (result.read < in.size() && result.bad.empty()) {
      result.read += reader_.convert_run(in.substr(result.read), out);
      if (result.read == in.size()) break;
      const sequence next = reader_.read(in.substr(result.read));
      result.truncated = next.code == sequence::incomplete;
      if (result.truncated && !last) break;
      if (next.valid()) {
        out = write_utf8(next.code, out);
      } else if (next.code != shift_reader::nothing) {
        result.bad = in.substr(result.read, next.size);
      }
      result.read += next.size;
    }
    to.commit(static_cast<std::size_t>(out - begin));
    return result;
  }

  [[nodiscard]] std::unique_ptr<decoder> clone() const override {
    return std::make_unique<shifted_decoder>(*this);
  }

 private:
  shift_reader reader_;
};

}  // namespace

std::unique_ptr<decoder> make_decoder(const encoding_row& row) {
  if (row.form == form::system) return make_system_decoder(row);
  if (row.form == form::icu) return make_icu_decoder(row);
  if (row.form >= form::iso2022) return std::make_unique<shifted_decoder>(row);
  return make_stateless_decoder(row);
}

std::unique_ptr<encoder> make_encoder(const encoding_row& row) {
  if (row.form == form::system) return make_system_encoder(row);
  return row.form >= form::iso2022 ? make_icu_encoder(row) : make_stateless_encoder(row);
}

}  // namespace autoconv::detail
