/* The second range is held where the host can reach it before the first is read, so that what remains after
 * that cannot fail. */
#include "runtime/paired_read.h"

#include "runtime/error.h"
#include "runtime/loss.h"
#include "runtime/transfer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_COPIED_SIZE = 2 << 20 /* beyond it, a second copy would take longer than the transfer */
};

static clade_status hold_by_mapping(cld_range first, void *first_data, cld_range second, void *second_data) {
    cld_context *context = second.buffer->object.context;
    const char *label = second.buffer->object.label;
    CLADE_TRY(cld_check_not_lost(context));
    atomic_fetch_add(&context->waits, 1);
    cl_int code;
    void *held = clEnqueueMapBuffer(context->queue, second.buffer->memory, CL_TRUE, CL_MAP_READ,
                                    second.offset, second.size, 0, nullptr, nullptr, &code);
    CLADE_TRY(cld_check_wait(context, code, "reading buffer", label));
    clade_status status = cld_read_range(first, first_data);
    if (status == CLADE_OK)
        memcpy(second_data, held, second.size);
    /* Whatever arrived is whole, so a loss is left for the next call to report. */
    cld_lose(context,
             clEnqueueUnmapMemObject(context->queue, second.buffer->memory, held, 0, nullptr, nullptr));
    return status;
}

static clade_status hold_by_copying(cld_range first, void *first_data, cld_range second, void *second_data) {
    void *held = malloc(second.size);
    if (!held)
        return CLD_NO_HOST_MEMORY(second.buffer->object.label);
    clade_status status = cld_read_range(second, held);
    if (status == CLADE_OK)
        status = cld_read_range(first, first_data);
    if (status == CLADE_OK)
        memcpy(second_data, held, second.size);
    free(held);
    return status;
}

clade_status cld_read_pair(cld_range first, void *first_data, cld_range second, void *second_data) {
    const cld_context *context = second.buffer->object.context;
    if (second.size > 0 && context->adapter.info.shares_host_memory)
        return hold_by_mapping(first, first_data, second, second_data);
    if (second.size > 0 && (second.size < MOST_COPIED_SIZE || context->staging.threads == 0))
        return hold_by_copying(first, first_data, second, second_data);
    CLADE_TRY(cld_read_range(first, first_data));
    return cld_read_range(second, second_data);
}
