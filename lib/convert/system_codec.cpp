#include "convert/system_codec.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <map>
#include <mutex>
#include <string>
#include <system_error>

namespace autoconv::detail {
namespace {

constexpr const char* pivot_name = "UTF-32LE";  // glibc's UTF-8 lets too large code points through
constexpr wide_layout pivot{4, false};

class system_converter {
 public:
  system_converter(const char* to, const char* from) : handle_(iconv_open(to, from)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw std::system_error(errno, std::generic_category(), "iconv_open");
    }
  }
  system_converter(const system_converter&) = delete;
  system_converter& operator=(const system_converter&) = delete;
  ~system_converter() { iconv_close(handle_); }

  /// Converts from the front of `in`, or flushes if that is null. Returns 0, EILSEQ or EINVAL.
  template <typename Take>
  int run(std::string_view* in, Take take) {
    char* source = in == nullptr ? nullptr : const_cast<char*>(in->data());
    std::size_t left = in == nullptr ? 0 : in->size();
    int error = E2BIG;
    while (error == E2BIG) {
      std::array<char, 4096> buffer;
      char* end = buffer.data();
      std::size_t room = buffer.size();
      error = iconv(handle_, in == nullptr ? nullptr : &source, &left, &end, &room) == SIZE_MAX
                  ? errno
                  : 0;
      take(std::string_view(buffer.data(), buffer.size() - room));
    }
    if (in != nullptr) in->remove_prefix(in->size() - left);
    return error;
  }

 private:
  iconv_t handle_;
};

class system_decoder final : public decoder {
 public:
  explicit system_decoder(const encoding_row& row)
      : row_(&row), iconv_(pivot_name, row.name.data()) {}

  decoded decode(std::string_view in, output& to, bool last) override {
    const auto write = [&](std::string_view units) {
      char* const begin = to.reserve(units.size());
      char* out = begin;
      for (; !units.empty(); units.remove_prefix(4)) out = write_utf8(pivot.read_unit(units), out);
      to.commit(static_cast<std::size_t>(out - begin));
    };
    std::string_view rest = in;
    const int error = in.empty() ? 0 : iconv_.run(&rest, write);
    const std::size_t read = in.size() - rest.size();
    if (error == EILSEQ && !rest.empty()) return {read + 1, rest.substr(0, 1)};
    if (last) iconv_.run(nullptr, write);  // a letter may be waiting for its accent
    return last && !rest.empty() ? decoded{in.size(), rest, true} : decoded{read};
  }

  /// The shift state cannot be copied, so the offset of a fault may be inexact after a shift.
  [[nodiscard]] std::unique_ptr<decoder> clone() const override {
    return make_system_decoder(*row_);
  }

 private:
  const encoding_row* row_;
  system_converter iconv_;
};

class system_encoder final : public encoder {
 public:
  explicit system_encoder(const encoding_row& row) : iconv_(row.name.data(), "UTF-8") {}

  std::size_t encode(std::string_view text, output& out) override {
    // In pieces, as glibc reads far ahead of a fault. It would drop tag characters silently.
    constexpr std::size_t piece_size = 1024;
    std::size_t read = 0;
    while (read < text.size()) {
      std::string_view piece = text.substr(read, piece_size);
      piece = piece.substr(0, std::min(piece.find("\xF3\xA0\x80"), piece.find("\xF3\xA0\x81")));
      const std::size_t size = piece.size();
      if (size != 0) iconv_.run(&piece, [&](std::string_view bytes) { out.append(bytes); });
      if (piece.size() == size) break;
      read += size - piece.size();
    }
    return read;
  }

  void finish(output& out) override {
    iconv_.run(nullptr, [&](std::string_view bytes) { out.append(bytes); });
  }

 private:
  system_converter iconv_;
};

}  // namespace

const encoding_row* find_in_system(std::string_view label) {
  std::string name;
  for (const char c : label) {
    // glibc ignores other characters, and takes an empty name for the locale's.
    if (!is_alnum(c) && std::string_view("-_.:").find(c) == std::string_view::npos) return nullptr;
    name += is_alpha(c) ? static_cast<char>(c & ~0x20) : c;
  }
  if (name.empty()) return nullptr;
  try {
    const system_converter trial(pivot_name, name.c_str());
  } catch (const std::system_error&) {
    return nullptr;
  }
  static std::mutex guard;
  static std::map<std::string, encoding_row> rows;
  const std::lock_guard lock(guard);
  const auto [found, added] = rows.try_emplace(name);
  if (added) found->second = {found->first, form::system, "", ""};
  return &found->second;
}

std::unique_ptr<decoder> make_system_decoder(const encoding_row& row) {
  return std::make_unique<system_decoder>(row);
}

std::unique_ptr<encoder> make_system_encoder(const encoding_row& row) {
  return std::make_unique<system_encoder>(row);
}

}  // namespace autoconv::detail
