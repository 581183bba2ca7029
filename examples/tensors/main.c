/* One layer of a network in three calls: leaky_relu(transpose(inputs * weights)), for a batch of two. */
#include "view.h"

#include <clade/clade.h>
#include <stdio.h>

extern const char source_tensors[];

enum {
    INPUTS,
    WEIGHTS,
    PRODUCT,
    RESULT,
    BUFFERS
};
enum {
    RESULT_SIZE = 2 * 2 * 2
};

/* Rows of three with a gap after each, and one matrix by columns that serves the whole batch. */
static const float inputs[] = {1, 2, 3, 99, 4, 5, 6, 99, -1, -2, -3, 99, 0, 1, 0, 99},
                   weights[] = {1, 0, -1, 2, 2, 2};
static const view factors[] = {{2, 2, 3, 8, 4, 1}, {2, 3, 2, 0, 1, 3}}, product = {2, 2, 2, 4, 2, 1};
static const float leak = 0.5f;

static clade_device *device;
static clade_module *module;
static clade_buffer *buffers[BUFFERS];

static clade_status run(const char *entry, size_t first, size_t count, const void *values, size_t size) {
    return clade_run(clade_immediate(device),
                     &(clade_run_desc){module, entry, buffers + first, .binding_count = count,
                                       .inline_data = values, .inline_size = size, .elements = RESULT_SIZE});
}

static clade_status compute(float result[RESULT_SIZE]) {
    const clade_buffer_desc descs[BUFFERS] = {{"inputs", sizeof inputs, .data = inputs},
                                              {"weights", sizeof weights, .data = weights},
                                              {"product", .size = sizeof(float[RESULT_SIZE])},
                                              {"result", .size = sizeof(float[RESULT_SIZE])}};
    CLADE_TRY(clade_device_create(nullptr, &device));
    CLADE_TRY(clade_module_create(device, &(clade_module_desc){.source = source_tensors}, &module));
    for (int i = 0; i < BUFFERS; i++)
        CLADE_TRY(clade_buffer_create(device, &descs[i], &buffers[i]));
    CLADE_TRY(run("multiply", INPUTS, 3, factors, sizeof factors));
    CLADE_TRY(run("transpose", PRODUCT, 2, &product, sizeof product));
    CLADE_TRY(run("leaky_relu", RESULT, 1, &leak, sizeof leak));
    return clade_buffer_read(buffers[RESULT], 0, result, descs[RESULT].size);
}

int main() {
    float result[RESULT_SIZE];
    clade_status status = compute(result);
    for (int i = 0; i < RESULT_SIZE && status == CLADE_OK; i++)
        printf("%g%c", result[i], i + 1 < RESULT_SIZE ? ' ' : '\n');
    if (status != CLADE_OK)
        fprintf(stderr, "%s\n", clade_last_error());
    for (int i = 0; i < BUFFERS; i++)
        clade_buffer_release(buffers[i]);
    clade_module_release(module);
    clade_device_release(device);
    return status != CLADE_OK;
}
