find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)

autoconv_unit_test(converter-tests converter.cpp fast_paths.cpp)
autoconv_unit_test(detector-tests awkward_files.cpp detector.cpp kernels.cpp)
autoconv_unit_test(stream-tests streams.cpp transcoder.cpp)
target_link_libraries(stream-tests PRIVATE Boost::iostreams)
# These run over every character of every encoding.
set_source_files_properties(fast_paths.cpp PROPERTIES COMPILE_OPTIONS -O1)
