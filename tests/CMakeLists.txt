find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_library(autoconv_catch INTERFACE)
target_include_directories(autoconv_catch INTERFACE .)
if(Catch2_VERSION VERSION_LESS 3)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(autoconv_catch_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp")
  target_compile_features(autoconv_catch_main PRIVATE cxx_std_20)
  target_compile_options(autoconv_catch_main PRIVATE -O0)
  target_link_libraries(autoconv_catch_main PUBLIC Catch2::Catch2)
  target_compile_definitions(autoconv_catch INTERFACE AUTOCONV_CATCH2_V2 CATCH_CONFIG_DISABLE_MATCHERS)
  target_link_libraries(autoconv_catch INTERFACE autoconv_catch_main)
else()
  target_link_libraries(autoconv_catch INTERFACE Catch2::Catch2WithMain)
endif()

# A Catch2 program. Tests are not optimised: they would take longer to compile than to run.
function(autoconv_unit_test name)
  add_executable(${name} ${ARGN})
  autoconv_configure(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE autoconv_catch autoconv_internal)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# A Python unittest file that runs the programs, which it finds in $AUTOCONV_TOOLS.
function(autoconv_command_test name file)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "AUTOCONV_TOOLS=${PROJECT_BINARY_DIR}/tools;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

add_subdirectory(unit)
add_subdirectory(cli)
add_subdirectory(url)
add_subdirectory(migrate)
add_subdirectory(c)
add_subdirectory(package)
