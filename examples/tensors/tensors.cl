/* Each work-item makes one element of a result, which is packed by batch, row and column. */
#include "view.h"
#include <clade/wgsl.cl>

#define ELEMENT(data, shape, batch, row, column)                                                             \
    AT(data, (batch) * shape.batch_stride + (row) * shape.row_stride + (column) * shape.column_stride)

COMPUTE(multiply, WORKGROUP_SIZE(64, 1, 1),
        STORAGE(0, 0, read, f32, left) STORAGE(0, 1, read, f32, right) STORAGE(0, 2, read_write, f32, product)
            IMMEDIATE(view, a) IMMEDIATE(view, b)) {
    u32 i = global_invocation_id.x, column = i % b.columns, row = i / b.columns % a.rows,
        batch = i / b.columns / a.rows;
    if (i >= arrayLength(product))
        return;
    f32 sum = 0;
    for (u32 k = 0; k < a.columns; k++)
        sum += ELEMENT(left, a, batch, row, k) * ELEMENT(right, b, batch, k, column);
    product[i] = sum;
}

COMPUTE(transpose, WORKGROUP_SIZE(64, 1, 1),
        STORAGE(0, 0, read, f32, from) STORAGE(0, 1, read_write, f32, to) IMMEDIATE(view, a)) {
    u32 i = global_invocation_id.x;
    if (i < arrayLength(to))
        to[i] = ELEMENT(from, a, i / a.rows / a.columns, i % a.rows, i / a.rows % a.columns);
}

COMPUTE(leaky_relu, WORKGROUP_SIZE(64, 1, 1), STORAGE(0, 0, read_write, f32, data) IMMEDIATE(f32, leak)) {
    u32 i = global_invocation_id.x;
    if (i < arrayLength(data))
        data[i] = wgsl_select(data[i] * leak, data[i], data[i] > 0);
}
