pkg_check_modules(CUNIT IMPORTED_TARGET cunit libcjson)
if(NOT CUNIT_FOUND)
  message(STATUS "The tests are left out: they need CUnit and cJSON (libcunit1-dev, libcjson-dev)")
  add_test(NAME cunit-is-missing COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS */*_test.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "/(keys|pile).c$")
add_executable(clade-tests main.c ${support} ${suites})
# Each NAME_test.c is a suite, and defines NAME_tests.
list(TRANSFORM suites REPLACE ".*/(.*)_test.c" "X(\\1)" OUTPUT_VARIABLE suite_names)
list(JOIN suite_names " " suite_names)
file(CONFIGURE OUTPUT suites.h CONTENT "#define SUITES(X) ${suite_names}\n")
# Tests reach into a device's tuning to force the rare paths.
target_include_directories(clade-tests PRIVATE "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(clade-tests PRIVATE clade-inputs PkgConfig::CUNIT PkgConfig::XXHASH OpenCL::OpenCL Threads::Threads
                      ${CMAKE_DL_LIBS})
clade_set_warnings(clade-tests)
# Tables of cases leave out the fields whose default they want.
target_compile_options(clade-tests PRIVATE -Wno-missing-field-initializers)

set(runtime_suites device buffer mapping pipeline parts compute recorder run limits trace cache interop threads)
set(sorts_suites sort radix segments order merge search)
set(primitives_suites mask select fold expression histogram permute chain arguments)
set(physics_suites bodies collision sleep filters queries snapshot shelf)

function(add_run name label environment)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}" TIMEOUT 900)
  set_property(DIRECTORY APPEND PROPERTY run_arguments ${ARGN})
endfunction()

add_run(runtime device "" clade-tests ${runtime_suites} events)
# This profile sorts with the gpu profile's kernels, which get every kind of key there.
set(few_minimal --few)
foreach(profile cpu gpu minimal)
  add_run(sorts-${profile} device CLADE_PROFILE=${profile} clade-tests ${sorts_suites} ${few_${profile}})
  add_run(primitives-${profile} device CLADE_PROFILE=${profile} clade-tests ${primitives_suites})
  add_run(physics-${profile} device CLADE_PROFILE=${profile} clade-tests ${physics_suites} contacts motion joints shapes seams)
endforeach()

# Oclgrind only prints what it finds, so the wrapper turns its log into a failure.
set(oclgrind "${CMAKE_CURRENT_SOURCE_DIR}/under_oclgrind.sh" $<TARGET_FILE:clade-tests> --small)
add_run(oclgrind-runtime oclgrind CLADE_PROFILE=minimal ${oclgrind} ${runtime_suites})
foreach(profile cpu gpu minimal)
  add_run(oclgrind-sorts-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${sorts_suites})
  add_run(oclgrind-primitives-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${primitives_suites})
endforeach()
# In physics the gpu profile differs from the minimal one only in its sizes, and would take minutes here.
foreach(profile cpu minimal)
  add_run(oclgrind-physics-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${physics_suites})
endforeach()

foreach(program bench crumble shower cull examples install)
  add_run(${program} programs "" "${CMAKE_CURRENT_SOURCE_DIR}/programs/${program}.sh" "${PROJECT_BINARY_DIR}")
endforeach()

# What the Python tests call, so that they need not repeat clade's structs.
add_library(clade-twins MODULE wgsl/twins.c)
target_link_libraries(clade-twins PRIVATE clade-physics)
clade_set_warnings(clade-twins)
set(CLADE_PYTHON python3 CACHE STRING "A Python with the packages of ci/requirements.txt")
add_run(python programs "CLADE_LIBRARIES=$<TARGET_FILE_DIR:clade-twins>;PYTHONDONTWRITEBYTECODE=1"
        "${CLADE_PYTHON}" -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB topics CONFIGURE_DEPENDS */runs.cmake)
foreach(topic IN LISTS topics)
  include("${topic}")
endforeach()

get_property(run_arguments DIRECTORY PROPERTY run_arguments)
list(TRANSFORM suites REPLACE ".*/(.*)_test.c" "\\1" OUTPUT_VARIABLE unlisted)
list(REMOVE_ITEM unlisted ${run_arguments})
if(unlisted)
  message(FATAL_ERROR "No add_run names these suites: ${unlisted}")
endif()

# Tests leave the user's cache alone. Those of the cache name folders of their own.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT CLADE_CACHE_DIR=off)
# Mesa's Clover tries its drivers as it is loaded. One leaks and is unloaded, so no suppression can name it.
if(CLADE_SANITIZE)
  set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT GALLIUM_PIPE_SEARCH_DIR=none)
endif()
