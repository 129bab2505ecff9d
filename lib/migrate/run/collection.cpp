#include "migrate/run/collection.hpp"

#include <fcntl.h>

#include <set>

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/kind.hpp"
#include "migrate/report/report.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::string_view receipt_heading = "autoconv-migrate receipt 1 ";

std::string_view without_extension(std::string_view name, std::string_view extensions) {
  return is_listed(extension_of(name), extensions) ? name.substr(0, name.rfind('.')) : name;
}

// Crawlers add ".open" to a file that they have not finished.
std::string_view without_wrapping(std::string_view name) {
  return without_extension(without_extension(name, "open"), "gz zst");
}

std::string new_name_for(const node& entry, const settings& wanted, bool keeps_arc) {
  const std::string_view bare = without_wrapping(entry.name);
  std::string name(keeps_arc ? bare : without_extension(bare, "arc"));
  if (extension_of(bare) == "arc") name += ".warc";
  if (!wanted.compression) return name += entry.name.substr(bare.size());
  return name += wanted.compression == compression::gzip   ? ".gz"
                 : wanted.compression == compression::zstd ? ".zst"
                                                           : "";
}

/// Passes everything on, and keeps the lines of the records.
class receipt_writer final : public observer {
 public:
  explicit receipt_writer(observer& next) : next_(next) {}
  void advance(std::uint64_t bytes) override { next_.advance(bytes); }
  void record(const outcome& done) override {
    lines.append(report_line(done));
    next_.record(done);
  }

  blob lines;

 private:
  observer& next_;
};

std::string hash_of_file(const std::filesystem::path& path) {
  return digest::of(blob::of(files::file::open(path, O_RDONLY | O_NOFOLLOW))).hex();
}

}  // namespace

bool is_named_as_archive(std::string_view name) {
  const std::string_view bare = without_extension(without_wrapping(name), "wet wat");
  // macOS leaves a "._" file beside each that it copies.
  return is_listed(extension_of(bare), "warc arc") && !name.starts_with("._");
}

compression compression_named_by(std::string_view name) {
  const std::string extension = extension_of(without_extension(name, "open"));
  if (extension == "zst") return compression::zstd;
  return is_listed(extension, "warc arc wet wat") ? compression::none : compression::gzip;
}

source_kind kind_of(const tree& files) {
  std::int64_t balance = 0;
  for (node_id id = 0; id < files.size(); ++id) {
    if (files[id].is_folder()) continue;
    balance += is_named_as_archive(files[id].name) ? 1 : is_named_as_page(files[id].name) ? -1 : 0;
  }
  return balance > 0 ? source_kind::archives : source_kind::site;
}

void name_archives(const settings& wanted, tree& files) {
  for (node_id id = 0; id < files.size(); ++id) {
    node& entry = files[id];
    if (entry.is_folder() || entry.left_out) continue;
    if (is_listed(extension_of(without_wrapping(entry.name)), "cdx cdxj")) {
      entry.left_out = true;
      files.notes[id].flag(
          "index",
          "its offsets and digests no longer hold, so it was left out; index the new files");
    } else if (entry.is_link() && is_named_as_archive(entry.name)) {
      files.notes[id].flag(
          "link",
          "a link is kept as a link; the archive that it leads to is not migrated through it");
    } else if (is_named_as_archive(entry.name)) {
      std::string name = new_name_for(entry, wanted, false);
      if (files.child(entry.parent, name)) name = new_name_for(entry, wanted, true);
      if (name != entry.name) entry.renamed = std::move(name);
    }
  }
}

revisit_index index_revisits(
    const settings& wanted,
    const std::function<void(const std::function<void(const archive&)>&)>& for_each) {
  revisit_index index;
  for_each([&](const archive& one) {
    survey_archive(one, wanted, {.revisit = [&](const std::string& key) { index.want(key); }});
  });
  for_each([&](const archive& one) {
    // The workers ask the index for its keys, which adding to it leaves as they are.
    survey_archive(one, wanted,
                   {.capture = [&](const original& found) { index.add(found); }, .filter = &index});
  });
  return index;
}

