#include <autoconv/converter.hpp>

#include "convert/pipeline.hpp"
#include "convert/pump.hpp"

namespace autoconv {
namespace {

class fixed_pipeline : public detail::pipeline {
 public:
  fixed_pipeline(encoding from, encoding to, const convert_options& options)
      : pipeline(to, options) {
    read_as(from);
  }
  void feed(std::string_view bytes) { write(bytes); }
};

}  // namespace

struct converter::state {
  state(encoding source, encoding target, const convert_options& settings)
      : from(source), to(target), options(settings), pump(source, target, settings) {}

  encoding from;
  encoding to;
  convert_options options;
  detail::pump<fixed_pipeline> pump;
};

converter::converter(encoding from, encoding to, const convert_options& options)
    : state_(std::make_unique<state>(from, to, options)) {}
converter::converter(converter&&) noexcept = default;
converter& converter::operator=(converter&&) noexcept = default;
converter::~converter() = default;

step converter::convert(std::string_view in, std::span<char> out, bool last) {
  return state_->pump.convert(in, out, last);
}

bool converter::append(std::string_view in, std::string& out, bool last) {
  return state_->pump.append(in, out, last);
}

const fault_log& converter::faults() const noexcept { return state_->pump.engine().faults(); }

void converter::reset() { *this = converter(state_->from, state_->to, state_->options); }

std::string convert(std::string_view bytes, encoding from, encoding to,
                    const convert_options& options) {
  converter engine(from, to, options);
  std::string text;
  if (!engine.append(bytes, text, true)) throw conversion_error(engine.faults().first.back());
  return text;
}

}  // namespace autoconv
