#include <algorithm>
#include <utility>

#include "c/boundary.hpp"
#include "encoding/table.hpp"
#include "stream/iconv_labels.hpp"

using namespace autoconv;
using namespace autoconv::detail;

namespace {
constexpr auto failure = static_cast<size_t>(-1);
}

struct autoconv_converter {
 public:
  explicit autoconv_converter(const options& settings) : settings_(settings), engine_(settings) {}

  size_t convert(std::string_view& in, std::span<char>& out, bool last) {
    if (ended_ && !in.empty()) restart(settings_);
    const bool had_stopped = engine_.faults().stopped;
    step done = engine_.convert(in, out, last && !ended_);
    const fault_log& faults = engine_.faults();
    if (faults.stopped && !had_stopped) {
      // The engine reads ahead; leave the caller at the fault.
      done.read = std::clamp(faults.first.back().offset, read_, read_ + done.read) - read_;
    }
    read_ += done.read;
    wrote_ |= done.written > 0;
    in.remove_prefix(done.read);
    out = out.subspan(done.written);
    if (done.why == status::output_full) {
      set_c_error(E2BIG, "the output buffer is full");
      return failure;
    }
    if (done.why == status::stopped && !ended_) return stop(last);
    ended_ |= last;
    return faults.count - std::exchange(counted_, faults.count);
  }

  void reset() { restart(settings_); }
  [[nodiscard]] detection detected() const { return engine_.detected(); }

 private:
  void restart(const options& settings) {
    engine_ = transcoder(settings);
    read_ = counted_ = start_ = 0;
    wrote_ = ended_ = false;
  }

  size_t stop(bool last) {
    fault cause = engine_.faults().first.back();
    cause.offset += start_;
    counted_ = engine_.faults().count;
    ended_ = last;
    if (!last && can_resume()) resume();
    set_c_error(cause.kind == fault_kind::truncated ? EINVAL : EILSEQ, cause.message());
    return failure;
  }

  /// Callers of iconv step over a bad byte and go on, which needs a source with no state.
  [[nodiscard]] bool can_resume() const {
    const std::optional<encoding>& from = settings_.from;
    return from &&
           (from->is_ascii_compatible() || (is_wide(from->row().form) && !from->row().marked));
  }

  void resume() {
    options rest = settings_;
    const bool wrote = wrote_;
    if (wrote) rest.write_bom = false;
    if (wrote && rest.to.row().marked) rest.to = rest.to.superset();
    const std::uint64_t start = start_ + read_;
    restart(rest);
    start_ = start;
    wrote_ = wrote;
  }

  options settings_;
  transcoder engine_;
  std::uint64_t start_ = 0;  ///< What earlier engines read of this stream.
  std::uint64_t read_ = 0;
  std::uint64_t counted_ = 0;
  bool wrote_ = false;
  bool ended_ = false;
};

autoconv_converter* autoconv_open(const char* to, const char* from,
                                  const autoconv_options* options) {
  return guarded<autoconv_converter*>(nullptr, [&] {
    autoconv::options settings = settings_of(options);
    apply_iconv_labels(from != nullptr ? from : "", to != nullptr ? to : "", settings);
    return new autoconv_converter(settings);
  });
}

size_t autoconv_convert(autoconv_converter* converter, char** in, size_t* in_left, char** out,
                        size_t* out_left) {
  return guarded(failure, [&]() -> size_t {
    const bool last = in == nullptr || *in == nullptr;
    if (last && (out == nullptr || *out == nullptr)) {
      required(converter).reset();
      return 0;
    }
    std::string_view input = last ? std::string_view() : std::string_view(*in, required(in_left));
    std::span<char> room(&required(required(out)), required(out_left));
    const size_t result = required(converter).convert(input, room, last);
    if (!last) *in += std::exchange(*in_left, input.size()) - input.size();
    *out = room.data();
    *out_left = room.size();
    return result;
  });
}

int autoconv_detected(const autoconv_converter* converter, autoconv_result* result) {
  return guarded(-1, [&] {
    required(result) = result_of(required(converter).detected());
    return 0;
  });
}

void autoconv_close(autoconv_converter* converter) { delete converter; }
