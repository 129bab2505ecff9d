#include "migrate/report/review.hpp"

#include <algorithm>
#include <array>

#include "convert/substitute.hpp"
#include "migrate/base/text.hpp"
#include "migrate/report/report.hpp"

namespace autoconv::migrate {
namespace {

// A browser would choke on more, and the report has them all.
constexpr std::uint64_t most_in_a_section = 5000;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="autoconv-migrate">
<title>Migration review</title>
<style>
:root { color-scheme: light dark; --line: #8885; --soft: #8881; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; }
h3 { font-size: 1em; margin: 0; }
h3, p, li, code { overflow-wrap: anywhere; }
table { border-collapse: collapse; }
th, td { padding: .2em 1.2em .2em 0; border-bottom: 1px solid var(--line); text-align: left; }
td:nth-child(2) { text-align: right; font-variant-numeric: tabular-nums; }
meter { width: 14em; }
nav a { margin-right: 1.5em; }
article { border: 1px solid var(--line); border-left: 4px solid var(--mark); border-radius: 4px;
  margin: .8em 0; padding: .6em 1em; }
article p, article ul { margin: .3em 0; }
#failed, #damaged { --mark: #d1495b; } #unsure { --mark: #e09f3e; } #flagged { --mark: #3d7ea6; }
.facts { opacity: .75; font-size: .9em; }
.readings { display: grid; grid-template-columns: repeat(auto-fit, minmax(14em, 1fr)); gap: .6em; }
.readings div { background: var(--soft); border-radius: 4px; padding: .4em .7em; }
.readings p { white-space: pre-wrap; }
.readings code { display: block; font-size: .8em; opacity: .75; user-select: all; }
</style>
<h1>Migration review</h1>
)";

constexpr auto introductions = std::to_array<std::string_view>({
    "",
    "These were migrated, but hold something that only a person can judge.",
    "The first reading was used. If another is right, put the line under it into a file, and run "
    "again with --overrides.",
    "Something in these was replaced, kept as it was, or left out.",
    "These were not migrated.",
});

std::string as_html(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const sequence next = read_utf8(text);
    const std::string_view bytes = text.substr(0, next.size);
    if (!next.valid() || (disturbs_display(next.code) && !is_space(text[0]))) {
      html += next.valid() ? escaped(next.code) : escaped(bytes);
    } else if (bytes.find_first_of("<>&\"'") != npos) {
      html += "&#" + std::to_string(next.code) + ';';
    } else {
      html += bytes;
    }
    text.remove_prefix(next.size);
  }
  return html;
}

std::string element(std::string_view name, std::string_view text) {
  return '<' + std::string(name) + '>' + as_html(text) + "</" + std::string(name) + '>';
}

std::string whole_percent(double probability) {
  return probability < 0.01 ? "under 1%"
                            : std::to_string(static_cast<int>(probability * 100)) + '%';
}

std::string facts_of(const outcome& one) {
  std::string facts = one.type;
  if (!one.uri.empty() || (!one.output.empty() && one.output != one.path)) {
    facts += " from " + spelled(one.path);
  }
  if (one.offset) facts += " at byte " + std::to_string(*one.offset);
  if (!one.encoding.empty()) facts += "; read as " + one.encoding;
  if (!one.declared.empty()) facts += "; labelled " + one.declared;
  return facts;
}

std::string article(const outcome& one) {
  const std::string key = spelled(one.path);
  const std::string title = !one.uri.empty()     ? one.uri
                            : one.output.empty() ? key
                                                 : spelled(one.output);
  std::string html =
      "<article>" + element("h3", title) + "<p class=facts>" + as_html(facts_of(one)) + "</p><ul>";
  for (const finding& found : one.findings) {
    html += element(
        "li", (found.line == 0 ? "" : "line " + std::to_string(found.line) + ": ") + found.message);
  }
  html += "</ul><div class=readings>";
  for (const reading& rival : one.readings) {
    html += "<div>" + element("b", rival.encoding) + ' ' + whole_percent(rival.probability) +
            "<p dir=auto>" + as_html(rival.text) + "</p>" +
            element("code", (one.uri.empty() ? key : one.uri) + (rival.of_name ? " name:" : " ") +
                                rival.encoding) +
            "</div>";
  }
  return html + "</div></article>\n";
}

std::string overview(const totals& sums) {
  std::string html =
      element("p", (sums.archives > 0 ? "Archives: " + std::to_string(sums.archives) +
                                            ". Records: " + std::to_string(sums.records)
                                      : "Files: " + std::to_string(sums.files) +
                                            ". Binaries: " + std::to_string(sums.binaries) +
                                            ". Names converted: " + std::to_string(sums.renamed)) +
                       ". Changed: " + std::to_string(sums.changed) +
                       ". Links rewritten: " + std::to_string(sums.links) + '.');
  std::vector<std::pair<std::string, std::uint64_t>> rows(sums.encodings.begin(),
                                                          sums.encodings.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  html += "\n<table><tr><th>Encoding<th>Documents<th>\n";
  for (const auto& [name, count] : rows) {
    html += "<tr>" + element("td", name) + element("td", std::to_string(count)) +
            "<td><meter value=" + std::to_string(count) + " max=" + std::to_string(rows[0].second) +
            "></meter>\n";
  }
  html += "</table>\n<nav><p>";
  for (const auto& one : sums.verdicts) {
    const std::string name(name_of(one.first));
    html += "<a href=#" + name + '>' + std::to_string(one.second) + ' ' += name + "</a>";
  }
  return html + (sums.verdicts.empty() ? "Nothing needs a look." : "") + "</p></nav>\n";
}

}  // namespace

void review_page::add(const outcome& item) {
  if (item.own_verdict() != verdict::fine) {
    section& mine = sections_[item.own_verdict()];
    if (mine.shown < most_in_a_section) {
      mine.html.append(article(item));
      ++mine.shown;
    }
  }
  for (const outcome& record : item.notable) add(record);
}

blob review_page::render(const totals& sums) const {
  blob page;
  page.append(std::string(page_head) + overview(sums));
  for (const auto& one : sections_) {
    const std::string name(name_of(one.first));
    const std::uint64_t count = sums.verdicts.at(one.first);
    page.append("<section id=" + name + '>' + element("h2", std::to_string(count) + ' ' + name) +
                element("p", introductions[static_cast<std::size_t>(one.first)]) + '\n');
    page.append(one.second.html);
    if (count > one.second.shown) {
      page.append(
          element("p", std::to_string(count - one.second.shown) + " more are in the report."));
    }
    page.append(std::string_view("</section>\n"));
  }
  return page;
}

}  // namespace autoconv::migrate
