// A merge sort of 64-bit keys, each its low and its high word.
const TILE = 64u;

struct Round { count: u32, run: u32 }

@group(0) @binding(0) var<storage, read> keys: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> sorted: array<vec2u>;
@group(0) @binding(2) var<uniform> this_round: Round;
@group(0) @binding(5) var<storage, read_write> offsets: array<u32>;

var<workgroup> tile: array<vec2u, TILE>;

fn before(a: vec2u, b: vec2u) -> bool {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

@compute @workgroup_size(TILE)
fn block_sort(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let start = group.x * TILE;
    let count = min(TILE, this_round.count - start);
    if own < count {
        tile[own] = keys[start + own];
    }
    workgroupBarrier();
    var place = 0u;
    for (var i = 0u; i < count; i++) {
        place += u32(select(before(tile[i], tile[own]), !before(tile[own], tile[i]), i < own));
    }
    if own < count {
        sorted[start + place] = tile[own];
    }
}

// The two runs whose merge holds this place: [x, y) and [y, z).
fn runs_at(place: u32) -> vec3u {
    let start = place - place % (2u * this_round.run);
    return min(start + vec3u(0u, 1u, 2u) * this_round.run, vec3u(this_round.count));
}

// How many of the outputs before `place` come from the first run; at least `least` and at most `most`.
fn merge_path(place: u32, least: u32, most: u32) -> u32 {
    let runs = runs_at(place);
    let diagonal = place - runs.x;
    var low = max(least, diagonal - min(diagonal, runs.z - runs.y));
    var high = min(most, min(diagonal, runs.y - runs.x));
    while low < high {
        let middle = (low + high) / 2u;
        if before(keys[runs.y + diagonal - 1u - middle], keys[runs.x + middle]) {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

@compute @workgroup_size(TILE)
fn find_merge_offsets(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&offsets) {
        offsets[id.x] = merge_path(id.x * TILE, 0u, this_round.run);
    }
}

@compute @workgroup_size(TILE)
fn merge_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if id.x >= this_round.count {
        return;
    }
    let runs = runs_at(id.x);
    let a = runs.x + merge_path(id.x, offsets[group.x], offsets[group.x] + TILE);
    let b = runs.y + id.x - a;
    let takes_b = b < runs.z && (a == runs.y || before(keys[b], keys[a]));
    sorted[id.x] = keys[select(a, b, takes_b)];
}
