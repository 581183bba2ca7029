# `cpack` in the build folder makes one .deb of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The clade maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The libraries and headers, a CMake package and pkg-config files.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
if(BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # This also has ldconfig run on installation.
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-c-headers)
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-opencl-dev, libxxhash-dev, pkg-config")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libqhull-dev)
endif()
include(CPack)
