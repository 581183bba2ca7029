/* COMPUTE declares an entry point with all that it binds:
 *
 *     COMPUTE(scale, WORKGROUP_SIZE(64, 1, 1),
 *             STORAGE(0, 0, read_write, f32, data)
 *             UNIFORM(0, 1, settings, given)) {
 *         AT(data, global_invocation_id.x) *= given->factor;
 *     }
 *
 * The braces become a function, which two kernels call: one for direct dispatches, and one whose work-groups
 * share out those of an indirect dispatch. A third kernel tells the host what was declared. */
#ifndef CLADE_KERNELS_WGSL_ENTRY_CL
#define CLADE_KERNELS_WGSL_ENTRY_CL

#include "lib/faults.h"
#include "lib/wgsl/declarations.cl"
#include "lib/wgsl/types.cl"

#define WORKGROUP_SIZE(x, y, z) (x, y, z)

#define arrayLength(array) ((u32)min(array##_size / sizeof *array, (ulong)UINT_MAX))

/* An element that is always inside the array, or inside the `length` elements at a pointer. */
#define AT(array, index) AT_WITHIN(array, arrayLength(array), index)
#define AT_WITHIN(pointer, length, index) ((pointer)[min((u32)(index), (u32)(length) - 1)])

#define workgroupBarrier() local_barrier()
#define storageBarrier() global_barrier()

/* A pipeline overrides the work-group size by defining this. */
#ifndef CLADE_SIDE
#define CLADE_SIDE(axis, declared) (declared)
#endif
#define CLADE_SIDES(x, y, z) CLADE_SIDE(0, x), CLADE_SIDE(1, y), CLADE_SIDE(2, z)

#define CLADE_BUILTINS                                                                                       \
    vec3u global_invocation_id, vec3u local_invocation_id, u32 local_invocation_index, vec3u workgroup_id,   \
        vec3u num_workgroups, vec3u workgroup_size

INLINE vec3u clade_local_id(void) {
    return (vec3u)(get_local_id(0), get_local_id(1), get_local_id(2));
}

INLINE u32 clade_local_index(void) {
    return get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

/* As in WebGPU, counts past the limits run nothing. */
INLINE vec3u clade_indirect_counts(global const u32 *words, global u32 *faults, ulong2 offset_and_limit) {
    vec3u counts = vload3(0, words + offset_and_limit.x / sizeof *words);
    if (max(counts.x, max(counts.y, counts.z)) <= offset_and_limit.y &&
        (ulong)counts.x * counts.y <= INT_MAX / max(counts.z, 1U))
        return counts;
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0 &&
        min(counts.x, min(counts.y, counts.z)) > 0)
        atomic_or(faults, CLD_FAULT_WORKGROUPS);
    return 0;
}

#define CLADE_CALL(name, sides, declarations, group, groups)                                                 \
    do {                                                                                                     \
        const vec3u clade_size = (vec3u)(CLADE_SIDES sides);                                                 \
        const bool clade_has_locals = CLADE_EACH(CLADE_LOCAL_SIZE, declarations) 0 > 0;                      \
        CLADE_EACH(CLADE_CLEAR, declarations)                                                                \
        if (clade_has_locals)                                                                                \
            local_barrier();                                                                                 \
        name##_clade_body(CLADE_EACH(CLADE_ACTUAL, declarations)(group) * clade_size + clade_local_id(),     \
                          clade_local_id(), clade_local_index(), group, groups, clade_size);                 \
    } while (0)

#define COMPUTE(name, sides, declarations)                                                                   \
    INLINE void name##_clade_body(CLADE_EACH(CLADE_FORMAL, declarations) CLADE_BUILTINS);                    \
    kernel __attribute__((reqd_work_group_size(CLADE_SIDES sides))) void name(                               \
        CLADE_EACH(CLADE_PARAMETER, declarations) ulong2 clade_unused) {                                     \
        CLADE_EACH(CLADE_DECLARE, declarations)                                                              \
        vec3u clade_group = (vec3u)(get_group_id(0), get_group_id(1), get_group_id(2));                      \
        vec3u clade_groups = (vec3u)(get_num_groups(0), get_num_groups(1), get_num_groups(2));               \
        CLADE_CALL(name, sides, declarations, clade_group, clade_groups);                                    \
    }                                                                                                        \
    kernel __attribute__((reqd_work_group_size(CLADE_SIDES sides))) void name##_clade_indirect(              \
        CLADE_EACH(CLADE_PARAMETER, declarations) global const u32 *clade_counts, global u32 *clade_faults,  \
        ulong2 clade_where) {                                                                                \
        CLADE_EACH(CLADE_DECLARE, declarations)                                                              \
        vec3u clade_groups = clade_indirect_counts(clade_counts, clade_faults, clade_where);                 \
        for (u32 clade_turn = get_group_id(0);                                                               \
             clade_turn < clade_groups.x * clade_groups.y * clade_groups.z;                                  \
             clade_turn += get_num_groups(0)) {                                                              \
            u32 clade_row = clade_turn / clade_groups.x;                                                     \
            vec3u clade_group = (vec3u)(clade_turn % clade_groups.x, clade_row % clade_groups.y,             \
                                        clade_row / clade_groups.y);                                         \
            CLADE_CALL(name, sides, declarations, clade_group, clade_groups);                                \
            local_barrier();                                                                                 \
        }                                                                                                    \
    }                                                                                                        \
    kernel void name##_clade_describe(global u32 *clade_words) {                                             \
        vstore4((vec4u)(CLADE_SIDES sides, CLADE_EACH(CLADE_LOCAL_SIZE, declarations) 0), 0, clade_words);   \
        CLADE_EACH(CLADE_DESCRIBE, declarations)                                                             \
    }                                                                                                        \
    INLINE void name##_clade_body(CLADE_EACH(CLADE_FORMAL, declarations) CLADE_BUILTINS)

#endif
