#include "migrate/run/lone_archive.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/run/collection.hpp"
#include "migrate/warc/provenance.hpp"

namespace autoconv::migrate {
namespace {

namespace fs = std::filesystem;

files::file open_source(const fs::path& path) {
  return path == "-" ? files::file::duplicate(STDIN_FILENO) : files::file::open(path, O_RDONLY);
}

void check_is_ours(const fs::path& path, const blob& input) {
  if (!fs::exists(path) || fs::file_size(path) == 0) return;
  const auto theirs = first_record_of(blob::of(files::file::open(path, O_RDONLY)));
  const auto ours = first_record_of(input);
  if (theirs && ours && source_named_by(*theirs) == fingerprint_of(*ours)) return;
  throw std::runtime_error(path.string() +
                           " exists, and is not a migration of this archive; move it away");
}

/// A file that appears by a rename, or a stream.
class archive_file {
 public:
  archive_file(const settings& wanted, const blob& input, mode_t mode) {
    const fs::path& path = wanted.destination;
    if (fs::is_directory(path)) {
      throw std::runtime_error(path.string() + " is a folder; name the archive to write");
    }
    if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path))) {
      if (wanted.dry_run) return;
      stream_ =
          path == "-" ? files::file::duplicate(STDOUT_FILENO) : files::file::open(path, O_WRONLY);
      if (isatty(stream_.descriptor()) != 0)
        throw std::runtime_error("an archive is not written to a terminal");
      return;
    }
    check_is_ours(path, input);
    if (wanted.dry_run) return;
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    const std::string tag = digest::of(target.filename().string()).hex().substr(0, 16);
    remove_abandoned(target.parent_path(), tag);
    file_.emplace(target, mode, tag);
    stream_ = files::file::duplicate(file_->out().descriptor());
    flock(stream_.descriptor(), LOCK_EX);
  }

  void write(const blob& bytes) const {
    if (stream_.descriptor() >= 0) bytes.write_to(stream_);
  }
  void commit() {
    if (file_) file_->commit(false);
  }

 private:
  // A run that is still alive holds a lock on its temporary file.
  static void remove_abandoned(const fs::path& folder, const std::string& tag) {
    const std::string prefix = std::string(files::replacement::temporary_prefix) + tag;
    std::error_code unlisted;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unlisted)) {
      if (!entry.path().filename().string().starts_with(prefix)) continue;
      const files::file left(open(entry.path().c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
      if (flock(left.descriptor(), LOCK_EX | LOCK_NB) == 0) unlink(entry.path().c_str());
    }
  }

  std::optional<files::replacement> file_;
  files::file stream_;
};

void convert(const settings& wanted, observer& listener, outcome& result) {
  files::file source = open_source(wanted.source);
  const struct stat status = source.status();
  // A stream is set aside first, as a revisit may come before its original.
  const archive input{result.path, blob::of(std::move(source))};
  result.bytes_in = input.bytes.size();
  archive_file out(wanted, input.bytes,
                   S_ISREG(status.st_mode) ? (status.st_mode & 0666) | S_IWUSR : 0666);
  running_digest hash;
  std::optional<revisit_index> revisits;
  const archive_output output{
      wanted.compression.value_or(compression_named_by(wanted.destination.string())),
      [&](const blob& bytes) {
        if (wanted.wants_hashes) hash.add(bytes);
        out.write(bytes);
      },
      [&]() -> const revisit_index& {
        return *(revisits = index_revisits(wanted, [&](const auto& visit) { visit(input); }));
      }};
  listener.start("migrating", input.bytes.size());
  migrate_archive(input, wanted, output, listener, result);
  out.commit();
  if (!wanted.wants_hashes) return;
  result.sha256_in = digest::of(input.bytes).hex();
  result.sha256_out = hash.finish().hex();
}

}  // namespace

bool is_lone_archive(const settings& wanted) {
  if (wanted.source == "-") return true;
  if (!fs::is_regular_file(wanted.source)) return !fs::is_directory(wanted.source);
  std::string magic(2, '\0');
  magic.resize(open_source(wanted.source).read(magic));
  return magic != "PK" && extension_of(wanted.source.string()) != "zip";
}

void migrate_lone_archive(const settings& wanted, observer& listener) {
  outcome result;
  result.type = "archive";
  result.path = wanted.source.filename();
  try {
    convert(wanted, listener, result);
    result.output = wanted.destination.filename();
  } catch (const std::runtime_error& error) {
    result.fail(error.what());
  }
  listener.item(result);
}

}  // namespace autoconv::migrate
