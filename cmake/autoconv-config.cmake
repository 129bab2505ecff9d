include(CMakeFindDependencyMacro)
find_dependency(ICU 71 COMPONENTS uc)
find_dependency(Boost 1.74 CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/autoconv-targets.cmake")
