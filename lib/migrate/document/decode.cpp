#include "migrate/document/decode.hpp"

#include <autoconv/transcoder.hpp>

#include <bit>

#include "migrate/base/text.hpp"
#include "migrate/document/kind.hpp"
#include "simd/kernels.hpp"

namespace autoconv::migrate {
namespace {

// With fewer bytes above ASCII than this, a document can be sure of itself and wrong.
constexpr std::size_t telling_bytes = 64;
constexpr std::size_t most_readings = 4;
constexpr std::size_t passage_size = 240;

struct attempt {
  decoded content;
  fault_log faults;
};

attempt transcode(const blob& bytes, const options& settings) {
  transcoder engine(settings);
  attempt done;
  const std::string mark = bytes.head(utf8_bom.size());
  std::string text = mark == utf8_bom && !settings.from ? mark : "";
  std::string scratch;
  for (std::uint64_t at = 0;; at += blob::piece_size) {
    const std::string_view piece = bytes.read(at, blob::piece_size, scratch);
    const bool last = at + piece.size() == bytes.size();
    text.reserve(piece.size() + piece.size() / 2);
    const bool going = engine.append(piece, text, last);
    done.content.text.append(std::exchange(text, {}));
    if (last || !going) break;
  }
  done.content.found = engine.detected();
  done.faults = engine.faults();
  return done;
}

bool says_little(const blob& bytes) {
  std::string scratch;
  const std::string_view head = bytes.read(0, blob::piece_size, scratch);
  std::size_t high = 0;
  for (std::size_t at = 0; high < telling_bytes; ++high, ++at) {
    at += tier().find_high_or(head.substr(at), '\x80', '\x80');
    if (at == head.size()) return high > 0 || head.size() < bytes.size();
  }
  return false;
}

/// How many different control bytes it has that are no part of any text.
int odd_controls(const blob& bytes) {
  const auto is_odd = [](std::uint8_t byte) {
    return byte < 7 || (byte >= 16 && byte < 26) || (byte >= 28 && byte < 32);
  };
  std::uint32_t kinds = 0;
  bytes.for_each_piece([&](std::string_view piece) {
    std::uint8_t least = UINT8_MAX;  // a loop that the compiler turns into vectors
    for (const char c : piece) {
      const auto byte = static_cast<std::uint8_t>(c);
      const auto past_spaces = static_cast<std::uint8_t>(byte - 16);
      least = std::min(least, byte < 7 ? byte : past_spaces);
    }
    if (least >= 16) return;
    for (const char c : piece) kinds |= is_odd(c) ? 1U << c : 0;
  });
  return std::popcount(kinds);
}

// The detector judges by a stream's start. A whole file may show more, and garbling is forever.
bool is_binary(const blob& bytes, const attempt& done, const document_context& context) {
  constexpr int kinds_in_data = 6;
  const detection& found = done.content.found;
  const bool doubtful = done.faults.count > 0 || found.confidence < context.detect.threshold;
  if (!is_legacy(found.encoding) && done.faults.count == 0) return false;
  const bool named_as_text = is_named_as_text(context);
  if (found.encoding.name().starts_with("UTF-") && is_legacy(found.encoding)) {
    return (doubtful || is_named_as_binary(context)) && !found.bom && !named_as_text;
  }
  const int kinds = odd_controls(bytes);
  if (kinds >= kinds_in_data) return true;
  if (named_as_text) return false;
  return (doubtful || says_little(bytes)) && (kinds > 0 || is_named_as_binary(context));
}

std::uint64_t line_at(const blob& bytes, std::uint64_t offset) {
  std::uint64_t line = 1;
  bytes.slice(0, offset).for_each_piece(
      [&](std::string_view piece) { line += std::count(piece.begin(), piece.end(), '\n'); });
  return line;
}

void describe(const blob& bytes, const attempt& done, double threshold, outcome& result) {
  const detection& found = done.content.found;
  result.encoding = found.encoding.name();
  result.language = found.language;
  result.confidence = found.confidence;
  result.sure = result.sure && found.confidence >= threshold;
  result.mixed = found.mixed;
  result.replacements = done.faults.count;
  for (const fault& one : done.faults.first) {
    result.damage("bad-bytes", one.message() + "; replaced", line_at(bytes, one.offset));
  }
  if (done.faults.count == 0 && found.confidence >= threshold) return;
  detection shown = found;
  if (shown.disputed.empty() && done.faults.count > 0) {
    shown.disputed = bytes.slice(done.faults.first[0].offset).head(passage_size);
  }
  for (reading& one : readings_of(shown)) result.readings.push_back(std::move(one));
}

attempt detect_and_transcode(const blob& bytes, const document_context& context, outcome& result) {
  options settings{.detect = context.detect, .on_malformed = on_error::replace};
  if (context.fixed != nullptr) {
    result.evidence = "override";
    settings.from = context.fixed->as;
    return transcode(bytes, settings);
  }
  result.evidence = context.served_as ? "content and header" : "content";
  if (context.served_as) settings.detect.hints.push_back({*context.served_as});
  if (!context.neighbours || !says_little(bytes)) {
    attempt alone = transcode(bytes, settings);
    const detection& found = alone.content.found;
    if (!context.neighbours || !found.binary.empty()) return alone;
    if (found.confidence >= settings.detect.threshold) return alone;
  }
  result.evidence = "content and neighbours";
  for (const hint& one : context.neighbours()) settings.detect.hints.push_back(one);
  return transcode(bytes, settings);
}

}  // namespace

std::vector<reading> readings_of(const detection& found) {
  std::vector<reading> readings;
  const auto add = [&](encoding as, double probability) {
    if (readings.size() == most_readings) return;
    std::string text;
    // Not the last chunk, so that a character cut in two is left out.
    (void)converter(as, {}, {.on_malformed = on_error::replace})
        .append(std::string_view(found.disputed).substr(0, passage_size), text,
                found.disputed.size() < passage_size);
    readings.push_back({std::string(as.name()), probability, std::move(text)});
  };
  add(found.encoding, found.confidence);
  for (const alternative& rival : found.alternatives) add(rival.encoding, rival.probability);
  return readings;
}

std::optional<decoded> decode(const blob& bytes, const document_context& context, outcome& result) {
  if (context.fixed != nullptr && !context.fixed->as) {
    result.evidence = "override";
    result.binary = "binary data";
    return std::nullopt;
  }
  attempt done = detect_and_transcode(bytes, context, result);
  result.binary = done.content.found.binary;
  if (result.binary.empty() && context.fixed == nullptr && is_binary(bytes, done, context)) {
    result.binary = "binary data";
  }
  if (result.binary.empty()) {
    describe(bytes, done, context.detect.threshold, result);
    return std::move(done.content);
  }
  if (result.binary == "binary data" && is_named_as_text(context)) {
    result.flag("binary", "holds binary data, so it was copied as it is; an override converts it");
  }
  return std::nullopt;
}

}  // namespace autoconv::migrate
