/* The small kernel that both sides dispatch. */
#ifndef CLADE_BENCH_ADDER_H
#define CLADE_BENCH_ADDER_H

#include "contender.h"
#include "support/keys.h"

#define ADDER_SOURCE                                                                                         \
    "kernel void add(global uint *words, uint count, uint term) {"                                           \
    "    if (get_global_id(0) < count) words[get_global_id(0)] += term;"                                     \
    "}"

enum {
    ADDER_WORKGROUP_SIZE = 64
};

static inline size_t bench_key_bytes(const bench_task *task) {
    return task->count * key_size(task->type);
}

#endif
