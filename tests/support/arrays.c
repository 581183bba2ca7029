#include "support/arrays.h"

#include <string.h>

enum {
    MAX_FENCE = 9
};

size_t trial_count() {
    return is_small_run ? 2 : 10;
}

size_t longest_trial() {
    return is_small_run ? 3000 : 200000;
}

trial random_trial() {
    bool is_immediate = random_below(2);
    return (trial){is_immediate ? clade_immediate(device) : test_recorder(), is_immediate};
}

void finish_trial(trial run, bool is_idempotent) {
    MUST(clade_submit(run.recorder));
    if (is_idempotent && !is_small_run)
        MUST(clade_submit(run.recorder));
}

static void scatter_keys(clade_type type, char *first, size_t count, size_t stride) {
    char *keys = test_memory(count * key_size(type));
    key_distribution distribution =
        random_below(4) ? (key_distribution)random_below(KEY_DISTRIBUTIONS) : KEYS_EXTREMES;
    generate_keys(type, distribution, next_random(&seed), keys, count);
    for (size_t i = 0; i < count; i++)
        memcpy(first + i * stride, keys + i * key_size(type), key_size(type));
}

fenced_array random_array(trial run, clade_array shape) {
    size_t size = clade_element_size(shape), before = random_below(MAX_FENCE);
    fenced_array fenced = {
        .array = shape, .element_size = size, .whole_size = (shape.count + MAX_FENCE) * size};
    fenced.expected_whole = test_memory(fenced.whole_size);
    fenced.expected = fenced.expected_whole + before * size;
    generate_keys(CLADE_U32, KEYS_UNIFORM, next_random(&seed), fenced.expected_whole, fenced.whole_size / 4);
    if (shape.type != CLADE_STRUCT)
        scatter_keys(shape.type, fenced.expected, shape.count, size);
    if (run.may_use_host && random_below(2)) {
        fenced.host = test_copy(fenced.expected_whole, fenced.whole_size);
        fenced.array.host = fenced.host + before * size;
    } else {
        fenced.array.buffer = test_buffer(fenced.expected_whole, fenced.whole_size);
        fenced.array.first = before;
    }
    return fenced;
}

void upload_expected(const fenced_array *fenced) {
    if (fenced->host)
        memcpy(fenced->host, fenced->expected_whole, fenced->whole_size);
    else
        MUST(clade_buffer_write(fenced->array.buffer, 0, fenced->expected_whole, fenced->whole_size));
}

size_t maybe_limit(fenced_array *fenced) {
    size_t count = fenced->array.count;
    if (random_below(3) > 0)
        return count;
    uint32_t words[] = {7, (uint32_t)random_below(count + count / 4 + 2)};
    fenced->array = clade_with_live_count(fenced->array, test_buffer(words, sizeof words), 1);
    return words[1] < count ? words[1] : count;
}

void expect_array(const fenced_array *fenced) {
    const void *contents = fenced->host ? fenced->host : read_back(fenced->array.buffer);
    EXPECT_BYTES(contents, fenced->expected_whole, fenced->whole_size);
}

clade_scalar key_in(const fenced_array *fenced, size_t index) {
    return load_key(fenced->array.type, fenced->expected + index * fenced->element_size, 0);
}

clade_scalar value_in(const fenced_array *fenced, size_t index) {
    return load_key(fenced->array.value_type,
                    fenced->expected + index * fenced->element_size + fenced->element_size / 2, 0);
}

void copy_expected(const fenced_array *to, size_t place, const fenced_array *from, size_t index) {
    memcpy(to->expected + place * to->element_size, from->expected + index * from->element_size,
           to->element_size);
}

fenced_array random_runs(trial run, clade_array shape) {
    fenced_array fenced = random_array(run, shape);
    size_t typical = 1 + random_size(random_size(shape.count));
    size_t repeated = shape.type == CLADE_STRUCT ? fenced.element_size : key_size(shape.type);
    for (size_t i = 1; i < shape.count; i++)
        if (random_below(typical) > 0)
            memcpy(fenced.expected + i * fenced.element_size, fenced.expected + (i - 1) * fenced.element_size,
                   repeated);
    upload_expected(&fenced);
    return fenced;
}

fenced_array random_count(trial run) {
    return random_array(run, (clade_array){.type = CLADE_U32, .count = 1});
}

void expect_count(const fenced_array *fenced, size_t count) {
    *(uint32_t *)fenced->expected = (uint32_t)count;
    expect_array(fenced);
}

size_t trial_length(size_t trial_number) {
    return trial_number == 0   ? longest_trial() - random_below(100)
           : trial_number == 1 ? 0
                               : random_size(longest_trial());
}
