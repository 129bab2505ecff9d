# Each sample is run as a test, which passes if its output matches.
function(autoconv_sample name expected)
  add_executable(sample-${name} ${name}.cpp)
  autoconv_configure(sample-${name})
  target_link_libraries(sample-${name} PRIVATE autoconv::autoconv)
  add_test(NAME sample-${name} COMMAND sample-${name} ${ARGN})
  set_tests_properties(sample-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()
autoconv_sample(url "wd=学习.博客 2011 was GB18030./%D6%D0%B9%FA%C8%CB/ is now /%E4%B8%AD%E5%9B%BD%E4%BA%BA/")

# Run by tests/c.
add_executable(sample-convert-c convert.c)
autoconv_configure(sample-convert-c)
target_link_libraries(sample-convert-c PRIVATE autoconv::autoconv)
