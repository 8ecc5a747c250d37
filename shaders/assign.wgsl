// Gives each listed cell its lights. The twin of `lampgrid-cluster`.
//
// Pairs of cell and light are found twice, in either order: to count them, and then to store them.
// Each pair then finds its own rank in its cell, so the lists do not depend on who came first.

import package::lib::cells::{
    bricks, cells, lists, brick_word, cell_box, find_cell, place_in_brick, to_grid, touches, whole, CellBox,
    BRICK_SHIFT, CELL_PAD,
};
import package::lib::frame::{counters, frame, greatest, has, item_index, FRUSTUM, NONE};
import package::lib::light::{lights, Light, DIRECTIONAL};
import package::lib::light_tree::{lights_in, next_light};

struct Assign {
    // 0 while counting.
    storing: u32,
    lights: u32,
    // Not 0 to rank by distance alone.
    by_distance: u32,
}

struct Pair {
    light: u32,
    // With DROPPED.
    cell: u32,
}

const DROPPED = 0x80000000u;
const LANES_A_LIGHT = 8u;
const MOST_BRICKS = 4096u;

var<immediate> job: Assign;
// Each cell's pairs so far.
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> pairs: array<Pair>;
// The lights that cover too many bricks to walk through.
@group(0) @binding(0) var<storage, read_write> wide_lights: array<u32>;

fn cell_count() -> u32 {
    return min(atomicLoad(&counters.cells), arrayLength(&cells));
}

@compute @workgroup_size(64)
fn assign_by_cell(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= cell_count() {
        return;
    }
    let cell = cells[index];
    let volume = cell_box(cell.place);
    let center = volume.origin + volume.center * volume.axes;
    let half = (volume.half + volume.pad) * mat3x3f(abs(volume.axes[0]), abs(volume.axes[1]), abs(volume.axes[2]));
    var search = lights_in(center - half, center + half);
    var count = 0u;
    for (var light = next_light(&search); light != NONE; light = next_light(&search)) {
        if touches(lights[light], volume) {
            if count < cell.all {
                pairs[cell.first + count] = Pair(light, index);
            }
            count++;
        }
    }
    atomicStore(&cell_counts[index], count);
}

fn offer(light: u32, cell: u32) {
    let count = atomicAdd(&cell_counts[cell], 1u);
    if count < cells[cell].all {
        pairs[cells[cell].first + count] = Pair(light, cell);
    }
}

@compute @workgroup_size(64)
fn assign_by_light(@builtin(global_invocation_id) thread: vec3u) {
    let id = item_index(thread) / LANES_A_LIGHT;
    let lane = thread.x % LANES_A_LIGHT;
    if id >= job.lights || lights[id].reach == 0.0 {
        return;
    }
    let light = lights[id];
    let reach = light.reach / frame.cell_size + 2.0 * CELL_PAD;
    let low = whole(to_grid(light.position) - reach) >> BRICK_SHIFT;
    let span = vec3u((whole(to_grid(light.position) + reach) >> BRICK_SHIFT) - low + 1);
    if has(FRUSTUM) || f32(span.x) * f32(span.y) * f32(span.z) > f32(min(cell_count(), MOST_BRICKS)) {
        if job.storing + lane == 0u {
            wide_lights[atomicAdd(&counters.wide_lights, 1u)] = id;
        }
        return;
    }
    // The lanes share each brick's cells, since most bricks are empty.
    for (var step = 0u; step < span.x * span.y * span.z; step++) {
        let brick = low + vec3i(vec3u(step % span.x, step / span.x % span.y, step / (span.x * span.y)));
        var bits = atomicLoad(&bricks[brick_word(brick)]) & (0x01010101u << lane);
        for (; bits != 0u; bits &= bits - 1u) {
            let place = place_in_brick(brick, firstTrailingBit(bits));
            if touches(light, cell_box(place)) {
                let cell = find_cell(place);
                if cell != NONE {
                    offer(id, cell);
                }
            }
        }
    }
}

// Tries every wide light on every cell. Each group takes its share of the runs of 64 cells.
@compute @workgroup_size(64)
fn assign_wide(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let runs = max((cell_count() + 63u) / 64u, 1u);
    let count = atomicLoad(&counters.wide_lights);
    for (var at = vec2u(group.x % runs, group.x / runs); at.y < count; ) {
        let cell = 64u * at.x + lane;
        if cell < cell_count() && touches(lights[wide_lights[at.y]], cell_box(cells[cell].place)) {
            offer(wide_lights[at.y], cell);
        }
        at = vec2u((at.x + groups.x) % runs, at.y + (at.x + groups.x) / runs);
    }
}

