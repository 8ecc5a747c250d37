//! The buffers of live bounce light, which last from frame to frame.

use std::f32::consts::{PI, SQRT_2};

use bytemuck::Zeroable;
use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::LiveBounce;
use lampgrid_scene::{LightKind, Revision, Scene, Sky};

use super::stirring::Stirring;
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{
    MOST_SHOOTERS, NONE, PatchFrame, Patches, REFRESH_FRAMES, SKY_MAP_SIDE, SOURCE_LINKS,
};
use crate::passes::Inputs;
use crate::passes::patches::{PHOTONS, PatchPasses};

/// A link names its source in 18 bits.
const MOST_SLOTS: u32 = 1 << 18;
/// Beside the links: two patches with their sums, and a source's samples with their lists and masks.
const OTHER_BYTES_A_SLOT: u64 = 2600;
const FEWEST_SLOTS: u32 = 1 << 10;
/// At first there are this many for each square of a patch's size in the image.
const SLOTS_A_SQUARE: f32 = 16.0;
/// Buckets start to overflow once a table is fuller than this.
const MOST_LOAD: f32 = 0.55;
/// Patches are no smaller than this in pixels.
const LEAST_PIXELS: u32 = 1;
/// More than any stamp is set back by.
const FIRST_FRAME: u32 = 256;
/// Among more lights than this, none is worth singling out for photons.
const MOST_LIGHTS_WITH_SHOOTERS: usize = 1024;
/// A light shoots none if it gives the camera less than this share of what the strongest does.
const LEAST_SHOOTER_SHARE: f32 = 0.02;
/// The blur of the sky that suits its map.
const SKY_MAP_ROUGHNESS: f32 = 0.6;

/// All that patches cannot outlive a change of.
#[derive(Clone, Copy, PartialEq)]
struct MadeFor {
    origin: DVec3,
    slots: u32,
    links: u32,
}

#[derive(Default)]
pub(crate) struct PatchCache {
    held: Option<(MadeFor, Patches)>,
    /// The frames that those have seen.
    age: u32,
    /// About how wide they are in the image.
    pixels: f32,
    /// What the tables have turned out to need.
    least_slots: u32,
    /// How often the patches' area has been doubled, since the largest tables were too small.
    coarsenings: i32,
    /// What all links depend on, as the last frame had it: the materials, and where photons come from.
    seen: (Revision, [[f32; 4]; MOST_SHOOTERS as usize]),
    stirring: Stirring,
}

/// What a frame asks of the tables.
#[derive(Clone, Copy)]
pub(crate) struct PatchReadback {
    pub counts: usize,
    slots: u32,
    most_slots: u32,
}

impl PatchCache {
    pub fn age(&self) -> u32 {
        self.age
    }

    /// The patches of the last frame, if they are still there.
    pub fn last(&self) -> Option<PatchPasses> {
        let (made_for, patches) = self.held.clone()?;
        Some(PatchPasses { patches, slots: made_for.slots, shown_links: made_for.links, pixels: self.pixels })
    }

    /// Makes the patches ready for the next frame.
    pub fn advance(&mut self, gpu: &mut Gpu, inputs: &Inputs, options: &LiveBounce) -> Result<PatchPasses> {
        let whole = inputs.view.whole();
        let rows = options.rows.min(whole.height / LEAST_PIXELS).max(1) as f32;
        let pixels = whole.height as f32 / rows * SQRT_2.powi(self.coarsenings);
        let wanted = (SLOTS_A_SQUARE * inputs.view.region().pixels() as f32 / (pixels * pixels)) as u32;
        let slots = wanted.min(MOST_SLOTS).next_power_of_two().max(self.least_slots).max(FEWEST_SLOTS);
        self.least_slots = slots.min(most_slots(gpu, options));
        let made_for = MadeFor { origin: inputs.plan.origin, slots: self.least_slots, links: options.links };
        let mut patches = match self.held.take().filter(|(kept, _)| *kept == made_for) {
            Some((_, patches)) => patches,
            None => {
                self.age = 0;
                empty_patches(gpu, made_for)?
            }
        };
        self.age += 1;
        let lit = lit_frame(inputs, pixels);
        let mut frame = PatchFrame {
            slots: made_for.slots,
            now: FIRST_FRAME + self.age,
            shown_links: options.links,
            ..lit
        };
        let seen = (inputs.scene.materials().revision(), lit.shooters);
        let is_local = std::mem::replace(&mut self.seen, seen) == seen;
        let moved = inputs.plan.changes.as_ref().and_then(|changes| changes.boxes.as_deref());
        // New patches have nothing to correct.
        self.stirring.advance(if self.age == 1 { Some(&[]) } else { moved.filter(|_| is_local) }, &mut frame);
        patches.cache = gpu.upload("the patches' frame", &[frame])?;
        gpu.encoder.clear(patches.patch_claims.part(counts_at(made_for.slots)).slice())?;
        self.held = Some((made_for, patches.clone()));
        self.pixels = pixels;
        Ok(PatchPasses { patches, slots: made_for.slots, shown_links: options.links, pixels })
    }

