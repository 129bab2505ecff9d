# The generators and the trainer run before the library can be built, so they take only parts of it.
set(lib "${PROJECT_SOURCE_DIR}/lib")
add_executable(autoconv-tables tables/main.cpp "${lib}/encoding/corrections.cpp" "${lib}/encoding/mapping.cpp")
autoconv_configure(autoconv-tables)
target_include_directories(autoconv-tables PRIVATE "${lib}")
target_link_libraries(autoconv-tables PRIVATE ICU::uc)

add_executable(autoconv-screen screen/main.cpp)
autoconv_configure(autoconv-screen)
target_link_libraries(autoconv-screen PRIVATE autoconv_scoring)

if(NOT AUTOCONV_BUILD_PROGRAMS)
  return()
endif()

find_package(ICU REQUIRED COMPONENTS uc i18n)
add_executable(autoconv-train EXCLUDE_FROM_ALL
  train/characters.cpp train/language_model.cpp train/main.cpp train/packing.cpp
  "${lib}/detect/words.cpp")
autoconv_configure(autoconv-train)
target_include_directories(autoconv-train PRIVATE "${lib}")
target_link_libraries(autoconv-train PRIVATE ICU::i18n ICU::uc)

find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)

add_library(autoconv_cli STATIC
  common/command_line.cpp
  common/messages.cpp
  common/progress.cpp
  common/streams.cpp
)
autoconv_configure(autoconv_cli)
target_compile_definitions(autoconv_cli PRIVATE AUTOCONV_VERSION="${PROJECT_VERSION}")
target_include_directories(autoconv_cli PUBLIC .)
target_link_libraries(autoconv_cli PUBLIC autoconv_internal autoconv_files CLI11::CLI11
                                          nlohmann_json::nlohmann_json)

autoconv_program(autoconv
  autoconv/arguments.cpp
  autoconv/convert_files.cpp
  autoconv/detect_files.cpp
  autoconv/in_place.cpp
  autoconv/main.cpp
  autoconv/many_files.cpp
  autoconv/outcome.cpp
  autoconv/selection.cpp
  autoconv/transfer.cpp
)

autoconv_link_statically(autoconv-program)

autoconv_program(autoconv-url
  autoconv-url/encode.cpp
  autoconv-url/filters.cpp
  autoconv-url/keywords.cpp
  autoconv-url/main.cpp
)

autoconv_program(autoconv-migrate
  autoconv-migrate/main.cpp
  autoconv-migrate/reporter.cpp
  autoconv-migrate/request.cpp
)
target_link_libraries(autoconv-migrate-program PRIVATE autoconv_migrate)
