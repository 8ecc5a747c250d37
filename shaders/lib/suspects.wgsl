// The triangle that last blocked a light for a tile of pixels, which is tried before any search.
//
// An entry may be stale, torn or another tile's. It is only a hint, so it never changes a result.

import package::lib::frame::Ray;
import package::lib::scene::{mesh_draws, placements, triangles, times, translation};
import package::lib::trace::{meet, ANY_CASTER};

// Instance and triangle. Its length is a power of two.
@group(0) @binding(0) var<storage, read_write> suspects: array<vec2u>;

// A suspect counts only this far inside its edges, where a search could not have missed it.
const WELL_INSIDE = -1e-3;

fn suspect_index(pixel: vec2u, light: u32) -> u32 {
    let tile = pixel / 16u;
    let hash = (tile.x + (tile.y << 16u)) * 0x9e3779b1u;
    return ((hash >> 8u) + light) & (arrayLength(&suspects) - 1u);
}

fn is_guilty(suspect: vec2u, ray: Ray, layers: u32) -> bool {
    if suspect.x >= arrayLength(&placements) || (placements[suspect.x].flags & layers) == 0u {
        return false;
    }
    let mesh = &mesh_draws[placements[suspect.x].mesh];
    if suspect.y - (*mesh).first_triangle >= (*mesh).triangles {
        return false;
    }
    let rows = placements[suspect.x].object_from_world;
    let origin = times(rows, ray.origin - translation(rows));
    return meet(suspect.y, WELL_INSIDE, origin, times(rows, ray.direction), 0.0, ray.length, ANY_CASTER) > 0.0;
}
