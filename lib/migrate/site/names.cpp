#include "migrate/site/names.hpp"

#include <autoconv/converter.hpp>

#include <cmath>

#include "encoding/table.hpp"
#include "files/jobs.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/decode.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t names_sampled = 4096;  // in bytes
constexpr std::size_t batch_size = 256;
constexpr std::size_t pages_searched = 16;
constexpr std::size_t page_bytes_searched = std::size_t{1} << 18;
// One machine wrote the names, so they agree more often than the pages do.
constexpr double sibling_odds = 1e5;
constexpr double link_odds = 1e4;

std::optional<std::string> read_as(std::string_view name, encoding as) {
  std::string text;
  if (!as.is_ascii_compatible() && as.name().starts_with("UTF-")) return std::nullopt;
  if (!converter(as).append(name, text, true) || text.find('/') != npos) return std::nullopt;
  return text;
}

/// What a name that is valid UTF-8 would be if it were UTF-8.
enum class shape {
  fragment,  ///< A letter or two on their own, which is how most Chinese names that pass for UTF-8
             ///< read.
  word,      ///< Of an alphabet.
  wide,      ///< With characters of three bytes, which legacy names seldom imitate.
};

shape shape_of(std::string_view name) {
  constexpr std::ptrdiff_t longest_fragment = 4;  // in bytes
  const auto is_long_lead = [](char c) { return static_cast<std::uint8_t>(c) >= 0xE0; };
  if (std::any_of(name.begin(), name.end(), is_long_lead)) return shape::wide;
  for (auto at = name.begin(); (at = std::find_if(at, name.end(), is_high)) != name.end();) {
    const auto end = std::find_if_not(at, name.end(), is_high);
    const bool joined =
        (at != name.begin() && is_alpha(at[-1])) || (end != name.end() && is_alpha(*end));
    if (joined || end - at > longest_fragment) return shape::word;
    at = end;
  }
  return shape::fragment;
}

/// The names that are not ASCII, of a folder or of the whole site.
struct name_census {
  std::string legacy;  ///< A line for each of the first that are not UTF-8.
  double legacy_count = 0;
  double wide_count = 0;

  void add(const node& entry) {
    if (is_ascii(entry.name)) return;
    if (is_utf8(entry.name)) {
      wide_count += shape_of(entry.name) == shape::wide ? 1 : 0;
      return;
    }
    ++legacy_count;
    if (legacy.size() < names_sampled) (legacy += entry.name) += '\n';
  }
};

bool has_double_bytes(encoding named) {
  return named.row().form >= form::double_byte && named.row().form <= form::euc_tw;
}

struct name_priors {
  std::optional<encoding> legacy;
  std::vector<hint> for_legacy;  ///< For names that cannot be UTF-8.
  std::vector<hint> for_valid;
};

class name_decoder {
 public:
  name_decoder(const settings& wanted, const source& input, const neighbours& around,
               const tree& files)
      : wanted_(wanted), input_(input), around_(around), files_(files) {
    for (node_id id = 0; id < files.size(); ++id) all_.add(files[id]);
    if (all_.legacy_count > 0)
      site_ = priors_from(all_, {std::nullopt, around.of_folder(root_id), {}});
    for (node_id id = 0; id < files.size(); ++id) {
      const std::string& name = files[id].name;
      if (is_ascii(name) || !is_utf8(name) || shape_of(name) != shape::word) continue;
      const detection found = judge(name, site_.for_valid);
      utf8_words_ += is_legacy(found.encoding) ? 0 : found.confidence;
    }
  }

  [[nodiscard]] name_priors priors_of(node_id folder) const {
    name_census siblings;
    for (const node_id id : files_[folder].children) siblings.add(files_[id]);
    if (site_.legacy) return siblings.legacy_count > 1 ? priors_from(siblings, site_) : site_;
    return {std::nullopt, {}, around_.of_folder(folder)};
  }

  /// Returns the new name, and puts any doubt into `note`.
  std::string decode(node_id id, const name_priors& priors, outcome& note) const {
    const std::string& name = files_[id].name;
    if (const overrides::rule* rule = rule_for(id)) return decode_as(name, *rule->as, note);
    const bool valid = is_utf8(name);
    if (valid && files_[id].marked_utf8) return name;
    std::vector<hint> hints = valid ? priors.for_valid : priors.for_legacy;
    detection found = judge(name, hints);
    if (valid && !is_legacy(found.encoding)) weigh_fragment(name, priors, found);
    if (found.confidence < wanted_.detect.threshold) {
      const std::size_t before = hints.size();
      add_linked_readings(id, found, hints);
      if (!valid) add_agreeing_pages(id, found.encoding, hints);
      if (hints.size() > before) found = judge(name, hints);
    }
    if (found.confidence < wanted_.detect.threshold) {
      found.disputed = name;
      note.sure = false;
      note.readings = readings_of(found);
      for (reading& one : note.readings) one.of_name = true;
      note.flag("name",
                "unsure of the name, which was read as " + std::string(found.encoding.name()));
    }
    if (!valid && !is_legacy(found.encoding) && priors.legacy) found.encoding = *priors.legacy;
    return decode_as(name, found.encoding, note);
  }

 private:
  [[nodiscard]] const overrides::rule* rule_for(node_id id) const {
    return wanted_.overrides.empty() ? nullptr : wanted_.overrides.for_name(files_.path_of(id));
  }

