# Safe reading and writing of files, shared by the programs. It needs no other library.
add_library(autoconv_files STATIC
  file.cpp
  jobs.cpp
  replacement.cpp
  tree.cpp
)
autoconv_configure(autoconv_files)
target_include_directories(autoconv_files PUBLIC ..)
find_package(Threads REQUIRED)
target_link_libraries(autoconv_files PUBLIC Threads::Threads)
