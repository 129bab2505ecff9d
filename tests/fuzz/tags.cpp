// The tag scanner, the declarations, and the rewriting of a whole page that is built on them.
#include "fuzz.hpp"
#include "markup/declarations.hpp"
#include "migrate/document/document.hpp"

using namespace autoconv;
using namespace autoconv::detail;

void fuzz(std::string_view input, std::mt19937& random) {
  const auto inside = [](std::string_view text, std::string_view part) {
    return part.data() >= text.data() && part.data() + part.size() <= text.data() + text.size();
  };
  tag_scanner tags(input);
  std::size_t end = 0;
  while (const auto found = tags.next()) {
    require(inside(input.substr(end), found->source), "tags come in order and do not overlap");
    require(found->source.starts_with('<') && found->source.ends_with('>'), "a tag is whole");
    end = offset_in(input, found->source) + found->source.size();
    attribute_scanner attributes = found->attributes();
    while (const auto one = attributes.next()) {
      require(inside(found->source, one->name) && inside(found->source, one->value),
              "attributes lie in their tag");
    }
  }
  for (const declaration& found : find_declarations(input)) {
    require(inside(input, found.label) && encoding(found.label) == found.declared,
            "a label names its encoding");
  }

  const migrate::document_context context{.name = random() % 4 == 0 ? "a.css" : "a.html"};
  migrate::outcome result;
  const migrate::blob original{std::string(input)};
  const migrate::blob page = migrate::convert_document(original, context, result);
  require(page == original || is_utf8(page.head(page.size())), "a changed page is valid UTF-8");
}
