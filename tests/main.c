/* usage, at the top of the source tree: clade-tests [--small] [--few] [SUITE...] [-TEST_TO_LEAVE_OUT...] */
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

static bool leave_out(const char *name) {
    for (CU_pSuite suite = CU_get_registry()->pSuite; suite; suite = suite->pNext) {
        CU_pTest test = CU_get_test(suite, name);
        if (test) {
            printf("Left out: %s\n", name);
            CU_set_fail_on_inactive(CU_FALSE);
            return CU_set_test_active(test, CU_FALSE) == CUE_SUCCESS;
        }
    }
    return false;
}

int main(int argc, char **argv) {
#define DESCRIBE(name) {#name, nullptr, nullptr, begin_test, end_test, name##_tests},
    const CU_SuiteInfo suites[] = {SUITES(DESCRIBE)};
    program_path = argv[0];
    is_small_run = is_listed("--small", argc, argv);
    has_few_variants = is_listed("--few", argc, argv);
    int wanted = 0, unknown = argc - 1 - is_small_run - has_few_variants;
    for (int i = 1; i < argc; i++)
        wanted += argv[i][0] != '-';
    CU_initialize_registry();
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        if (wanted == 0 || is_listed(suites[i].pName, argc, argv)) {
            CU_register_suites((CU_SuiteInfo[]){suites[i], CU_SUITE_INFO_NULL});
            unknown -= wanted > 0;
        }
    }
    for (int i = 1; i < argc; i++)
        unknown -= argv[i][0] == '-' && leave_out(argv[i] + 1);
    bool can_run = unknown > 0 ? CLADE_FAIL(false, "unknown suite or test")
                               : clade_device_create(nullptr, &device) == CLADE_OK;
    if (can_run) {
        const clade_device_info *info = clade_device_get_info(device);
        printf("Device: %s (%s %s)\n", info->name, info->platform, info->driver);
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
