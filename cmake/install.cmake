# Installs the libraries and headers with their CMake package and pkg-config files. All paths in those are relative,
# so that they stay right under `cmake --install --prefix` and when the tree is moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/clade")
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

# The further arguments are the linker flags that the library needs when it is static.
function(clade_install_library target description requires)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  install(TARGETS ${target} EXPORT ${target}-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT ${target}-targets NAMESPACE clade:: DESTINATION "${package_directory}")

  set(dependencies "")
  # With no shared library to fall back on, the flags are needed with or without pkg-config's --static.
  if(NOT BUILD_SHARED_LIBS)
    list(JOIN ARGN " " dependencies)
  endif()
  configure_file(cmake/library.pc.in ${target}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${target}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

if(APPLE)
  set(opencl_flags -framework OpenCL)
else()
  set(opencl_flags -lOpenCL)
endif()
clade_install_library(clade "Compute runtime and data-parallel primitives for OpenCL" ""
                      ${opencl_flags} ${XXHASH_LDFLAGS} ${CMAKE_THREAD_LIBS_INIT} -lm)
install(DIRECTORY include/clade TYPE INCLUDE PATTERN physics.h EXCLUDE)
if(TARGET clade-physics)
  clade_install_library(clade-physics "Rigid-body physics on OpenCL devices" "clade = ${PROJECT_VERSION}"
                        ${QHULL_R_LDFLAGS})
  install(FILES include/clade/physics.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/clade")
endif()

get_target_property(library_type clade TYPE)
configure_package_config_file(cmake/clade-config.cmake.in clade-config.cmake
                              INSTALL_DESTINATION "${package_directory}" NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(clade-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/clade-config.cmake" "${PROJECT_BINARY_DIR}/clade-config-version.cmake"
        DESTINATION "${package_directory}")
