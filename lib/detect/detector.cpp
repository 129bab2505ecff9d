#include <autoconv/detector.hpp>

#include "detect/router.hpp"
#include "detect/subset.hpp"

namespace autoconv {
namespace {

detection result_of(const detail::router& router, detail::subset_finder subsets) {
  detection result = router.result(subsets);
  result.subset = encoding(subsets.narrowest(result.encoding.row()));
  return result;
}

}  // namespace

struct detector::state {
  explicit state(const detect_options& options) : router(options) {}

  detail::router router;
  detail::subset_finder subsets;
};

detector::detector(const detect_options& options) : state_(std::make_unique<state>(options)) {}
detector::detector(detector&&) noexcept = default;
detector& detector::operator=(detector&&) noexcept = default;
detector::~detector() = default;

void detector::feed(std::string_view chunk) {
  if (state_->router.ended()) throw std::logic_error("autoconv: input after finish()");
  state_->router.feed(chunk, state_->subsets);
}

void detector::finish() { state_->router.finish(state_->subsets); }

bool detector::done() const {
  return state_->router.ended() || !state_->router.binary().empty() || state_->router.is_sure();
}

detection detector::result() const { return result_of(state_->router, state_->subsets); }

detection detect(std::string_view bytes, const detect_options& options) {
  detail::router router(options);
  detail::subset_finder subsets;
  router.feed(bytes, subsets);
  router.finish(subsets);
  return result_of(router, subsets);
}

}  // namespace autoconv
