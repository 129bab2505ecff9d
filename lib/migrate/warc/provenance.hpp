// The records that a migration adds.
#pragma once

#include <optional>
#include <string>

#include "migrate/warc/capture.hpp"

namespace autoconv::migrate {

/// What names an input in the warcinfo of its output: a hash of its first header.
std::string fingerprint_of(const record& first);
/// Nothing unless this is a warcinfo that a migration wrote.
std::optional<std::string> source_named_by(const record& first);

record make_warcinfo(const record& first, const settings& wanted);

/// Says which record of the input `replacement` stands for. WARC forbids a response to say so
/// itself.
record make_provenance(const record& original, const record& replacement, const outcome& result,
                       const settings& wanted, const std::string& warcinfo_id);

record make_conversion(const record& original, const converted_capture& converted,
                       const settings& wanted, const std::string& warcinfo_id);

}  // namespace autoconv::migrate
