#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "migrate/base/outcome.hpp"

namespace autoconv::migrate {

/// The sums over the items of a migration.
struct totals {
  std::uint64_t files = 0;
  std::uint64_t archives = 0;
  std::uint64_t records = 0;
  std::uint64_t changed = 0;  ///< Files and records.
  std::uint64_t binaries = 0;
  std::uint64_t renamed = 0;
  std::uint64_t links = 0;
  std::uint64_t bytes = 0;
  std::map<std::string, std::uint64_t> encodings;
  std::map<verdict, std::uint64_t, std::greater<>> verdicts;  ///< Worst first, without `fine`.

  void add(const outcome& item) {
    const auto last_name = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
    const bool is_file = item.type == "file";
    files += is_file ? 1 : 0;
    archives += item.type == "archive" ? 1 : 0;
    records += item.records;
    changed += is_file && item.action == action::changed ? 1 : item.records_changed;
    binaries += item.binary.empty() ? 0 : 1;
    renamed += item.type != "archive" && !item.output.empty() &&
                       last_name(item.path) != last_name(item.output)
                   ? 1
                   : 0;
    links += item.links;
    bytes += item.bytes_in;
    if (!item.encoding.empty()) ++encodings[item.encoding];
    if (item.own_verdict() != verdict::fine) ++verdicts[item.own_verdict()];
    for (const auto& [name, count] : item.encodings) encodings[name] += count;
    for (const auto& [judged, count] : item.verdicts) verdicts[judged] += count;
  }
};

}  // namespace autoconv::migrate
