#include "convert/pipeline.hpp"

#include "convert/substitute.hpp"
#include "simd/kernels.hpp"

namespace autoconv::detail {
namespace {

// Keeps the text between the stages in the cache, and bounds what each reserves.
constexpr std::size_t block_limit = std::size_t{1} << 16;

/// A decoder writes in place only if there is room for all that it reserves.
std::size_t block_for(std::size_t room) {
  constexpr std::size_t worth_a_call = std::size_t{1} << 14;
  if (room < worth_a_call) return block_limit;
  return std::min((room - kernel_slack) / most_decoded_per_byte, block_limit);
}

bool is_unicode(encoding target) {
  return target.row().form == form::utf8 || is_wide(target.row().form) ||
         &target.row() == &row_named("GB18030");
}

/// Decodes `bytes` again, a byte at a time, to find where a position in their text came from. They
/// are at `offset` in the input.
std::uint64_t source_offset(const decoder& before, std::uint64_t offset, std::string_view bytes,
                            std::size_t position) {
  const std::unique_ptr<decoder> replay = before.clone();
  output text;
  std::size_t read = 0;
  std::uint64_t start = offset;
  for (std::size_t end = 1; end <= bytes.size() && text.spilled().size() <= position; ++end) {
    start = offset + read - replay->pending();
    read += replay->decode(bytes.substr(read, end - read), text, false).read;
  }
  return start;
}

}  // namespace

pipeline::pipeline(encoding to, const convert_options& options, std::unique_ptr<text_editor> editor)
    : to_(to),
      options_(options),
      encoder_(make_encoder(to.row())),
      editor_(std::move(editor)),
      bom_due_(to.row().marked || (options.write_bom && is_unicode(to))) {}

void pipeline::read_as(encoding from) {
  if (decoder_ && from == from_) return;
  end_input();
  from_ = from;
  decoder_ = make_decoder(from.row());
}

void pipeline::write(std::string_view bytes) {
  for (; !incomplete_.empty() && !bytes.empty() && !stopped(); bytes.remove_prefix(1)) {
    incomplete_ += bytes[0];
    incomplete_.erase(0, decode(incomplete_, false));
  }
  if (bytes.empty() || stopped()) return;
  const std::size_t read = decode(bytes, false);
  if (!stopped()) incomplete_ = bytes.substr(read);
}

void pipeline::write_valid(std::string_view text) {
  if (!incomplete_.empty()) {
    write(text);
    return;
  }
  if (stopped()) return;
  if (is_direct()) {
    out_.append(text);
  } else {
    forward(text, false, [start = offset_](std::size_t position) { return start + position; });
  }
  offset_ += text.size();
}

void pipeline::end_input() {
  if (decoder_ && !stopped()) decode(incomplete_, true);
  incomplete_.clear();
}

void pipeline::finish() {
  end_input();
  if (stopped()) return;
  if (editor_) forward({}, true, [this](std::size_t) { return offset_; });
  if (encoder_ && encoded_any_ && !stopped()) encoder_->finish(out_);
}

void pipeline::stop(const fault& cause) {
  if (editor_ && cause.kind != fault_kind::unmappable) {
    forward({}, true, [this](std::size_t) { return offset_; });
  }
  if (stopped()) return;
  ++faults_.count;
  faults_.first.push_back(cause);
  faults_.stopped = true;
  if (encoder_ && encoded_any_) encoder_->finish(out_);
}

std::size_t pipeline::decode(std::string_view bytes, bool last) {
  std::size_t read = 0;
  while (!stopped()) {
    const std::string_view block =
        bytes.substr(read, is_direct() ? block_for(out_.room()) : block_limit);
    const bool final_block = read + block.size() == bytes.size();
    const decoded result = is_direct() ? decoder_->decode(block, out_, last && final_block)
                                       : decode_and_forward(block, last && final_block);
    read += result.read;
    offset_ += result.read;
    if (!result.bad.empty()) {
      if (!stopped()) replace_malformed(result);
    } else if (final_block) {
      break;
    }
  }
  return read;
}

decoded pipeline::decode_and_forward(std::string_view bytes, bool last) {
  // A decoder with no shift state need not be copied to be run again.
  const std::shared_ptr<decoder> before =
      encoder_ && !from_.is_ascii_compatible() ? decoder_->clone() : decoder_;
  pivot_.clear_spill();
  const decoded result = decoder_->decode(bytes, pivot_, last);
  const auto locate_in = [before, start = offset_](std::string_view source, std::size_t position) {
    return source_offset(*before, start, source, position);
  };
  if (editor_ && encoder_) {
    forward(pivot_.spilled(), false,
            std::bind_front(locate_in, std::string(bytes.substr(0, result.read))));
  } else {
    const auto locate = std::bind_front(locate_in, bytes);
    forward(pivot_.spilled(), false, std::cref(locate));
  }
  return result;
}

void pipeline::forward(std::string_view text, bool last, const locator& locate) {
  if (!editor_) {
    encode(text, 0, locate);
    return;
  }
  // The editor may give text out long after it was decoded, and a fault in it needs its offset.
  if (encoder_ && !text.empty()) {
    while (origins_.size() > 1 &&
           std::next(origins_.begin())->start + text_editor::most_held < edited_)
      origins_.pop_front();
    origins_.push_back({edited_, locate});
  }
  edited_ += text.size();
  const locator locate_edited = [this](std::size_t position) {
    auto piece = origins_.rbegin();
    while (piece->start > position) ++piece;
    return piece->locate(position - piece->start);
  };
  if (!editor_->edit(text, last, [&](std::string_view piece, std::size_t position) {
        encode(piece, position, locate_edited);
      })) {
    editor_.reset();
    origins_.clear();
  }
}

void pipeline::encode(std::string_view text, std::size_t position, const locator& locate) {
  if (text.empty() || stopped()) return;
  encoded_any_ = true;
  if (bom_due_) put_bom(text);
  if (!encoder_) {
    out_.append(text);
    return;
  }
  for (std::size_t at = 0; at < text.size() && !stopped();) {
    at += encoder_->encode(text.substr(at), out_);
    if (at == text.size()) break;
    const sequence lacking = read_utf8(text.substr(at));
    replace_unmappable(lacking.code, position + at, locate);
    at += lacking.size;
  }
}

void pipeline::put_bom(std::string_view text) {
  bom_due_ = false;
  if (options_.write_bom && text.starts_with(utf8_bom)) return;
  if (encoder_) {
    encoder_->encode(utf8_bom, out_);
  } else {
    out_.append(utf8_bom);
  }
}

bool pipeline::keeps_next_fault(fault_kind kind) const {
  return faults_.first.size() < fault_log::kept ||
         std::none_of(faults_.first.begin(), faults_.first.end(),
                      [&](const fault& one) { return one.kind == kind; });
}

void pipeline::replace_malformed(const decoded& result) {
  const fault_kind kind = result.truncated ? fault_kind::truncated : fault_kind::malformed;
  if (options_.on_malformed == on_error::stop || keeps_next_fault(kind)) {
    const fault found{kind, offset_ - std::min<std::uint64_t>(offset_, result.bad.size()),
                      std::string(result.bad), 0, from_};
    if (options_.on_malformed == on_error::stop) {
      stop(found);
      return;
    }
    faults_.first.push_back(found);
  }
  ++faults_.count;
  const locator here = [start = offset_](std::size_t) { return start; };
  if (options_.on_malformed == on_error::escape) {
    forward(escaped(result.bad), false, here);
  } else if (options_.on_malformed == on_error::replace) {
    forward(is_unicode(to_) ? utf8_replacement : "?", false, here);
  }
}

void pipeline::replace_unmappable(char32_t character, std::size_t position, const locator& locate) {
  const on_error policy = options_.on_unmappable;
  if (options_.transliterate) {
    const std::string spelling = transliterated(character);
    if (spelling != "?" && encoder_->encode(spelling, out_) == spelling.size()) return;
  }
  if (policy == on_error::stop || keeps_next_fault(fault_kind::unmappable)) {
    const fault found{fault_kind::unmappable, locate(position), {}, character, to_};
    if (policy == on_error::stop) {
      stop(found);
      return;
    }
    faults_.first.push_back(found);
  }
  ++faults_.count;
  if (policy == on_error::escape) {
    encoder_->encode(escaped(character), out_);
  } else if (policy == on_error::replace) {
    encoder_->encode("?", out_);
  }
}

}  // namespace autoconv::detail
