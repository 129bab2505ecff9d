#include "detect/subset.hpp"

#include "encoding/corrections.hpp"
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

bool fits(const repertoire& codes, const encoding_row& as, code_table::match found,
          std::string_view bytes) {
  if (found.utf8 == unassigned) return true;  // damage says nothing
  if (found.utf8 == ask_icu || found.size > 2) return false;
  const std::uint32_t code =
      found.size == 1 ? byte_at(bytes, 0) : byte_at(bytes, 0) << 8 | byte_at(bytes, 1);
  return codes.has(code) && !(as.form == form::gb18030 && is_private_use(character_of(found.utf8)));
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
  const code_table table(as);
  std::size_t read = bytes.size();
  bool narrower_fits = false;
  for_each_subset(as, [&](const encoding_row& narrow, std::uint64_t bit) {
    if (narrower_fits || (ruled_out_ & bit) != 0) return;  // each holds the ones before it
    const repertoire codes = repertoire_of(narrow);
    std::size_t at = 0;
    while (at < bytes.size()) {
      if (!is_high(bytes[at])) {
        const bool alone = at + 1 < bytes.size() && is_high(bytes[at + 1]);
        at += alone ? 1 : tier().find_high_or(bytes.substr(at), '\x80', '\x80');
        continue;
      }
      const code_table::match found = table.read(bytes.substr(at));
      if (found.incomplete) break;
      if (!fits(codes, as, found, bytes.substr(at))) {
        ruled_out_ |= bit;
        return;
      }
      at += found.size;
    }
    read = at;
    narrower_fits = true;
  });
  return read;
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
