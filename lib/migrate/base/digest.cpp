#include "migrate/base/digest.hpp"

#include <openssl/evp.h>

#include <array>
#include <map>
#include <stdexcept>

#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

struct alphabet {
  std::string_view digits;
  unsigned bits;
};

constexpr alphabet base16{"0123456789abcdef", 4};
constexpr alphabet base32{"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 5};
constexpr alphabet base64{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 6};

// The digests that are written fill their last digit.
std::string write_digits(std::string_view bytes, const alphabet& base) {
  std::string text;
  unsigned held = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    held = held << 8 | static_cast<std::uint8_t>(byte);
    for (count += 8; count >= base.bits; count -= base.bits) {
      text += base.digits[held >> (count - base.bits) & (base.digits.size() - 1)];
    }
  }
  return text;
}

std::string read_digits(std::string_view text, const alphabet& base) {
  std::string bytes;
  unsigned held = 0;
  unsigned count = 0;
  for (const char c : text) {
    const char digit = c == '-' ? '+' : c == '_' ? '/' : c;
    const std::size_t value =
        base.bits == 6 ? base.digits.find(digit) : find_nocase(base.digits, {&digit, 1});
    if (value == npos) return {};
    held = held << base.bits | static_cast<unsigned>(value);
    if ((count += base.bits) >= 8) bytes += static_cast<char>(held >> (count -= 8));
  }
  return bytes;
}

// Fetched once, as OpenSSL would otherwise look the algorithm up for every record.
const EVP_MD* method_of(std::string_view algorithm) {
  static const auto methods = [] {
    std::map<std::string_view, std::shared_ptr<EVP_MD>> fetched;
    for (const char* name : {"md5", "sha1", "sha256", "sha512"}) {
      fetched[name] = {EVP_MD_fetch(nullptr, name, nullptr), EVP_MD_free};
    }
    return fetched;
  }();
  const auto found = methods.find(algorithm);
  return found == methods.end() ? nullptr : found->second.get();
}

}  // namespace

running_digest::running_digest(std::string_view algorithm)
    : algorithm_(algorithm), state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!state_ || EVP_DigestInit_ex(state_.get(), method_of(algorithm), nullptr) != 1) {
    throw std::runtime_error("OpenSSL cannot compute " + algorithm_);
  }
}

void running_digest::add(const blob& content) {
  content.for_each_piece(
      [&](std::string_view piece) { EVP_DigestUpdate(state_.get(), piece.data(), piece.size()); });
}

digest running_digest::finish() {
  std::array<unsigned char, EVP_MAX_MD_SIZE> value{};
  unsigned size = 0;
  EVP_DigestFinal_ex(state_.get(), value.data(), &size);
  return {algorithm_, {value.begin(), value.begin() + size}};
}

digest digest::of(const blob& content, std::string_view algorithm) {
  running_digest hash(algorithm);
  hash.add(content);
  return hash.finish();
}

std::optional<digest> digest::parse(std::string_view labelled) {
  std::string algorithm = lower(trim(take_until(labelled, ':')));
  std::erase(algorithm, '-');
  const EVP_MD* method = method_of(algorithm);
  if (method == nullptr) return std::nullopt;
  const std::string_view digits = trim(take_until(labelled, '='));
  const auto size = static_cast<std::size_t>(EVP_MD_get_size(method));
  for (const alphabet& base : {base16, base32, base64}) {
    if (digits.size() * base.bits / 8 != size) continue;
    std::string bytes = read_digits(digits, base);
    if (bytes.size() == size) return digest{algorithm, std::move(bytes)};
  }
  return std::nullopt;
}

std::string digest::hex() const { return write_digits(bytes, base16); }

std::string digest::labelled() const {
  return algorithm + ':' + write_digits(bytes, algorithm == "sha1" ? base32 : base16);
}

}  // namespace autoconv::migrate
