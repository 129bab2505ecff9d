#include "autoconv/transfer.hpp"

#include <array>
#include <memory>

namespace autoconv::cli {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 16;

struct alignas(64) buffers {
  std::array<char, chunk_size> in;
  std::array<char, 4 * chunk_size> out;
};

}  // namespace

report transfer(const files::file& input, const options& conversion,
                const std::function<void(std::string_view)>& write) {
  const auto space = std::make_unique_for_overwrite<buffers>();
  transcoder engine(conversion);
  step done;
  for (bool last = false; !last && done.why != status::stopped;) {
    std::string_view rest(space->in.data(), input.read(space->in));
    last = rest.empty();
    do {
      done = engine.convert(rest, space->out, last);
      rest.remove_prefix(done.read);
      // The few bytes before a file proves to be binary are of no use to anyone.
      const bool refused =
          engine.faults().stopped && engine.faults().first.back().kind == fault_kind::binary;
      if (!refused) write({space->out.data(), done.written});
    } while (done.why == status::output_full);
  }
  return {engine.detected(), engine.faults()};
}

}  // namespace autoconv::cli