@compute @workgroup_size(64)
fn assign_room(@builtin(global_invocation_id) id: vec3u) {
    let cell = item_index(id);
    if cell >= cell_count() {
        return;
    }
    let count = atomicExchange(&cell_counts[cell], 0u);
    let kept = min(count, frame.capacity);
    let first = atomicAdd(&counters.entries, count);
    atomicMax(&counters.most_entries, first + count);
    if max(first, first + count) <= arrayLength(&pairs) {
        cells[cell].first = first;
        cells[cell].kept = kept;
        cells[cell].all = count;
    }
    atomicMax(&counters.longest_list, count);
    if count > kept && cells[cell].occupied != 0u {
        atomicAdd(&counters.dropped, count - kept);
    }
}

// The cell of a stored pair, or NONE. Where the lists overflowed, some places hold stale pairs.
fn cell_of_pair(pair: u32) -> u32 {
    if pair >= min(atomicLoad(&counters.entries), arrayLength(&pairs)) {
        return NONE;
    }
    let cell = pairs[pair].cell & ~DROPPED;
    if cell >= cell_count() || pair - cells[cell].first >= cells[cell].all {
        return NONE;
    }
    return cell;
}

fn impact(light: Light, volume: CellBox) -> f32 {
    if (light.flags & DIRECTIONAL) != 0u {
        return 1e29 * clamp(greatest(light.emitted), 1e-3, 1e9);
    }
    let offset = volume.axes * (light.position - volume.origin) - volume.center;
    let squared = max(dot(offset, offset), 1e-4 * frame.cell_size * frame.cell_size);
    return select(greatest(light.emitted), 1.0, job.by_distance != 0u) / squared;
}

// -1, 0 or 1, by the first component that differs.
fn compare(a: vec4f, b: vec4f) -> f32 {
    return sign(dot(sign(a - b), vec4f(8.0, 4.0, 2.0, 1.0)));
}

// Equal impacts go by the lights' own parameters, and by id only between identical lights.
fn wins_tie(a: u32, b: u32) -> bool {
    let p = lights[a];
    let q = lights[b];
    let order = 8.0 * compare(vec4f(p.position, p.reach), vec4f(q.position, q.reach))
        + 4.0 * compare(vec4f(p.emitted, p.cone_cosine), vec4f(q.emitted, q.cone_cosine))
        + 2.0 * compare(vec4f(p.direction, p.cone_scale), vec4f(q.direction, q.cone_scale))
        + compare(vec4f(p.radius, f32(p.flags), 0.0, 0.0), vec4f(q.radius, f32(q.flags), 0.0, 0.0));
    return order < 0.0 || (order == 0.0 && a < b);
}

@compute @workgroup_size(64)
fn assign_drop(@builtin(global_invocation_id) id: vec3u) {
    let pair = item_index(id);
    let index = cell_of_pair(pair);
    if index == NONE || cells[index].all == cells[index].kept {
        return;
    }
    let cell = cells[index];
    let volume = cell_box(cell.place);
    let light = pairs[pair].light;
    // The pair's own impact comes from the same instructions as its rivals', so that all agree.
    var own = 0.0;
    var stronger = 0u;
    for (var step = 0u; step < cell.all && stronger < cell.kept; step++) {
        let rival = pairs[cell.first + (pair - cell.first + step) % cell.all].light;
        let strength = impact(lights[rival], volume);
        if step == 0u {
            own = strength;
        } else if strength > own || (strength == own && wins_tie(rival, light)) {
            stronger++;
        }
    }
    if stronger >= cell.kept {
        pairs[pair].cell = index | DROPPED;
    }
}

fn sort_key(pair: Pair) -> u32 {
    return pair.light | (pair.cell & DROPPED);
}

@compute @workgroup_size(64)
fn assign_sort(@builtin(global_invocation_id) id: vec3u) {
    let pair = item_index(id);
    let index = cell_of_pair(pair);
    if index == NONE {
        return;
    }
    let cell = cells[index];
    let key = sort_key(pairs[pair]);
    var rank = 0u;
    for (var other = cell.first; other < cell.first + cell.all; other++) {
        rank += u32(sort_key(pairs[other]) < key);
    }
    lists[cell.first + rank] = pairs[pair].light;
}
