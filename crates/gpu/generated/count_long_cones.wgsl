@compute @workgroup_size(1) fn count_long_cones() { let groups = (queue_length() + GROUP_ITEMS - 1u) / GROUP_ITEMS; queue_groups[0] = min(groups, GROUPS_A_ROW); queue_groups[1] = (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW; queue_groups[2] = 1u; }
@group(0) @binding(0) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read_write> queue_groups: array<u32>;
@group(0) @binding(2) var<uniform> params: ReachParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn queue_capacity() -> u32 { return (arrayLength(&masks) - params.queue - 1u) / 2u; }
fn queue_length() -> u32 { return min(atomicLoad(&masks[params.queue]), queue_capacity()); }
struct ReachParams { first_row: u32, slots: u32, queue: u32 }
