// Derives the conversion tables from ICU at build time, so that start-up costs nothing.
#include <fstream>
#include <iostream>
#include <map>
#include <vector>

#include "encoding/corrections.hpp"
#include "encoding/derived.hpp"
#include "encoding/mapping.hpp"

namespace {

using namespace autoconv::detail;

entry pack(std::string_view bytes) {
  entry packed = bytes.size() < 4 ? static_cast<entry>(bytes.size() << 24) : 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) packed |= entry{byte_at(bytes, at)} << (8 * at);
  return packed;
}

entry decoded(mapping& source, std::initializer_list<unsigned> sequence) {
  const std::u32string text = source.decode(std::string(sequence.begin(), sequence.end()));
  if (text.size() != 1) return text.empty() ? unassigned : ask_icu;
  std::string utf8;
  append_utf8(utf8, text[0]);
  return pack(utf8);
}

std::vector<entry> short_forms(form kind, mapping& source) {
  std::vector<entry> table(kind == form::single_byte ? 0x100 : pair_index(0xFF, 0xFF) + 1);
  for (unsigned lead = 0; lead < 0x100; ++lead) {
    if (kind == form::single_byte || !leads_of(kind).has(lead)) {
      table[lead] = decoded(source, {lead});
      continue;
    }
    for (unsigned trail = 0x40; trail < 0x100; ++trail) {
      table[pair_index(lead, trail)] = decoded(source, {lead, trail});
    }
  }
  return table;
}

std::vector<entry> narrowed(std::vector<entry> table, const encoding_row& row) {
  const repertoire codes = repertoire_of(row);
  const auto keep_if_own = [&](entry& found, std::uint32_t code) {
    const bool user_defined = row.form == form::gb18030 && is_private_use(character_of(found));
    if (found == ask_icu || user_defined || !codes.has(code)) found = unassigned;
  };
  for (unsigned lead = 0x80; lead < 0x100; ++lead) {
    keep_if_own(table[lead], lead);
    for (unsigned trail = 0; trail < 0x100; ++trail) {
      keep_if_own(table[pair_index(lead, trail)], lead << 8 | trail);
    }
  }
  return table;
}

// The forms in common use: GB18030's for the BMP, JIS X 0212, and planes 1 and 2 of CNS 11643.
std::vector<entry> long_forms(form kind, mapping& source) {
  std::vector<entry> table;
  for (unsigned at = 0; kind == form::gb18030 && at < 39420; ++at) {
    const auto [first, second, third, fourth] = gb18030_long_form(at);
    table.push_back(decoded(source, {first, second, third, fourth}));
  }
  for (unsigned at = 0; kind == form::euc_jp && at < 94 * 94; ++at) {
    table.push_back(decoded(source, {0x8F, 0xA1 + at / 94, 0xA1 + at % 94}));
  }
  for (unsigned at = 0; kind == form::euc_tw && at < 2 * 94 * 94; ++at) {
    table.push_back(
        decoded(source, {0x8E, 0xA1 + at / (94 * 94), 0xA1 + at / 94 % 94, 0xA1 + at % 94}));
  }
  return table;
}

class table_file {
 public:
  void add(const encoding_row& row) {
    mapping source(row);
    const std::vector<entry> longer = long_forms(row.form, source);
    std::vector<entry> pages;
    for (char32_t first = 0; first < 0x10000; first += 64) {
      std::vector<entry> page(64);
      for (char32_t at = 0; at < 64 && !is_surrogate(first); ++at) {
        page[at] = pack(source.encode(first + at));
      }
      pages.push_back(place(page));
    }
    const std::vector<entry> shorter = short_forms(row.form, source);
    header_.tables[index_of(row)] = {place(shorter),
                                     place(longer),
                                     static_cast<std::uint32_t>(longer.size()),
                                     place(pages),
                                     row.form == form::gb18030,
                                     &row == &row_named("GB18030")};
    if (row.icu.empty())
      header_.strict_tables[index_of(row)].decode = place(narrowed(shorter, row));
  }

  void compare_candidates() {
    for (unsigned byte = 0x80; byte < 0x100; ++byte) {
      for (std::size_t one = 0; one < candidate_count; ++one) {
        for (std::size_t other = 0; other < candidate_count; ++other) {
          if (one == other || read_alike(one, other, byte)) {
            header_.agreeing[one][byte - 0x80] |= encoding_set{1} << other;
          }
        }
      }
    }
  }

  void write(const char* path) const {
    std::ofstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char*>(&header_), sizeof header_);
    file.write(reinterpret_cast<const char*>(entries_.data()),
               static_cast<std::streamsize>(entries_.size() * sizeof(entry)));
    file.close();
  }

 private:
  // Equal tables and pages are stored once.
  std::uint32_t place(const std::vector<entry>& table) {
    const auto [found, added] = placed_.emplace(table, entries_.size());
    if (added) entries_.insert(entries_.end(), table.begin(), table.end());
    return found->second;
  }

  [[nodiscard]] bool read_alike(std::size_t one, std::size_t other, unsigned byte) const {
    return encoding_table[one].form == form::single_byte &&
           encoding_table[other].form == form::single_byte &&
           entries_[header_.tables[one].decode + byte] ==
               entries_[header_.tables[other].decode + byte];
  }

  derived_header header_{};
  std::vector<entry> entries_;
  std::map<std::vector<entry>, std::uint32_t> placed_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: autoconv-tables OUTPUT");
  table_file tables;
  for (const encoding_row& row : encoding_table) {
    if (is_tabled(row.form)) tables.add(row);
  }
  tables.compare_candidates();
  tables.write(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "autoconv-tables: " << error.what() << '\n';
  return 1;
}
