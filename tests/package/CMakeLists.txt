autoconv_command_test(manuals manuals.py)

if(AUTOCONV_INSTALL)
  autoconv_command_test(installed installed.py)
  # Outside projects are built as this one is, in case that is with a sanitizer.
  set_property(TEST installed APPEND PROPERTY ENVIRONMENT
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}"
    "LDFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
endif()
