#include "primitives/call.h"

static uint64_t define_array(cld_job *job, const char *name, const cld_operand *operand) {
    cld_job_define_bits(job, name, operand ? operand->element_size : sizeof(uint32_t));
    return operand ? operand->span.first : 0;
}

cld_arrays cld_call_define(cld_job *job, const cld_call *call) {
    cld_arrays arrays = {.input = call->input->span, .count = call->count ? call->count->span.first : 0};
    if (call->keys)
        arrays.keys = call->keys->span;
    define_array(job, "INPUT_TYPE", call->input);
    define_array(job, "KEYS_TYPE", call->keys);
    arrays.values = define_array(job, "VALUES_TYPE", call->values);
    arrays.output = define_array(job, "OUTPUT_TYPE", call->output);
    arrays.second_output = define_array(job, "SECOND_OUTPUT_TYPE", call->second_output);
    return arrays;
}

static clade_buffer *buffer_of(const cld_operand *operand) {
    return operand ? operand->buffer : nullptr;
}

void cld_call_launch(cld_job *job, const cld_kernel *kernel, const cld_call *call, const void *params,
                     size_t workgroups) {
    clade_buffer *buffers[] = {buffer_of(call->input),
                               buffer_of(call->keys),
                               buffer_of(call->values),
                               buffer_of(call->output),
                               buffer_of(call->second_output),
                               buffer_of(call->count),
                               call->sums,
                               call->scratch,
                               cld_job_faults(job, call->has_own_faults),
                               call->input->live,
                               call->keys ? call->keys->live : nullptr};
    cld_job_dispatch(job, kernel, buffers, params, workgroups);
}

uint32_t cld_items_in_registers(const cld_job *job, uint32_t wanted, size_t size) {
    return cld_max(1, cld_min(wanted, job->tuning.scan_bytes / (uint32_t)size));
}

uint32_t cld_call_define_tile(cld_job *job, const cld_call *call, cld_tile_shape shape) {
    if (!job->tuning.serial)
        shape.items = cld_items_in_registers(job, shape.items, call->input->element_size);
    return cld_job_define_tile(job, shape);
}

size_t cld_call_define_tiles(cld_job *job, const cld_call *call, cld_tile_shape shape) {
    return cld_divide_up(call->input->span.capacity, cld_call_define_tile(job, call, shape));
}

size_t cld_call_define_counting(cld_job *job, const cld_call *call, size_t bins) {
    size_t tiles = cld_call_define_tiles(job, call, job->tuning.counting);
    size_t worth_while = call->input->span.capacity / (2 * bins);
    uint32_t most = job->tuning.counting_groups_per_unit * cld_job_compute_units(job);
    return cld_max(1, cld_min(most, (uint32_t)(tiles < worth_while ? tiles : worth_while)));
}
