// What the passes that fill the pool of pages share.

import package::lib::frame::{counters, NONE};
import package::lib::pages::{page_hash, PageState, PAGE_PROBES};

struct Pages {
    // The pool's places, and how many lie in a row of its image.
    pool: u32,
    columns: u32,
    most_drawn: u32,
    lights: u32,
    // Of the tree over `changes`.
    root: u32,
}

// A place in the pool: its page, and its light as that was when the page was drawn.
struct Held {
    key: vec3u,
    flags: u32,
    pose: vec3f,
    reach: f32,
}

// In `Held::flags`: the page sees so much that it is left to rays.
const CROWDED = 0x80000000u;

var<immediate> pages: Pages;
// The page table again, word by word.
@group(0) @binding(0) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> page_state: PageState;
@group(0) @binding(0) var<storage, read_write> held: array<Held>;
// For each page to draw: its place, and its entry in the table.
@group(0) @binding(0) var<storage, read_write> page_jobs: array<vec2u>;

fn table_length() -> u32 {
    return arrayLength(&page_words) / 4u;
}

fn entry_at(entry: u32) -> vec4u {
    let at = 4u * entry;
    return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u]));
}

fn job_count() -> u32 {
    return min(atomicLoad(&counters.pages_absent), pages.most_drawn);
}

// Writes a word if it is free, and gives what it held.
fn claim(at: u32, word: u32) -> u32 {
    let old = atomicLoad(&page_words[at]);
    if old != NONE {
        return old;
    }
    return atomicCompareExchangeWeak(&page_words[at], NONE, word).old_value;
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
