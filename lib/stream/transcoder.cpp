#include <autoconv/transcoder.hpp>

#include "convert/pipeline.hpp"
#include "convert/pump.hpp"
#include "detect/router.hpp"
#include "stream/relabeler.hpp"

namespace autoconv {
namespace {

convert_options conversion_of(const options& settings) {
  return {settings.on_malformed.value_or(settings.from ? on_error::stop : on_error::replace),
          settings.on_unmappable, settings.transliterate, settings.write_bom};
}

/// Joins the router to the pipeline.
class engine final : detail::run_sink {
 public:
  explicit engine(const options& settings)
      : from_(settings.from),
        pipeline_(settings.to, conversion_of(settings),
                  settings.relabel ? std::make_unique<detail::relabeler>(settings.to) : nullptr) {
    if (from_) {
      pipeline_.read_as(*from_);
    } else {
      router_.emplace(settings.detect);
    }
  }

  void feed(std::string_view bytes) {
    if (!router_) {
      pipeline_.write(bytes);
      return;
    }
    router_->feed(bytes, *this);
    stop_if_binary();
  }

  void finish() {
    if (router_) {
      router_->finish(*this);
      stop_if_binary();
    }
    pipeline_.finish();
  }

  [[nodiscard]] detection detected() const {
    detail::null_sink nowhere;
    if (router_) return router_->result(nowhere);
    detection given;
    given.encoding = given.subset = *from_;
    given.confidence = 1;
    return given;
  }

  [[nodiscard]] bool stopped() const { return pipeline_.stopped(); }
  [[nodiscard]] detail::output& out() { return pipeline_.out(); }
  [[nodiscard]] const fault_log& faults() const { return pipeline_.faults(); }

 private:
  void take(std::string_view bytes, const detail::encoding_row& as, bool valid) override {
    pipeline_.read_as(encoding(as));
    if (valid) {
      pipeline_.write_valid(bytes);
    } else {
      pipeline_.write(bytes);
    }
  }

  void skip(std::size_t size) override { pipeline_.skip(size); }

  void stop_if_binary() {
    if (router_->binary().empty() || stopped()) return;
    pipeline_.stop(
        {fault_kind::binary, router_->binary_offset(), std::string(router_->binary()), 0, {}});
  }

  std::optional<encoding> from_;
  std::optional<detail::router> router_;
  detail::pipeline pipeline_;
};

std::string convert_whole(transcoder& whole, std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() + bytes.size() / 2);
  if (!whole.append(bytes, text, true)) throw conversion_error(whole.faults().first.back());
  return text;
}

options as_utf8(options settings) {
  settings.to = {};
  return settings;
}

}  // namespace

struct transcoder::state {
  explicit state(const options& given) : settings(given), pump(given) {}

  options settings;
  detail::pump<engine> pump;
};

transcoder::transcoder(const options& settings) : state_(std::make_unique<state>(settings)) {}
transcoder::transcoder(transcoder&&) noexcept = default;
transcoder& transcoder::operator=(transcoder&&) noexcept = default;
transcoder::~transcoder() = default;

step transcoder::convert(std::string_view in, std::span<char> out, bool last) {
  return state_->pump.convert(in, out, last);
}

bool transcoder::append(std::string_view in, std::string& out, bool last) {
  return state_->pump.append(in, out, last);
}

detection transcoder::detected() const { return state_->pump.engine().detected(); }

const fault_log& transcoder::faults() const noexcept { return state_->pump.engine().faults(); }

void transcoder::reset() { *this = transcoder(state_->settings); }

std::string to_utf8(std::string_view bytes, const options& settings) {
  transcoder whole(as_utf8(settings));
  return convert_whole(whole, bytes);
}

std::string to_utf8(std::string_view bytes, report& outcome, const options& settings) {
  transcoder whole(as_utf8(settings));
  std::string text = convert_whole(whole, bytes);
  outcome = {whole.detected(), whole.faults()};
  return text;
}

}  // namespace autoconv
