#include "migrate/site/neighbours.hpp"

#include <cmath>
#include <numeric>

#include "migrate/base/text.hpp"
#include "migrate/document/kind.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t bytes_read = std::size_t{1} << 16;
constexpr std::size_t fewest_telling_bytes = 8;
constexpr std::size_t folder_sample = 8;
constexpr std::size_t site_sample = 64;
// The whole site counts as this many files of the folder.
constexpr double site_weight = 3;
// In nats, for neighbours that all agree: about as much as a label.
constexpr double full_weight = 7;

double total_of(const std::map<std::string_view, double>& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0,
                         [](double sum, const auto& one) { return sum + one.second; });
}

}  // namespace

vote vote_of(const settings& wanted, const source& input, const tree& files, node_id id) {
  if (!files[id].is_file() || files[id].left_out) return std::nullopt;
  std::string head;
  try {
    head = input.read(files, id, bytes_read).head(bytes_read);
  } catch (const std::runtime_error&) {
    return std::nullopt;  // reported when the file's own turn comes
  }
  if (count_high(head) < fewest_telling_bytes) return std::nullopt;
  detector judge(wanted.detect);
  judge.feed(head);
  if (head.size() == files[id].size) judge.finish();
  const detection found = judge.result();
  const bool counts = found.binary.empty() && found.confidence >= wanted.detect.threshold &&
                      found.encoding.is_ascii_compatible();
  return counts ? vote(found.encoding) : std::nullopt;
}

std::vector<node_id> neighbours::sample(const std::vector<node_id>& entries,
                                        std::size_t size) const {
  std::vector<node_id> all;
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(all), [&](node_id id) {
    const node& entry = files_[id];
    return entry.is_file() && entry.size > 0 && !is_named_as_binary({.name = entry.name});
  });
  if (all.size() <= size) return all;
  std::vector<node_id> taken;
  for (std::size_t index = 0; index < size; ++index)
    taken.push_back(all[index * all.size() / size]);
  return taken;
}

neighbours::tally neighbours::count(const std::vector<node_id>& entries, std::size_t size) const {
  tally counts;
  for (const node_id id : sample(entries, size)) {
    const vote one = votes_.empty() ? vote_of(wanted_, input_, files_, id) : votes_[id];
    if (one) ++counts[one->name()];
  }
  return counts;
}

std::vector<hint> neighbours::of_folder(node_id folder) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = folders_.find(folder); known != folders_.end()) return known->second;
  }
  std::call_once(site_counted_, [this] {
    std::vector<node_id> all(files_.size());
    std::iota(all.begin(), all.end(), root_id);
    site_ = count(all, site_sample);
  });
  tally counts = count(files_[folder].children, folder_sample);
  for (const auto& [name, votes] : site_) counts[name] += site_weight * votes / total_of(site_);
  std::vector<hint> hints;
  for (const auto& [name, votes] : counts) {
    hints.push_back({encoding(name), std::exp(full_weight * votes / (total_of(counts) + 1))});
  }
  const std::lock_guard lock(mutex_);
  return folders_[folder] = hints;
}

}  // namespace autoconv::migrate
