# Sites, ZIP files and web archives. A target of its own, so that the core links none of these.
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(archive_libraries REQUIRED IMPORTED_TARGET libbrotlidec libdeflate libzip libzstd zlib)

add_library(autoconv_migrate STATIC
  ../markup/links.cpp
  ../markup/unescape.cpp
  base/blob.cpp
  base/digest.cpp
  base/overrides.cpp
  base/text.cpp
  document/decode.cpp
  document/document.cpp
  document/draft.cpp
  document/hazards.cpp
  document/html.cpp
  document/kind.cpp
  document/labels.cpp
  document/urls.cpp
  report/report.cpp
  report/review.cpp
  run/collection.cpp
  run/lone_archive.cpp
  run/migration.cpp
  run/plan.cpp
  run/steps.cpp
  site/collisions.cpp
  site/name_map.cpp
  site/names.cpp
  site/neighbours.cpp
  site/redirects.cpp
  tree/claim.cpp
  tree/destination.cpp
  tree/folder_source.cpp
  tree/tree.cpp
  tree/zip_source.cpp
  warc/arc.cpp
  warc/archive.cpp
  warc/capture.cpp
  warc/decompress.cpp
  warc/fields.cpp
  warc/group.cpp
  warc/http.cpp
  warc/provenance.cpp
  warc/reader.cpp
  warc/record.cpp
  warc/revisits.cpp
  warc/stream.cpp
  warc/writer.cpp
)
autoconv_configure(autoconv_migrate)
target_compile_definitions(autoconv_migrate PRIVATE AUTOCONV_VERSION="${PROJECT_VERSION}")
target_link_libraries(autoconv_migrate
  PUBLIC autoconv_internal autoconv_files
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::archive_libraries)
