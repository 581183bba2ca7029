#include "physics/pool.h"

#include "physics/checks.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

clade_status cld_grow(void *array_address, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return CLADE_OK;
    void *array;
    memcpy(&array, array_address, sizeof array);
    size_t room = needed + *capacity / 2, size;
    void *grown = ckd_mul(&size, room, item_size) ? nullptr : realloc(array, size);
    if (!grown)
        return CLD_OUT_OF_MEMORY();
    memcpy(array_address, &grown, sizeof grown);
    *capacity = room;
    return CLADE_OK;
}

size_t cld_pool_count_after(const cld_pool *pool, size_t added) {
    return pool->count + (added > pool->free_count ? added - pool->free_count : 0);
}

clade_status cld_pool_check_limit(const cld_pool *pool, size_t added, size_t limit, const char *items) {
    if (added > limit || cld_pool_count_after(pool, added) > limit)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%zu more %s, but a world holds up to %zu", added, items, limit);
    return CLADE_OK;
}

clade_status cld_pool_reserve(cld_pool *pool, size_t added) {
    return cld_grow(&pool->slots, &pool->capacity, cld_pool_count_after(pool, added), sizeof *pool->slots);
}

clade_status cld_pool_fill_with_zeros(cld_pool *pool, size_t count) {
    pool->slots = calloc(count + 1, sizeof *pool->slots);
    pool->count = pool->capacity = count;
    return pool->slots ? CLADE_OK : CLD_OUT_OF_MEMORY();
}

clade_status cld_pool_count_free(cld_pool *pool) {
    for (size_t i = 0; i < pool->count; i++)
        pool->free_count += pool->slots[i].generation % 2 == 0;
    for (uint32_t i = 0, index = pool->first_free; i < pool->free_count;
         i++, index = pool->slots[index].next_free) {
        if (index >= pool->count || pool->slots[index].generation % 2 == 1 || pool->slots[index].listed_at)
            return CLD_BAD_ARGUMENT("its list of free indices is broken at %u", index);
        pool->slots[index].listed_at = i + 1;
    }
    for (size_t i = 0; i < pool->count; i++)
        pool->slots[i].listed_at = 0;
    return CLADE_OK;
}

uint32_t cld_pool_take(cld_pool *pool) {
    uint32_t index = pool->first_free;
    if (pool->free_count > 0) {
        pool->first_free = pool->slots[index].next_free;
        pool->free_count--;
    } else {
        index = (uint32_t)pool->count++;
        pool->slots[index] = (cld_slot){};
    }
    pool->slots[index].generation++;
    return index;
}

void cld_pool_give_back(cld_pool *pool, uint32_t index) {
    pool->slots[index].generation++;
    pool->slots[index].next_free = pool->first_free;
    pool->first_free = index;
    pool->free_count++;
}

clade_status cld_check_distinct(cld_pool *pool, const void *ids, size_t count) {
    size_t distinct = 0;
    for (; distinct < count && !pool->slots[cld_index_in(ids, distinct)].listed_at; distinct++)
        pool->slots[cld_index_in(ids, distinct)].listed_at = (uint32_t)distinct + 1;
    for (size_t i = 0; i < distinct; i++)
        pool->slots[cld_index_in(ids, i)].listed_at = 0;
    return distinct == count ? CLADE_OK : CLD_BAD_ARGUMENT("ids[%zu] is listed twice", distinct);
}
