#include "autoconv/transfer.hpp"

#include <array>
#include <memory>

namespace autoconv::cli {
namespace {

// Both stay in the core's own cache. Reading ahead on a second thread gives that up, and is slower.
struct buffers {
  alignas(64) std::array<char, std::size_t{1} << 17> in;
  std::array<char, std::size_t{1} << 19> out;
};

}  // namespace

report transfer(const files::file& input, const options& conversion,
                const std::function<void(std::string_view)>& write) {
  const auto storage = std::make_unique_for_overwrite<buffers>();
  auto& [in, out] = *storage;
  transcoder engine(conversion);
  step done;
  for (bool last = false; !last && done.why != status::stopped;) {
    std::string_view rest(in.data(), input.read(in));
    last = rest.empty();
    do {
      done = engine.convert(rest, out, last);
      rest.remove_prefix(done.read);
      // The few bytes before a file proves to be binary are of no use to anyone.
      const bool refused =
          engine.faults().stopped && engine.faults().first.back().kind == fault_kind::binary;
      if (!refused) write({out.data(), done.written});
    } while (done.why == status::output_full);
  }
  return {engine.detected(), engine.faults()};
}

}  // namespace autoconv::cli
