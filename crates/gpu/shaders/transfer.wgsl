// Writes edited items where they belong: one dispatch where a copy would need thousands.

import package::lib::math::{item_index, NONE};
import package::lib::texel_array::texel_of;

struct ScatterParams {
    items: u32,
    // In words or in texels: how much of each item is written, and how large it is.
    written: u32,
    stride: u32,
    // Where the values start in `source`, in words.
    first_value: u32,
    // Where there are no indices, the items are a run from this one. Otherwise it is NONE.
    first_item: u32,
}

@group(0) @binding(0) var<uniform> params: ScatterParams;
// Any indices, then the values.
@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(0) var texels: texture_storage_2d<rgba32uint, write>;

// Where the word or texel with this number goes.
fn destination_of(number: u32) -> u32 {
    let item = number / params.written;
    return select(params.first_item + item, source[item], params.first_item == NONE) * params.stride + number % params.written;
}

@compute @workgroup_size(64)
fn scatter_words(@builtin(global_invocation_id) id: vec3u) {
    let word = item_index(id);
    if word < params.items * params.written {
        words[destination_of(word)] = source[params.first_value + word];
    }
}

@compute @workgroup_size(64)
fn scatter_texels(@builtin(global_invocation_id) id: vec3u) {
    let texel = item_index(id);
    if texel < params.items * params.written {
        let at = params.first_value + 4u * texel;
        textureStore(texels, texel_of(destination_of(texel)), vec4u(source[at], source[at + 1u], source[at + 2u], source[at + 3u]));
    }
}

// Graphics APIs only clear to zero.
@compute @workgroup_size(64)
fn fill_with_none(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < arrayLength(&words) {
        words[item_index(id)] = NONE;
    }
}
