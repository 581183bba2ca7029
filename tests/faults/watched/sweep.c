#include "faults/watched/sweep.h"

#include "runtime/device.h"

#include <stdio.h>
#include <string.h>

const fault passing_fault = {CL_OUT_OF_HOST_MEMORY},
            lasting_fault = {CL_OUT_OF_RESOURCES, .is_lasting = true};

fault at_each_place(fault kind) {
    kind.by_place = true;
    return kind;
}

static bool may_lose_device(const char *call) {
    return strcmp(call, "clFlush") == 0 || strcmp(call, "clFinish") == 0 ||
           strcmp(call, "clEnqueueUnmapMemObject") == 0;
}

static outcome judge(clade_status status, const char *call, fault kind) {
    CU_ASSERT(status == CLADE_OK || (call && *clade_last_error()));
    CU_ASSERT(status != CLADE_ERROR_INVALID && status != CLADE_ERROR_COMPILE && status != CLADE_ERROR_LIMIT);
    clade_status health = clade_device_wait(device);
    bool is_lost = health == CLADE_ERROR_DEVICE_LOST;
    CU_ASSERT(is_lost ? call && (kind.is_lasting || may_lose_device(call)) : health == CLADE_OK);
    CU_ASSERT(is_lost || status != CLADE_ERROR_DEVICE_LOST);
    /* The real queue is sound, and a new device would compile everything again. */
    device->object.context->loss = CL_SUCCESS;
    return (outcome){status == CLADE_OK, is_lost};
}

void sweep(ordeal work, fault kind) {
    size_t errors = 0;
    unsigned failures = CU_get_number_of_failure_records();
    forget_places();
    for (const char *call = ""; call; kind.index++) {
        clade_set_error("%s", "");
        arm(kind);
        clade_status status = work.attempt(work.subject);
        call = disarm();
        char message[256];
        snprintf(message, sizeof message, "%s", clade_last_error());
        errors += status != CLADE_OK;
        work.verify(work.subject, judge(status, call, kind));
        if (CU_get_number_of_failure_records() > failures) {
            printf("\nafter fault %zu, in %s, gave status %d: %s\n", kind.index, call ? call : "no call",
                   (int)status, message);
            CU_FAIL_FATAL("the sweep stops");
        }
    }
    printf("%zu ", kind.index - 1);
    CU_ASSERT(errors > 0);
}

static void expect_holdings(void *earlier) {
    const holdings *before = earlier, now = current_holdings();
    EXPECT_BETWEEN((double)(now.host_bytes - before->host_bytes), 0, 0);
    EXPECT_BETWEEN((double)(now.driver_references - before->driver_references), 0, 0);
}

static void expect_no_counted_bytes(void *) {
    clade_device_trim(device);
    CU_ASSERT_EQUAL(clade_device_get_usage(device).buffer_bytes,
                    clade_buffer_size(device->faults) + clade_buffer_size(device->zeros));
}

void switch_to_watched_device(clade_device_desc desc) {
    holdings *before = test_memory(sizeof *before);
    release_later(before, expect_holdings);
    *before = current_holdings();
    switch_device(desc);
    release_later(nullptr, expect_no_counted_bytes);
}
