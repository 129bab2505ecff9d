set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
add_custom_command(OUTPUT "${tables}" COMMAND autoconv-tables "${tables}" DEPENDS autoconv-tables VERBATIM)

add_library(autoconv_objects OBJECT
  c/boundary.cpp
  c/convert.cpp
  c/detect.cpp
  convert/codec.cpp
  convert/converter.cpp
  convert/fault.cpp
  convert/icu_codec.cpp
  convert/pipeline.cpp
  convert/stateless.cpp
  convert/substitute.cpp
  detect/binary.cpp
  detect/census.cpp
  detect/detector.cpp
  detect/escapes.cpp
  detect/evidence.cpp
  detect/jury.cpp
  detect/line_router.cpp
  detect/opening.cpp
  detect/priors.cpp
  detect/router.cpp
  detect/scoring.cpp
  detect/subset.cpp
  detect/words.cpp
  encoding/corrections.cpp
  encoding/encoding.cpp
  encoding/mapping.cpp
  encoding/shifted.cpp
  markup/declarations.cpp
  markup/tags.cpp
  simd/kernels.cpp
  stream/iconv_labels.cpp
  stream/istream.cpp
  stream/reader.cpp
  stream/relabeler.cpp
  stream/transcoder.cpp
  url/component.cpp
  url/encode.cpp
  url/history.cpp
  url/judge.cpp
  url/keywords.cpp
  url/notes.cpp
  url/percent.cpp
  url/rewriter.cpp
  url/sites.cpp
  url/syntax.cpp
  url/unescaped.cpp
  url/url_reader.cpp
)
autoconv_configure(autoconv_objects)
set_property(SOURCE c/boundary.cpp PROPERTY COMPILE_DEFINITIONS AUTOCONV_VERSION="${PROJECT_VERSION}")
autoconv_embed(autoconv_objects autoconv_derived_tables "${tables}")
autoconv_embed(autoconv_objects autoconv_model "${CMAKE_CURRENT_SOURCE_DIR}/detect/model.bin")
set_target_properties(autoconv_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(autoconv_objects PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(autoconv_objects PUBLIC ICU::uc Boost::headers)
# Highway's headers without its library: see simd/kernels.cpp.
target_include_directories(autoconv_objects SYSTEM PRIVATE
                           $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

autoconv_library(autoconv)
add_library(autoconv::autoconv ALIAS autoconv)

# The same code with its internal headers, for our programs and tests.
add_library(autoconv_internal STATIC)
target_link_libraries(autoconv_internal PUBLIC autoconv_objects)

if(AUTOCONV_BUILD_PROGRAMS)
  add_subdirectory(files)
endif()
