# An outside project. It takes autoconv from a git URL, from a folder, or else as installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(autoconv GIT_REPOSITORY "${GIT_URL}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(autoconv)
elseif(FOLDER)
  add_subdirectory("${FOLDER}" autoconv)
else()
  find_package(autoconv 0.1 REQUIRED)
endif()

foreach(language c cpp)
  add_executable(from-${language} main.${language})
  target_link_libraries(from-${language} PRIVATE autoconv::autoconv)
endforeach()
