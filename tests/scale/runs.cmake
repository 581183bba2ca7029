foreach(profile cpu gpu)
  add_run(chunks-${profile} device CLADE_PROFILE=${profile} clade-tests chunks)
endforeach()
add_run(sample-sort programs "" "${CMAKE_CURRENT_LIST_DIR}/sample_sort.sh" "${PROJECT_BINARY_DIR}")
