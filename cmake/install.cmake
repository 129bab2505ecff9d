include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/autoconv")
install(TARGETS autoconv EXPORT autoconv-targets)
install(DIRECTORY include/autoconv TYPE INCLUDE)
install(EXPORT autoconv-targets NAMESPACE autoconv:: DESTINATION "${package_dir}")
write_basic_package_version_file(autoconv-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/autoconv-config.cmake "${PROJECT_BINARY_DIR}/autoconv-config-version.cmake"
        DESTINATION "${package_dir}")

# Its paths are relative to itself, so that it is right under any --prefix.
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(BUILD_SHARED_LIBS)
  set(pc_scope ".private")
  set(pc_libs "Libs: -L\${libdir} -lautoconv")
else()
  set(pc_scope "")
  set(pc_libs "Libs: -L\${libdir} -lautoconv -lstdc++ -lm")
endif()
configure_file(cmake/autoconv.pc.in autoconv.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/autoconv.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES man/autoconv.3 DESTINATION "${CMAKE_INSTALL_MANDIR}/man3")
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ TYPE DOC)

if(AUTOCONV_BUILD_PROGRAMS)
  install(DIRECTORY man/ DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" FILES_MATCHING PATTERN "*.1")
  # bash looks a completion up by the command's name.
  foreach(name autoconv autoconv-migrate autoconv-url)
    install(FILES completions/autoconv.bash RENAME ${name}
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  endforeach()
  set(AUTOCONV_ZSH_DIR "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" CACHE STRING "For zsh's completion")
  install(FILES completions/_autoconv DESTINATION "${AUTOCONV_ZSH_DIR}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The autoconv project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Detects the encoding of text as it streams, and converts files, URLs, sites and web\narchives. This package has the commands, the library and its C and C++ headers.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION text)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-iostreams-dev, libicu-dev")
  include(CPack)
endif()