    /// Makes room after a frame that had so many patches of each kind.
    pub fn grow(&mut self, readback: PatchReadback, counts: [u32; 2]) {
        let is_current = self.held.as_ref().is_some_and(|(made_for, _)| made_for.slots == readback.slots);
        let load = counts[0].max(counts[1]) as f32 / readback.slots as f32;
        if is_current && load > MOST_LOAD {
            self.coarsenings += i32::from(readback.slots == readback.most_slots);
            self.least_slots = 2 * readback.slots;
            self.held = None;
            self.age = 0;
        }
    }
}

impl PatchReadback {
    pub fn record(gpu: &mut Gpu, passes: &PatchPasses, options: &LiveBounce) -> Result<Self> {
        let counts =
            gpu.encoder.read_back(passes.patches.patch_claims.part(counts_at(passes.slots)).slice())?;
        Ok(Self { counts, slots: passes.slots, most_slots: most_slots(gpu, options) })
    }
}

fn counts_at(slots: u32) -> std::ops::Range<u64> {
    2 * u64::from(slots)..2 * u64::from(slots) + 2
}

/// The links are the largest buffer.
fn most_slots(gpu: &Gpu, options: &LiveBounce) -> u32 {
    let link_bytes = u64::from((options.links + SOURCE_LINKS) * u32::BITS / 8);
    let bindable = gpu.capabilities().affordable(gpu.capabilities().binding_bytes) / link_bytes;
    let fitting = bindable.min((u64::from(options.memory_mib) << 20) / (link_bytes + OTHER_BYTES_A_SLOT));
    1 << fitting.clamp(FEWEST_SLOTS.into(), MOST_SLOTS.into()).ilog2()
}

fn empty_patches(gpu: &mut Gpu, MadeFor { slots, links, .. }: MadeFor) -> Result<Patches> {
    let both = 2 * slots;
    Ok(Patches {
        cache: gpu.single("the patches' frame")?,
        patch_keys: gpu.zeroed("the patches' keys", both)?,
        patch_claims: gpu.zeroed("the patches' claims", counts_at(slots).end)?,
        patches: gpu.zeroed("the patches", both)?,
        patch_links: gpu.buffer("the patches' links", slots * (links + SOURCE_LINKS))?,
        sources: gpu.zeroed("the sources of bounce light", slots)?,
        link_sums: gpu.zeroed("the links' sums", 2 * both)?,
        photons: gpu.buffer("the photons", PHOTONS)?,
        photon_lux: gpu.zeroed("the photons' light", REFRESH_FRAMES * both)?,
    })
}

/// All of a frame that follows from the scene and the view. A patch is about so many `pixels` wide.
fn lit_frame(inputs: &Inputs, pixels: f32) -> PatchFrame {
    let Inputs { scene, view, settings, plan, .. } = *inputs;
    // Sizes are rounded down to a power of two.
    let size = SQRT_2 * pixels * view.pixel_size();
    let (spacing, least_size) = if view.is_orthographic() { (0.0, size) } else { (size, 0.0) };
    let mut frame = PatchFrame {
        eye: inputs.eye().to_array(),
        spacing,
        least_size,
        emits: (!settings.lights_by_emitters()).into(),
        shooter_ids: [[NONE; 4]; 2],
        ..Zeroable::zeroed()
    };
    for (shooter, (id, position)) in shooters(scene, view.camera().position).into_iter().enumerate() {
        frame.shooter_ids[shooter / 4][shooter % 4] = id;
        frame.shooters[shooter] = (position - plan.origin).as_vec3().extend(0.0).to_array();
        frame.shooter_count += 1;
    }
    if let Some(sky) = scene.sky() {
        frame.sky_map = std::array::from_fn(|texel| sky_texel(sky, texel as u32).extend(0.0).to_array());
    }
    frame
}

/// The point lights and spots that give the camera most, by id.
fn shooters(scene: &Scene, eye: DVec3) -> Vec<(u32, DVec3)> {
    if scene.lights().len() > MOST_LIGHTS_WITH_SHOOTERS {
        return Vec::new();
    }
    let punctual = scene.lights().iter().filter(|(_, light)| {
        light.casts_shadow && matches!(light.kind, LightKind::Point | LightKind::Spot { .. })
    });
    let mut ranked: Vec<(f32, u32, DVec3)> = punctual
        .map(|(handle, light)| {
            let lux = light.peak_intensity() / (light.position.distance_squared(eye) as f32).max(1.0);
            (lux, handle.index(), light.position)
        })
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(MOST_SHOOTERS as usize);
    let least = LEAST_SHOOTER_SHARE * ranked.first().map_or(0.0, |strongest| strongest.0);
    ranked.retain(|&(lux, ..)| lux > least);
    ranked.sort_by_key(|&(_, id, _)| id);
    ranked.into_iter().map(|(_, id, position)| (id, position)).collect()
}

fn sky_texel(sky: &Sky, texel: u32) -> Vec3 {
    let place = 2.0 * (Vec2::new((texel % SKY_MAP_SIDE) as f32, (texel / SKY_MAP_SIDE) as f32) + 0.5)
        / SKY_MAP_SIDE as f32
        - 1.0;
    let level = Vec2::from_angle(PI * place.x) * (1.0 - place.y * place.y).sqrt();
    PI * sky.blurred(Vec3::new(level.x, place.y, level.y), SKY_MAP_ROUGHNESS)
}
