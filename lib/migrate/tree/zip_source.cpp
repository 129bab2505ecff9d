#include <autoconv/converter.hpp>

#include <zip.h>

#include <climits>
#include <mutex>

#include "migrate/base/text.hpp"
#include "migrate/tree/source.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t deepest = 256;
constexpr std::size_t names_sampled = std::size_t{1} << 16;
constexpr zip_uint16_t timestamp_field = 0x5455;

using zip_handle = std::unique_ptr<zip_t, void (*)(zip_t*)>;

struct zip_entry {
  std::string_view raw_name;
  std::vector<std::string> names;
  node facts;
};

zip_handle open_archive(const std::filesystem::path& path) {
  int code = 0;
  zip_handle archive(zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
  if (archive) return archive;
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw std::runtime_error(path.string() + ": cannot read it as a ZIP file: " + cause);
}

// Unlike the entry's own time, this field does not depend on the time zone.
std::optional<std::time_t> unix_time_of(zip_t* archive, zip_uint64_t index) {
  zip_uint16_t size = 0;
  const zip_uint8_t* field =
      zip_file_extra_field_get_by_id(archive, index, timestamp_field, 0, &size, ZIP_FL_CENTRAL);
  if (field == nullptr || size < 5 || (field[0] & 1) == 0) return std::nullopt;
  return wide_layout{4, false}.read_unit({reinterpret_cast<const char*>(field) + 1, 4});
}

zip_entry describe(zip_t* archive, zip_uint64_t index) {
  zip_stat_t status;
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  if (zip_stat_index(archive, index, ZIP_FL_ENC_RAW, &status) != 0 ||
      zip_file_get_external_attributes(archive, index, 0, &system, &attributes) != 0) {
    throw std::runtime_error(std::string("cannot read the ZIP file: ") + zip_strerror(archive));
  }
  zip_entry entry{status.name, {}, {.name = {}, .size = status.size, .zip_index = index}};
  entry.facts.modified.tv_sec = unix_time_of(archive, index).value_or(status.mtime);
  // libzip takes a name for CP437 unless a flag or a sound extra field says that it is UTF-8.
  const char* strict = zip_get_name(archive, index, ZIP_FL_ENC_STRICT);
  entry.facts.marked_utf8 = strict != nullptr && entry.raw_name == strict;
  entry.facts.mode = system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
  constexpr zip_uint32_t dos_folder = 0x10;
  if (entry.facts.mode == 0 && (attributes & dos_folder) != 0) entry.facts.mode = S_IFDIR;
  return entry;
}

/// Old Windows programs wrote `\` between names, but that is also the second byte of characters.
std::vector<std::string> split(std::string_view path, encoding names_in) {
  std::vector<std::string> names(1);
  for (const char c : path) {
    bool separates = c == '/';
    if (c == '\\' && names.back().size() <= NAME_MAX) {
      separates = convert(names.back() + c, names_in, {}, {.on_malformed = on_error::replace})
                      .ends_with('\\');
    }
    if (separates) {
      names.emplace_back();
    } else {
      names.back() += c;
    }
  }
  return names;
}

/// Sets its names and its kind, and returns why it cannot be unpacked, if so.
std::string_view settle(zip_entry& entry, encoding names_in) {
  std::vector<std::string>& names = entry.names;
  names = split(entry.raw_name, entry.facts.marked_utf8 ? encoding() : names_in);
  const bool absolute = (names[0].empty() && names.size() > 1) ||
                        (names[0].size() == 2 && is_alpha(names[0][0]) && names[0][1] == ':');
  const bool folder = names.back().empty() || entry.facts.is_folder();
  const mode_t type = folder ? S_IFDIR : entry.facts.is_link() ? S_IFLNK : S_IFREG;
  const mode_t permissions = entry.facts.mode & ACCESSPERMS;
  entry.facts.mode = type | (permissions != 0 ? permissions : folder ? 0755 : 0644);
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == "."; });
  if (absolute || std::find(names.begin(), names.end(), "..") != names.end()) {
    return "leads outside the destination";
  }
  if (names.size() > deepest) return "lies more than 256 folders deep";
  return names.empty() && !folder ? "has no name" : "";
}

class zip_source final : public source {
 public:
  explicit zip_source(const settings& wanted) : wanted_(wanted) {}

