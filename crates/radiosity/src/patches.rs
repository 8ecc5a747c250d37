//! The table of all patches.

use glam::{DVec3, Vec3, Vec3A};

use crate::form_factors::Rays;
use crate::patch::{Account, Node, Patch, State};
use crate::weld::Welds;

/// Every patch. The first five lists are by patch id.
pub struct Patches {
    pub geometry: Vec<Patch>,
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
            geometry: vec![Patch::default()],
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
            self.geometry.push(Patch::default());
            self.accounts.push(Account::default());
            self.rays.push(None);
            self.received.push(DVec3::ZERO);
            self.radiosity.push(Vec3A::ZERO);
            self.geometry.len() as u32 - 1
        });
        let at = id as usize;
        self.geometry[at] = patch;
        self.accounts[at] = account;
        self.received[at] = DVec3::ZERO;
        id
    }

    /// Takes a patch out of the scene at this position of the queue.
    pub fn retire(&mut self, id: u32, position: u64) {
        let inherited = self.irradiance(id);
        let account = &mut self.accounts[id as usize];
        let behind = account.behind.or(Some(position));
        *account =
            Account { state: State::Retired, inherited, shot: account.shot, behind, ..Account::default() };
        self.geometry[id as usize].region = None;
        if account.shot == DVec3::ZERO {
            self.take_back(id);
        }
    }

    /// Shoots `−S` through the old rays, and drops them.
    pub fn take_back(&mut self, id: u32) {
        let account = &mut self.accounts[id as usize];
        let shot = std::mem::take(&mut account.shot);
        account.behind = None;
        account.exposure = 0.0;
        if let Some(rays) = self.rays[id as usize].take() {
            rays.shoot(-shot, &mut self.received);
            self.welds.release(&rays.leaves);
        }
    }

    /// Frees a retired patch's id, once no ray names it.
    pub fn release(&mut self, id: u32) {
        self.accounts[id as usize] = Account::default();
        self.radiosity[id as usize] = Vec3A::ZERO;
        self.free.push(id);
    }

    /// The mean bounce light on a patch.
    pub fn irradiance(&self, id: u32) -> Vec3 {
        let account = &self.accounts[id as usize];
        match &self.rays[id as usize] {
            Some(rays) => rays.elements.iter().map(|element| element.gathered * element.weight).sum(),
            None if account.inherited != Vec3::ZERO || account.area == 0.0 => account.inherited,
            None => (self.received[id as usize] / f64::from(account.area)).as_vec3().max(Vec3::ZERO),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let fixed = size_of::<(Patch, Account, Option<Box<Rays>>, DVec3, Vec3A, [Node; 2])>();
        let regions =
            self.geometry.iter().flat_map(|patch| &patch.region).map(|region| region.memory_bytes());
        let rays = self.rays.iter().flatten().map(|rays| rays.memory_bytes());
        self.geometry.len() * fixed + regions.chain(rays).sum::<usize>() + self.welds.memory_bytes()
    }
}
