#pragma once

#include <autoconv/stream.hpp>
#include <autoconv/transcoder.hpp>

#include <boost/iostreams/categories.hpp>
#include <boost/iostreams/flush.hpp>
#include <boost/iostreams/read.hpp>
#include <boost/iostreams/write.hpp>

#include <cerrno>
#include <exception>
#include <ios>
#include <memory>
#include <ostream>
#include <string>
#include <type_traits>

namespace autoconv {

namespace detail {
// Boost's default of 128 bytes for a filter costs most of the speed.
inline constexpr std::streamsize filter_buffer_size = std::streamsize{1} << 16;
}  // namespace detail

/// A Boost.Iostreams device for a std::istream that passes on what has arrived. Pushing the stream
/// itself waits for a full buffer, and reads an unopened file as an empty one.
class source {
 public:
  using char_type = char;
  struct category : boost::iostreams::source_tag, boost::iostreams::optimally_buffered_tag {};

  explicit source(std::istream& stream) : stream_(&stream) {
    if (!stream) throw std::ios_base::failure("the input stream is not open or has failed");
  }

  std::streamsize read(char* text, std::streamsize size) {
    const std::size_t count =
        read_available(*stream_->rdbuf(), {text, static_cast<std::size_t>(size)});
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }

  static std::streamsize optimal_buffer_size() { return detail::filter_buffer_size; }

 private:
  std::istream* stream_;
};

/// A Boost.Iostreams device for a std::ostream that throws if writing or flushing fails. A chain
/// never flushes a stream that was pushed itself, and so misses a full disk.
class sink {
 public:
  using char_type = char;
  struct category : boost::iostreams::sink_tag,
                    boost::iostreams::flushable_tag,
                    boost::iostreams::closable_tag {};

  explicit sink(std::ostream& stream) : stream_(&stream) {}

  std::streamsize write(const char* bytes, std::streamsize size) {
    if (!stream_->write(bytes, size)) throw std::ios_base::failure("cannot write the output");
    return size;
  }
  bool flush() { return static_cast<bool>(stream_->flush()); }
  void close() {
    if (!flush()) throw std::ios_base::failure("cannot write the output");
  }

 private:
  std::ostream* stream_;
};

/// A Boost.Iostreams input filter. Copies share one state, so the object that was pushed can be
/// asked for the result, also after the chain is closed. A new device starts a new stream.
class input_filter {
 public:
  using char_type = char;
  struct category : boost::iostreams::multichar_input_filter_tag,
                    boost::iostreams::closable_tag,
                    boost::iostreams::optimally_buffered_tag {};

  explicit input_filter(const options& settings = {})
      : state_(std::make_shared<state>(state{settings, reader(settings)})) {}

  template <typename Source>
  std::streamsize read(Source& device, char* text, std::streamsize size) {
    if (state_->closed) *state_ = {state_->settings, reader(state_->settings)};
    const std::size_t count =
        state_->input.read([&](std::span<char> bytes) { return pull(device, bytes); },
                           {text, static_cast<std::size_t>(size)});
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }

  template <typename Source>
  void close(Source& /*device*/) {
    state_->closed = true;
  }

  static std::streamsize optimal_buffer_size() { return detail::filter_buffer_size; }

  [[nodiscard]] detection detected() const { return state_->input.detected(); }
  [[nodiscard]] const fault_log& faults() const noexcept { return state_->input.faults(); }
  /// Throws the error that ended the stream, if one did. A std::istream only sets `badbit`.
  void check() const { state_->input.check(); }

 private:
  template <typename Source>
  static std::size_t pull(Source& device, std::span<char> bytes) {
    if constexpr (std::is_base_of_v<std::streambuf, Source>) {
      return read_available(device, bytes);
    } else {
      std::streamsize count = 0;
      while (count == 0) {  // 0 means "would block", not the end
        count = boost::iostreams::read(device, bytes.data(), std::ssize(bytes));
      }
      return count < 0 ? 0 : static_cast<std::size_t>(count);
    }
  }

  struct state {
    options settings;
    reader input;
    bool closed = false;
  };
  std::shared_ptr<state> state_;
};

/// A Boost.Iostreams output filter; copies share one state. The last held bytes are written when
/// the chain is closed, and `reset` or `pop` then throws any error of the stream or its sink.
class output_filter {
 public:
  using char_type = char;
  struct category : boost::iostreams::multichar_output_filter_tag,
                    boost::iostreams::closable_tag,
                    boost::iostreams::flushable_tag,
                    boost::iostreams::optimally_buffered_tag {};

  explicit output_filter(const options& settings = {})
      : state_(std::make_shared<state>(state{transcoder(settings)})) {}

  template <typename Sink>
  std::streamsize write(Sink& device, const char* bytes, std::streamsize size) {
    push(device, {bytes, static_cast<std::size_t>(size)}, false);
    check();
    return size;
  }

  /// Sends on all the decided text. Disputed bytes stay held.
  template <typename Sink>
  bool flush(Sink& device) {
    if (state_->closed) return true;
    flush_sink(device);
    check();
    return true;
  }

  template <typename Sink>
  void close(Sink& device) {
    push(device, {}, true);
    flush_sink(device);
    state_->closed = true;
    check();
  }

  static std::streamsize optimal_buffer_size() { return detail::filter_buffer_size; }

  [[nodiscard]] detection detected() const { return state_->engine.detected(); }
  [[nodiscard]] const fault_log& faults() const noexcept { return state_->engine.faults(); }
  /// Throws the error that ended the stream, if one did. A chain's destructor swallows it.
  void check() const {
    if (state_->error) std::rethrow_exception(state_->error);
  }

 private:
  template <typename Sink>
  void push(Sink& device, std::string_view bytes, bool last) {
    if (state_->closed) {
      state_->engine.reset();
      state_->error = nullptr;
      state_->closed = false;
    }
    if (state_->error) return;
    try {
      state_->text.clear();
      const bool going = state_->engine.append(bytes, state_->text, last);
      for (std::string_view rest = state_->text; !rest.empty();) {
        const std::streamsize count =
            boost::iostreams::write(device, rest.data(), std::ssize(rest));
        if (count <= 0) throw std::ios_base::failure("the sink takes no more output");
        rest.remove_prefix(static_cast<std::size_t>(count));
      }
      if (!going) throw conversion_error(faults().first.back());
    } catch (...) {
      state_->error = std::current_exception();
    }
  }

  template <typename Sink>
  void flush_sink(Sink& device) {
    bool flushed = false;
    if constexpr (requires { device.strict_sync(); }) {
      // A chain's plain flush hides a full disk. The strict one also fails for any filter that
      // cannot flush, which only errno tells apart.
      errno = 0;
      flushed = device.strict_sync() || errno == 0;
    } else {
      flushed = boost::iostreams::flush(device);
    }
    if (!flushed && !state_->error) {
      state_->error = std::make_exception_ptr(std::ios_base::failure("cannot flush the sink"));
    }
  }

  struct state {
    transcoder engine;
    std::string text{};
    std::exception_ptr error{};
    bool closed = false;
  };
  std::shared_ptr<state> state_;
};

}  // namespace autoconv
