/* The declarations of a COMPUTE kernel, and the part of each kernel that they turn into. */
#ifndef CLADE_KERNELS_WGSL_DECLARATIONS_CL
#define CLADE_KERNELS_WGSL_DECLARATIONS_CL

#include "lib/wgsl/types.cl"

/* clang-format off */
#define STORAGE(group, binding, access, type, name) (CLADE_BINDING, group, binding, CLADE_##access, type, name)
#define UNIFORM(group, binding, type, name) (CLADE_BINDING, group, binding, CLADE_uniform, type, name)
#define IMMEDIATE(type, name) (CLADE_VALUE, 0, 0, 0, type, name)
#define WORKGROUP(type, name, count) (CLADE_LOCAL, 0, 0, count, type, name)

/* OpenCL C has no variadic macros, so the declarations form a sequence (a)(b)(c). Two macros take turns to eat it,
 * each naming the other, until the last element names none. */
#define CLADE_EACH(part, declarations) part##_A declarations (CLADE_LAST, 0, 0, 0, 0, 0)
#define CLADE_BINDING_THEN(next) next
#define CLADE_VALUE_THEN(next) next
#define CLADE_LOCAL_THEN(next) next
#define CLADE_LAST_THEN(next)
#define CLADE_PARAMETER_A(sort, g, b, k, t, n) sort##_PARAMETER(g, b, k, t, n) sort##_THEN(CLADE_PARAMETER_B)
#define CLADE_PARAMETER_B(sort, g, b, k, t, n) sort##_PARAMETER(g, b, k, t, n) sort##_THEN(CLADE_PARAMETER_A)
#define CLADE_FORMAL_A(sort, g, b, k, t, n) sort##_FORMAL(g, b, k, t, n) sort##_THEN(CLADE_FORMAL_B)
#define CLADE_FORMAL_B(sort, g, b, k, t, n) sort##_FORMAL(g, b, k, t, n) sort##_THEN(CLADE_FORMAL_A)
#define CLADE_ACTUAL_A(sort, g, b, k, t, n) sort##_ACTUAL(g, b, k, t, n) sort##_THEN(CLADE_ACTUAL_B)
#define CLADE_ACTUAL_B(sort, g, b, k, t, n) sort##_ACTUAL(g, b, k, t, n) sort##_THEN(CLADE_ACTUAL_A)
#define CLADE_DECLARE_A(sort, g, b, k, t, n) sort##_DECLARE(g, b, k, t, n) sort##_THEN(CLADE_DECLARE_B)
#define CLADE_DECLARE_B(sort, g, b, k, t, n) sort##_DECLARE(g, b, k, t, n) sort##_THEN(CLADE_DECLARE_A)
#define CLADE_CLEAR_A(sort, g, b, k, t, n) sort##_CLEAR(g, b, k, t, n) sort##_THEN(CLADE_CLEAR_B)
#define CLADE_CLEAR_B(sort, g, b, k, t, n) sort##_CLEAR(g, b, k, t, n) sort##_THEN(CLADE_CLEAR_A)
#define CLADE_LOCAL_SIZE_A(sort, g, b, k, t, n) sort##_LOCAL_SIZE(g, b, k, t, n) sort##_THEN(CLADE_LOCAL_SIZE_B)
#define CLADE_LOCAL_SIZE_B(sort, g, b, k, t, n) sort##_LOCAL_SIZE(g, b, k, t, n) sort##_THEN(CLADE_LOCAL_SIZE_A)
#define CLADE_DESCRIBE_A(sort, g, b, k, t, n) sort##_DESCRIBE(g, b, k, t, n) sort##_THEN(CLADE_DESCRIBE_B)
#define CLADE_DESCRIBE_B(sort, g, b, k, t, n) sort##_DESCRIBE(g, b, k, t, n) sort##_THEN(CLADE_DESCRIBE_A)

#define CLADE_read_write 0
#define CLADE_read 1
#define CLADE_uniform 2
#define CLADE_SPACE(kind) CLADE_SPACE_##kind
#define CLADE_SPACE_0 global
#define CLADE_SPACE_1 global const
#define CLADE_SPACE_2 global const

/* A binding is its whole buffer, and the offset and size of the range in bytes. */
#define CLADE_BINDING_PARAMETER(g, b, k, t, n) CLADE_SPACE(k) uchar *n, ulong2 n##_range,
#define CLADE_BINDING_FORMAL(g, b, k, t, n) CLADE_SPACE(k) t *n, ulong n##_size,
#define CLADE_BINDING_ACTUAL(g, b, k, t, n) (CLADE_SPACE(k) t *)(n + n##_range.x), n##_range.y,
#define CLADE_BINDING_DECLARE(g, b, k, t, n)
#define CLADE_BINDING_CLEAR(g, b, k, t, n)
#define CLADE_BINDING_LOCAL_SIZE(g, b, k, t, n)
#define CLADE_BINDING_DESCRIBE(g, b, k, t, n) vstore4((vec4u)(k, g, b, sizeof(t)), 0, clade_words += 4);

#define CLADE_VALUE_PARAMETER(g, b, k, t, n) t n,
#define CLADE_VALUE_FORMAL(g, b, k, t, n) const t n,
#define CLADE_VALUE_ACTUAL(g, b, k, t, n) n,
#define CLADE_VALUE_DECLARE(g, b, k, t, n)
#define CLADE_VALUE_CLEAR(g, b, k, t, n)
#define CLADE_VALUE_LOCAL_SIZE(g, b, k, t, n)
#define CLADE_VALUE_DESCRIBE(g, b, k, t, n) CLADE_BINDING_DESCRIBE(0, sizeof(struct { char before; t value; }) - sizeof(t), 3, t, n)

#define CLADE_LOCAL_PARAMETER(g, b, k, t, n)
#define CLADE_LOCAL_FORMAL(g, b, k, t, n) local t *n, ulong n##_size,
#define CLADE_LOCAL_ACTUAL(g, b, k, t, n) n, sizeof n,
#define CLADE_LOCAL_DECLARE(g, b, k, t, n) local t n[k];
#define CLADE_LOCAL_CLEAR(g, b, k, t, n) \
    for (u32 clade_first = 0; clade_first < (k); clade_first += clade_size.x * clade_size.y * clade_size.z) { \
        const t clade_zero[1] = {0}; \
        if (clade_first + clade_local_index() < (k)) \
            n[clade_first + clade_local_index()] = clade_zero[0]; \
    }
#define CLADE_LOCAL_LOCAL_SIZE(g, b, k, t, n) (u32)(sizeof(t) * (k) + 15) / 16 * 16 +
#define CLADE_LOCAL_DESCRIBE(g, b, k, t, n)

#define CLADE_LAST_PARAMETER(g, b, k, t, n)
#define CLADE_LAST_FORMAL(g, b, k, t, n)
#define CLADE_LAST_ACTUAL(g, b, k, t, n)
#define CLADE_LAST_DECLARE(g, b, k, t, n)
#define CLADE_LAST_CLEAR(g, b, k, t, n)
#define CLADE_LAST_LOCAL_SIZE(g, b, k, t, n)
#define CLADE_LAST_DESCRIBE(g, b, k, t, n)
/* clang-format on */

#endif
