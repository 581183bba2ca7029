/* Samples each triangle at least twice to a cell in both directions, and gives each sample its cell's key. */
#include "shared.h"

/* Samples run from the apex to the shortest side, so a sliver takes few of them. */
typedef struct fan {
    float3 apex, from, to;
    uint rows, columns;
} fan;

static fan fan_of(global const float *corners, size_t triangle) {
    float3 a = vload3(3 * triangle, corners), b = vload3(3 * triangle + 1, corners),
           c = vload3(3 * triangle + 2, corners);
    float ab = distance(a, b), bc = distance(b, c), ca = distance(c, a), shortest = min(ab, min(bc, ca));
    fan made = shortest == bc   ? (fan){a, b, c, 0, 0}
               : shortest == ca ? (fan){b, c, a, 0, 0}
                                : (fan){c, a, b, 0, 0};
    made.rows = 2 + (uint)(2 * max(ab, max(bc, ca)));
    made.columns = 2 + (uint)(2 * shortest);
    return made;
}

kernel void count_samples(global const float *corners, global ulong *counts, uint triangle_count) {
    size_t i = get_global_id(0);
    if (i < triangle_count) {
        fan own = fan_of(corners, i);
        counts[i] = (ulong)own.rows * own.columns;
    }
}

/* `ends` holds the inclusive sums of the counts. */
kernel void write_keys(global const float *corners, global const ulong *ends, global uint *keys,
                       uint triangle_count) {
    size_t i = get_global_id(0);
    if (i >= ends[triangle_count - 1])
        return;
    uint low = 0;
    for (uint high = triangle_count - 1; low < high;) {
        uint middle = (low + high) / 2;
        if (ends[middle] <= i)
            low = middle + 1;
        else
            high = middle;
    }
    fan own = fan_of(corners, low);
    uint sample = (uint)(ends[low] - 1 - i), row = sample / own.columns, column = sample % own.columns;
    float3 on_side = mix(own.from, own.to, (float)column / (float)(own.columns - 1));
    uint3 cell = convert_uint3_sat(mix(own.apex, on_side, (float)row / (float)(own.rows - 1)));
    keys[i] = (cell.y << CELL_BITS | cell.z) << CELL_BITS | cell.x;
}

kernel void subtract_neighbours(global const uint *keys, global uint *steps, uint count) {
    size_t i = get_global_id(0);
    if (i < count)
        steps[i] = i > 0 ? keys[i] - keys[i - 1] : 1;
}
