foreach(check interface debian fetch windows)
  add_run(packaging-${check} packaging "" "${CMAKE_CURRENT_LIST_DIR}/${check}.sh" "${PROJECT_BINARY_DIR}")
endforeach()

# The scripts build these themselves. The target subjects them to the warnings and the linter.
add_library(clade-consumers OBJECT packaging/compile_kernel.c packaging/consumer/fall.c packaging/consumer/sort.c)
target_link_libraries(clade-consumers PRIVATE clade::physics)
clade_set_warnings(clade-consumers)
