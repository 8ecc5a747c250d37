// The receivers of live bounce light: some points round each source, and after all of those the photons.

import package::lib::frame::frame;
import package::lib::patches::cache;

const SOURCE_SAMPLES = 4u;

fn first_photon() -> u32 {
    return SOURCE_SAMPLES * cache.slots;
}

fn place_of_receiver(index: u32) -> vec2u {
    return vec2u(index % frame.size.x, index / frame.size.x);
}