  [[nodiscard]] tree list() const override {
    const zip_handle archive = open_archive(wanted_.source);
    std::vector<zip_entry> entries;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
      entries.push_back(describe(archive.get(), index));
    }
    check_expansion(entries);
    tree all;
    all.add({.name = {}, .mode = S_IFDIR | 0755});
    const encoding names_in = encoding_of_names(entries);
    std::erase_if(entries, [&](zip_entry& entry) {
      const std::string_view cause = settle(entry, names_in);
      if (!cause.empty()) refuse(all, entry, cause);
      return !cause.empty() || entry.names.empty() || entry.names[0] == state_folder;
    });
    std::stable_sort(entries.begin(), entries.end(),
                     [](const zip_entry& a, const zip_entry& b) { return a.names < b.names; });
    for (const zip_entry& entry : entries) add(all, entry);
    return all;
  }

  [[nodiscard]] blob read(const tree& all, node_id id, std::uint64_t limit) const override {
    zip_handle archive = borrow();
    blob bytes = unpack(archive.get(), all[id], limit);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(archive));
    return bytes;
  }

 private:
  // A handle serves one thread at a time.
  zip_handle borrow() const {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return open_archive(wanted_.source);
    zip_handle archive = std::move(idle_.back());
    idle_.pop_back();
    return archive;
  }

  static blob unpack(zip_t* archive, const node& entry, std::uint64_t limit) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> input(
        zip_fopen_index(archive, entry.zip_index, 0), zip_fclose);
    if (!input) throw std::runtime_error(std::string("cannot unpack: ") + zip_strerror(archive));
    blob bytes;
    std::string buffer(std::min<std::uint64_t>({entry.size, limit, 1U << 18}) + 1, '\0');
    while (bytes.size() < limit) {
      const zip_int64_t size = zip_fread(input.get(), buffer.data(), buffer.size());
      if (size == 0) break;
      if (size < 0) {
        throw std::runtime_error(std::string("cannot unpack: ") + zip_file_strerror(input.get()));
      }
      bytes.append(std::string_view(buffer.data(), static_cast<std::size_t>(size)));
      if (bytes.size() > entry.size) throw std::runtime_error("it is larger than the ZIP says");
    }
    return bytes.slice(0, limit);
  }

  void check_expansion(const std::vector<zip_entry>& entries) const {
    const std::uint64_t cap =
        wanted_.expansion_cap(std::filesystem::file_size(wanted_.source), zip_floor);
    std::uint64_t left = cap;
    for (const zip_entry& entry : entries) {
      if (entry.facts.size > left) {
        throw std::runtime_error(wanted_.source.string() + ": it expands to more than " +
                                 std::to_string(cap) + " bytes; --max-expansion raises that cap");
      }
      left -= entry.facts.size;
    }
  }

  [[nodiscard]] encoding encoding_of_names(const std::vector<zip_entry>& entries) const {
    std::string names;
    for (const zip_entry& entry : entries) {
      if (names.size() < names_sampled && !is_utf8(entry.raw_name))
        (names += entry.raw_name) += '\n';
    }
    detect_options options = wanted_.detect;
    options.allow_binary = true;
    const encoding found = detect(names, options).encoding;
    return is_legacy(found) && found.is_ascii_compatible() ? found : encoding();
  }

  static void refuse(tree& all, const zip_entry& entry, std::string_view cause) {
    all.notes[root_id].damage("zip-entry", "the entry " + spelled(entry.raw_name) + ' ' +
                                               std::string(cause) + ", and was left out");
  }

  void add(tree& all, const zip_entry& entry) const {
    node_id at = root_id;
    for (const std::string& name : entry.names) {
      const bool last = &name == &entry.names.back();
      timespec& newest = all[at].modified;
      if (at == root_id || all[at].zip_index == implied) {
        newest.tv_sec = std::max(newest.tv_sec, entry.facts.modified.tv_sec);
      }
      if (const auto known = all.child(at, name)) {
        if (!all[*known].is_folder() || (last && !entry.facts.is_folder())) {
          return refuse(all, entry, "collides with another entry");
        }
        at = *known;
        continue;
      }
      node added =
          last ? entry.facts : node{.name = {}, .zip_index = implied, .mode = S_IFDIR | 0755};
      added.name = name;
      added.parent = at;
      added.marked_utf8 = entry.facts.marked_utf8;
      at = all.add(std::move(added));
    }
    if (all[at].is_link()) read_link(all, at);
  }

  void read_link(tree& all, node_id id) const {
    try {
      all[id].link = read(all, id, PATH_MAX).head(PATH_MAX);
    } catch (const std::runtime_error& error) {
      all[id].left_out = true;
      all.notes[id].fail(error.what());
    }
    all[id].size = 0;
  }

  /// The index of a folder that has no entry of its own.
  static constexpr std::uint64_t implied = UINT64_MAX;

  const settings& wanted_;
  mutable std::mutex mutex_;
  mutable std::vector<zip_handle> idle_;
};

}  // namespace

std::unique_ptr<source> open_zip(const settings& wanted) {
  return std::make_unique<zip_source>(wanted);
}

}  // namespace autoconv::migrate
