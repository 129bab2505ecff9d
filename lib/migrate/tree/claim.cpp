#include "migrate/tree/claim.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <set>

#include "files/replacement.hpp"
#include "files/tree.hpp"
#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ledger_heading = "autoconv-migrate ledger 1";

struct stamp {
  std::int64_t seconds = 0;
  std::int64_t nanoseconds = 0;

  /// Whether a file system may have stored it as `kept`: some keep only whole seconds, or tens of
  /// milliseconds, or FAT's two seconds.
  [[nodiscard]] bool is_kept_as(const stamp& kept) const {
    if (kept.nanoseconds == 0) return kept.seconds == seconds || kept.seconds == seconds / 2 * 2;
    std::int64_t unit = 1;
    while (kept.nanoseconds % (unit * 10) == 0) unit *= 10;
    return kept.seconds == seconds && kept.nanoseconds == nanoseconds / unit * unit;
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the ordering for a pointer
  friend auto operator<=>(const stamp&, const stamp&) = default;
};

struct line {
  std::uint64_t key = 0;  ///< A hash, so that a server that shows the ledger gives no name away.
  stamp time{};

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the ordering for a pointer
  friend auto operator<=>(const line&, const line&) = default;
};

using ledger = std::vector<line>;

line line_for(const std::string& path, mode_t mode, const timespec& modified) {
  const std::string hash = digest::of(std::to_string(mode & S_IFMT) + ' ' + path).bytes;
  line made{0, S_ISDIR(mode) ? stamp{} : stamp{modified.tv_sec, modified.tv_nsec}};
  for (std::size_t at = 0; at < sizeof made.key; ++at) made.key = made.key << 8 | byte_at(hash, at);
  return made;
}

const line* find(const ledger& lines, std::uint64_t key) {
  const auto found = std::partition_point(lines.begin(), lines.end(),
                                          [&](const line& one) { return one.key < key; });
  return found != lines.end() && found->key == key ? &*found : nullptr;
}

std::optional<ledger> read_ledger(const fs::path& path) {
  if (!fs::is_regular_file(fs::symlink_status(path))) return std::nullopt;
  const blob text = blob::of(files::file::open(path, O_RDONLY));
  if (text.head(ledger_heading.size() + 1) != std::string(ledger_heading) + '\n') {
    throw std::runtime_error(path.string() + ": this is not a ledger of version 1");
  }
  ledger lines;
  text.slice(ledger_heading.size() + 1).for_each_line([&](std::string_view row) {
    line& one = lines.emplace_back();
    std::sscanf(std::string(row).c_str(), "%" SCNx64 " %" SCNd64 " %" SCNd64, &one.key,
                &one.time.seconds, &one.time.nanoseconds);
  });
  return lines;
}

void write_ledger(const fs::path& path, const ledger& lines) {
  std::string text = std::string(ledger_heading) + '\n';
  for (const line& one : lines) {
    std::array<char, 64> row{};
    text.append(row.data(),
                std::snprintf(row.data(), row.size(), "%" PRIx64 " %" PRId64 " %" PRId64 "\n",
                              one.key, one.time.seconds, one.time.nanoseconds));
  }
  files::replacement out(path, 0600);
  out.out().write(text);
  out.commit(true);
}

class inspection {
 public:
  inspection(const settings& wanted, const tree& planned)
      : root_(wanted.destination),
        path_(root_ / state_folder / "ledger"),
        old_(read_ledger(path_)) {
    for (node_id id = 1; id < planned.size(); ++id) {
      if (planned[id].left_out) continue;
      const std::string path = planned.new_path_of(id);
      new_.push_back(line_for(path, planned[id].mode, planned[id].modified));
      // A file that an override gives another name keeps its time.
      if (old_ && !is_ascii(path) && find(*old_, new_.back().key) == nullptr) {
        moved_.insert(new_.back().time.seconds);
      }
    }
    std::sort(new_.begin(), new_.end());
    for (const fs::path& report : wanted.side_files) {
      reports_.insert(fs::weakly_canonical(fs::absolute(report))
                          .lexically_relative(fs::weakly_canonical(root_)));
    }
  }

  void check() {
    files::walk_tree(
        root_, [this](const files::tree_entry& entry) { return examine(entry); },
        [this](const std::string& path, const std::system_error& error) {
          if (error.code().value() != ENOENT) refuse(path, error.what());
        });
  }

  void prepare(bool alone) const {
    for (const std::string& path : closed_) {
      fs::permissions(root_ / path, fs::perms::owner_all, fs::perm_options::add);
    }
    // What a folder holds goes before the folder.
    std::for_each(outdated_.rbegin(), outdated_.rend(), [this](const std::string& path) {
      if (std::remove((root_ / path).c_str()) != 0 && errno != ENOTEMPTY) {
        files::throw_errno(path + ": cannot remove");
      }
    });
    for (const std::string& path : alone ? temporary_ : std::vector<std::string>()) {
      fs::remove(root_ / path);
    }
    if (old_ == new_) return;
    mkdir(path_.parent_path().c_str(), 0700);
    write_ledger(path_, new_);
  }

 private:
  [[noreturn]] void refuse(const std::string& path, const std::string& cause) const {
    throw std::runtime_error((root_ / path).string() + ": " + cause +
                             "; move it away, or choose an empty destination");
  }

  bool examine(const files::tree_entry& entry) {
    const std::string& path = entry.path;
    const mode_t mode = entry.status.st_mode;
    const bool is_state = path.substr(0, path.find('/')) == state_folder;
    const line found = line_for(path, mode, entry.status.st_mtim);
    const line* written = old_ ? find(*old_, found.key) : nullptr;
    const line* planned = find(new_, found.key);
    if (S_ISDIR(mode)) {
      if (written != nullptr && planned == nullptr) outdated_.push_back(path);
      if (written != nullptr && (mode & S_IRWXU) != S_IRWXU) closed_.push_back(path);
      return path != "lost+found" || written != nullptr;
    }
    if (written == nullptr) {
      const bool is_temporary =
          path.substr(path.rfind('/') + 1).starts_with(files::replacement::temporary_prefix);
      if (is_temporary) temporary_.push_back(path);
      if (is_temporary || (is_state && path != state_folder && S_ISREG(mode))) return false;
      if (planned == nullptr && reports_.contains(path)) return false;
    }
    examine_file(path, found, written, planned);
    return false;
  }

  void examine_file(const std::string& path, const line& found, const line* written,
                    const line* planned) {
    if (written == nullptr) refuse(path, "the migration did not write this");
    if (!written->time.is_kept_as(found.time)) refuse(path, "this was changed after the migration");
    if (planned == nullptr && !moved_.contains(written->time.seconds)) {
      refuse(path, "this was migrated from a file that the source does not have");
    }
    if (planned == nullptr || planned->time != written->time) outdated_.push_back(path);
  }

  fs::path root_;
  fs::path path_;
  std::optional<ledger> old_;
  ledger new_;
  std::set<std::int64_t> moved_;
  std::set<std::string> reports_;
  std::vector<std::string> outdated_;
  std::vector<std::string> temporary_;
  std::vector<std::string> closed_;
};

}  // namespace

void claim(const settings& wanted, const tree& planned, bool alone) {
  inspection destination(wanted, planned);
  destination.check();
  if (!wanted.dry_run) destination.prepare(alone);
}

}  // namespace autoconv::migrate
