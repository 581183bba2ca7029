/* Gather and scatter. */
#include "primitives/call.h"
#include "runtime/chore.h"

extern const char cld_source_permute[];

static const cld_kernel gather_kernel = CLD_CALL_KERNEL(cld_source_permute, "gather", cld_permute_params);
static const cld_kernel claim_kernel =
    CLD_CALL_KERNEL(cld_source_permute, "claim_places", cld_permute_params);
static const cld_kernel scatter_kernel = CLD_CALL_KERNEL(cld_source_permute, "scatter", cld_permute_params);

typedef struct index_check {
    const uint32_t *indices;
    uint32_t limit;
    atomic_bool has_failed;
} index_check;

/* With no branch, this runs at the speed of memory. */
static void check_indices(void *subject, size_t first, size_t count) {
    index_check *check = subject;
    uint32_t is_outside = 0;
    for (size_t i = first; i < first + count; i++)
        is_outside |= check->indices[i] >= check->limit;
    if (is_outside)
        check->has_failed = true;
}

/* `indexed` is the array that the indices point into. Those past a live count may hold anything. */
static void check_arrays(cld_job *job, const cld_call *call, const cld_operand *indexed) {
    cld_operand_expect_words(job, call->input);
    cld_operand_expect_type(job, call->output, call->keys->given);
    const uint32_t *indices = call->input->lengths[0].live ? nullptr : call->input->given.host;
    if (!indices || job->status != CLADE_OK)
        return;
    index_check check = {indices, (uint32_t)indexed->given.count, false};
    cld_share_chore(check_indices, &check, call->input->span.capacity);
    for (size_t i = 0; check.has_failed && i < call->input->span.capacity && job->status == CLADE_OK; i++)
        CLD_REFUSE_IF(job, indices[i] >= indexed->given.count,
                      "indices: number %zu is %u, but %s has %zu elements", i, indices[i], indexed->name,
                      indexed->given.count);
}

static size_t specialize(cld_job *job, const cld_call *call, cld_permute_params *params, bool is_gather) {
    params->arrays = cld_call_define(job, call);
    cld_job_define_number(job, "IS_GATHER", is_gather);
    return cld_call_define_tiles(job, call, job->tuning.elementwise);
}

static void plan_gather(cld_job *job, const void *untyped) {
    const clade_permute_desc *desc = untyped;
    cld_call call = {.keys = cld_operand_add(job, "input", desc->input, CLD_READ), .has_own_faults = true};
    call.input = cld_operand_add(job, "indices", desc->indices, CLD_READ);
    call.output = cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, call.input, nullptr);
    check_arrays(job, &call, call.keys);
    if (job->status != CLADE_OK)
        return;
    cld_permute_params params = {};
    cld_call_launch(job, &gather_kernel, &call, &params, specialize(job, &call, &params, true));
}

static void plan_scatter(cld_job *job, const void *untyped) {
    const clade_permute_desc *desc = untyped;
    CLD_REFUSE_IF(job, desc->output.live_buffer, "output takes no live count");
    cld_call call = {.keys = cld_operand_add(job, "input", desc->input, CLD_READ), .has_own_faults = true};
    call.input = cld_operand_add_follower(job, "indices", desc->indices, CLD_READ, call.keys, nullptr);
    call.output = cld_operand_add(job, "output", desc->output, CLD_UPDATE);
    check_arrays(job, &call, call.output);
    if (job->status != CLADE_OK)
        return;
    cld_permute_params params = {.output_length = call.output->span.capacity, .clears = true};
    size_t tiles = specialize(job, &call, &params, false), claims = params.output_length * sizeof(uint32_t);
    if (!desc->indices_are_distinct) {
        call.scratch = cld_job_scratch(job, claims);
        /* A write at random costs about as much as a cache line in sequence. */
        if (params.output_length / 16 < call.input->span.capacity)
            cld_job_zero(job, call.scratch, 0, claims);
        else
            cld_call_launch(job, &claim_kernel, &call, &params, tiles);
        params.clears = false;
        cld_call_launch(job, &claim_kernel, &call, &params, tiles);
    }
    cld_call_launch(job, &scatter_kernel, &call, &params, tiles);
}

clade_status clade_gather(clade_recorder *recorder, const clade_permute_desc *desc) {
    return cld_job_run(recorder, __func__, plan_gather, desc);
}

clade_status clade_scatter(clade_recorder *recorder, const clade_permute_desc *desc) {
    return cld_job_run(recorder, __func__, plan_scatter, desc);
}
