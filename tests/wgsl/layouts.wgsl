struct Mixed { centre: vec3f, radius: f32, mass: f32, axis: vec3f, uv: vec2f, basis: mat3x3f, last: f32 }

@group(0) @binding(0) var<storage, read_write> items: array<Mixed>;

@compute @workgroup_size(1)
fn change(@builtin(global_invocation_id) id: vec3u) {
    let item = &items[id.x];
    (*item).centre += (*item).axis;
    (*item).radius += 100;
    (*item).mass += 200;
    (*item).axis.y += 300;
    (*item).uv.y += 400;
    (*item).basis[1].y += 500;
    (*item).last += f32(arrayLength(&items));
}
