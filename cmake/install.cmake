include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/autoconv")
install(TARGETS autoconv EXPORT autoconv-targets)
install(DIRECTORY include/autoconv TYPE INCLUDE)
install(EXPORT autoconv-targets NAMESPACE autoconv:: DESTINATION "${package_dir}")
write_basic_package_version_file(autoconv-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/autoconv-config.cmake "${PROJECT_BINARY_DIR}/autoconv-config-version.cmake"
        DESTINATION "${package_dir}")
install(DIRECTORY man/ DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" FILES_MATCHING PATTERN "*.1")
install(FILES LICENSE TYPE DOC)
