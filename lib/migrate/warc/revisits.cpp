#include "migrate/warc/revisits.hpp"

#include <array>

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/kind.hpp"
#include "migrate/warc/http.hpp"

namespace autoconv::migrate {
namespace {

std::string payload_digest_of(const record& one) {
  const std::string_view stated = one.head.get("WARC-Payload-Digest");
  const auto parsed = digest::parse(stated);
  return parsed ? parsed->labelled() : std::string(stated);
}

/// Empty if a part is.
std::string key(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) {
    if (part.empty()) return {};
    (joined += part) += ' ';
  }
  return joined;
}

std::array<std::string, 4> keys_of(const original& one) {
  return {key({"id", one.id}), key({"date", one.date, one.uri}),
          key({"uri", one.payload_digest, one.uri}), key({"digest", one.payload_digest})};
}

void note_missing_original(const record& revisit, outcome& result) {
  const auto message = http_response::parse(revisit.block);
  if (!message || !is_text_type(media_type_of(message->head))) return;
  if (charset_of(message->head) == encoding()) return;
  result.action = action::copied;
  result.flag("revisit",
              "its original is not in this collection, and must not be converted without it");
}

}  // namespace

std::optional<original> original::of(const record& one) {
  if (!one.is("response") && !one.is("resource")) return std::nullopt;
  original found{std::string(one.date()), std::string(one.uri()),
                 std::string(without_brackets(one.id())), payload_digest_of(one)};
  if (const auto message =
          found.payload_digest.empty() ? http_response::parse(one.block) : std::nullopt) {
    found.payload_digest =
        digest::of(without_chunks(*message).value_or(message->body), "sha1").labelled();
  }
  return found;
}

std::vector<std::string> keys_of_revisit(const record& revisit) {
  const std::string_view target = without_brackets(revisit.head.get("WARC-Refers-To-Target-URI"));
  const auto all = keys_of({std::string(revisit.head.get("WARC-Refers-To-Date")),
                            std::string(target.empty() ? revisit.uri() : target),
                            std::string(without_brackets(revisit.head.get("WARC-Refers-To"))),
                            payload_digest_of(revisit)});
  std::vector<std::string> keys(all.begin(), all.end());
  std::erase(keys, "");
  return keys;
}

bool revisit_index::wants(const original& one) const {
  const auto keys = keys_of(one);
  return std::any_of(keys.begin(), keys.end(),
                     [&](const auto& key) { return originals_.contains(key); });
}

void revisit_index::add(const original& one) {
  for (const std::string& key : keys_of(one)) {
    const auto place = originals_.find(key);
    if (place != originals_.end() && (!place->second || one < *place->second)) place->second = one;
  }
}

std::optional<record> revisit_index::patch(const record& revisit, outcome& result) const {
  const original* found = nullptr;
  for (const std::string& key : keys_of_revisit(revisit)) {
    const auto place = originals_.find(key);
    if (found == nullptr && place != originals_.end() && place->second) found = &*place->second;
  }
  if (found == nullptr) note_missing_original(revisit, result);
  if (found == nullptr || found->new_id.empty()) return std::nullopt;

  record made{revisit.head};
  if (!made.head.get("WARC-Refers-To").empty()) made.head.set("WARC-Refers-To", found->new_id);
  made.head.set("WARC-Payload-Digest", found->new_digest);
  blob block = revisit.block;
  // Replay puts these headers before the original's body.
  if (auto message = http_response::parse(block)) {
    describe_utf8_body(message->head, found->new_size);
    block = blob(message->head.text());
  }
  made.set_block(block, found->new_digest.substr(0, found->new_digest.find(':')));
  made.head.set("WARC-Record-ID", derived_id(made.head.text()));
  result.action = action::changed;
  return made;
}

}  // namespace autoconv::migrate
