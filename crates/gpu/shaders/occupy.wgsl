// Lists the cells that receivers lie in.
//
// A cell's coordinate is wider than an atomic, so a slot of the table is claimed with the index of a
// receiver, from which any thread can work the coordinate out again. No thread ever waits for another.

import package::lib::cells::{
    bricks, cell_list, cell_table, brick_bit, brick_word, cell_coordinate, Cell, BRICK_SHIFT, MOST_PROBES, NEIGHBOUR, OCCUPIED,
};
import package::lib::counters::counters;
import package::lib::frame::{frame, receiver_index};
import package::lib::math::{hash_coordinate, NONE};
import package::lib::receivers::positions;

// A receiver's cell and those around it are numbered along u, then v, then the normal.
const CELLS_AROUND = 27u;
const OWN_CELL = 13u;
const AROUND_BITS = 5u;

struct OccupyParams {
    // Which of those to list.
    first: u32,
    end: u32,
}

@group(0) @binding(0) var<uniform> params: OccupyParams;
// 0, or 1 more than a claim: a receiver's index, and in the low bits one of the cells around it.
@group(0) @binding(0) var<storage, read_write> claims: array<atomic<u32>>;

fn claimed_coordinate(claim: u32) -> vec3i {
    let around = i32(claim & ((1u << AROUND_BITS) - 1u));
    return cell_coordinate(positions[claim >> AROUND_BITS].position) + vec3i(around % 3, around / 3 % 3, around / 9) - 1;
}

fn lies_in(receiver: u32, coordinate: vec3i) -> bool {
    return positions[receiver].normal != NONE && all(cell_coordinate(positions[receiver].position) == coordinate);
}

// Takes a slot if it is free, and gives the claim that it held, or NONE.
fn take_slot(slot: u32, claim: u32) -> u32 {
    var held = atomicLoad(&claims[slot]);
    // The exchange may fail although the slot is free.
    while held == 0u {
        let outcome = atomicCompareExchangeWeak(&claims[slot], 0u, claim + 1u);
        if outcome.exchanged {
            break;
        }
        held = outcome.old_value;
    }
    return held - 1u;
}

fn insert(receiver: u32, around: u32) {
    let claim = (receiver << AROUND_BITS) | around;
    let coordinate = claimed_coordinate(claim);
    let hash = hash_coordinate(coordinate);
    for (var probe = 0u; probe < MOST_PROBES; probe++) {
        let slot = (hash + probe) & (arrayLength(&claims) - 1u);
        let owner = take_slot(slot, claim);
        if owner == NONE {
            let cell = atomicAdd(&counters.cells, 1u);
            if cell < arrayLength(&cell_list) {
                cell_list[cell] = Cell(coordinate, select(NEIGHBOUR, OCCUPIED, around == OWN_CELL), 0u, 0u, 0u);
                cell_table[slot] = cell + 1u;
                atomicOr(&bricks[brick_word(coordinate >> BRICK_SHIFT)], brick_bit(coordinate));
            }
            return;
        }
        if all(claimed_coordinate(owner) == coordinate) {
            return;
        }
    }
    // Counted although it has no slot, so that the host learns how many cells there may be.
    atomicAdd(&counters.cells, 1u);
}

@compute @workgroup_size(8, 8)
fn occupy(@builtin(global_invocation_id) id: vec3u) {
    let receiver = receiver_index(id.xy);
    if any(id.xy >= frame.size) || positions[receiver].normal == NONE {
        return;
    }
    // A receiver leaves its cell to a neighbour that lies in it too, so few threads get to the table.
    let coordinate = cell_coordinate(positions[receiver].position);
    if (id.x > 0u && lies_in(receiver - 1u, coordinate)) || (id.y > 0u && lies_in(receiver - frame.size.x, coordinate)) {
        return;
    }
    for (var around = params.first; around < min(params.end, CELLS_AROUND); around++) {
        insert(receiver, around);
    }
}
