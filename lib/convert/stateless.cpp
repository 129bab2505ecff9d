#include "convert/stateless.hpp"

#include <optional>

#include "encoding/derived.hpp"
#include "encoding/mapping.hpp"
#include "simd/kernels.hpp"
#include "simd/utf8.hpp"

namespace autoconv::detail {
namespace {

/// Alternates between a kernel and scalar code. Where the kernel keeps stopping early, scalar code
/// takes ever longer turns, so that unusual text does not pay for starting it again and again.
class pace {
 public:
  /// The bytes before the kernel is due.
  [[nodiscard]] std::size_t scalar_left() const { return scalar_left_; }

  void kernel_read(std::size_t size) {
    turn_ = size >= worthwhile ? 1 : std::min(2 * turn_ + 16, longest_turn);
    scalar_left_ = turn_;
  }
  void scalar_read(std::size_t size) { scalar_left_ -= std::min(size, scalar_left_); }

 private:
  static constexpr std::size_t worthwhile = 48;
  static constexpr std::size_t longest_turn = 512;

  std::size_t turn_ = 1;
  std::size_t scalar_left_ = 0;
};

/// Reads the characters that start in the first `turn` bytes, unless it has to stop. On its own,
/// the loop has enough registers.
template <typename Scalar>
[[gnu::noinline]] progress scalar_turn(std::string_view in, std::size_t turn, char* const begin,
                                       Scalar scalar) {
  char* out = begin;
  std::size_t read = 0;
  while (read < turn) {
    const std::size_t size = scalar(in.substr(read), out);
    if (size == 0) break;
    read += size;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

/// `kernel(rest, out)` returns its progress. `scalar(rest, out)` converts one character, advances
/// `out` and returns the bytes read, or 0 to stop. Returns the total read.
template <typename Kernel, typename Scalar>
std::size_t alternate(std::string_view in, output& to, std::size_t growth, pace& turns,
                      Kernel kernel, Scalar scalar) {
  char* const out = to.reserve(in.size() * growth + kernel_slack);
  progress done;
  while (done.read < in.size()) {
    const std::string_view rest = in.substr(done.read);
    const std::size_t turn = std::min(turns.scalar_left(), rest.size());
    progress more;
    if (turn == 0) {
      more = kernel(rest, out + done.written);
      turns.kernel_read(more.read);
    } else {
      more = scalar_turn(rest, turn, out + done.written, scalar);
      turns.scalar_read(more.read);
    }
    done = {done.read + more.read, done.written + more.written};
    if (more.read < turn) break;
  }
  to.commit(done.written);
  return done.read;
}

/// The result for input that is good up to `read`, where `next` could not be decoded.
decoded stopped_at(std::string_view in, std::size_t read, sequence next, bool last) {
  const bool incomplete = next.code == sequence::incomplete;
  if (read == in.size() || (incomplete && !last)) return {read};
  return {read + next.size, in.substr(read, next.size), incomplete};
}

template <typename Self>
class copyable_decoder : public decoder {
 public:
  [[nodiscard]] std::unique_ptr<decoder> clone() const final {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }
};

/// Opens ICU only when the tables first fall short.
class lazy_mapping {
 public:
  explicit lazy_mapping(const encoding_row& row) : row_(&row) {}
  mapping& get() {
    if (!mapping_) mapping_ = std::make_shared<mapping>(*row_);
    return *mapping_;
  }

 private:
  const encoding_row* row_;
  std::shared_ptr<mapping> mapping_;
};

class utf8_decoder final : public copyable_decoder<utf8_decoder> {
 public:
  decoded decode(std::string_view in, output& out, bool last) override {
    const std::size_t read = valid_utf8_prefix(in, out.reserve(in.size()));
    out.commit(read);
    return read == in.size() ? decoded{read}
                             : stopped_at(in, read, read_utf8(in.substr(read)), last);
  }
};

class wide_decoder final : public copyable_decoder<wide_decoder> {
 public:
  explicit wide_decoder(const encoding_row& row)
      : layout_(layout_of(row.form)), expects_mark_(row.marked) {}

  decoded decode(std::string_view in, output& to, bool last) override {
    const std::size_t mark = read_mark(in);
    sequence next{};
    const std::size_t read = alternate(
        in.substr(mark), to, 2, pace_,
        [&](std::string_view rest, char* out) { return tier().decode_wide(rest, out, layout_); },
        [&](std::string_view rest, char*& out) -> std::size_t {
          next = layout_.read(rest);
          if (!next.valid()) return 0;
          out = write_utf8(next.code, out);
          return next.size;
        });
    return stopped_at(in, mark + read, next, last);
  }

 private:
  std::size_t read_mark(std::string_view in) {
    if (!expects_mark_ || in.size() < layout_.width) return 0;
    expects_mark_ = false;
    layout_.big_endian = wide_layout{layout_.width, true}.read_unit(in) == byte_order_mark;
    return layout_.read_unit(in) == byte_order_mark ? layout_.width : 0;
  }

  wide_layout layout_;
  bool expects_mark_;
  pace pace_;
};

class table_decoder final : public copyable_decoder<table_decoder> {
 public:
  explicit table_decoder(const encoding_row& row) : table_(row), icu_(row) {}

  decoded decode(std::string_view in, output& to, bool last) override {
    sequence next{};
    const std::size_t read = alternate(
        in, to, most_decoded_per_byte, pace_,
        [&](std::string_view rest, char* out) { return tier().decode_legacy(rest, out, table_); },
        [&, table = table_](std::string_view rest, char*& out) -> std::size_t {
          const code_table::match found = table.read(rest);
          if (found.utf8 > ask_icu) {
            out = store_entry(found.utf8, out);
            return found.size;
          }
          char* const before = out;
          if (found.utf8 == ask_icu) out = decode_with_icu(rest.substr(0, found.size), out);
          if (out != before) return found.size;
          next = {found.incomplete ? sequence::incomplete : sequence::malformed, found.size};
          return 0;
        });
    return stopped_at(in, read, next, last);
  }

 private:
  [[gnu::cold]] char* decode_with_icu(std::string_view bytes, char* out) {
    for (const char32_t character : icu_.get().decode(bytes)) out = write_utf8(character, out);
    return out;
  }

  code_table table_;
  lazy_mapping icu_;
  pace pace_;
};

class wide_encoder final : public encoder {
 public:
  explicit wide_encoder(const encoding_row& row)
      : layout_(layout_of(row.form)), bmp_only_(row.bmp_only) {}

  std::size_t encode(std::string_view text, output& to) override {
    return alternate(
        text, to, layout_.width, pace_,
        [&](std::string_view rest, char* out) {
          return tier().encode_wide(rest, out, layout_, bmp_only_);
        },
        [&](std::string_view rest, char*& out) -> std::size_t {
          const sequence next = read_utf8(rest);
          if (bmp_only_ && next.code > 0xFFFF) return 0;
          out = layout_.write(next.code, out);
          return next.size;
        });
  }

 private:
  wide_layout layout_;
  bool bmp_only_;
  pace pace_;
};

class table_encoder final : public encoder {
 public:
  explicit table_encoder(const encoding_row& row) : table_(row), icu_(row) {}

  std::size_t encode(std::string_view text, output& to) override {
    return alternate(
        text, to, 2, pace_,
        [&](std::string_view rest, char* out) { return tier().encode_legacy(rest, out, table_); },
        [&](std::string_view rest, char*& out) -> std::size_t {
          const sequence next = read_utf8(rest);
          const entry found = table_.encode(next.code);
          const char* const before = out;
          if (found == ask_icu) {
            out += icu_.get().encode(next.code).copy(out, 4);
          } else {
            out = store_entry(found, out);
          }
          return out == before ? 0 : next.size;
        });
  }

 private:
  code_table table_;
  lazy_mapping icu_;
  pace pace_;
};

}  // namespace

std::unique_ptr<decoder> make_stateless_decoder(const encoding_row& row) {
  if (row.form == form::utf8) return std::make_unique<utf8_decoder>();
  if (is_wide(row.form)) return std::make_unique<wide_decoder>(row);
  return std::make_unique<table_decoder>(row);
}

std::unique_ptr<encoder> make_stateless_encoder(const encoding_row& row) {
  if (row.form == form::utf8) return nullptr;
  if (is_wide(row.form)) return std::make_unique<wide_encoder>(row);
  return std::make_unique<table_encoder>(row);
}

}  // namespace autoconv::detail
