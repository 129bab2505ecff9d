// Migrates or surveys one archive, on several threads.
#pragma once

#include <functional>
#include <string>

#include "migrate/base/outcome.hpp"
#include "migrate/base/settings.hpp"
#include "migrate/warc/revisits.hpp"

namespace autoconv::migrate {

struct archive {
  std::string path;  ///< As reports and overrides know it.
  blob bytes;
};

struct archive_output {
  compression used = compression::gzip;
  std::function<void(const blob&)> write;
  /// Asked at the first revisit, so that a collection without any is read only once.
  std::function<const revisit_index&()> revisits;
};

/// Writes every sound record. Throws std::runtime_error if there is none, or past the cap.
void migrate_archive(const archive& input, const settings& wanted, const archive_output& output,
                     observer& listener, outcome& result);

// A survey keeps quiet about damage, which is reported when the archive is migrated.

struct survey_handlers {
  std::function<void(const std::string& key)> revisit{};
  std::function<void(const original&)> capture{};
  /// If set, only the captures that it wants are converted and handed over.
  const revisit_index* filter = nullptr;
};

void survey_archive(const archive& input, const settings& wanted, const survey_handlers& handlers);

/// See `fingerprint_of` and `source_named_by`. Nothing if the first record is not sound.
std::optional<record> first_record_of(const blob& bytes);

}  // namespace autoconv::migrate
