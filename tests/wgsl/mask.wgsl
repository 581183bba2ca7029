struct Test { field: u32, comparison: u32, operand: u32, upper: u32 }

@group(0) @binding(0) var<storage, read> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> mask: array<u32>;
@group(0) @binding(2) var<uniform> test: Test;

fn holds(x: u32) -> bool {
    switch test.comparison {
        case 0u: { return x == test.operand; }
        case 1u: { return x != test.operand; }
        case 2u: { return x < test.operand; }
        case 3u: { return x <= test.operand; }
        case 4u: { return x > test.operand; }
        case 5u: { return x >= test.operand; }
        default: { return test.operand <= x && x <= test.upper; }
    }
}

// Field 0 tests words; 1 and 2 test the keys and values of records.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&mask) {
        mask[id.x] = u32(holds(words[select(2u * id.x + test.field - 1u, id.x, test.field == 0u)]));
    }
}
