#pragma once

#include <autoconv/transcoder.hpp>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <istream>
#include <memory>
#include <span>
#include <streambuf>

namespace autoconv {

/// Waits for one byte, then takes only what has already arrived, so that a live pipe is never
/// kept waiting for a buffer to fill. Returns 0 at the end of the input.
[[nodiscard]] AUTOCONV_API std::size_t read_available(std::streambuf& source, std::span<char> out);

/// Pulls bytes through a transcoder: the engine of the input streams and the input filter.
class AUTOCONV_API reader {
 public:
  /// Puts at least one byte in the buffer and returns how many, or returns 0 at the end.
  using source = std::function<std::size_t(std::span<char>)>;

  explicit reader(const options& settings = {});
  reader(reader&&) noexcept;
  reader& operator=(reader&&) noexcept;
  ~reader();

  /// Returns as soon as it has some text, or 0 at the end. All the good text comes first; only
  /// then does it throw conversion_error, or what the source threw, and again on every call.
  [[nodiscard]] std::size_t read(const source& from, std::span<char> out);
  /// The same from a stream, as by `read_available`. What it has in memory is read where it lies.
  [[nodiscard]] std::size_t read(std::streambuf& from, std::span<char> out);

  [[nodiscard]] detection detected() const;
  [[nodiscard]] const fault_log& faults() const noexcept;
  /// Throws what `read` has thrown, if anything. A std::istream swallows that exception.
  void check() const;

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// Reads another stream as UTF-8. A fault that stops it, or a failure of the source, sets `badbit`
/// once all the good text has been read; `check` then gives the cause. It cannot seek, but `tellg`
/// counts the bytes delivered.
class AUTOCONV_API istream : public std::istream {
 public:
  /// `source` must outlive this stream, which reads ahead in it.
  explicit istream(std::istream& source, const options& settings = {});
  ~istream() override;

  [[nodiscard]] detection detected() const;
  [[nodiscard]] const fault_log& faults() const noexcept;
  /// Throws the conversion_error or read error that ended the stream, if one did.
  void check() const;

 private:
  class buffer;
  std::unique_ptr<buffer> buffer_;
};

namespace detail {
// A base class, so that the file is opened before the istream that wraps it is constructed.
struct opened_file {
  std::ifstream file;
};
}  // namespace detail

/// Reads a file as UTF-8. Like std::ifstream, it sets `failbit` if the file cannot be opened.
class AUTOCONV_API ifstream : private detail::opened_file, public istream {
 public:
  explicit ifstream(const std::filesystem::path& path, const options& settings = {});
  [[nodiscard]] bool is_open() const { return file.is_open(); }
};

}  // namespace autoconv
