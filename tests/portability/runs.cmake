# Other devices than the default one.

add_library(clade-small-device MODULE portability/small_device.c)
target_include_directories(clade-small-device PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(clade-small-device PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
clade_set_warnings(clade-small-device)
set(small_device "LD_PRELOAD=$<TARGET_FILE:clade-small-device>;CLADE_DEVICE=Portable Computing Language")
foreach(part runtime sorts primitives physics)
  add_run(small-device-${part} portability "${small_device}" clade-tests --few ${${part}_suites})
endforeach()
add_run(small-device-flaws portability "${small_device}" "${CMAKE_CURRENT_SOURCE_DIR}/portability/small_device.sh"
        "${PROJECT_BINARY_DIR}")

# Mesa lists its software device only when asked, so the other runs never see it. Each test that is left out
# meets a quirk in docs/devices.md.
set(rusticl "RUSTICL_ENABLE=llvmpipe;CLADE_DEVICE=llvmpipe")
add_run(rusticl-runtime portability "${rusticl}" clade-tests --small ${runtime_suites} events
        -timestamps_come_back_labelled_and_in_order -an_out_of_order_queue_is_refused)
add_run(rusticl-sorts portability "${rusticl}" clade-tests --small ${sorts_suites} -structs_of_any_size_sort_stably)
add_run(rusticl-primitives portability "${rusticl}" clade-tests --small ${primitives_suites}
        -so_do_the_widest_vectors)
add_run(rusticl-physics portability "${rusticl}" clade-tests --small bodies collision sleep filters queries
        -free_bodies_follow_their_velocities)

set(CLADE_SUBGROUP_POCL "$ENV{CLADE_SUBGROUP_POCL}" CACHE FILEPATH "The .icd file of a PoCL that has sub-groups")
if(CLADE_SUBGROUP_POCL)
  set(newer_pocl "OCL_ICD_VENDORS=${CLADE_SUBGROUP_POCL};CLADE_DEVICE=")
  add_run(subgroup-pocl-runtime portability "${newer_pocl}" clade-tests ${runtime_suites} events)
  set(left_out_gpu -so_do_the_widest_vectors)
  foreach(profile cpu gpu)
    add_run(subgroup-pocl-${profile} portability "${newer_pocl};CLADE_PROFILE=${profile}" clade-tests --small
            ${sorts_suites} ${primitives_suites} ${physics_suites} ${left_out_${profile}})
  endforeach()
else()
  add_run(subgroup-pocl portability "" "${CMAKE_COMMAND}" -E echo "CLADE_SUBGROUP_POCL is not set")
  set_tests_properties(subgroup-pocl PROPERTIES SKIP_REGULAR_EXPRESSION "is not set")
endif()
