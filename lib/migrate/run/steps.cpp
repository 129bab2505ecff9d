// The steps that only a cluster needs.
#include <set>

#include "migrate/base/text.hpp"
#include "migrate/report/report.hpp"
#include "migrate/run/migration.hpp"

namespace autoconv::migrate {
namespace {

void for_each_filled_line(const blob& text, const std::function<void(std::string_view)>& visit) {
  text.for_each_line([&](std::string_view line) {
    if (!trim(line).empty()) visit(line);
  });
}

}  // namespace

std::vector<manifest_item> migration::read_manifest(const blob& text, char separator) const {
  const std::string prefix = wanted_.source / "";
  const std::string absolute = std::filesystem::absolute(wanted_.source).lexically_normal() / "";
  const auto find = [&](const std::string& path) {
    std::optional<node_id> found = path.starts_with('/') ? std::nullopt : plan_.files.find(path);
    for (const std::string& root : {prefix, absolute}) {
      if (!found && (path + '/').starts_with(root))
        found = plan_.files.find((path + '/').substr(root.size()));
    }
    return found;
  };
  std::vector<manifest_item> items;
  const std::string all = text.head(text.size());
  for (std::string_view rest = std::string_view(all).substr(all.starts_with(utf8_bom) ? 3 : 0);
       !rest.empty();) {
    std::string line(take_until(rest, separator));
    if (separator == '\n' && line.ends_with('\r')) line.pop_back();
    if (line.empty()) continue;
    // "a%20b" is a name as it stands, since a space is never spelled so; "a%25b" is a spelling.
    std::array readings{percent_decoded(line), line};
    if (separator != '\n' || spelled(readings[0]) != line) std::swap(readings[0], readings[1]);
    const std::optional<node_id> found = find(readings[0]);
    items.push_back({readings[0], found ? found : find(readings[1])});
  }
  return items;
}

survey migration::survey_entry(const manifest_item& item) const {
  if (!item.entry) return {.path = item.line, .error = "the source has no such entry"};
  migrate::survey found{plan_.files.path_of(*item.entry)};
  if (plan_.kind == source_kind::site)
    found.vote = vote_of(wanted_, *input_, plan_.files, *item.entry);
  if (!archives_.holds(*item.entry) || wanted_.preserve) return found;
  std::set<std::string> keys;
  try {
    survey_archive(archives_.open(*item.entry), wanted_,
                   {.revisit = [&](const std::string& key) { keys.insert(key); },
                    .capture = [&](const original& one) { found.captures.push_back(one); }});
  } catch (const std::runtime_error& error) {
    if (is_out_of_space(error)) throw;
    found.error = error.what();
  }
  found.revisits.assign(keys.begin(), keys.end());
  return found;
}

void migration::survey(const std::vector<manifest_item>& items,
                       const std::function<void(const migrate::survey&)>& take) {
  for (const manifest_item& item : items) take(survey_entry(item));
}

blob migration::make_plan(const blob& survey_lines) {
  const std::string options = options_fingerprint(wanted_);
  plan_.votes.resize(plan_.files.size());
  plan_.revisits.emplace();
  std::vector<bool> surveyed(plan_.files.size());
  for_each_filled_line(survey_lines, [&](std::string_view line) {
    const migrate::survey found = read_survey_line(line, options);
    if (const auto id = plan_.files.find(found.path)) {
      surveyed[*id] = true;
      plan_.votes[*id] = found.vote;
    }
    for (const std::string& key : found.revisits) plan_.revisits->want(key);
  });
  for (node_id id = 0; id < plan_.files.size(); ++id) {
    if (surveyed[id] || !plan_.files[id].is_file()) continue;
    throw std::runtime_error(spelled(plan_.files.path_of(id)) +
                             ": this is missing from the survey");
  }
  if (!plan_.revisits->entries().empty()) {
    for_each_filled_line(survey_lines, [&](std::string_view line) {
      for (const original& one : read_survey_line(line, options).captures) plan_.revisits->add(one);
    });
  }
  plan_names();
  output_.open(true);
  return write_plan(plan_, options);
}

void migration::finish(const blob& report_lines) {
  struct place {
    std::uint64_t start = 0;
    std::size_t size = 0;
    bool failed = true;
  };
  std::vector<place> places(plan_.files.size());
  std::uint64_t start = 0;
  report_lines.for_each_line([&](std::string_view line) {
    const std::uint64_t at = std::exchange(start, start + line.size() + 1);
    if (trim(line).empty()) return;
    const outcome one = read_report_line(line);
    const auto id = one.type == "record" ? std::nullopt : plan_.files.find(one.path);
    // A task that failed may have been tried again.
    if (id && places[*id].failed) places[*id] = {at, line.size(), one.action == action::failed};
  });

  output_.open(true);
  const name_map names(wanted_, plan_.files);
  for (node_id id = 0; id < plan_.files.size(); ++id) {
    const place& found = places[id];
    if (!plan_.files[id].is_file() || plan_.files[id].left_out) {
      listener_.item(migrate_entry(id, names));  // a manifest need not list these
      continue;
    }
    outcome result;
    result.path = plan_.files.path_of(id);
    if (found.size == 0) {
      result.fail("no task reported on it");
    } else {
      result = read_report_line(report_lines.slice(found.start).head(found.size));
      std::error_code absent;
      const bool is_there =
          std::filesystem::file_size(output_.path_of(id), absent) == result.bytes_out;
      if (!found.failed && !is_there && !wanted_.dry_run) result.fail("its output is missing");
    }
    listener_.item(result);
  }
  output_.close();
}

}  // namespace autoconv::migrate
