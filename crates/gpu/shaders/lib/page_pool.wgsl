// What the passes that fill the pool of pages share.

import package::lib::counters::counters;
import package::lib::math::NONE;
import package::lib::pages::{page_hash, PageState, PAGE_PROBES};

struct PoolParams {
    // The pages that the pool can hold, and how many lie in a row of its image.
    capacity: u32,
    columns: u32,
    most_drawn: u32,
    lights: u32,
    // Of the tree over `changes`.
    root: u32,
}

// A page in the pool, and its light as that was when the page was drawn.
struct HeldPage {
    key: vec3u,
    flags: u32,
    pose: vec3f,
    range: f32,
}

// In `HeldPage::flags`: the page sees so much that it is left to rays.
const CROWDED = 0x80000000u;

@group(0) @binding(0) var<uniform> pool: PoolParams;
// The page table again, word by word.
@group(0) @binding(0) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> page_state: PageState;
@group(0) @binding(0) var<storage, read_write> held: array<HeldPage>;
// For each page to draw: its page index, and its entry in the table.
@group(0) @binding(0) var<storage, read_write> page_jobs: array<vec2u>;

fn table_length() -> u32 {
    return arrayLength(&page_words) / 4u;
}

fn entry_at(entry: u32) -> vec4u {
    let at = 4u * entry;
    return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u]));
}

fn job_count() -> u32 {
    return min(atomicLoad(&counters.pages_absent), pool.most_drawn);
}

// Writes a word if it is free, and gives what it held.
fn claim(at: u32, word: u32) -> u32 {
    var old = atomicLoad(&page_words[at]);
    // The exchange may fail although the word is free.
    while old == NONE {
        let outcome = atomicCompareExchangeWeak(&page_words[at], NONE, word);
        if outcome.exchanged {
            break;
        }
        old = outcome.old_value;
    }
    return old;
}

// Lists a page as needed at so many lost levels. A key is claimed word by word, and whoever loses a
// word probes on, so no thread waits for another.
fn want(key: vec3u, lost: u32) {
    let hash = page_hash(key);
    for (var probe = 0u; probe < PAGE_PROBES; probe++) {
        let at = 4u * ((hash + probe) & (table_length() - 1u));
        let first = claim(at, key.x);
        if first != NONE && first != key.x {
            continue;
        }
        let second = claim(at + 1u, key.y);
        if second != NONE && second != key.y {
            continue;
        }
        let third = claim(at + 2u, key.z);
        if third == NONE {
            atomicAdd(&counters.pages_listed, 1u);
        } else if third != key.z {
            continue;
        }
        if (atomicLoad(&page_words[at + 3u]) & (1u << lost)) != 0u {
            atomicAnd(&page_words[at + 3u], ~(1u << lost));
        }
        return;
    }
    // So that the host makes the table larger.
    atomicMax(&counters.pages_listed, 2u * table_length());
}
