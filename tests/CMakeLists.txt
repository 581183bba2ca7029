find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CUNIT IMPORTED_TARGET cunit)
endif()
if(NOT CUNIT_FOUND)
  message(STATUS "The tests are left out: they need CUnit (libcunit1-dev)")
  add_test(NAME cunit-is-missing COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS */*_test.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "/(keys|pile).c$")
add_executable(clade-tests main.c ${support} ${suites})
# Tests reach into a device's tuning to force the rare paths.
target_include_directories(clade-tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(clade-tests PRIVATE clade-inputs PkgConfig::CUNIT OpenCL::OpenCL Threads::Threads
                      ${CMAKE_DL_LIBS})
clade_set_warnings(clade-tests)

set(runtime_suites device buffer pipeline recorder)
set(sorts_suites sort radix segments order merge search)
set(primitives_suites mask select fold expression histogram permute chain arguments)
set(physics_suites bodies collision sleep)

function(add_run name label environment)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}" TIMEOUT 900)
endfunction()

add_run(runtime device "" clade-tests ${runtime_suites})
foreach(profile cpu gpu minimal)
  add_run(sorts-${profile} device CLADE_PROFILE=${profile} clade-tests ${sorts_suites})
  add_run(primitives-${profile} device CLADE_PROFILE=${profile} clade-tests ${primitives_suites})
  add_run(physics-${profile} device CLADE_PROFILE=${profile} clade-tests ${physics_suites} contacts)
endforeach()

# Oclgrind only prints what it finds, so the wrapper turns its log into a failure.
set(oclgrind "${CMAKE_CURRENT_SOURCE_DIR}/under_oclgrind.sh" $<TARGET_FILE:clade-tests> --small)
add_run(oclgrind-runtime oclgrind CLADE_PROFILE=minimal ${oclgrind} ${runtime_suites})
foreach(profile cpu gpu minimal)
  add_run(oclgrind-sorts-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${sorts_suites})
  add_run(oclgrind-primitives-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${primitives_suites})
  add_run(oclgrind-physics-${profile} oclgrind CLADE_PROFILE=${profile} ${oclgrind} ${physics_suites})
endforeach()

foreach(program bench crumble cull install)
  add_run(${program} programs "" "${CMAKE_CURRENT_SOURCE_DIR}/programs/${program}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
