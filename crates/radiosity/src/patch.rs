//! Patches, and the account of each one's energy.
//!
//! Energy is kept as flux in lumens, in double precision so that what is added and later taken
//! back cancels. A patch's whole output is `Φ = A·(E + ρ·direct) + ρ·received`. It has shot `S`
//! through its stored rays, and `U = Φ − S` is unshot, of either sign. A new colour, emission or
//! light changes only `Φ`, and so turns up in `U` by itself.

use glam::{DVec3, Vec2, Vec3, Vec3A};

use crate::form_factors::Rays;
use crate::pattern::samples;
use crate::region::Region;
use crate::triangle::{Triangle, all_weights, descend};
use crate::weld::Welds;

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
        let (mut node, mut weights) = (self, all_weights(weights));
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

/// Where a patch lies.
#[derive(Default)]
pub struct Patch {
    pub instance: u32,
    /// The triangle's place in its mesh.
    pub source: u32,
    pub back: bool,
    pub triangle: Triangle,
    pub normal: Vec3,
    /// How far above it rays start.
    pub lift: f32,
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
        self.region.as_ref().map_or(point, |region| region.pull(point)) + self.normal * self.lift
    }

    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        self.region.as_ref().is_none_or(|region| region.holds(point))
    }

    /// The share of `part` that lives; never quite 0.
    pub fn living_share(&self, part: &Triangle, count: u32) -> f32 {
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

    /// The flux that it would send out if there were no other surface.
    #[inline]
    pub fn source(&self) -> DVec3 {
        (self.emission + self.reflectance * self.direct).as_dvec3() * f64::from(self.area)
    }

    #[inline]
    pub fn output(&self, received: DVec3) -> DVec3 {
        self.source() + self.reflectance.as_dvec3() * received
    }

    pub fn gather_again(&mut self) {
        self.drift = self.drift.max(f32::MIN_POSITIVE);
    }
}

/// Every patch. The first five lists are by patch id.
pub struct Patches {
    pub places: Vec<Patch>,
    pub accounts: Vec<Account>,
    pub rays: Vec<Option<Box<Rays>>>,
    pub received: Vec<DVec3>,
    /// `Φ / A` as of the last survey, which is what elements gather.
    pub radiosity: Vec<Vec3A>,
    /// By instance and triangle, the front and the back.
    pub trees: Vec<Vec<[Node; 2]>>,
    pub welds: Welds,
    free: Vec<u32>,
}

impl Default for Patches {
    fn default() -> Self {
        Self {
            places: vec![Patch::default()],
            accounts: vec![Account::default()],
            rays: vec![None],
            received: vec![DVec3::ZERO],
            radiosity: vec![Vec3A::ZERO],
            trees: Vec::new(),
            welds: Welds::default(),
            free: Vec::new(),
        }
    }
}

impl Patches {
    pub fn insert(&mut self, patch: Patch, account: Account) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.places.push(Patch::default());
            self.accounts.push(Account::default());
            self.rays.push(None);
            self.received.push(DVec3::ZERO);
            self.radiosity.push(Vec3A::ZERO);
            self.places.len() as u32 - 1
        });
        let at = id as usize;
        (self.places[at], self.accounts[at], self.received[at]) = (patch, account, DVec3::ZERO);
        id
    }

    /// Takes a patch out of the scene at this position of the queue.
    pub fn retire(&mut self, id: u32, position: u64) {
        let inherited = self.irradiance(id);
        let account = &mut self.accounts[id as usize];
        let behind = account.behind.or(Some(position));
        *account =
            Account { state: State::Retired, inherited, shot: account.shot, behind, ..Account::default() };
        self.places[id as usize].region = None;
        if account.shot == DVec3::ZERO {
            self.take_back(id);
        }
    }

    /// Shoots `−S` through the old rays, and drops them.
    pub fn take_back(&mut self, id: u32) {
        let account = &mut self.accounts[id as usize];
        let shot = std::mem::take(&mut account.shot);
        (account.behind, account.exposure) = (None, 0.0);
        if let Some(rays) = self.rays[id as usize].take() {
            rays.shoot(-shot, &mut self.received);
            self.welds.release(&rays.leaves);
        }
    }

    /// Frees a retired patch's id, once no ray names it.
    pub fn release(&mut self, id: u32) {
        (self.accounts[id as usize], self.radiosity[id as usize]) = (Account::default(), Vec3A::ZERO);
        self.free.push(id);
    }

    /// The mean bounce light on a patch.
    pub fn irradiance(&self, id: u32) -> Vec3 {
        let account = &self.accounts[id as usize];
        match &self.rays[id as usize] {
            Some(rays) => rays.elements.iter().map(|element| element.gathered * element.share).sum(),
            None if account.inherited != Vec3::ZERO || account.area == 0.0 => account.inherited,
            None => (self.received[id as usize] / f64::from(account.area)).as_vec3().max(Vec3::ZERO),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let fixed = size_of::<(Patch, Account, Option<Box<Rays>>, DVec3, Vec3A, [Node; 2])>();
        let regions = self.places.iter().flat_map(|patch| &patch.region).map(|region| region.memory_bytes());
        let rays = self.rays.iter().flatten().map(|rays| rays.memory_bytes());
        self.places.len() * fixed + regions.chain(rays).sum::<usize>() + self.welds.memory_bytes()
    }
}

/// The sum of a flux's channels, whatever their signs.
#[inline]
pub fn magnitude(flux: DVec3) -> f64 {
    flux.abs().element_sum()
}
