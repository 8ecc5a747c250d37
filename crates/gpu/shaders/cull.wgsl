// Turns the instances in view into one instanced draw for each mesh and winding.

import package::lib::bvh::{instances, translation, GpuInstance, MIRRORED};
import package::lib::draws::{DrawArguments, DrawnInstance, DRAWN_MIRRORED};
import package::lib::frame::frame;
import package::lib::math::item_index;

// The pipelines: each has a list of draws.
const ONE_SIDED = 0u;
const TWO_SIDED = ONE_SIDED + 1u;
// The fragment shader asks the material.
const TESTED = TWO_SIDED + 1u;
const RASTER_PIPELINES = TESTED + 1u;

struct MeshDraw {
    center: vec3f,
    first_triangle: u32,
    half_size: vec3f,
    triangles: u32,
    pipeline: u32,
}

struct CullParams {
    // The rows of the projection, for positions relative to the eye.
    clip_from_eye: mat4x4f,
    // Two for each mesh: as it is, and mirrored.
    batches: u32,
}

// `tallies` holds each pipeline's draws, all instances drawn, then for each batch its count and later its cursor.
const DRAWN_TALLY = RASTER_PIPELINES;
const FIRST_BATCH_TALLY = DRAWN_TALLY + 1u;

@group(0) @binding(0) var<uniform> params: CullParams;
@group(0) @binding(0) var<storage> mesh_draws: array<MeshDraw>;
@group(0) @binding(0) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> draws: array<DrawArguments>;
@group(0) @binding(0) var<storage, read_write> drawn: array<DrawnInstance>;

fn clip_row(row: vec4f, instance: GpuInstance) -> vec4f {
    let m = instance.world_from_object;
    let shift = dot(row.xyz, translation(m) - frame.eye) + row.w;
    return vec4f(m[0].xyz * row.x + m[1].xyz * row.y + m[2].xyz * row.z, shift);
}

fn clip_from_object(instance: GpuInstance) -> array<vec4f, 4> {
    let rows = params.clip_from_eye;
    return array(clip_row(rows[0], instance), clip_row(rows[1], instance), clip_row(rows[2], instance), clip_row(rows[3], instance));
}

fn is_inside(plane: vec4f, mesh: MeshDraw) -> bool {
    return dot(plane, vec4f(mesh.center, 1.0)) + dot(abs(plane.xyz), mesh.half_size) >= 0.0;
}

fn in_view(instance: u32) -> bool {
    if instance >= frame.instances || instances[instance].flags == 0u {
        return false;
    }
    let mesh = mesh_draws[instances[instance].mesh];
    let m = clip_from_object(instances[instance]);
    return is_inside(m[3] + m[0], mesh) && is_inside(m[3] - m[0], mesh) && is_inside(m[3] + m[1], mesh)
        && is_inside(m[3] - m[1], mesh) && is_inside(m[3] - m[2], mesh);
}

fn batch_of(instance: u32) -> u32 {
    return 2u * instances[instance].mesh + u32((instances[instance].flags & MIRRORED) != 0u);
}

@compute @workgroup_size(64)
fn cull_count(@builtin(global_invocation_id) id: vec3u) {
    if in_view(item_index(id)) {
        atomicAdd(&tallies[FIRST_BATCH_TALLY + batch_of(item_index(id))], 1u);
    }
}

@compute @workgroup_size(64)
fn cull_draws(@builtin(global_invocation_id) id: vec3u) {
    let batch = item_index(id);
    if batch >= params.batches {
        return;
    }
    let count = atomicLoad(&tallies[FIRST_BATCH_TALLY + batch]);
    if count > 0u {
        let mesh = mesh_draws[batch / 2u];
        let pipeline = select(mesh.pipeline, TESTED, (batch & 1u) != 0u && mesh.pipeline == ONE_SIDED);
        let first = atomicAdd(&tallies[DRAWN_TALLY], count);
        atomicStore(&tallies[FIRST_BATCH_TALLY + batch], first);
        let draw = pipeline * params.batches + atomicAdd(&tallies[pipeline], 1u);
        draws[draw] = DrawArguments(3u * mesh.triangles, count, 3u * mesh.first_triangle, first);
    }
}

@compute @workgroup_size(64)
fn cull_instances(@builtin(global_invocation_id) id: vec3u) {
    let instance = item_index(id);
    if in_view(instance) {
        let batch = batch_of(instance);
        let at = atomicAdd(&tallies[FIRST_BATCH_TALLY + batch], 1u);
        if at < arrayLength(&drawn) {
            drawn[at] = DrawnInstance(clip_from_object(instances[instance]), instance | ((batch & 1u) * DRAWN_MIRRORED));
        }
    }
}
