# A C program too is linked with the C++ runtime.
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

include(CMakeFindDependencyMacro)
find_dependency(ICU 71 COMPONENTS uc)
find_dependency(Iconv)
find_dependency(Boost 1.74 CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/autoconv-targets.cmake")