bool collection::holds(node_id id) const {
  const node& entry = planned_.files[id];
  return planned_.kind == source_kind::archives && entry.is_file() && !entry.left_out &&
         is_named_as_archive(entry.name);
}

archive collection::open(node_id id) const {
  return {planned_.files.path_of(id), input_.read(planned_.files, id)};
}

const revisit_index& collection::revisits() {
  if (planned_.revisits) return *planned_.revisits;
  planned_.revisits = index_revisits(wanted_, [this](const auto& visit) {
    for (node_id id = 0; id < planned_.files.size(); ++id) {
      try {
        if (holds(id)) visit(open(id));
      } catch (const std::runtime_error& error) {
        if (is_out_of_space(error)) throw;  // anything else is reported in the archive's own turn
      }
    }
  });
  return *planned_.revisits;
}

// Revisits make an archive's output depend on all the others.
const std::string& collection::fingerprint() {
  if (!fingerprint_.empty()) return fingerprint_;
  blob listing;
  for (node_id id = 0; id < planned_.files.size(); ++id) {
    if (!holds(id)) continue;
    const node& entry = planned_.files[id];
    listing.append(planned_.files.path_of(id) + ' ' + std::to_string(entry.size) + ' ' +
                   std::to_string(entry.modified.tv_sec) + '.' +
                   std::to_string(entry.modified.tv_nsec));
  }
  return fingerprint_ = digest::of(listing).hex();
}

std::filesystem::path collection::receipt_path(node_id id) const {
  return wanted_.destination / state_folder /
         digest::of(planned_.files.path_of(id)).hex().substr(0, 32);
}

bool collection::resume(node_id id, const std::string& key, observer& listener, outcome& result) {
  blob records;
  try {
    const blob receipt = blob::of(files::file::open(receipt_path(id), O_RDONLY));
    const std::string head = receipt.head(key.size() + fingerprint().size() + 1);
    if (!head.starts_with(key + '\n') && head != key + fingerprint() + '\n') return false;
    records = receipt.slice(head.find('\n') + 1);
    std::string last;
    records.for_each_line([&](std::string_view line) { last = line; });
    outcome earlier = read_report_line(last);
    if (earlier.type != "archive" || earlier.sha256_out != hash_of_file(output_.path_of(id)))
      return false;
    result = std::move(earlier);
  } catch (const std::runtime_error&) {
    return false;  // no receipt, no output, or what a loss of power left of either
  }
  records.for_each_line([&](std::string_view line) {
    const outcome one = read_report_line(line);
    if (one.type == "record") listener.record(one);
  });
  listener.advance(result.bytes_in);
  return resumed_ = true;
}

void collection::migrate(node_id id, observer& listener, outcome& result) {
  const archive input = open(id);
  result.sha256_in = digest::of(input.bytes).hex();
  std::string key =
      std::string(receipt_heading) + options_fingerprint(wanted_) + ' ' + result.sha256_in + ' ';
  if (resume(id, key, listener, result)) return;

  std::optional<files::replacement> out;
  if (!wanted_.dry_run) out.emplace(output_.path_of(id), 0600);
  receipt_writer receipt(listener);
  running_digest hash;
  const archive_output output{compression_named_by(planned_.files[id].new_name()),
                              [&](const blob& bytes) {
                                hash.add(bytes);
                                if (out) bytes.write_to(out->out());
                              },
                              [&]() -> const revisit_index& {
                                key += fingerprint();
                                return revisits();
                              }};
  migrate_archive(input, wanted_, output, receipt, result);
  result.sha256_out = hash.finish().hex();
  if (!out) return;
  output_.commit(id, *out);

  files::replacement kept(receipt_path(id), 0600);
  kept.out().write(key + '\n');
  receipt.lines.write_to(kept.out());
  kept.out().write(report_line(result));
  kept.commit(false);
}

}  // namespace autoconv::migrate
