// The occupied cells, the hash table that finds them, and their lists of lights.

import package::lib::frame::{frame, has, FRUSTUM, NONE};
import package::lib::light::{Light, DIRECTIONAL};

struct Cell {
    // Along u, v and the normal. With FRUSTUM: the tile's column and row, and the slice.
    place: vec3i,
    // Not 0 if a surface lies in it; the others are neighbours, which the smooth term needs.
    occupied: u32,
    // Where its list starts. The kept lights come first, then the dropped; each by ascending id.
    first: u32,
    kept: u32,
    all: u32,
    unused: u32,
}

@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
// A cell's index, or NONE. Its length is a power of two.
@group(0) @binding(0) var<storage, read_write> cell_table: array<u32>;
@group(0) @binding(0) var<storage, read_write> lists: array<u32>;
// For each pixel, where its cell's list starts, and how many slots it has.
@group(0) @binding(0) var<storage, read_write> pixel_lists: array<vec2u>;
// A bit for each cell of a brick, by the brick's hash. Bricks may share a word, so a set bit is a hint.
@group(0) @binding(0) var<storage, read_write> bricks: array<atomic<u32>>;

// A brick is 4 × 4 × 2 cells.
const BRICK_SHIFT = vec3u(2u, 2u, 1u);
// The table is at most half full, so a longer run of taken places means that it has overflowed.
const MOST_PROBES = 128u;
// Cells count as this much larger, as a share of their size, to cover rounding.
const CELL_PAD = 1e-3;
// A frustum cell's side in pixels.
const FRUSTUM_TILE = 32.0;

fn to_grid(v: vec3f) -> vec3f {
    return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v));
}

fn from_grid(v: vec3f) -> vec3f {
    return (frame.grid_u * v.x + frame.grid_v * v.y + frame.grid_normal * v.z) * (frame.cell_size * frame.cell_size);
}

fn to_view(v: vec3f) -> vec3f {
    return vec3f(dot(frame.right, v), -dot(frame.up, v), dot(frame.forward, v));
}

fn whole(v: vec3f) -> vec3i {
    return vec3i(floor(clamp(v, vec3f(-1e9), vec3f(1e9))));
}

// Slices are as deep as tiles are wide, so they grow exponentially under a perspective camera.
fn place_of(position: vec3f) -> vec3i {
    if !has(FRUSTUM) {
        return whole(to_grid(position));
    }
    let view = to_view(position - frame.eye);
    let tile = FRUSTUM_TILE * frame.pixel_size;
    let depth = max(view.z, frame.near);
    let sliced = vec3f(view.xy / (depth * tile), log2(depth / frame.near) / log2(1.0 + tile));
    return whole(select(sliced, view / tile, frame.orthographic != 0u));
}

// A cell as a box along its own three axes, which are the rows of `axes`, from `origin`.
struct CellBox {
    origin: vec3f,
    axes: mat3x3f,
    center: vec3f,
    half: vec3f,
    // What lights are widened by, to cover rounding.
    pad: f32,
}

fn cell_box(place: vec3i) -> CellBox {
    let low = vec3f(place) - CELL_PAD;
    let high = vec3f(place) + (1.0 + CELL_PAD);
    if !has(FRUSTUM) {
        let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size;
        return CellBox(vec3f(0.0), axes, (vec3f(place) + 0.5) * frame.cell_size, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size);
    }
    let tile = FRUSTUM_TILE * frame.pixel_size;
    let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile));
    let parallel = frame.orthographic != 0u;
    let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel);
    let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel);
    return CellBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0);
}

// How far a cone of length 1 reaches along axes with which its own makes these cosines.
fn cone_extent(cosines: vec3f, cosine: f32, sine: f32) -> vec3f {
    let rim = cosines * cosine + sqrt(max(1.0 - cosines * cosines, vec3f(0.0))) * sine;
    return select(max(rim, vec3f(0.0)), vec3f(1.0), cosines >= vec3f(cosine));
}

// Whether a light's volume may meet a cell. The twin of the test in `lampgrid-grid`.
fn touches(light: Light, cell: CellBox) -> bool {
    if (light.flags & DIRECTIONAL) != 0u {
        return true;
    }
    let to_cell = cell.center - cell.axes * (light.position - cell.origin);
    let gap = max(abs(to_cell) - cell.half, vec3f(0.0));
    if dot(gap, gap) > (light.reach + cell.pad) * (light.reach + cell.pad) {
        return false;
    }
    if light.cone_cosine <= -1.0 {
        return true;
    }
    let axis = cell.axes * light.direction;
    let cosine = light.cone_cosine;
    let sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    let beyond = to_cell - cell.half - cell.pad > light.reach * cone_extent(axis, cosine, sine);
    let behind = to_cell + cell.half + cell.pad < -light.reach * cone_extent(-axis, cosine, sine);
    let along = dot(to_cell, axis);
    let aside = length(cross(to_cell, axis));
    return !any(beyond) && !any(behind) && aside * cosine - along * sine <= length(cell.half) + cell.pad;
}

fn hash_place(place: vec3i) -> u32 {
    let scattered = bitcast<vec3u>(place) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    var hash = scattered.x + scattered.y + scattered.z;
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    return hash ^ (hash >> 14u);
}

// A cell's index, or NONE if this frame has no cell there.
fn find_cell(place: vec3i) -> u32 {
    let hash = hash_place(place);
    for (var probe = 0u; probe < MOST_PROBES; probe++) {
        let cell = cell_table[(hash + probe) & (arrayLength(&cell_table) - 1u)];
        if cell == NONE || all(cells[cell].place == place) {
            return cell;
        }
    }
    return NONE;
}

fn brick_word(brick: vec3i) -> u32 {
    return hash_place(brick) & (arrayLength(&bricks) - 1u);
}

fn brick_bit(place: vec3i) -> u32 {
    return 1u << u32(dot(place & vec3i(3, 3, 1), vec3i(1, 4, 16)));
}

fn place_in_brick(brick: vec3i, bit: u32) -> vec3i {
    return (brick << BRICK_SHIFT) + vec3i(vec3u(bit & 3u, (bit >> 2u) & 3u, bit >> 4u));
}
