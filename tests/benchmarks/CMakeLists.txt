
find_package(benchmark CONFIG REQUIRED)
find_library(uchardet_library uchardet REQUIRED)
add_executable(library-benchmark library.cpp)
autoconv_configure(library-benchmark)
target_link_libraries(library-benchmark PRIVATE autoconv_internal benchmark::benchmark "${uchardet_library}")

# Debian has no simdutf, so it is a peer only where it is found.
find_package(simdutf CONFIG QUIET)
if(simdutf_FOUND)
  target_compile_definitions(library-benchmark PRIVATE AUTOCONV_HAS_SIMDUTF)
  target_link_libraries(library-benchmark PRIVATE simdutf::simdutf)
endif()
