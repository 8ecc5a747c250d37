//! Patches, and the account of each one's energy.
//!
//! Energy is kept as flux in lumens, in double precision so that what is added and later taken
//! back cancels. A patch's whole output is `Φ = A·(E + ρ·direct) + ρ·received`. It has shot `S`
//! through its stored rays, and `U = Φ − S` is unshot, of either sign. A new colour, emission or
//! light changes only `Φ`, and so turns up in `U` by itself.

use glam::{DVec3, Vec2, Vec3};

use crate::pattern::samples;
use crate::region::Region;
use crate::triangle::{Triangle, all_weights, descend};

/// The patch that takes the rays that escape or are lost.
pub const NOWHERE: u32 = 0;

/// One side of one of the scene's triangles, or a part of it.
#[derive(Default)]
pub enum Node {
    #[default]
    Empty,
    /// The flag repeats whether the patch has a region, which saves most rays a look at it.
    Patch(u32, bool),
    /// Its halves, across this edge.
    Split(u8, Box<[Node; 2]>),
}

impl Node {
    /// The patch at a point, and whether it has a region.
    #[inline]
    pub fn locate(&self, weights: Vec2) -> (u32, bool) {
        let mut node = self;
        let mut weights = all_weights(weights);
        loop {
            match node {
                Self::Empty => return (NOWHERE, false),
                Self::Patch(id, has_region) => return (*id, *has_region),
                Self::Split(edge, halves) => node = &halves[descend(&mut weights, *edge)],
            }
        }
    }

    pub fn for_each_patch(&self, visit: &mut impl FnMut(u32)) {
        match self {
            Self::Empty => {}
            Self::Patch(id, _) => visit(*id),
            Self::Split(_, halves) => halves.iter().for_each(|half| half.for_each_patch(visit)),
        }
    }
}

/// A patch's geometry.
#[derive(Default)]
pub struct Patch {
    pub instance: u32,
    /// The triangle's index in its mesh.
    pub source: u32,
    pub back: bool,
    pub triangle: Triangle,
    pub normal: Vec3,
    /// How far above it rays start.
    pub ray_offset: f32,
    pub seed: u32,
    /// The hash of the cuts that shaped it.
    pub signature: u32,
    pub region: Option<Box<Region>>,
    /// Emitters store this many times the usual rays. It is 0 for other patches.
    pub boost: u32,
}

impl Patch {
    /// Where a ray starts from a point of `part`.
    #[inline]
    pub fn ray_origin(&self, part: &Triangle, weights: Vec2) -> Vec3 {
        let point = part.at(weights);
        self.region.as_ref().map_or(point, |region| region.pull(point)) + self.normal * self.ray_offset
    }

    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        self.region.as_ref().is_none_or(|region| region.holds(point))
    }

    /// The share of `part` that lives; never quite 0.
    pub fn living_fraction(&self, part: &Triangle, count: u32) -> f32 {
        let Some(region) = &self.region else { return 1.0 };
        let living = samples(self.seed, count).iter().filter(|it| region.holds(part.at(it.weights))).count();
        (living as f32).max(0.25) / count as f32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// The id is unused.
    #[default]
    Free,
    /// It has no rays yet.
    Bare,
    /// It is dark, and has a few rays to notice if that changes.
    Watching,
    /// Those rays have noticed light.
    Woken,
    /// It has elements, and may shoot.
    Traced,
    /// It has left the scene, but has energy to take back, or rays still name it.
    Retired,
}

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub state: State,
    /// Cameras see this side.
    pub visible: bool,
    /// `direct` is out of date.
    pub needs_light: bool,
    /// A light or its emission was edited, so it propagates before any redistribution.
    pub urgent: bool,
    /// Its stored rays tell too little of what it gathers, so it gathers again after every edit.
    pub fragile: bool,
    /// Of the living part.
    pub area: f32,
    pub reflectance: Vec3,
    /// In lux, as are the next two.
    pub emission: Vec3,
    pub direct: Vec3,
    /// The bounce light of what was here before, shown until this patch has its own.
    pub inherited: Vec3,
    pub shot: DVec3,
    /// The first entry of the queue that its rays have not passed.
    pub behind: Option<u64>,
    /// An estimate of its form factor to what changed in those entries.
    pub exposure: f32,
    /// How far off its last final gather may be, in lumens; 0 if that is good enough.
    pub drift: f32,
}

impl Account {
    pub fn is_live(&self) -> bool {
        !matches!(self.state, State::Free | State::Retired)
    }

    pub fn has_rays(&self) -> bool {
        matches!(self.state, State::Watching | State::Woken | State::Traced)
    }

    /// What it reflects of the lights' own light, in lux.
    #[inline]
    pub fn footprint(&self) -> Vec3 {
        self.reflectance * self.direct
    }

    /// The same with its emission.
    #[inline]
    pub fn own_exitance(&self) -> Vec3 {
        self.emission + self.footprint()
    }

    /// The flux that it would send out if there were no other surface.
    #[inline]
    pub fn source(&self) -> DVec3 {
        self.own_exitance().as_dvec3() * f64::from(self.area)
    }

    #[inline]
    pub fn output(&self, received: DVec3) -> DVec3 {
        self.source() + self.reflectance.as_dvec3() * received
    }

    pub fn gather_again(&mut self) {
        self.drift = self.drift.max(f32::MIN_POSITIVE);
    }
}

/// The sum of a flux's channels, whatever their signs.
#[inline]
pub fn magnitude(flux: DVec3) -> f64 {
    flux.abs().element_sum()
}
