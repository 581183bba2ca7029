/* Indices that are used again, each time with another generation. */
#ifndef CLADE_PHYSICS_POOL_H
#define CLADE_PHYSICS_POOL_H

#include <clade/physics.h>

typedef struct cld_slot {
    uint32_t generation; /* odd while it is in use */
    uint32_t next_free;
    uint32_t listed_at; /* its place plus 1 in the batch being checked, or 0 */

    /* For a body. */
    uint8_t type;
    bool has_had_joints; /* it, or an earlier body in its slot */
    uint32_t scene;
    uint32_t edit; /* its pending edit plus 1, or 0 */
} cld_slot;

typedef struct cld_pool {
    cld_slot *slots; /* the owner frees them */
    size_t count, capacity, free_count;
    uint32_t first_free;
} cld_pool;

/* Makes room in a growing array, or leaves it as it was. */
clade_status cld_grow(void *array_address, size_t *capacity, size_t needed, size_t item_size);

/* The slots in use or free once `added` more are taken. */
size_t cld_pool_count_after(const cld_pool *pool, size_t added);

clade_status cld_pool_check_limit(const cld_pool *pool, size_t added, size_t limit, const char *items);

/* After this, taking that many cannot fail. */
clade_status cld_pool_reserve(cld_pool *pool, size_t added);

/* For a pool that is read from a snapshot: before its slots are, and after. */
clade_status cld_pool_fill_with_zeros(cld_pool *pool, size_t count);
clade_status cld_pool_count_free(cld_pool *pool);

uint32_t cld_pool_take(cld_pool *pool);
void cld_pool_give_back(cld_pool *pool, uint32_t index);

static inline bool cld_pool_holds(const cld_pool *pool, uint32_t index, uint32_t generation) {
    return index < pool->count && generation % 2 == 1 && generation == pool->slots[index].generation;
}

/* A list of clade_body_id or clade_joint_id. */
static inline uint32_t cld_index_in(const void *ids, size_t place) {
    return ((const uint32_t *)ids)[2 * place];
}

clade_status cld_check_distinct(cld_pool *pool, const void *ids, size_t count);

#endif
