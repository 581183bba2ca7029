/* usage, at the top of the source tree: clade-tests [--small] [SUITE...] */
#include "suites.h"
#include "support/harness.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <string.h>

#define DECLARE(name) extern CU_TestInfo name##_tests[];
SUITES(DECLARE)

static bool is_listed(const char *name, int count, char **arguments) {
    while (count-- > 0)
        if (strcmp(arguments[count], name) == 0)
            return true;
    return false;
}

int main(int argc, char **argv) {
#define DESCRIBE(name) {#name, NULL, NULL, begin_test, end_test, name##_tests},
    const CU_SuiteInfo suites[] = {SUITES(DESCRIBE)};
    program_path = argv[0];
    is_small_run = is_listed("--small", argc, argv);
    int wanted = argc - 1 - is_small_run, found = 0;
    CU_initialize_registry();
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        if (wanted == 0 || is_listed(suites[i].pName, argc, argv)) {
            CU_register_suites((CU_SuiteInfo[]){suites[i], CU_SUITE_INFO_NULL});
            found++;
        }
    }
    bool can_run =
        found < wanted ? CLADE_FAIL(false, "unknown suite") : clade_device_create(NULL, &device) == CLADE_OK;
    if (can_run) {
        printf("Device: %s\n", clade_device_get_info(device)->name);
        CU_basic_set_mode(CU_BRM_VERBOSE);
        CU_basic_run_tests();
    } else {
        fprintf(stderr, "clade-tests: %s\n", clade_last_error());
    }
    bool has_passed = can_run && CU_get_number_of_failure_records() == 0 && CU_get_number_of_asserts() > 0;
    CU_cleanup_registry();
    clade_device_release(device);
    return !has_passed;
}
