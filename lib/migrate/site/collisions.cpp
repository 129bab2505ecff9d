#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <climits>
#include <unordered_map>

#include "migrate/base/text.hpp"
#include "migrate/site/names.hpp"

namespace autoconv::migrate {
namespace {

/// The same for names that macOS or Windows would take for one.
std::string folded(const std::string& name) {
  if (is_ascii(name)) return lower(name);
  if (!is_utf8(name)) return name;
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(error);
  std::string text;
  return composer->normalize(icu::UnicodeString::fromUTF8(name).foldCase(), error)
      .toUTF8String(text);
}

void keep_old_name(tree& files, node_id id, const std::string& cause) {
  files.notes[id].damage("collision", cause + ", so it keeps its old name");
  files[id].renamed.clear();
}

// An entry that keeps its name wins, and then the first. One that loses goes back to its old name,
// which another may have wanted, so this is repeated.
bool settle_once(tree& files, const std::vector<node_id>& siblings) {
  std::unordered_map<std::string, node_id> taken;
  for (const node_id id : siblings) {
    if (files[id].renamed.empty()) taken.emplace(files[id].name, id);
  }
  bool settled = true;
  for (const node_id id : siblings) {
    const std::string& name = files[id].renamed;
    if (name.empty()) continue;
    if (name.size() > NAME_MAX) {
      keep_old_name(files, id, "its name would be longer than 255 bytes");
    } else if (const auto [holder, is_free] = taken.emplace(name, id); !is_free) {
      keep_old_name(files, id,
                    "its new name collides with " + spelled(files.path_of(holder->second)));
    }
    settled &= !name.empty();
  }
  return settled;
}

void note_twins(tree& files, const std::vector<node_id>& siblings) {
  std::unordered_map<std::string, node_id> seen;
  for (const node_id id : siblings) {
    const auto [first, is_new] = seen.emplace(folded(files[id].new_name()), id);
    if (is_new) continue;
    files.notes[id].flag("twin", "its name differs from " +
                                     spelled(files[first->second].new_name()) +
                                     " only in case or normalization");
  }
}

}  // namespace

void settle_collisions(tree& files) {
  std::vector<std::size_t> lengths(files.size());
  for (node_id id = 0; id < files.size(); ++id) {
    const std::vector<node_id>& children = files[id].children;
    while (!children.empty() && !settle_once(files, children)) {
    }
    if (children.size() > 1) note_twins(files, children);
    if (id == root_id) continue;
    // The rest of the system's limit is left for the destination's own path.
    constexpr std::size_t longest_path = PATH_MAX - 512;
    lengths[id] = lengths[files[id].parent] + files[id].new_name().size() + 1;
    if (files[id].new_name().size() > NAME_MAX) lengths[id] += longest_path;
    if (lengths[id] <= longest_path) continue;
    files[id].left_out = true;
    files.notes[id].fail("its name or path is too long for a file system");
  }
}

}  // namespace autoconv::migrate
