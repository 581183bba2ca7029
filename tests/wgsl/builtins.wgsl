@group(0) @binding(0) var<storage, read_write> seen: array<vec4u>;
@group(0) @binding(1) var<storage, read> few: array<u32>;

var<workgroup> sums: array<atomic<u32>, 2>;

fn digits(id: vec3u) -> u32 {
    return id.x * 100 + id.y * 10 + id.z;
}

@compute @workgroup_size(2, 3, 4)
fn look(@builtin(global_invocation_id) global_id: vec3u, @builtin(local_invocation_id) local_id: vec3u,
        @builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u,
        @builtin(num_workgroups) groups: vec3u) {
    // WGSL promises zeros, but this implementation leaves them out for speed.
    if index < 2 {
        atomicStore(&sums[index], 0u);
    }
    workgroupBarrier();
    atomicAdd(&sums[0], index + group.x);
    if index == 5 {
        atomicStore(&sums[1], 1000u);
    }
    workgroupBarrier();
    storageBarrier();
    seen[group.x * 24 + index] = vec4u(digits(global_id) * 1000 + digits(local_id), digits(groups),
                                       atomicLoad(&sums[0]) + atomicLoad(&sums[1]), few[index * 100000 - 1]);
}
