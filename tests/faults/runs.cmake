# The suites in watched/ link the libraries' own objects, so that the linker can send their calls through
# watch.c and leave the driver's alone. An OpenCL call that watch.c does not list fails to link.
set(here "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB watched CONFIGURE_DEPENDS "${here}/watched/*.c")
set(shared_support ${support} support/keys.c)
list(FILTER shared_support EXCLUDE REGEX "/driver_calls.c$")
add_executable(clade-watched-tests main.c ${watched} ${shared_support} $<TARGET_OBJECTS:clade>
               $<TARGET_OBJECTS:clade-physics>)
list(FILTER watched INCLUDE REGEX "_test.c$")
list(TRANSFORM watched REPLACE ".*/(.*)_test.c" "X(\\1)")
list(JOIN watched " " watched)
file(CONFIGURE OUTPUT watched/suites.h CONTENT "#define SUITES(X) ${watched}\n")
target_include_directories(clade-watched-tests PRIVATE . "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src"
                           "${CMAKE_CURRENT_BINARY_DIR}/watched")
get_target_property(runtime_needs clade LINK_LIBRARIES)
get_target_property(physics_needs clade-physics LINK_LIBRARIES)
list(REMOVE_ITEM physics_needs clade)
target_link_libraries(clade-watched-tests PRIVATE PkgConfig::CUNIT ${runtime_needs} ${physics_needs})
clade_set_warnings(clade-watched-tests)
target_compile_options(clade-watched-tests PRIVATE -Wno-missing-field-initializers -Wno-unknown-pragmas)

set(wrapped malloc calloc realloc free fmemopen pthread_create)
file(GLOB callers "${PROJECT_SOURCE_DIR}/src/runtime/*.c" "${here}/watched/watch.c")
foreach(caller IN LISTS callers)
  file(READ "${caller}" text)
  string(REGEX MATCHALL "cl[A-Z][A-Za-z]+" names "${text}")
  list(APPEND wrapped ${names})
endforeach()
list(REMOVE_DUPLICATES wrapped)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(clade-watched-tests PRIVATE ${wrapped})

add_run(faults device "" clade-watched-tests runtime_faults sort_faults world_faults)
# There, a sort and a step each take many more launches.
add_run(faults-minimal device CLADE_PROFILE=minimal clade-watched-tests sort_faults world_faults)
add_run(random-calls device "" clade-watched-tests random_calls)
add_run(soak device "" clade-watched-tests soak)
# Only this profile has kernels that wait for other work-groups.
add_run(contention device CLADE_PROFILE=gpu clade-tests contention)
