#include <autoconv/stream.hpp>

#include <algorithm>
#include <cstring>
#include <memory>

namespace autoconv {

class istream::buffer final : public std::streambuf {
 public:
  buffer(std::istream& owner, std::istream& source, const options& settings)
      : input(settings), owner_(&owner), source_(&source) {}

  reader input;

 protected:
  int_type underflow() override {
    // The last bytes stay before the new ones, so that `unget` works across a refill.
    const auto kept = std::min<std::size_t>(put_back, static_cast<std::size_t>(gptr() - eback()));
    char* const start = text_.get() + put_back;
    if (kept != 0) std::memmove(start - kept, gptr() - kept, kept);
    setg(start - kept, start, start);
    const std::size_t size = fill({start, text_size});
    setg(start - kept, start, start + size);
    return size == 0 ? traits_type::eof() : traits_type::to_int_type(*start);
  }

  std::streamsize xsgetn(char* out, std::streamsize wanted) override {
    std::streamsize done = 0;
    try {
      while (done < wanted) {
        if (gptr() == egptr() && wanted - done >= direct_size) {
          const std::size_t size = fill({out + done, static_cast<std::size_t>(wanted - done)});
          if (size == 0) break;
          done += static_cast<std::streamsize>(size);
          text_[0] = out[done - 1];
          setg(text_.get(), text_.get() + 1, text_.get() + 1);
          continue;
        }
        if (traits_type::eq_int_type(sgetc(), traits_type::eof())) break;
        const std::streamsize size = std::min<std::streamsize>(wanted - done, egptr() - gptr());
        std::memcpy(out + done, gptr(), static_cast<std::size_t>(size));
        gbump(static_cast<int>(size));
        done += size;
      }
    } catch (...) {
      // `read` forgets its count if this throws, and the good text would be lost with it.
      if (done == 0) throw;
    }
    return done;
  }

  pos_type seekoff(off_type offset, seekdir from, openmode /*which*/) override {
    if (offset != 0 || from != cur) return off_type{-1};
    return static_cast<off_type>(filled_) - (egptr() - gptr());
  }

 private:
  static constexpr std::size_t put_back = 16;
  /// Holds any chunk of input converted.
  static constexpr std::size_t text_size = std::size_t{1} << 18;
  static constexpr std::streamsize direct_size = std::streamsize{1} << 14;

  std::size_t fill(std::span<char> out) {
    try {
      const std::size_t size = input.read(*source_->rdbuf(), out);
      filled_ += size;
      return size;
    } catch (...) {
      // `out << in.rdbuf()` would blame `out`, and leave this stream looking good.
      if ((owner_->exceptions() & badbit) == 0) owner_->setstate(badbit);
      throw;
    }
  }

  using storage = char[];

  std::istream* owner_;
  std::istream* source_;
  std::unique_ptr<storage> text_ = std::make_unique_for_overwrite<storage>(put_back + text_size);
  std::uint64_t filled_ = 0;
};

istream::istream(std::istream& source, const options& settings)
    : std::istream(nullptr), buffer_(std::make_unique<buffer>(*this, source, settings)) {
  rdbuf(buffer_.get());
  tie(source.tie());
  if (!source) setstate(failbit);
}

istream::~istream() = default;

detection istream::detected() const { return buffer_->input.detected(); }

const fault_log& istream::faults() const noexcept { return buffer_->input.faults(); }

void istream::check() const { buffer_->input.check(); }

ifstream::ifstream(const std::filesystem::path& path, const options& settings)
    : opened_file{std::ifstream(path, binary)}, istream(file, settings) {}

}  // namespace autoconv
