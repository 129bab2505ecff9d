# Each sample is run as a test, which passes if its output matches.
function(autoconv_sample name expected)
  add_executable(sample-${name} ${name}.cpp)
  autoconv_configure(sample-${name})
  target_compile_options(sample-${name} PRIVATE -O0)
  target_link_libraries(sample-${name} PRIVATE autoconv::autoconv)
  add_test(NAME sample-${name} COMMAND sample-${name} ${ARGN})
  set_tests_properties(sample-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

set(data "${CMAKE_CURRENT_SOURCE_DIR}/data")
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)
autoconv_sample(strings "GB18030 zh-Hans 你好，世界！.GB2312.你好，世界！.你好，世界！")
autoconv_sample(istream "3: 这是一个.*GB18030, 0 replaced" "${data}/gb2312.txt")
add_test(NAME sample-istream-cin COMMAND sh -c "cat \"$1\" | \"$0\"" $<TARGET_FILE:sample-istream> "${data}/gb2312.txt")
set_tests_properties(sample-istream-cin PROPERTIES PASS_REGULAR_EXPRESSION "3: 这是一个.*GB18030")
autoconv_sample(filters "示例文件。.was GB18030" "${data}/gb2312.txt.gz")
target_link_libraries(sample-filters PRIVATE Boost::iostreams)
autoconv_sample(url "wd=学习.博客 2011 was GB18030./%D6%D0%B9%FA%C8%CB/ is now /%E4%B8%AD%E5%9B%BD%E4%BA%BA/")

# Run by tests/c.
add_executable(sample-convert-c convert.c)
autoconv_configure(sample-convert-c)
target_link_libraries(sample-convert-c PRIVATE autoconv::autoconv)
