// One step of free spheres under clade's default settings.
const SUBSTEPS = 4;
const SUBSTEP = 1.0 / 60.0 / SUBSTEPS;
const GRAVITY = vec3f(0.0, -9.81, 0.0);

struct Body { position: vec3f, rotation: vec4f, linear: vec3f, angular: vec3f }

@group(0) @binding(0) var<storage, read_write> bodies: array<Body>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&bodies) {
        return;
    }
    var body = bodies[id.x];
    var moved = vec3f();
    for (var i = 0; i < SUBSTEPS; i++) {
        body.linear += GRAVITY * SUBSTEP;
        moved += body.linear * SUBSTEP;
    }
    body.position += moved;
    let half_angle = length(body.angular) * SUBSTEP * SUBSTEPS / 2.0;
    let turn = vec4f(normalize(body.angular) * sin(half_angle), cos(half_angle));
    let q = body.rotation;
    body.rotation = normalize(
        vec4f(turn.w * q.xyz + q.w * turn.xyz + cross(turn.xyz, q.xyz), turn.w * q.w - dot(turn.xyz, q.xyz)));
    bodies[id.x] = body;
}
