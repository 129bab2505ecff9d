# The settings that all of our own targets share.
function(autoconv_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           $<$<BOOL:${AUTOCONV_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Embeds a file, read-only and aligned to a cache line, under a hidden C symbol.
function(autoconv_embed target symbol file)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embed.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}")
endfunction()

# The library as users link it; a further argument may say STATIC or SHARED.
function(autoconv_library name)
  add_library(${name} ${ARGN} $<TARGET_OBJECTS:autoconv_objects> $<TARGET_OBJECTS:autoconv_scoring>)
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${name} PUBLIC Boost::headers PRIVATE Iconv::Iconv ICU::uc)
  set(exports "${PROJECT_SOURCE_DIR}/cmake/exports.map")
  set_target_properties(${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_FLAGS "-Wl,--version-script=\"${exports}\"" LINK_DEPENDS "${exports}")
endfunction()

# A command: built into tools/, linked statically to our code so that it starts fast, and installed.
function(autoconv_program name)
  add_executable(${name}-program ${ARGN})
  autoconv_configure(${name}-program)
  target_link_libraries(${name}-program PRIVATE autoconv_cli)
  set_target_properties(${name}-program PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
  if(AUTOCONV_INSTALL)
    install(TARGETS ${name}-program)
  endif()
endfunction()

# Loading ICU and the C++ library takes longer than converting a small file. Their archives are
# used where they stand beside the shared ICU, which conda-forge's do not.
function(autoconv_link_statically target)
  get_target_property(shared ICU::uc IMPORTED_LOCATION_RELEASE)
  cmake_path(GET shared PARENT_PATH folder)
  if(AUTOCONV_STATIC_ICU AND EXISTS "${folder}/libicuuc.a" AND EXISTS "${folder}/libicudata.a")
    target_link_libraries(${target} PRIVATE autoconv_internal "${folder}/libicuuc.a" "${folder}/libicudata.a")
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
  endif()
endfunction()
