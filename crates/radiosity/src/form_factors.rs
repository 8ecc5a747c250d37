//! A patch's elements and their stored rays.
//!
//! The share of a patch's rays that land on another is the form factor between them. The same
//! rays serve both ways: the patch shoots along them, and each element gathers along its own.

use std::f32::consts::TAU;

use glam::{DVec3, Mat3, Vec2, Vec3, Vec3A};

use crate::patch::Patch;
use crate::pattern::unit;
use crate::triangle::Triangle;

/// In [`Rays::outline`], a piece that is not split.
pub const WHOLE: u8 = 3;

/// A piece of a patch with rays of its own.
#[derive(Clone, Copy)]
pub struct Element {
    pub triangle: Triangle,
    pub seed: u32,
    /// Turns its pattern about the normal.
    pub tangent: Vec3,
    pub rays: u32,
    /// Its share of the patch's living area.
    pub weight: f32,
    /// The irradiance by its stored rays, now and at the last final gather.
    pub gathered: Vec3,
    pub gathered_then: Vec3,
    /// The part of that which is not shown, as of the last final gather.
    pub omitted: Vec3,
}

impl Element {
    pub fn new(patch: &Patch, triangle: Triangle, seed: u32, rays: u32) -> Self {
        let (x, y) = patch.normal.any_orthonormal_pair();
        let turn = Vec2::from_angle(TAU * unit(seed));
        let tangent = x * turn.x + y * turn.y;
        Self {
            triangle,
            seed,
            tangent,
            rays,
            weight: 1.0,
            gathered: Vec3::ZERO,
            gathered_then: Vec3::ZERO,
            omitted: Vec3::ZERO,
        }
    }

    pub fn world_from_pattern(&self, patch: &Patch) -> Mat3 {
        Mat3::from_cols(self.tangent, patch.normal.cross(self.tangent), patch.normal)
    }
}

/// The smallest piece that is shown.
#[derive(Clone, Copy)]
pub struct Leaf {
    /// Which of the patch's elements it lies in.
    pub element: u16,
    /// A bit for each corner that lies beyond a wall, and so shows light that is not this leaf's.
    pub beyond: u8,
    /// Its say in the mean at a vertex.
    pub weight: f32,
    /// What the last final gather found here, less what the element's stored rays did.
    pub detail: Vec3,
    pub vertices: [u32; 3],
}

impl Leaf {
    /// Detail fades with the light that it was found in, until it is gathered again.
    #[inline]
    pub fn irradiance(&self, element: &Element) -> Vec3 {
        let faded = element.gathered.cmplt(element.gathered_then);
        let kept = Vec3::select(faded, element.gathered / element.gathered_then, Vec3::ONE);
        (element.gathered + (self.detail - element.omitted) * kept).max(Vec3::ZERO)
    }
}

#[derive(Default)]
pub struct Rays {
    pub elements: Box<[Element]>,
    /// The patch that each ray lands on, element after element.
    pub hits: Box<[u32]>,
    /// What is shown: the elements, split further where the light changes fast.
    pub leaves: Box<[Leaf]>,
    /// The tree of the leaves, each node before its halves: the edge that is split, or [`WHOLE`].
    pub outline: Box<[u8]>,
}

/// A ray that lands elsewhere now, and the share of the patch's energy that it carries.
pub struct Shift {
    pub from: u32,
    pub to: u32,
    pub weight: f32,
}

impl Rays {
    /// Each element with its hits.
    pub fn runs(&self) -> impl Iterator<Item = (&Element, &[u32])> {
        let mut rest = &*self.hits;
        self.elements
            .iter()
            .filter_map(move |element| Some((element, rest.split_off(..element.rays as usize)?)))
    }

    pub fn runs_mut(&mut self) -> impl Iterator<Item = (&mut Element, &mut [u32])> {
        let mut rest = &mut *self.hits;
        self.elements.iter_mut().filter_map(move |element| {
            let hits = rest.split_off_mut(..element.rays as usize)?;
            Some((element, hits))
        })
    }

    pub fn shoot(&self, flux: DVec3, received: &mut [DVec3]) {
        for (element, hits) in self.runs() {
            let each = flux * f64::from(element.weight / element.rays as f32);
            hits.iter().for_each(|&hit| received[hit as usize] += each);
        }
    }

    pub fn gather(&mut self, radiosity: &[Vec3A]) {
        for (element, hits) in self.runs_mut() {
            let sum = hits.iter().fold(Vec3A::ZERO, |sum, &hit| sum + radiosity[hit as usize]);
            element.gathered = (sum / element.rays as f32).into();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let lists = size_of_val(&*self.elements) + size_of_val(&*self.hits) + size_of_val(&*self.leaves);
        size_of::<Self>() + lists + self.outline.len()
    }
}
