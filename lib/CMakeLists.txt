set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
add_custom_command(OUTPUT "${tables}" COMMAND autoconv-tables "${tables}" DEPENDS autoconv-tables VERBATIM)

set(screen "${CMAKE_CURRENT_BINARY_DIR}/screen.bin")
add_custom_command(OUTPUT "${screen}" COMMAND autoconv-screen "${screen}" DEPENDS autoconv-screen VERBATIM)

# The part that autoconv-screen needs before the rest can be built.
add_library(autoconv_scoring OBJECT detect/scoring.cpp detect/words.cpp simd/kernels.cpp)
autoconv_configure(autoconv_scoring)
autoconv_embed(autoconv_scoring autoconv_derived_tables "${tables}")
autoconv_embed(autoconv_scoring autoconv_model "${CMAKE_CURRENT_SOURCE_DIR}/detect/model.bin")
target_include_directories(autoconv_scoring PUBLIC . "${PROJECT_SOURCE_DIR}/include")
# Highway's headers without its library: see simd/kernels.cpp.
target_include_directories(autoconv_scoring SYSTEM PRIVATE
                           $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

if(AUTOCONV_FUZZ)
  # With the other checks, the inlined kernels take Clang many minutes to compile.
  set_property(SOURCE simd/kernels.cpp PROPERTY COMPILE_OPTIONS
               -g0 -fno-sanitize=undefined,fuzzer-no-link -fno-sanitize-address-use-after-scope
               -mllvm -asan-instrumentation-with-call-threshold=0)
endif()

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
  convert/system_codec.cpp
  detect/binary.cpp
  detect/census.cpp
  detect/detector.cpp
  detect/duels.cpp
  detect/escapes.cpp
  detect/evidence.cpp
  detect/jury.cpp
  detect/line_router.cpp
  detect/opening.cpp
  detect/priors.cpp
  detect/router.cpp
  detect/screen.cpp
  detect/subset.cpp
  encoding/corrections.cpp
  encoding/encoding.cpp
  encoding/mapping.cpp
  encoding/shifted.cpp
  markup/declarations.cpp
  markup/tags.cpp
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
autoconv_embed(autoconv_objects autoconv_screen "${screen}")
set_target_properties(autoconv_objects autoconv_scoring PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(autoconv_objects PUBLIC autoconv_scoring Iconv::Iconv ICU::uc Boost::headers)

autoconv_library(autoconv)
add_library(autoconv::autoconv ALIAS autoconv)

# The same code with its internal headers, for our programs and tests.
add_library(autoconv_internal STATIC)
target_link_libraries(autoconv_internal PUBLIC autoconv_objects autoconv_scoring)

if(AUTOCONV_BUILD_PROGRAMS)
  add_subdirectory(files)
  add_subdirectory(migrate)
endif()
