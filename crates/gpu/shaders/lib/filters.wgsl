// What translucent surfaces leave of a cone's samples.
//
// A colour for each sample would not fit in registers. So a surface that covers every open sample dims them
// all, and two sets of samples keep a colour each. That is exact for two sheets that each cover a part;
// any more are spread evenly over the open samples.

import package::lib::disc::{is_empty, sample_count};
import package::lib::packing::{pack_tint, unpack_tint};

struct Filter {
    samples: vec2u,
    tint: u32,
}

struct Filters {
    of_all: vec3f,
    first: Filter,
    second: Filter,
}

fn no_filters() -> Filters {
    return Filters(vec3f(1.0), Filter(), Filter());
}

// Whether a further triangle can share it.
fn can_take(kept: Filter, added: Filter, open: vec2u) -> bool {
    return is_empty(kept.samples & open) || (kept.tint == added.tint && is_empty(kept.samples & added.samples));
}

// `samples` are among the `open` ones.
fn with_filter(old: Filters, samples: vec2u, transmittance: vec3f, open: vec2u) -> Filters {
    var filters = old;
    let added = Filter(samples, pack_tint(transmittance));
    if all(samples == open) {
        filters.of_all *= transmittance;
    } else if can_take(old.first, added, open) {
        filters.first = Filter(old.first.samples | samples, added.tint);
    } else if can_take(old.second, added, open) {
        filters.second = Filter(old.second.samples | samples, added.tint);
    } else {
        filters.of_all *= mix(vec3f(1.0), transmittance, sample_count(samples) / sample_count(open));
    }
    // A sheet whose triangles have all been met makes room for the next.
    if is_empty(open & ~filters.first.samples) {
        filters.of_all *= unpack_tint(filters.first.tint);
        filters.first = Filter();
    }
    if is_empty(open & ~filters.second.samples) {
        filters.of_all *= unpack_tint(filters.second.tint);
        filters.second = Filter();
    }
    return filters;
}

// The sum over the open samples.
fn filtered_light(filters: Filters, open: vec2u) -> vec3f {
    let first = filters.first.samples;
    let second = filters.second.samples;
    let second_tint = unpack_tint(filters.second.tint);
    let in_first = sample_count(open & first & ~second) + sample_count(open & first & second) * second_tint;
    let elsewhere = sample_count(open & ~first & ~second) + sample_count(open & ~first & second) * second_tint;
    return filters.of_all * (in_first * unpack_tint(filters.first.tint) + elsewhere);
}
