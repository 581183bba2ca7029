#include "primitives/array.h"
#include "primitives/call.h"

#include <float.h>
#include <math.h>
#include <string.h>

extern const char cld_source_histogram[];

static const cld_kernel count_kernel =
    CLD_CALL_KERNEL(cld_source_histogram, "count_bins", cld_histogram_params);

static double as_real(clade_type type, clade_scalar scalar) {
    return type == CLADE_F32 ? scalar.f32 : scalar.f64;
}

/* An unsigned integer with the same order and differences. */
static uint64_t as_place(clade_type type, clade_scalar scalar) {
    cld_type_info info = cld_describe_type(type);
    return cld_scalar_bits(type, scalar) ^ (uint64_t)info.is_signed << (8 * info.size - 1);
}

static bool is_at_most(clade_type type, clade_scalar a, clade_scalar b) {
    return cld_describe_type(type).is_float ? as_real(type, a) <= as_real(type, b)
                                            : as_place(type, a) <= as_place(type, b);
}

static void check_edges(cld_job *job, const cld_operand *edges, size_t bins) {
    CLD_REFUSE_IF(job, edges->given.count != bins + 1 || edges->live,
                  "edges must have %zu elements, one more than counts, and no live count", bins + 1);
    clade_scalar previous = {}, edge = {};
    for (size_t i = 0; edges->given.host && i <= bins && job->status == CLADE_OK; i++, previous = edge) {
        memcpy(&edge, (const char *)edges->given.host + i * edges->element_size, edges->element_size);
        CLD_REFUSE_IF(job, !is_at_most(edges->given.type, i > 0 ? previous : edge, edge),
                      "edges: number %zu is NaN or below the one before it", i);
    }
}

/* Long division of the bins by `last + 1`, rounded up at twice the bits of a key, which makes every bin
 * exact. */
static void find_integer_scale(cld_histogram_params *params, uint64_t last, size_t key_size) {
    size_t words = key_size / 4;
    uint64_t rest = last < params->bins ? params->bins % (last + 1) : params->bins;
    params->scale[0] = last < params->bins ? params->bins / (last + 1) : 0;
    for (size_t bit = 0; bit < 64 * words; bit++) {
        bool is_set = rest > last - rest;
        params->scale[1 + bit / 64] = params->scale[1 + bit / 64] * 2 + is_set;
        rest = is_set ? rest - (last - rest) - 1 : 2 * rest;
    }
    if (rest > 0 && ++params->scale[words] == 0)
        params->scale[words - 1]++;
}

/* Rounded up, so that a key on an edge is not put below it. */
static void find_real_scale(cld_job *job, cld_histogram_params *params, const clade_histogram_desc *desc) {
    clade_type type = desc->input.type;
    double half_width = as_real(type, desc->upper) / 2 - as_real(type, desc->lower) / 2;
    /* Halves would make the scale of the widest ranges a denormal, which a device may take for 0. */
    float factor = half_width > 0x1p125 ? 0.125f : 0.5f;
    double width = half_width * (2 * factor);
    params->scale[1] = cld_scalar_bits(type, type == CLADE_F32 ? (clade_scalar){.f32 = factor}
                                                               : (clade_scalar){.f64 = factor});
    clade_scalar scale = {.f64 = params->bins / width};
    CLD_REFUSE_IF(job, !isfinite(width) || !(scale.f64 < (type == CLADE_F32 ? FLT_MAX : DBL_MAX)),
                  "lower and upper must be finite, and far enough apart for %u bins", params->bins);
    if (type == CLADE_F32 && job->status == CLADE_OK)
        scale.f32 = (float)scale.f64;
    bool is_rounded_down = fma(as_real(type, scale), width, -(double)params->bins) < 0;
    params->scale[0] = cld_scalar_bits(type, scale) + is_rounded_down;
    if (type == CLADE_F64 && !clade_device_get_info(job->device)->has_f64)
        cld_job_fail(job, CLADE_ERROR_LIMIT,
                     "input is CLADE_F64, but the device has no double precision; give edges");
}

static void describe_even_bins(cld_job *job, cld_histogram_params *params, const clade_histogram_desc *desc) {
    clade_type type = desc->input.type;
    CLD_REFUSE_IF(job,
                  desc->includes_upper ? !is_at_most(type, desc->lower, desc->upper)
                                       : is_at_most(type, desc->upper, desc->lower),
                  "lower must be below upper");
    params->lower = cld_scalar_bits(type, desc->lower);
    params->upper = cld_scalar_bits(type, desc->upper);
    if (cld_describe_type(type).is_float)
        find_real_scale(job, params, desc);
    else if (job->status == CLADE_OK)
        find_integer_scale(params,
                           as_place(type, desc->upper) - as_place(type, desc->lower) - !desc->includes_upper,
                           cld_describe_type(type).size);
}

/* Few sizes, so that few programs are compiled. */
static uint32_t local_bins_for(const cld_job *job, uint32_t bins) {
    uint32_t most = job->tuning.max_local_memory / (uint32_t)sizeof(uint32_t) - 64;
    return bins <= 1024 ? 1024 : bins <= most ? most : 0;
}

static void plan_histogram(cld_job *job, const void *untyped) {
    const clade_histogram_desc *desc = untyped;
    cld_call call = {.input = cld_operand_add(job, "input", desc->input, CLD_READ)};
    if (desc->counts.count > CLADE_MAX_BINS)
        cld_job_fail(job, CLADE_ERROR_LIMIT, "counts has %zu bins, but the limit is %d", desc->counts.count,
                     CLADE_MAX_BINS);
    call.output = cld_operand_add(job, "counts", desc->counts, CLD_WRITE);
    cld_operand_expect_scalars(job, call.input);
    cld_operand_expect_words(job, call.output);
    CLD_REFUSE_IF(job, desc->counts.count == 0 || desc->counts.live_buffer,
                  "counts must have at least one bin, and no live count");
    cld_histogram_params params = {.bins = call.output->span.capacity,
                                   .includes_upper = desc->includes_upper};
    if (cld_array_is_given(desc->edges)) {
        call.keys = cld_operand_add(job, "edges", desc->edges, CLD_READ);
        cld_operand_expect_type(job, call.keys, desc->input);
        check_edges(job, call.keys, params.bins);
    } else if (job->status == CLADE_OK) {
        describe_even_bins(job, &params, desc);
    }
    if (job->status != CLADE_OK)
        return;

    uint32_t local_bins = local_bins_for(job, params.bins);
    params.arrays = cld_call_define(job, &call);
    cld_job_define_order(job, "KEY", desc->input.type);
    cld_job_define_number(job, "HAS_EDGES", call.keys != nullptr);
    cld_job_define_number(job, "LOCAL_BINS", local_bins);
    size_t workgroups = cld_call_define_counting(job, &call, local_bins ? params.bins : 1);
    if (workgroups > 1 || local_bins == 0)
        cld_job_zero(job, call.output->buffer, params.arrays.output * sizeof(uint32_t),
                     params.bins * sizeof(uint32_t));
    cld_call_launch(job, &count_kernel, &call, &params, workgroups);
}

clade_status clade_histogram(clade_recorder *recorder, const clade_histogram_desc *desc) {
    return cld_job_run(recorder, __func__, plan_histogram, desc);
}
