// Hashes, and the ways in which WARC spells them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "migrate/base/blob.hpp"

struct evp_md_ctx_st;

namespace autoconv::migrate {

struct digest {
  std::string algorithm;  ///< md5, sha1, sha256 or sha512.
  std::string bytes;

  static digest of(const blob& content, std::string_view algorithm = "sha256");
  static digest of(std::string_view content) { return of(blob(std::string(content))); }
  /// "sha1:" and base32, hex or base64. Nothing if the algorithm or the spelling is another.
  static std::optional<digest> parse(std::string_view labelled);

  [[nodiscard]] bool matches(const blob& content) const { return of(content, algorithm) == *this; }
  [[nodiscard]] std::string hex() const;
  /// As WARC writers commonly spell it: base32 for SHA-1, and hex for the rest.
  [[nodiscard]] std::string labelled() const;

  friend bool operator==(const digest&, const digest&) = default;
};

class running_digest {
 public:
  explicit running_digest(std::string_view algorithm = "sha256");
  void add(const blob& content);
  [[nodiscard]] digest finish();

 private:
  std::string algorithm_;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> state_;
};

}  // namespace autoconv::migrate
