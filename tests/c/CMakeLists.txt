add_executable(c-interface interface.c)
autoconv_configure(c-interface)
target_link_libraries(c-interface PRIVATE autoconv::autoconv)
add_test(NAME c-interface COMMAND c-interface)

# The shared library is tested in a static build too; it only has to be linked.
if(BUILD_SHARED_LIBS)
  set(shared autoconv)
else()
  set(shared autoconv_shared)
  autoconv_library(${shared} SHARED)
endif()
autoconv_command_test(c-samples samples.py)
set_property(TEST c-samples APPEND PROPERTY ENVIRONMENT
  "AUTOCONV_LIBRARY=$<TARGET_FILE:${shared}>" "AUTOCONV_SAMPLE=$<TARGET_FILE:sample-convert-c>")
