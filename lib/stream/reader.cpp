#include <autoconv/stream.hpp>

#include <sys/ioctl.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <vector>

#ifdef __GLIBCXX__
#include <ext/stdio_sync_filebuf.h>
#endif

namespace autoconv {
namespace {

using traits = std::streambuf::traits_type;

constexpr std::size_t input_size = std::size_t{1} << 16;

// By default std::cin has no buffer and knows of no waiting bytes, though its FILE does. It also
// reports a read error as the end of the input.
FILE* stdio_file_of([[maybe_unused]] std::streambuf& source) {
#if defined(__GLIBCXX__) && defined(__GLIBC__)
  if (auto* synced = dynamic_cast<__gnu_cxx::stdio_sync_filebuf<char>*>(&source)) {
    return synced->file();
  }
#endif
  return nullptr;
}

std::streamsize waiting_in(std::streambuf& source) {
#ifdef __GLIBC__
  if (FILE* file = stdio_file_of(source)) {
    int unread = 0;
    if (ioctl(fileno(file), FIONREAD, &unread) != 0) unread = 0;
    return (file->_IO_read_end - file->_IO_read_ptr) + std::max(unread, 0);
  }
#endif
  return source.in_avail();
}

/// Reaches the bytes that any stream buffer holds.
struct get_area : std::streambuf {
  static std::string_view of(std::streambuf& source) {
    return {(source.*&get_area::gptr)(), (source.*&get_area::egptr)()};
  }
  static void consume(std::streambuf& source, std::size_t size) {
    (source.*&get_area::gbump)(static_cast<int>(size));
  }
};

}  // namespace

std::size_t read_available(std::streambuf& source, std::span<char> out) {
  std::streamsize waiting = waiting_in(source);
  if (waiting <= 0) {
    if (traits::eq_int_type(source.sgetc(), traits::eof())) {
      FILE* file = stdio_file_of(source);
      if (file != nullptr && std::ferror(file) != 0) throw std::ios_base::failure("read error");
      return 0;
    }
    waiting = std::max<std::streamsize>(waiting_in(source), 1);
  }
  return static_cast<std::size_t>(source.sgetn(out.data(), std::min(waiting, std::ssize(out))));
}

struct reader::state {
  explicit state(const options& settings) : engine(settings) {}

  transcoder engine;
  std::vector<char> input;
  std::string_view unread;
  bool wants_input = true;
  bool source_ended = false;
  std::exception_ptr source_error;
  std::exception_ptr error;
};

reader::reader(const options& settings) : state_(std::make_unique<state>(settings)) {}
reader::reader(reader&&) noexcept = default;
reader& reader::operator=(reader&&) noexcept = default;
reader::~reader() = default;

std::size_t reader::read(const source& from, std::span<char> out) {
  state& now = *state_;
  check();
  while (!out.empty()) {
    if (now.wants_input && !now.source_ended) {
      // Small inputs are common, and need no large buffer.
      const bool was_filled = now.unread.data() == now.input.data() + now.input.size();
      if (was_filled)
        now.input.resize(std::clamp(4 * now.input.size(), input_size / 16, input_size));
      try {
        now.unread = {now.input.data(), from(now.input)};
      } catch (...) {
        now.source_error = std::current_exception();  // thrown after the text that is held
      }
      now.source_ended = now.unread.empty();
    }
    const step done = now.engine.convert(now.unread, out, now.source_ended);
    now.unread.remove_prefix(done.read);
    now.wants_input = done.why == status::input_empty;
    if (done.written != 0) return done.written;
    if (done.why == status::stopped || now.source_ended) {
      now.error = now.source_error;
      if (!now.error && done.why == status::stopped) {
        now.error = std::make_exception_ptr(conversion_error(faults().first.back()));
      }
      check();
      break;
    }
  }
  return 0;
}

std::size_t reader::read(std::streambuf& from, std::span<char> out) {
  state& now = *state_;
  check();
  while (!out.empty() && now.unread.empty() && !now.source_ended) {
    const std::string_view held = get_area::of(from).substr(0, 2 * input_size);
    if (held.size() < input_size) break;
    const step done = now.engine.convert(held, out, false);
    get_area::consume(from, done.read);
    now.wants_input = done.why == status::input_empty;
    if (done.written != 0) return done.written;
    if (done.why == status::stopped) break;
  }
  return read([&from](std::span<char> bytes) { return read_available(from, bytes); }, out);
}

detection reader::detected() const { return state_->engine.detected(); }

const fault_log& reader::faults() const noexcept { return state_->engine.faults(); }

void reader::check() const {
  if (state_->error) std::rethrow_exception(state_->error);
}

}  // namespace autoconv
