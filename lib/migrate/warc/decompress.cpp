#include "migrate/warc/decompress.hpp"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <span>

namespace autoconv::migrate {

class decompressor {
 public:
  decompressor() = default;
  decompressor(const decompressor&) = delete;
  decompressor& operator=(const decompressor&) = delete;
  virtual ~decompressor() = default;
  /// Removes what it reads from `in`, and what it fills from `out`.
  virtual member_state step(std::string_view& in, std::span<char>& out) = 0;
};

namespace {

// With less than this at hand, a small member might be missed by the one-shot decoder.
constexpr std::size_t least_window = blob::piece_size / 4;
constexpr int largest_zstd_window = 27;  // as a power of two, and zstd's own default

template <typename Handle>
Handle* allocated(Handle* made) {
  if (made == nullptr) throw std::bad_alloc();
  return made;
}

class zlib_stream final : public decompressor {
 public:
  explicit zlib_stream(coding used) {
    const int bits = used == coding::gzip   ? 16 + MAX_WBITS
                     : used == coding::zlib ? MAX_WBITS
                                            : -MAX_WBITS;
    if (inflateInit2(&state_, bits) != Z_OK) throw std::bad_alloc();
  }
  ~zlib_stream() override { inflateEnd(&state_); }

  member_state step(std::string_view& in, std::span<char>& out) override {
    state_.next_in = reinterpret_cast<const Bytef*>(in.data());
    state_.avail_in = static_cast<uInt>(in.size());
    state_.next_out = reinterpret_cast<Bytef*>(out.data());
    state_.avail_out = static_cast<uInt>(out.size());
    const int code = inflate(&state_, Z_NO_FLUSH);
    in.remove_prefix(in.size() - state_.avail_in);
    out = out.last(state_.avail_out);
    if (code == Z_STREAM_END) return member_state::ended;
    return code == Z_OK || code == Z_BUF_ERROR ? member_state::going : member_state::corrupt;
  }

 private:
  z_stream state_{};
};

class zstd_stream final : public decompressor {
 public:
  explicit zstd_stream(const std::string& dictionary) {
    ZSTD_DCtx_setParameter(state_, ZSTD_d_windowLogMax, largest_zstd_window);
    if (!dictionary.empty()) ZSTD_DCtx_loadDictionary(state_, dictionary.data(), dictionary.size());
  }
  ~zstd_stream() override { ZSTD_freeDCtx(state_); }

  member_state step(std::string_view& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t code = ZSTD_decompressStream(state_, &to, &from);
    in.remove_prefix(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_isError(code) != 0) return member_state::corrupt;
    return code == 0 ? member_state::ended : member_state::going;
  }

 private:
  ZSTD_DCtx* state_ = allocated(ZSTD_createDCtx());
};

class brotli_stream final : public decompressor {
 public:
  ~brotli_stream() override { BrotliDecoderDestroyInstance(state_); }

  member_state step(std::string_view& in, std::span<char>& out) override {
    const auto* from = reinterpret_cast<const std::uint8_t*>(in.data());
    auto* to = reinterpret_cast<std::uint8_t*>(out.data());
    std::size_t unread = in.size();
    std::size_t room = out.size();
    const auto code = BrotliDecoderDecompressStream(state_, &unread, &from, &room, &to, nullptr);
    in.remove_prefix(in.size() - unread);
    out = out.last(room);
    if (code == BROTLI_DECODER_RESULT_ERROR) return member_state::corrupt;
    return code == BROTLI_DECODER_RESULT_SUCCESS ? member_state::ended : member_state::going;
  }

 private:
  BrotliDecoderState* state_ = allocated(BrotliDecoderCreateInstance(nullptr, nullptr, nullptr));
};

std::unique_ptr<decompressor> start(coding used, const std::string& dictionary) {
  if (used == coding::zstd) return std::make_unique<zstd_stream>(dictionary);
  if (used == coding::brotli) return std::make_unique<brotli_stream>();
  return std::make_unique<zlib_stream>(used);
}

}  // namespace

std::optional<coding> coding_by_magic(std::string_view head) {
  if (head.starts_with(gzip_magic)) return coding::gzip;
  const bool skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  return head.starts_with(zstd_magic) || skippable ? std::optional(coding::zstd) : std::nullopt;
}

member_reader::member_reader(blob input, coding used, std::string dictionary)
    : input_(std::move(input)),
      coding_(used),
      dictionary_(std::move(dictionary)),
      out_(std::make_unique_for_overwrite<char[]>(blob::piece_size)) {}

member_reader::~member_reader() = default;

void member_reader::seek(std::uint64_t position) {
  position_ = position;
  stream_.reset();
}

std::string_view member_reader::window() {
  const std::uint64_t end = window_start_ + window_.size();
  if (position_ < window_start_ || (position_ + least_window > end && end < input_.size())) {
    window_ = input_.read(window_start_ = position_, blob::piece_size, scratch_);
  }
  return window_.substr(std::min<std::uint64_t>(position_ - window_start_, window_.size()));
}

// libdeflate is about three times as fast as zlib, but cannot stream.
std::optional<member_reader::piece> member_reader::whole_gzip_member() {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
      state(allocated(libdeflate_alloc_decompressor()), libdeflate_free_decompressor);
  const std::string_view in = window();
  std::size_t read = 0;
  std::size_t written = 0;
  if (libdeflate_gzip_decompress_ex(state.get(), in.data(), in.size(), out_.get(), blob::piece_size,
                                    &read, &written) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  position_ += read;
  return piece{{out_.get(), written}, member_state::ended};
}

member_reader::piece member_reader::next() {
  if (!stream_ && coding_ == coding::gzip) {
    if (const auto whole = whole_gzip_member()) return *whole;
  }
  if (!stream_) stream_ = start(coding_, dictionary_);
  std::span<char> room(out_.get(), blob::piece_size);
  member_state state = member_state::going;
  while (state == member_state::going && !room.empty()) {
    std::string_view in = window();
    const std::size_t offered = in.size();
    const std::size_t free = room.size();
    state = stream_->step(in, room);
    position_ += offered - in.size();
    const bool stuck = in.size() == offered && room.size() == free;
    if (state == member_state::going && stuck) state = member_state::truncated;
  }
  // A zstd context is ready for another frame, and keeps its dictionary.
  const bool reusable = coding_ == coding::zstd && state == member_state::ended;
  if (state != member_state::going && !reusable) stream_.reset();
  return {{out_.get(), blob::piece_size - room.size()}, state};
}

std::optional<blob> decompress(const blob& input, coding used, std::uint64_t cap) {
  const bool has_checksum = used != coding::raw_deflate && used != coding::brotli;
  member_reader members(input, used);
  blob out;
  while (true) {
    const auto [bytes, state] = members.next();
    if (out.size() + bytes.size() > cap) throw too_large(cap);
    out.append(bytes);
    if (state == member_state::going) continue;
    if (state != member_state::ended) return std::nullopt;
    const std::string rest = input.slice(members.position()).head(zstd_magic.size());
    if (coding_by_magic(rest) == used) continue;
    // Servers pad a body, but without a checksum what is left over shows that it was never coded.
    return rest.empty() || has_checksum ? std::optional(out) : std::nullopt;
  }
}

}  // namespace autoconv::migrate
