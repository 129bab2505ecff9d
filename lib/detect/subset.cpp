#include "detect/subset.hpp"

#include <optional>

#include "encoding/derived.hpp"

namespace autoconv::detail {
namespace {

template <typename Visit>
void for_each_subset(const encoding_row& superset, Visit visit) {
  for (std::size_t index = detectable_count; index < encoding_table.size(); ++index) {
    if (superset_indices[index] == index_of(superset) && is_tabled(superset.form)) {
      visit(encoding_table[index], std::uint64_t{1} << (index - detectable_count));
    }
  }
}

/// The bytes read, which leaves an incomplete sequence; or nothing if the standard lacks a code.
std::optional<std::size_t> read_within(const encoding_row& narrow, std::string_view bytes) {
  constexpr std::size_t piece = 8192;
  constexpr std::size_t scalar_turn = 64;  // where the kernel stopped, more damage is likely
  const code_table strict = code_table::strict(narrow);
  std::array<char, most_decoded_per_byte * piece + kernel_slack> discarded;
  std::size_t at = 0;
  for (std::size_t kernel_due = 0; at < bytes.size();) {
    if (at >= kernel_due) {
      at += tier().decode_legacy(bytes.substr(at, piece), discarded.data(), strict).read;
      kernel_due = at + scalar_turn;
      continue;
    }
    const code_table::match found = code_table(narrow).read(bytes.substr(at));
    if (found.incomplete) break;
    // Damage says nothing.
    if (found.utf8 != unassigned && strict.read(bytes.substr(at)).utf8 <= ask_icu)
      return std::nullopt;
    at += found.size;
  }
  return at;
}

}  // namespace

void subset_finder::take(std::string_view bytes, const encoding_row& as, bool /*valid*/) {
  if (as.form == form::single_byte) {
    // Stops at each byte that has not been seen yet.
    for (std::size_t at = 0; (at += tier().find_member(bytes.substr(at), unseen_)) < bytes.size();
         ++at) {
      unseen_.remove(byte_at(bytes, at));
    }
  } else if (is_tabled(as.form)) {
    for (; !incomplete_.empty() && !bytes.empty(); bytes.remove_prefix(1)) {
      incomplete_ += bytes[0];
      incomplete_.erase(0, read_sequences(incomplete_, as));
    }
    if (!bytes.empty()) incomplete_ = bytes.substr(read_sequences(bytes, as));
  }
}

std::size_t subset_finder::read_sequences(std::string_view bytes, const encoding_row& as) {
  std::optional<std::size_t> read;
  for_each_subset(as, [&](const encoding_row& narrow, std::uint64_t bit) {
    if (read || (ruled_out_ & bit) != 0) return;  // each holds the ones before it
    read = read_within(narrow, bytes);
    if (!read) ruled_out_ |= bit;
  });
  return read.value_or(bytes.size());
}

const encoding_row& subset_finder::narrowest(const encoding_row& detected) const {
  const encoding_row* found = nullptr;
  for_each_subset(detected, [&](const encoding_row& narrow, std::uint64_t bit) {
    bool all_fit = (ruled_out_ & bit) == 0;
    if (narrow.form == form::single_byte) {
      unseen_.complement().for_each([&](std::uint8_t byte) {
        all_fit &= byte >= 0xA0 && code_table(narrow).decode_entries()[byte] ==
                                       code_table(detected).decode_entries()[byte];
      });
    }
    if (all_fit && found == nullptr) found = &narrow;
  });
  return found == nullptr ? detected : *found;
}

}  // namespace autoconv::detail
