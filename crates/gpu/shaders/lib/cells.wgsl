// The occupied cells, and the hash table that finds them.

import package::lib::features::FRUSTUM_CELLS;
import package::lib::frame::frame;
import package::lib::light::OrientedBox;
import package::lib::math::{hash_coordinate, NONE};

struct Cell {
    // Along u, v and the normal. In the frustum: the tile's column and row, and the slice.
    coordinate: vec3i,
    // OCCUPIED, NEIGHBOUR, or in a cleared buffer 0.
    state: u32,
    // Where its list starts. The kept lights come first, then the dropped; each by ascending id.
    first: u32,
    kept: u32,
    listed: u32,
}

// A receiver lies in it.
const OCCUPIED = 1u;
// Only residual irradiance needs it.
const NEIGHBOUR = 2u;

@group(0) @binding(0) var<storage, read_write> cell_list: array<Cell>;
// A cell's index plus 1, or 0. Its length is a power of two.
@group(0) @binding(0) var<storage, read_write> cell_table: array<u32>;
// A bit for each cell of a brick, by the brick's hash. Bricks may share a word, so a set bit is a hint.
@group(0) @binding(0) var<storage, read_write> bricks: array<atomic<u32>>;

// A brick is 4 × 4 × 2 cells.
const BRICK_SHIFT = vec3u(2u, 2u, 1u);
// The table is at most half full, so a longer run of taken slots means that it has overflowed.
const MOST_PROBES = 128u;
// Cells count as this much larger, as a fraction of their size, to cover rounding.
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

// A position, measured in cells. Slices are as deep as tiles are wide, so they grow exponentially under a
// perspective camera.
fn in_cells(position: vec3f) -> vec3f {
    if !FRUSTUM_CELLS {
        return to_grid(position);
    }
    let view = to_view(position - frame.eye);
    let tile = FRUSTUM_TILE * frame.pixel_size;
    let depth = max(view.z, frame.near);
    let sliced = vec3f(view.xy / (depth * tile), log2(depth / frame.near) / log2(1.0 + tile));
    return select(sliced, view / tile, frame.orthographic != 0u);
}

fn cell_coordinate(position: vec3f) -> vec3i {
    return whole(in_cells(position));
}

fn cell_box(coordinate: vec3i) -> OrientedBox {
    if !FRUSTUM_CELLS {
        let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size;
        let center = (vec3f(coordinate) + 0.5) * frame.cell_size;
        return OrientedBox(vec3f(0.0), axes, center, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size);
    }
    let low = vec3f(coordinate) - CELL_PAD;
    let high = vec3f(coordinate) + (1.0 + CELL_PAD);
    let tile = FRUSTUM_TILE * frame.pixel_size;
    let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile));
    let parallel = frame.orthographic != 0u;
    let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel);
    let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel);
    return OrientedBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0);
}

// A cell's index, or NONE if no cell has been listed there.
fn find_cell(coordinate: vec3i) -> u32 {
    let hash = hash_coordinate(coordinate);
    for (var probe = 0u; probe < MOST_PROBES; probe++) {
        let cell = cell_table[(hash + probe) & (arrayLength(&cell_table) - 1u)] - 1u;
        if cell == NONE || all(cell_list[cell].coordinate == coordinate) {
            return cell;
        }
    }
    return NONE;
}

// Two shaders need not round alike, so a point at a border may have been listed in the cell beyond it. That cell's
// padding holds the point too.
fn find_cell_around(position: vec3f) -> u32 {
    let place = in_cells(position);
    var cell = find_cell(whole(place));
    for (var corner = 0u; corner < 8u && cell == NONE; corner++) {
        let side = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) - 0.5;
        cell = find_cell(whole(place + CELL_PAD * side));
    }
    return cell;
}

fn brick_word(brick: vec3i) -> u32 {
    return hash_coordinate(brick) & (arrayLength(&bricks) - 1u);
}

fn brick_bit(coordinate: vec3i) -> u32 {
    return 1u << u32(dot(coordinate & vec3i(3, 3, 1), vec3i(1, 4, 16)));
}

fn cell_in_brick(brick: vec3i, bit: u32) -> vec3i {
    return (brick << BRICK_SHIFT) + vec3i(vec3u(bit & 3u, (bit >> 2u) & 3u, bit >> 4u));
}