  static std::string decode_as(const std::string& name, encoding as, outcome& note) {
    if (const auto text = read_as(name, as)) return *text;
    note.damage("name", "the name is not valid " + std::string(as.name()) + ", so it was kept");
    return name;
  }

  [[nodiscard]] detection judge(std::string_view names, const std::vector<hint>& hints) const {
    detect_options options = wanted_.detect;
    options.allow_binary = true;
    options.hints.insert(options.hints.end(), hints.begin(), hints.end());
    return detect(names, options);
  }

  [[nodiscard]] name_priors priors_from(const name_census& names, const name_priors& wider) const {
    const detection found = judge(names.legacy, wider.for_legacy);
    name_priors priors = wider;
    priors.legacy = found.encoding;
    // Names that are in doubt together must not make each other sure.
    if (found.confidence >= wanted_.detect.threshold)
      priors.for_legacy = {{found.encoding, sibling_odds}};
    const double share = names.legacy_count / (names.legacy_count + names.wide_count + 1);
    priors.for_valid = {{found.encoding, std::pow(sibling_odds, share)}};
    return priors;
  }

  // One Chinese character in six passes for UTF-8, and the detector gives valid UTF-8 the benefit
  // of the doubt. The other names know better: a fragment is UTF-8 only on a site that has such
  // words.
  void weigh_fragment(std::string_view name, const name_priors& priors, detection& found) const {
    const auto legacy = likeliest(priors.for_valid);
    if (!legacy || !has_double_bytes(*legacy) || shape_of(name) != shape::fragment) return;
    if (!read_as(name, *legacy) || (all_.legacy_count == 0 && all_.wide_count > 0)) return;
    const double chance = (all_.legacy_count + 1) / (all_.legacy_count + 1 + utf8_words_);
    const bool is_likelier = chance > 0.5;
    found.encoding = is_likelier ? *legacy : encoding();
    found.confidence = std::max(chance, 1 - chance);
    found.alternatives = {{is_likelier ? encoding() : *legacy, "und", 1 - found.confidence}};
  }

  void add_agreeing_pages(node_id id, encoding leading, std::vector<hint>& hints) const {
    for (const hint& one : around_.of_folder(files_[id].parent)) {
      if (one.encoding == leading) hints.push_back(one);
    }
  }

  // The pages beside an entry link to it by the name that their author saw.
  void add_linked_readings(node_id id, const detection& found, std::vector<hint>& hints) const {
    std::vector<encoding> candidates{found.encoding};
    for (const alternative& rival : found.alternatives) candidates.push_back(rival.encoding);
    const std::string pages = text_beside(id);
    for (const encoding as : candidates) {
      const auto text = read_as(files_[id].name, as);
      const auto is_after = [&](char mark) { return pages.find(mark + *text) != npos; };
      if (text && (is_after('"') || is_after('\'') || is_after('/') || is_after('='))) {
        hints.push_back({as, link_odds});
      }
    }
  }

  [[nodiscard]] std::string text_beside(node_id id) const {
    const std::lock_guard lock(mutex_);
    const node_id folder = files_[id].parent;
    if (searched_folder_ == folder) return searched_text_;
    searched_folder_ = folder;
    searched_text_.clear();
    for (const node_id page : around_.sample(files_[folder].children, pages_searched)) {
      if (const vote as = vote_of(wanted_, input_, files_, page)) {
        const blob bytes = input_.read(files_, page, page_bytes_searched / pages_searched);
        searched_text_ +=
            convert(bytes.head(bytes.size()), *as, {}, {.on_malformed = on_error::skip});
      }
    }
    return searched_text_;
  }

  const settings& wanted_;
  const source& input_;
  const neighbours& around_;
  const tree& files_;
  name_census all_;
  double utf8_words_ = 0;
  name_priors site_;
  mutable std::mutex mutex_;
  mutable std::optional<node_id> searched_folder_;
  mutable std::string searched_text_;
};

}  // namespace

void decode_names(const settings& wanted, const source& input, const neighbours& around,
                  tree& files) {
  const name_decoder decoder(wanted, input, around, files);
  files::ordered_jobs pool(wanted.jobs, 16 * wanted.jobs);
  const auto decode_batch = [&](const std::vector<node_id>& batch, const name_priors& priors) {
    std::map<node_id, outcome> notes;
    for (const node_id id : batch) {
      outcome note;
      std::string name = decoder.decode(id, priors, note);
      if (name != files[id].name) files[id].renamed = std::move(name);
      if (!note.findings.empty()) notes[id] = std::move(note);
    }
    return [&files, notes]() mutable { files.notes.merge(notes); };
  };
  for (node_id folder = 0; folder < files.size(); ++folder) {
    std::vector<node_id> names = files[folder].children;
    std::erase_if(names, [&](node_id id) { return is_ascii(files[id].name); });
    if (names.empty()) continue;
    const name_priors priors = decoder.priors_of(folder);
    for (auto start = names.begin(); start != names.end();) {
      const auto end = start + std::min<std::ptrdiff_t>(batch_size, names.end() - start);
      const std::vector<node_id> batch(std::exchange(start, end), end);
      pool.add([&, batch, priors] { return decode_batch(batch, priors); });
    }
  }
  pool.finish();
}

}  // namespace autoconv::migrate
