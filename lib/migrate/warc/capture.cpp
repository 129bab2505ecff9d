#include "migrate/warc/capture.hpp"

#include "markup/declarations.hpp"
#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/document.hpp"
#include "migrate/document/kind.hpp"
#include "migrate/warc/decompress.hpp"
#include "migrate/warc/http.hpp"

namespace autoconv::migrate {
namespace {

bool is_segment(const record& one) { return !one.head.get("WARC-Segment-Number").empty(); }
bool is_truncated(const record& one) { return !one.head.get("WARC-Truncated").empty(); }

// Crawlers disagree on whether a payload's digest covers its chunking.
bool payload_matches(const digest& stated, const http_response& message) {
  if (stated.matches(message.body)) return true;
  const auto joined = without_chunks(message);
  return joined && stated.matches(*joined);
}

/// A record that fails is never converted: new digests would vouch for its damage.
bool check_digests(const record& one, const std::optional<http_response>& message,
                   outcome& result) {
  const auto block = digest::parse(one.head.get("WARC-Block-Digest"));
  const auto payload = digest::parse(one.head.get("WARC-Payload-Digest"));
  if (one.is("revisit")) return true;  // wget and others digest the block that they left out
  const bool has_payload = message && payload && !is_segment(one) && !is_truncated(one);
  const bool block_holds = block && block->matches(one.block);
  // Some crawlers write one digest in both fields.
  if (block_holds && block == payload) return true;
  const bool payload_holds = has_payload && payload_matches(*payload, *message);
  if (block_holds && has_payload && !payload_holds) {
    result.flag("digest", "its payload digest is wrong, though its block is sound");
  }
  if (block_holds || (!block && !has_payload)) return true;
  if (payload_holds && (!block || block == payload)) return true;
  result.damage("digest", std::string(block ? "its block" : "its payload") +
                              " does not match its digest; it was copied as it is");
  return false;
}

bool names_compressed_file(std::string_view uri) {
  return is_listed(extension_of(uri.substr(0, uri.find('?'))), "gz svgz zst");
}

class capture_converter {
 public:
  capture_converter(const record& original, const settings& wanted, outcome& result)
      : original_(original), wanted_(wanted), result_(result) {}

  std::optional<converted_capture> run(const std::string& archive) {
    if (original_.is("response")) message_ = http_response::parse(original_.block);
    if (!check_digests(original_, message_, result_)) return std::nullopt;
    if (is_segment(original_)) return copy("segment", "it is a segment of a longer record");
    const bool is_resource =
        original_.is("resource") && starts_with_nocase(original_.uri(), "http");
    if (!message_ && !is_resource) return std::nullopt;

    const fields& head = message_ ? message_->head : original_.head;
    media_type_ = media_type_of(head);
    const overrides::rule* fixed = wanted_.overrides.for_content({original_.uri(), archive});
    if (!media_type_.empty() && !is_text_type(media_type_)) return std::nullopt;
    if (message_ && message_->is_partial())
      return copy("partial", "it is part of a document (206)");
    const auto body = read_body();
    if (!body) return std::nullopt;
    if (media_type_.empty() && !sniff(body->bytes)) return std::nullopt;

    const document_context context{.name = original_.uri(),
                                   .media_type = media_type_,
                                   .detect = wanted_.detect,
                                   .fixed = fixed,
                                   .served_as = charset_of(head)};
    const blob document = convert_document(body->bytes, context, result_);
    const bool doubtful = !result_.binary.empty() || result_.replacements > 0;
    if (body->suspect && doubtful && !starts_as_markup(body->bytes.head(64))) return undecodable();
    if (!needs_change(context.served_as)) return std::nullopt;
    if (is_truncated(original_) && !wanted_.convert_truncated) {
      return copy("truncated", "the crawler cut it short (see --convert-truncated)");
    }
    result_.action = action::changed;
    return converted_capture{replacement_with(document), document, media_type_};
  }

 private:
  std::nullopt_t copy(const std::string& kind, const std::string& cause) {
    result_ = {};
    result_.action = action::copied;
    result_.flag(kind, cause + "; it was copied as it is");
    return std::nullopt;
  }

  std::nullopt_t undecodable() {
    return copy(is_truncated(original_) ? "truncated" : "undecodable",
                "its chunking or content encoding cannot be undone");
  }

  std::optional<decoded_body> read_body() {
    if (!message_) return decoded_body{original_.block};
    // Such a file is compressed in itself, and not only for the journey.
    if (names_compressed_file(original_.uri()) && message_->head.get("Content-Encoding").empty()) {
      return std::nullopt;
    }
    try {
      auto body = decode_body(*message_, wanted_.expansion_cap(message_->body.size(), body_floor));
      return body ? std::move(body) : undecodable();
    } catch (const too_large& error) {
      return copy("too-large", error.what());
    }
  }

  // As browsers do for a response that has no type.
  bool sniff(const blob& body) {
    const std::string head = body.head(512);
    if (!starts_as_markup(head)) return false;
    media_type_ = head.starts_with("<?xml") ? "text/xml" : "text/html";
    if (message_) message_->head.set("Content-Type", media_type_);
    return true;
  }

  [[nodiscard]] bool needs_change(std::optional<encoding> served_as) const {
    if (result_.action == action::changed) return true;
    return result_.encoding == "UTF-8" && served_as && *served_as != encoding();
  }

  record replacement_with(const blob& document) {
    record made{original_.head};
    blob block;
    if (message_) {
      describe_utf8_body(message_->head, document.size());
      block.append(message_->head.text());
    } else {
      made.head.set("Content-Type", media_type_ + "; charset=utf-8");
    }
    block.append(document);
    const auto old = digest::parse(original_.head.get("WARC-Payload-Digest"));
    const std::string algorithm = old && old->algorithm != "md5" ? old->algorithm : "sha1";
    made.head.set("WARC-Payload-Digest", digest::of(document, algorithm).labelled());
    made.set_block(std::move(block), algorithm);
    made.head.set("WARC-Record-ID", derived_id(made.head.text()));
    return made;
  }

  const record& original_;
  const settings& wanted_;
  outcome& result_;
  std::optional<http_response> message_;
  std::string media_type_;
};

}  // namespace

std::optional<converted_capture> convert_capture(const record& original, const settings& wanted,
                                                 const std::string& archive, outcome& result) {
  return capture_converter(original, wanted, result).run(archive);
}

}  // namespace autoconv::migrate
