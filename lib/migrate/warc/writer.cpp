#include "migrate/warc/writer.hpp"

#include <libdeflate.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

namespace autoconv::migrate {
namespace {

constexpr int gzip_level = 6;
constexpr std::size_t buffer_size = std::size_t{1} << 17;
constexpr std::string_view record_end = "\r\n\r\n";

void gzip_at_once(const std::string& head, const blob& block, blob& out) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state(
      libdeflate_alloc_compressor(gzip_level), libdeflate_free_compressor);
  if (!state) throw std::bad_alloc();
  std::string whole;
  whole.reserve(head.size() + block.size() + record_end.size());
  whole += head;
  block.for_each_piece([&](std::string_view piece) { whole += piece; });
  whole += record_end;
  const std::size_t room = libdeflate_gzip_compress_bound(state.get(), whole.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size =
      libdeflate_gzip_compress(state.get(), whole.data(), whole.size(), packed.get(), room);
  out.append(std::string_view(packed.get(), size));
}

/// `feed` takes bytes, and whether they are the last.
template <typename Feed>
void feed_record(const std::string& head, const blob& block, Feed feed) {
  feed(head, false);
  block.for_each_piece([&](std::string_view piece) { feed(piece, false); });
  feed(record_end, true);
}

void gzip_in_pieces(const std::string& head, const blob& block, blob& out) {
  constexpr int memory_level = 8;
  z_stream state{};
  if (deflateInit2(&state, gzip_level, Z_DEFLATED, 16 + MAX_WBITS, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ending(&state, deflateEnd);
  std::string buffer(buffer_size, '\0');
  feed_record(head, block, [&](std::string_view bytes, bool last) {
    state.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    state.avail_in = static_cast<uInt>(bytes.size());
    do {
      state.next_out = reinterpret_cast<Bytef*>(buffer.data());
      state.avail_out = buffer_size;
      deflate(&state, last ? Z_FINISH : Z_NO_FLUSH);
      out.append(std::string_view(buffer.data(), buffer_size - state.avail_out));
    } while (state.avail_out == 0);
  });
}

void zstd_frame(const std::string& head, const blob& block, blob& out) {
  thread_local const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> state(
      ZSTD_createCCtx(), ZSTD_freeCCtx);
  thread_local std::string buffer(buffer_size, '\0');
  if (!state) throw std::bad_alloc();
  ZSTD_CCtx_reset(state.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(state.get(), head.size() + block.size() + record_end.size());
  feed_record(head, block, [&](std::string_view bytes, bool last) {
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer to{buffer.data(), buffer.size(), 0};
      const std::size_t left =
          ZSTD_compressStream2(state.get(), &to, &from, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
      out.append(std::string_view(buffer.data(), to.pos));
      more = last ? left > 0 : from.pos < from.size;
    }
  });
}

}  // namespace

void write_record(const record& written, compression used, blob& out) {
  const std::string head = written.raw_head.empty() ? written.head.text() : written.raw_head;
  if (used == compression::none) {
    feed_record(head, written.block, [&](std::string_view bytes, bool) { out.append(bytes); });
  } else if (used == compression::zstd) {
    zstd_frame(head, written.block, out);
  } else if (written.block.size() <= blob::piece_size) {
    gzip_at_once(head, written.block, out);
  } else {
    gzip_in_pieces(head, written.block, out);
  }
}

}  // namespace autoconv::migrate
