// Fits an engine that takes any input whole to the callers' buffers. The converter and the
// transcoder share it. An engine has `feed(bytes)`, `finish()`, `stopped()` and `out()`.
#pragma once

#include <autoconv/converter.hpp>

#include <algorithm>
#include <string>

#include "convert/output.hpp"

namespace autoconv::detail {

template <typename Engine>
class pump {
 public:
  template <typename... Arguments>
  explicit pump(const Arguments&... arguments) : engine_(arguments...) {}

  step convert(std::string_view in, std::span<char> buffer, bool last) {
    output& out = engine_.out();
    out.borrow(buffer);
    std::size_t read = 0;
    while (out.drain()) {
      if (engine_.stopped()) return {status::stopped, read, out.written()};
      if (read < in.size()) {
        if (finished_) throw std::logic_error("autoconv: input after the last chunk; call reset()");
        const std::string_view piece = in.substr(read, piece_size(out.room()));
        const std::size_t before = out.written();
        engine_.feed(piece);
        growth_ = static_cast<double>(out.written() + out.spilled().size() - before) /
                  static_cast<double>(piece.size());
        read += piece.size();
      } else if (last && !finished_) {
        finished_ = true;
        engine_.finish();
      } else {
        return {status::input_empty, read, out.written()};
      }
    }
    return {status::output_full, read, out.written()};
  }

  bool append(std::string_view in, std::string& text, bool last) {
    // With no buffer to borrow, each piece's output spills, and is appended from there.
    while (true) {
      const step done = convert(in, {}, last);
      in.remove_prefix(done.read);
      text += engine_.out().spilled();
      engine_.out().clear_spill();
      if (done.why != status::output_full) return done.why == status::input_empty;
    }
  }

  [[nodiscard]] const Engine& engine() const { return engine_; }

 private:
  // Each piece has a fixed cost, so one should fill the room. What spills is only copied once more.
  [[nodiscard]] std::size_t piece_size(std::size_t room) const {
    constexpr std::size_t smallest = std::size_t{1} << 13;
    constexpr std::size_t largest = std::size_t{1} << 17;
    if (room == 0) return largest / 4;
    const auto filling =
        static_cast<std::size_t>(static_cast<double>(room) / std::max(growth_, 1.0));
    return std::clamp(filling + filling / 32, smallest, largest);
  }

  Engine engine_;
  double growth_ = 1;  ///< Of the last piece.
  bool finished_ = false;
};

}  // namespace autoconv::detail
