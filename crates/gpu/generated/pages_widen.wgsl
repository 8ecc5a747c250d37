@compute @workgroup_size(64) fn pages_widen(@builtin(global_invocation_id) id: vec3u) { if item_index(id) >= table_length() || (atomicLoad(&page_words[4u * item_index(id) + 3u]) & 1u) != 0u { return; } var key = entry_at(item_index(id)).xyz; for (var lost = 1u; lost < LEVELS; lost++) { key = parent(key); want(key, lost); } }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(1) var<storage, read_write> page_words: array<atomic<u32>>;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEVELS = 4u;
const NONE = 4294967295u;
const PAGE_PROBES = 64u;
fn claim(at: u32, word: u32) -> u32 { var old = atomicLoad(&page_words[at]); while (old == NONE) { let outcome = atomicCompareExchangeWeak(&page_words[at], NONE, word); if outcome.exchanged { break; } old = outcome.old_value; } return old; }
fn entry_at(entry: u32) -> vec4u { let at = 4u * entry; return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u])); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn page_hash(key: vec3u) -> u32 { return hash_coordinate(bitcast<vec3i>(key)); }
fn parent(key: vec3u) -> vec3u { return select(vec3u(key.x - 1u, (key.yz >> vec2u(1u)) + 1073741824u), key, (key.x & 31u) == 0u); }
fn table_length() -> u32 { return arrayLength(&page_words) / 4u; }
fn want(key: vec3u, lost: u32) { let hash = page_hash(key); for (var probe = 0u; probe < PAGE_PROBES; probe++) { let at = 4u * ((hash + probe) & (table_length() - 1u)); let first = claim(at, key.x); if first != NONE && first != key.x { continue; } let second = claim(at + 1u, key.y); if second != NONE && second != key.y { continue; } let third = claim(at + 2u, key.z); if third == NONE { atomicAdd(&counters.pages_listed, 1u); } else if third != key.z { continue; } if (atomicLoad(&page_words[at + 3u]) & (1u << lost)) != 0u { atomicAnd(&page_words[at + 3u], ~(1u << lost)); } return; } atomicMax(&counters.pages_listed, 2u * table_length()); }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
