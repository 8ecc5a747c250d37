// Lists the cells that visible surfaces lie in.
//
// A cell's place is wider than an atomic, so a slot of the table is claimed with the index of a
// pixel, from which any thread can work the place out again. No thread ever waits for another.

import package::lib::cells::{
    bricks, cells, cell_table, brick_bit, brick_word, hash_place, place_of, Cell, BRICK_SHIFT, MOST_PROBES,
};
import package::lib::frame::{counters, frame, pixel_index, NONE};
import package::lib::gbuffer::points;

struct Occupy {
    // The cells to list, out of the 27 about a pixel's own, which is the 13th.
    first: u32,
    end: u32,
}

var<immediate> job: Occupy;
// A pixel's index times 32 plus one of the 27, or NONE.
@group(0) @binding(0) var<storage, read_write> claims: array<atomic<u32>>;

fn claimed_place(claim: u32) -> vec3i {
    let around = i32(claim & 31u);
    return place_of(points[claim >> 5u].position) + vec3i(around % 3, around / 3 % 3, around / 9) - 1;
}

fn lies_in(pixel: u32, place: vec3i) -> bool {
    return points[pixel].normal != NONE && all(place_of(points[pixel].position) == place);
}

fn insert(claim: u32) {
    let place = claimed_place(claim);
    let hash = hash_place(place);
    for (var probe = 0u; probe < MOST_PROBES; probe++) {
        let slot = (hash + probe) & (arrayLength(&claims) - 1u);
        var owner = atomicLoad(&claims[slot]);
        if owner == NONE {
            // This compiles to SPIR-V's strong exchange, which never fails without cause.
            owner = atomicCompareExchangeWeak(&claims[slot], NONE, claim).old_value;
        }
        if owner == NONE {
            let cell = atomicAdd(&counters.cells, 1u);
            if cell < arrayLength(&cells) {
                cells[cell] = Cell(place, u32((claim & 31u) == 13u), 0u, 0u, 0u, 0u);
                cell_table[slot] = cell;
                atomicOr(&bricks[brick_word(place >> BRICK_SHIFT)], brick_bit(place));
            }
            return;
        }
        if all(claimed_place(owner) == place) {
            return;
        }
    }
    // Counted although it has no slot, so that the host learns how many cells there may be.
    atomicAdd(&counters.cells, 1u);
}

@compute @workgroup_size(8, 8)
fn occupy(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_index(id.xy);
    if any(id.xy >= frame.size) || points[pixel].normal == NONE {
        return;
    }
    // A pixel leaves its cell to a neighbour that shares it, so few threads reach the table.
    let place = place_of(points[pixel].position);
    if (id.x > 0u && lies_in(pixel - 1u, place)) || (id.y > 0u && lies_in(pixel - frame.size.x, place)) {
        return;
    }
    for (var around = job.first; around < job.end; around++) {
        insert((pixel << 5u) | around);
    }
}
