#include <clade/wgsl.cl>

static u32 digits(vec3u id) {
    return id.x * 100 + id.y * 10 + id.z;
}

COMPUTE(look, WORKGROUP_SIZE(2, 3, 4),
        STORAGE(0, 0, read_write, vec4u, seen) STORAGE(0, 1, read, u32, few) WORKGROUP(u32, sums, 2)) {
    u32 index = local_invocation_index;
    atomic_add(&sums[0], index + workgroup_id.x);
    if (index == 5)
        atomicStore(&sums[1], 1000);
    workgroupBarrier();
    storageBarrier();
    seen[workgroup_id.x * 24 + index] =
        (vec4u)(digits(global_invocation_id) * 1000 + digits(local_invocation_id), digits(num_workgroups),
                atomicLoad(&sums[0]) + atomicLoad(&sums[1]), AT(few, index * 100000 - 1));
}
