#include "primitives/array.h"
#include "primitives/call.h"
#include "primitives/sort/order.h"

extern const char cld_source_bound[];

static const cld_kernel index_kernel = CLD_CALL_KERNEL(cld_source_bound, "write_index", cld_bound_params);
static const cld_kernel bound_kernel = CLD_CALL_KERNEL(cld_source_bound, "find_bounds", cld_bound_params);

enum {
    MOST_ELEMENTS_PER_NEEDLE = 16 /* with more, an index takes longer to write than it saves */
};

/* Gives the bits of the fan. */
static uint32_t define_index(cld_job *job, uint32_t rank_size) {
    uint32_t fan = job->tuning.index_node_bytes / rank_size, bits = 2;
    while (1U << bits < fan)
        bits++;
    cld_text_print(&job->preamble, "#define FAN_BITS %u\n#define NODE %s%u\n", bits, cld_bits_type(rank_size),
                   1U << bits);
    return bits;
}

/* `rank_size` is 0 for an order of the user's, which has no ranks to index. */
static void search(cld_job *job, cld_call call, uint32_t rank_size) {
    uint32_t count = call.keys->span.capacity, needles = call.input->span.capacity;
    uint32_t fan_bits = rank_size > 0 ? define_index(job, rank_size) : 0;
    cld_bound_params params = {.arrays = cld_call_define(job, &call)};
    size_t tile = cld_call_define_tile(job, &call, job->tuning.search);
    if (fan_bits > 0 && needles >= job->tuning.indexed_needles &&
        count / MOST_ELEMENTS_PER_NEEDLE <= needles) {
        for (; (uint64_t)count >> (params.levels + 1) * fan_bits > 0; params.levels++)
            params.nodes += CLD_INDEX_NODES(count, fan_bits, params.levels + 1);
    }
    size_t ranks = (size_t)params.nodes << fan_bits, size = ranks * rank_size;
    if (ranks > 0 && cld_job_has_room(job->device, size, size)) {
        call.scratch = cld_job_scratch(job, size);
        cld_call_launch(job, &index_kernel, &call, &params, cld_divide_up(ranks, tile));
    } else {
        params.levels = 0;
    }
    cld_call_launch(job, &bound_kernel, &call, &params, cld_divide_up(needles, tile));
}

static void plan_bound(cld_job *job, const void *untyped) {
    const clade_bound_desc *desc = untyped;
    cld_order order = {.before = desc->before, .descending = desc->descending};
    cld_call call = {.keys = cld_operand_add(job, "sorted", desc->sorted, CLD_READ)};
    call.input = cld_operand_add(job, "needles", desc->needles, CLD_READ);
    call.output = cld_operand_add_follower(job, "output", desc->output, CLD_WRITE, call.input, nullptr);
    cld_check_order(job, desc->sorted, order);
    cld_operand_expect_type(job, call.input, desc->sorted);
    cld_operand_expect_words(job, call.output);
    if (job->status != CLADE_OK)
        return;
    cld_define_order(job, (cld_items){.keys = call.keys}, order, false);
    cld_job_define_number(job, "IS_UPPER", desc->upper);
    search(job, call, order.before.code ? 0 : cld_key_bits(desc->sorted) / 8);
}

clade_status clade_bound(clade_recorder *recorder, const clade_bound_desc *desc) {
    return cld_job_run(recorder, __func__, plan_bound, desc);
}
