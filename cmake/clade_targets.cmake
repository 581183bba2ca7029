# What all of clade's targets share.

function(clade_set_warnings target)
  set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wundef -Wvla
               -Wstrict-prototypes -Wmissing-prototypes)
  # MinGW's own isfinite and isnan set this one off for every double.
  if(MINGW)
    list(APPEND warnings -Wno-float-conversion)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:${warnings}>")
  if(CLADE_WERROR)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:-Werror>")
  endif()
endfunction()

# Embeds each kernel file, named relative to `root`, as `const char <prefix><file name>[]`.
function(clade_embed_kernels target root prefix)
  file(GLOB_RECURSE includable CONFIGURE_DEPENDS "${root}/*.cl" "${root}/*.h")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_kernel.cmake")
  foreach(kernel IN LISTS ARGN)
    get_filename_component(stem "${kernel}" NAME_WE)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${prefix}${stem}.c")
    add_custom_command(
      OUTPUT "${output}"
      BYPRODUCTS "${output}.cl"
      COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DINPUT=${root}/${kernel}" "-DOUTPUT=${output}"
              "-DSYMBOL=${prefix}${stem}" -P "${script}"
      DEPENDS ${includable} "${script}"
      COMMENT "Embedding ${kernel}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()

# One of the public libraries, which other projects link as clade::<name>.
function(clade_add_library target name)
  add_library(${target} ${ARGN})
  add_library(clade::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    DEFINE_SYMBOL CLADE_EXPORTS
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/cl_kernels")
  clade_set_warnings(${target})
endfunction()
