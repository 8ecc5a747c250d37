@compute @workgroup_size(64) fn pages_fit(@builtin(local_invocation_index) shortage: u32) { var needed = 0u; for (var far = 0u; far < 32u; far++) { let lost = levels_lost(far, shortage); if lost < LEVELS { needed += atomicLoad(&page_state.needs[LEVELS * far + lost]); } } if needed > pool.capacity { atomicMax(&page_state.shortage, shortage + 1u); } }
@group(0) @binding(0) var<storage, read_write> page_state: PageState;
@group(0) @binding(1) var<uniform> pool: PoolParams;
const LEVELS = 4u;
fn levels_lost(farness: u32, shortage: u32) -> u32 { return (max(shortage + farness, 31u) - 24u) / 8u; }
struct PageState { shortage: atomic<u32>, empty: atomic<u32>, idle: atomic<u32>, needs: array<atomic<u32>, 128> }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
