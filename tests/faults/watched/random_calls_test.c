/* 6,000 calls, or 60,000 with CLADE_TEST_FULL. CLADE_TEST_SEED gives another sequence. */
#include "faults/watched/random_calls.h"
#include "faults/watched/sweep.h"

#include <stdio.h>
#include <stdlib.h>

static size_t accepted, refused;

bool judge_call(clade_status status, bool is_valid, const char *call, const char *file, unsigned line) {
    if (is_valid)
        require_success(status, call, file, line);
    else
        CU_assertImplementation((status == CLADE_ERROR_INVALID || status == CLADE_ERROR_LIMIT) &&
                                    *clade_last_error(),
                                line, call, file, "", CU_TRUE);
    ++*(is_valid ? &accepted : &refused);
    return is_valid;
}

static void valid_calls_work_and_others_change_nothing() {
    switch_to_watched_device((clade_device_desc){});
    random_buffers *buffers = begin_random_buffers();
    random_world *world = begin_random_world();
    size_t calls = getenv("CLADE_TEST_FULL") ? 60000 : 6000;
    for (size_t i = 0; i < calls && CU_get_number_of_failure_records() == 0; i++) {
        if (one_in(4))
            call_on_world(world);
        else
            call_on_buffers(buffers);
    }
    printf("%zu accepted, %zu refused ... ", accepted, refused);
    CU_ASSERT(accepted > calls / 5 && refused > calls / 5);
}

CU_TestInfo random_calls_tests[] = {
    TEST(valid_calls_work_and_others_change_nothing),
    CU_TEST_INFO_NULL,
};
