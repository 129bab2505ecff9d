#include "migrate/warc/stream.hpp"

#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::string_view dictionary_magic = "\x5D\x2A\x4D\x18";
constexpr std::size_t largest_dictionary = std::size_t{16} << 20;
constexpr std::size_t search_step = std::size_t{1} << 14;

// A skippable frame at the start of a .warc.zst holds the dictionary, which may be compressed.
std::string dictionary_of(const blob& input) {
  const std::string head = input.head(8);
  if (head.size() < 8 || !head.starts_with(dictionary_magic)) return {};
  std::optional<blob> dictionary = input.slice(8, wide_layout{4, false}.read_unit(head.substr(4)));
  if (dictionary->head(zstd_magic.size()) == zstd_magic) {
    dictionary = decompress(*dictionary, coding::zstd, largest_dictionary);
  }
  if (!dictionary || dictionary->size() > largest_dictionary) {
    throw std::runtime_error("its zstd dictionary is corrupt, or larger than 16 MiB");
  }
  return dictionary->head(largest_dictionary);
}

}  // namespace

archive_stream::archive_stream(blob input, std::uint64_t cap)
    : input_(std::move(input)), cap_(cap), coding_(coding_by_magic(input_.head(4))) {
  if (coding_) {
    members_.emplace(input_, *coding_, dictionary_of(input_));
  } else {
    queued_.push_back(input_);
  }
}

std::string_view archive_stream::peek() {
  while (rest_.empty()) {
    if (!queued_.empty()) {
      held_ = std::move(queued_.front());
      queued_.pop_front();
      rest_ = held_.read(0, blob::piece_size / 4, scratch_);
      if (rest_.size() < held_.size()) queued_.push_front(held_.slice(rest_.size()));
    } else if (members_ && !rupture_ && (in_member_ || members_->position() < input_.size())) {
      decompress_more();
    } else {
      break;
    }
  }
  return rest_;
}

void archive_stream::skip(std::size_t size) {
  rest_.remove_prefix(size);
  delivered_ += size;
  fresh_ = fresh_ && size == 0;
}

void archive_stream::unread(const blob& bytes) {
  queued_.emplace_front(std::string(std::exchange(rest_, {})));
  queued_.push_front(bytes);
  delivered_ -= bytes.size();
  fresh_ = false;
}

void archive_stream::decompress_more() {
  fresh_ = !in_member_;
  if (fresh_) member_start_ = members_->position();
  const auto [bytes, state] = members_->next();
  if ((expanded_ += bytes.size()) > cap_) throw too_large(cap_);
  rest_ = bytes;
  in_member_ = state == member_state::going;
  // A member that was cut in the middle of a file runs on into the next ones, and gives nonsense.
  const bool runs_on = state == member_state::truncated && fresh_ && bytes.starts_with("WARC/") &&
                       next_magic(member_start_ + 1) < input_.size();
  if (state == member_state::truncated && !runs_on) {
    rupture_ = {member_start_, "the compressed data is cut short"};
  } else if (state == member_state::corrupt || runs_on) {
    // The last record in a bad member cannot be trusted. Any before it have digests to answer to.
    const std::size_t last = bytes.rfind("\r\n\r\nWARC/");
    rest_ = bytes.substr(0, last == npos ? 0 : last + 4);
    rupture_ = {member_start_, "the compressed data is corrupt"};
  }
}

std::uint64_t archive_stream::next_magic(std::uint64_t from) const {
  const std::string_view magic = coding_ == coding::gzip ? gzip_magic : zstd_magic;
  std::string scratch;
  for (; from < input_.size(); from += search_step) {
    const std::size_t found = input_.read(from, search_step + magic.size(), scratch).find(magic);
    if (found != npos) return from + found;
  }
  return input_.size();
}

std::optional<archive_stream::rupture> archive_stream::pass_rupture() {
  if (rupture_) members_->seek(next_magic(member_start_ + 1));
  return std::exchange(rupture_, std::nullopt);
}

}  // namespace autoconv::migrate
