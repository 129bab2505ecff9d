#include "migrate/run/migration.hpp"

#include <set>

#include "files/jobs.hpp"
#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/document.hpp"
#include "migrate/site/names.hpp"

namespace autoconv::migrate {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t queued_per_job = 256;

bool is_within(const fs::path& inner, const fs::path& outer) {
  if (inner == "-" || outer == "-" || inner.empty() || outer.empty()) return false;
  if (fs::exists(inner) && !fs::is_directory(inner) && !fs::is_regular_file(inner)) return false;
  std::error_code absent;
  for (fs::path at = fs::weakly_canonical(fs::absolute(inner));; at = at.parent_path()) {
    if (fs::equivalent(at, outer, absent)) return true;
    if (!at.has_relative_path()) return false;
  }
}

plan list(const settings& wanted, const source& input) {
  plan listed;
  listed.files = input.list();
  listed.kind = wanted.kind.value_or(kind_of(listed.files));
  if (listed.kind == source_kind::site && wanted.preserve) {
    throw std::invalid_argument("--preserve is for archives, and this is a site");
  }
  return listed;
}

std::string type_of(const node& entry) {
  return entry.is_file()     ? "file"
         : entry.is_folder() ? "folder"
         : entry.is_link()   ? "symlink"
                             : "special";
}

}  // namespace

void check_places(const settings& wanted) {
  if (wanted.source != "-" && !fs::exists(wanted.source)) {
    throw std::runtime_error(wanted.source.string() + ": no such file or folder");
  }
  if (is_within(wanted.destination, wanted.source)) {
    throw std::invalid_argument("the destination is the source, or inside it");
  }
  if (is_within(wanted.source, wanted.destination)) {
    throw std::invalid_argument("the source is inside the destination");
  }
  for (const fs::path& report : wanted.side_files) {
    if (is_within(report, wanted.source)) {
      throw std::invalid_argument(report.string() + " would be written into the source");
    }
    if (report == wanted.destination) {
      throw std::invalid_argument(report.string() +
                                  " is named both as a report and as the destination");
    }
  }
}

migration::migration(const settings& wanted, observer& listener, const std::optional<blob>& stored)
    : wanted_(wanted),
      listener_(listener),
      input_(fs::is_directory(wanted.source) ? open_folder(wanted) : open_zip(wanted)),
      plan_(stored ? read_plan(*stored, options_fingerprint(wanted)) : list(wanted, *input_)),
      named_(stored.has_value()),
      around_(wanted, *input_, plan_.files, plan_.votes),
      output_(wanted, plan_.files),
      archives_(wanted, *input_, plan_, output_) {
  if (wanted.destination == "-")
    throw std::invalid_argument("only one archive can go to standard output");
}

void migration::plan_names() {
  if (std::exchange(named_, true)) return;
  if (plan_.kind == source_kind::site) {
    decode_names(wanted_, *input_, around_, plan_.files);
  } else {
    name_archives(wanted_, plan_.files);
  }
  settle_collisions(plan_.files);
  for (const fs::path& report : wanted_.side_files) {
    const fs::path inside =
        fs::weakly_canonical(fs::absolute(report))
            .lexically_relative(fs::weakly_canonical(fs::absolute(wanted_.destination)));
    for (node_id id = 1; *inside.begin() != ".." && id < plan_.files.size(); ++id) {
      if (plan_.files.new_path_of(id) != inside) continue;
      throw std::invalid_argument(report.string() + " would replace a file of the site");
    }
  }
}

void migration::run() {
  plan_names();
  output_.open(true);
  std::vector<manifest_item> items(plan_.files.size());
  for (node_id id = 0; id < plan_.files.size(); ++id) items[id].entry = id;
  migrate(items);
  output_.close();
}

void migration::run(const std::vector<manifest_item>& items) {
  if (!named_) {
    plan_names();
    output_.open(false);
  } else if (!wanted_.dry_run && !fs::exists(wanted_.destination / state_folder)) {
    throw std::runtime_error(wanted_.destination.string() +
                             ": the plan was not made for this destination");
  }
  migrate(items);
  std::set<node_id> folders;
  for (const manifest_item& item : items) {
    if (item.entry) folders.insert({*item.entry, plan_.files[*item.entry].parent});
  }
  output_.touch_folders(std::vector(folders.begin(), folders.end()));
}

void migration::migrate(const std::vector<manifest_item>& items) {
  const name_map names(wanted_, plan_.files);
  std::uint64_t total = 0;
  for (const manifest_item& item : items) total += item.entry ? plan_.files[*item.entry].size : 0;
  listener_.start("migrating", total);

  files::ordered_jobs pool(wanted_.jobs, queued_per_job * wanted_.jobs);
  for (const manifest_item& item : items) {
    if (item.entry && archives_.holds(*item.entry)) {
      pool.finish();  // an archive's records are shared out among the threads
      listener_.item(migrate_entry(*item.entry, names));
      continue;
    }
    pool.add([&]() -> files::ordered_jobs::ending {
      outcome result = item.entry ? migrate_entry(*item.entry, names) : outcome{};
      if (!item.entry) {
        result.path = item.line;
        result.fail("the source has no such entry");
      }
      return [this, done = std::move(result)] {
        listener_.item(done);
        listener_.advance(done.bytes_in);
      };
    });
  }
  pool.finish();
}

outcome migration::migrate_entry(node_id id, const name_map& names) {
  const node& entry = plan_.files[id];
  const auto note = plan_.files.notes.find(id);
  outcome result = note == plan_.files.notes.end() ? outcome{} : note->second;
  result.type = archives_.holds(id) ? "archive" : type_of(entry);
  result.path = plan_.files.path_of(id);
  result.bytes_in = entry.size;
  if (entry.left_out && result.action != action::failed) result.action = action::skipped;
  if (entry.left_out) return result;
  result.output = plan_.files.new_path_of(id);
  try {
    if (archives_.holds(id)) {
      archives_.migrate(id, listener_, result);
    } else if (entry.is_file()) {
      migrate_file(id, names, result);
    } else if (entry.is_link()) {
      const std::string target = names.new_link_target(id);
      output_.link(id, target);
      if (target != entry.link) result.action = action::changed;
    }
  } catch (const std::runtime_error& error) {
    if (is_out_of_space(error)) {
      throw std::runtime_error(output_.path_of(id).string() + ": " + error.what() +
                               "; make room, and the same command will resume");
    }
    result.output.clear();
    result.fail(error.what());
  }
  return result;
}

void migration::migrate_file(node_id id, const name_map& names, outcome& result) const {
  const blob bytes = input_->read(plan_.files, id);
  blob converted = bytes;
  result.action = action::copied;
  if (plan_.kind == source_kind::site) {
    const page_targets targets(names, id);
    const document_context context{
        .name = result.output,
        .detect = wanted_.detect,
        .fixed = wanted_.overrides.for_content({result.path, result.output}),
        .neighbours = [&] { return around_.of_folder(plan_.files[id].parent); },
        .site = &targets};
    converted = convert_document(bytes, context, result);
  }
  output_.write(id, converted);
  result.bytes_out = converted.size();
  if (!wanted_.wants_hashes) return;
  result.sha256_in = digest::of(bytes).hex();
  result.sha256_out =
      result.action == action::changed ? digest::of(converted).hex() : result.sha256_in;
}

blob migration::redirects(server format) const {
  return migrate::redirects(plan_.files, name_map(wanted_, plan_.files).mount(), format);
}

}  // namespace autoconv::migrate
