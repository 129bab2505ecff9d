#include "migrate/run/plan.hpp"

#include <set>

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/report/json.hpp"
#include "migrate/report/report.hpp"

namespace autoconv::migrate {
namespace {

std::string bytes_of(const json& spelling) { return percent_decoded(spelling.get<std::string>()); }

json as_json(const original& one) {
  return {spelled(one.date), spelled(one.uri), spelled(one.id), spelled(one.payload_digest),
          one.new_id,        one.new_digest,   one.new_size};
}

original original_from(const json& row) {
  return {bytes_of(row.at(0)),
          bytes_of(row.at(1)),
          bytes_of(row.at(2)),
          bytes_of(row.at(3)),
          row.at(4),
          row.at(5),
          row.at(6)};
}

vote vote_from(const json& line) {
  return line.contains("vote") ? encoding::find(line["vote"].get<std::string>()) : std::nullopt;
}

void check_options(const json& line, const std::string& options, const std::string& format) {
  if (line.at("options") == options) return;
  throw std::runtime_error("the " + format +
                           " was made with other options or overrides, or by another release");
}

json as_json(const plan& made, node_id id) {
  const node& entry = made.files[id];
  json line{{"version", format_version},
            {"name", spelled(entry.name)},
            {"facts",
             {entry.parent, entry.mode, entry.owner, entry.group, entry.size, entry.modified.tv_sec,
              entry.modified.tv_nsec, entry.zip_index, entry.left_out}}};
  if (!entry.renamed.empty()) line["renamed"] = spelled(entry.renamed);
  if (!entry.link.empty()) line["link"] = spelled(entry.link);
  if (made.votes[id]) line["vote"] = made.votes[id]->name();
  if (const auto note = made.files.notes.find(id); note != made.files.notes.end()) {
    line["note"] = report_line(note->second);
  }
  return line;
}

bool is_one_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == npos &&
         name.find('\0') == npos;
}

void add_entry(const json& line, plan& read) {
  const json& facts = line.at("facts");
  node entry{.name = bytes_of(line.at("name")),
             .renamed = percent_decoded(line.value("renamed", "")),
             .link = percent_decoded(line.value("link", "")),
             .size = facts.at(4),
             .zip_index = facts.at(7),
             .modified = {facts.at(5), facts.at(6)},
             .parent = facts.at(0),
             .mode = facts.at(1),
             .owner = facts.at(2),
             .group = facts.at(3),
             .left_out = facts.at(8)};
  const bool is_sound = read.files.size() == 0 ||
                        (entry.parent < read.files.size() && read.files[entry.parent].is_folder() &&
                         is_one_name(entry.name) && is_one_name(entry.new_name()));
  if (!is_sound) throw std::runtime_error("the plan has an entry outside its tree");
  const node_id id = read.files.add(std::move(entry));
  read.votes.push_back(vote_from(line));
  if (line.contains("note"))
    read.files.notes[id] = read_report_line(line["note"].get<std::string>());
}

}  // namespace

std::string options_fingerprint(const settings& wanted) {
  const detect_options& detect = wanted.detect;
  json all{AUTOCONV_VERSION,
           detect.threshold,
           detect.languages,
           detect.fallback ? detect.fallback->name() : "",
           spelled(wanted.overrides.description()),
           wanted.base_urls,
           wanted.preserve,
           wanted.convert_truncated,
           wanted.date,
           wanted.max_expansion.value_or(0),
           wanted.compression ? static_cast<int>(*wanted.compression) : -1};
  for (const encoding one : detect.only) all.push_back(one.name());
  for (const hint& one : detect.hints) all.push_back({one.encoding.name(), one.odds});
  return digest::of(line_of(all)).hex().substr(0, 16);
}

std::string survey_line(const survey& found, const std::string& options) {
  json line{{"version", format_version}, {"path", spelled(found.path)}, {"options", options}};
  if (found.vote) line["vote"] = found.vote->name();
  for (const std::string& key : found.revisits) line["revisits"].push_back(spelled(key));
  for (const original& one : found.captures) line["captures"].push_back(as_json(one));
  if (!found.error.empty()) line["error"] = found.error;
  return line_of(line);
}

survey read_survey_line(std::string_view line, const std::string& options) {
  return read_line(line, "survey", [&](const json& object) {
    check_options(object, options, "survey");
    survey found{bytes_of(object.at("path")), vote_from(object)};
    for (const json& key : object.value("revisits", json::array()))
      found.revisits.push_back(bytes_of(key));
    for (const json& row : object.value("captures", json::array()))
      found.captures.push_back(original_from(row));
    found.error = object.value("error", "");
    return found;
  });
}

blob write_plan(const plan& made, const std::string& options) {
  // Sorted, so that the order of the survey does not show. Keys come before the originals.
  std::set<std::string_view> keys;
  std::set<original> originals;
  for (const auto& [key, found] : made.revisits->entries()) {
    if (!found) continue;
    keys.insert(key);
    originals.insert(*found);
  }
  blob text;
  text.append(line_of({{"version", format_version},
                       {"plan", made.kind == source_kind::site ? "site" : "archives"},
                       {"options", options},
                       {"lines", 1 + made.files.size() + keys.size() + originals.size()}}));
  for (node_id id = 0; id < made.files.size(); ++id) text.append(line_of(as_json(made, id)));
  for (const std::string_view key : keys) {
    text.append(line_of({{"version", format_version}, {"revisit", spelled(key)}}));
  }
  for (const original& one : originals) {
    text.append(line_of({{"version", format_version}, {"original", as_json(one)}}));
  }
  return text;
}

plan read_plan(const blob& text, const std::string& options) {
  plan read;
  read.revisits.emplace();
  std::uint64_t lines = 0;
  std::uint64_t promised = 1;
  text.for_each_line([&](std::string_view line) {
    read_line(line, "plan", [&](const json& object) {
      if (lines++ == 0) {
        read.kind = object.at("plan") == "site" ? source_kind::site : source_kind::archives;
        check_options(object, options, "plan");
        promised = object.at("lines");
      } else if (object.contains("revisit")) {
        read.revisits->want(bytes_of(object["revisit"]));
      } else if (object.contains("original")) {
        read.revisits->add(original_from(object["original"]));
      } else {
        add_entry(object, read);
      }
    });
  });
  if (lines != promised || read.files.size() == 0)
    throw std::runtime_error("the plan is cut short");
  return read;
}

}  // namespace autoconv::migrate
