//! The occluder cache: what hid a light from one receiver is likely to hide it from the next.

use lampgrid_scene::LightId;

/// Lights whose ids differ by a multiple of this share an entry, which costs only a wrong guess.
const ENTRIES: usize = 1024;

/// A triangle of an instance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occluder {
    pub instance: u32,
    pub triangle: u32,
}

/// Each light's last occluder, for one thread.
pub(crate) struct OccluderCache(Vec<Option<Occluder>>);

impl OccluderCache {
    pub fn new() -> Self {
        Self(vec![None; ENTRIES])
    }

    pub fn entry(&mut self, light: LightId) -> &mut Option<Occluder> {
        &mut self.0[light.0 as usize % ENTRIES]
    }
}
