// Turns the instances in view into one instanced draw for each mesh and winding.

import package::lib::frame::{frame, item_index, TIE};
import package::lib::scene::{mesh_draws, placements, translation, MeshDraw, Placement, MIRRORED};

const TESTED = 2u;

struct Cull {
    // The rows of the projection, for positions relative to the eye.
    clip_from_eye: mat4x4f,
    instances: u32,
    // Two for each mesh: as it is, and mirrored.
    batches: u32,
}

struct Drawn {
    clip_from_object: array<vec4f, 4>,
    // The index, and the top bit if it is mirrored.
    instance: u32,
}

var<immediate> job: Cull;
// Each pipeline's draws, all instances drawn, then for each batch its count and then its cursor.
@group(0) @binding(0) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> draws: array<vec4u>;
@group(0) @binding(0) var<storage, read_write> drawn: array<Drawn>;

fn clip_row(row: vec4f, placement: Placement) -> vec4f {
    let m = placement.world_from_object;
    let shift = dot(row.xyz, translation(m) - frame.eye) + row.w;
    return vec4f(m[0].xyz * row.x + m[1].xyz * row.y + m[2].xyz * row.z, shift);
}

fn clip_from_object(placement: Placement) -> array<vec4f, 4> {
    let rows = job.clip_from_eye;
    return array(clip_row(rows[0], placement), clip_row(rows[1], placement), clip_row(rows[2], placement), clip_row(rows[3], placement));
}

fn reaches(plane: vec4f, mesh: MeshDraw) -> bool {
    return dot(plane, vec4f(mesh.center, 1.0)) + dot(abs(plane.xyz), mesh.half) >= 0.0;
}

fn in_view(instance: u32) -> bool {
    if instance >= job.instances || placements[instance].flags == 0u {
        return false;
    }
    let mesh = mesh_draws[placements[instance].mesh];
    let m = clip_from_object(placements[instance]);
    return reaches(m[3] + m[0], mesh) && reaches(m[3] - m[0], mesh) && reaches(m[3] + m[1], mesh)
        && reaches(m[3] - m[1], mesh) && reaches(m[3] - m[2], mesh);
}

fn batch_of(instance: u32) -> u32 {
    return 2u * placements[instance].mesh + u32((placements[instance].flags & MIRRORED) != 0u);
}

@compute @workgroup_size(64)
fn cull_count(@builtin(global_invocation_id) id: vec3u) {
    if in_view(item_index(id)) {
        atomicAdd(&tallies[4u + batch_of(item_index(id))], 1u);
    }
}

@compute @workgroup_size(64)
fn cull_draws(@builtin(global_invocation_id) id: vec3u) {
    let batch = item_index(id);
    if batch >= job.batches {
        return;
    }
    let count = atomicLoad(&tallies[4u + batch]);
    if count > 0u {
        let mesh = mesh_draws[batch / 2u];
        let pipeline = select(mesh.pipeline, TESTED, (batch & 1u) != 0u && mesh.pipeline == 0u);
        let first = atomicAdd(&tallies[3], count);
        atomicStore(&tallies[4u + batch], first);
        let draw = pipeline * job.batches + atomicAdd(&tallies[pipeline], 1u);
        draws[draw] = vec4u(3u * mesh.triangles, count, 3u * mesh.first_triangle, first);
    }
}

@compute @workgroup_size(64)
fn cull_place(@builtin(global_invocation_id) id: vec3u) {
    let instance = item_index(id);
    if in_view(instance) {
        let batch = batch_of(instance);
        let place = atomicAdd(&tallies[4u + batch], 1u);
        if place < arrayLength(&drawn) {
            // Where two lie in one plane the smaller instance wins, as it does for rays.
            var rows = clip_from_object(placements[instance]);
            rows[2] *= 1.0 - TIE * f32(clamp(placements[instance].flags >> 16u, 111u, 159u) - 111u);
            drawn[place] = Drawn(rows, instance | (batch << 31u));
        }
    }
}
