//! The block index texture of Li, patent application CN 111260766 A.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3};
use lampgrid_grid::{Cell, Grid, Plane};
use lampgrid_light::{Light, LightId, LightKind};

use crate::options::check_cutoff;
use crate::{ClusterError, Impact, lit};

/// A block is at most this many times as long as it is wide; narrower bounds are widened.
const MAX_ASPECT: f64 = 32.0;

/// What a full block does with one more light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BlockOverflow {
    /// It keeps the lights of most impact, whatever their order.
    #[default]
    DropWeakest,
    /// It keeps the lights that came first.
    RefuseNewcomer,
}

/// How a [`BlockTexture`] is made.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct BlockOptions {
    /// Blocks along each side, from 8 to 128; 64 by default.
    pub side: u32,
    /// Lights in a block, from 1 to 8; 4 by default. More than 4 need a second layer of texels.
    pub lights_per_block: u32,
    /// What a full block does.
    pub overflow: BlockOverflow,
    /// Decides which light is the weakest, at the middle of the block.
    pub impact: Impact,
    /// A light ends where it gives less than this, if its range has not ended it before.
    pub cutoff_lux: f32,
}

impl Default for BlockOptions {
    fn default() -> Self {
        let (overflow, impact) = Default::default();
        Self { side: 64, lights_per_block: 4, overflow, impact, cutoff_lux: 0.0 }
    }
}

/// A light as a shader reads it: three `vec4`s. An area light is given as a point of its peak candela, and a panel
/// as a spot that fills its side.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BlockLight {
    /// Relative to the plane's origin, along the world's axes.
    pub position: [f32; 3],
    /// 1 ÷ range; 0 for an endless light, and −1 for a directional one.
    pub inverse_range: f32,
    /// Linear RGB times intensity.
    pub color: [f32; 3],
    /// The cone's factor is `saturate(cos θ · cone_scale + cone_offset)²`.
    pub cone_scale: f32,
    /// The unit vector along which it shines.
    pub direction: [f32; 3],
    /// See [`cone_scale`](Self::cone_scale).
    pub cone_offset: f32,
}

/// An RGBA8 texture over a scene's bounds, in which each channel of a texel names one light of that
/// block. A forward shader finds its lights with one fetch, and needs no storage buffer.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockTexture {
    plane: Plane,
    /// The least corner and the size of a block, in the plane.
    corner: DVec2,
    block: DVec2,
    side: u32,
    texels: Vec<[u8; 4]>,
    lights: Vec<BlockLight>,
    dropped: u64,
}

impl BlockTexture {
    /// Marks a channel that names no light. Those after it name none either.
    pub const EMPTY: u8 = 255;

    /// Cuts `bounds`, a box's least and greatest corner, evenly into blocks on `plane`, and lists up to
    /// 255 `lights` in them by their index in the slice. Each block's are in ascending order.
    pub fn new(
        plane: Plane,
        bounds: [DVec3; 2],
        lights: &[Light],
        options: &BlockOptions,
    ) -> Result<Self, ClusterError> {
        check(lights, options)?;
        let [corner, far] = plane.local_bounds(bounds)?.map(DVec3::truncate);
        let longest = if far == corner { 1.0 } else { (far - corner).max_element() };
        let block = (far - corner).max(DVec2::splat(longest / MAX_ASPECT)) / f64::from(options.side);
        let layers = options.lights_per_block.div_ceil(4);
        let mut texture = Self {
            plane,
            corner,
            block,
            side: options.side,
            texels: vec![[Self::EMPTY; 4]; (options.side * options.side * layers) as usize],
            lights: lights.iter().map(|light| record(light, plane.origin())).collect(),
            dropped: 0,
        };
        let members = texture.members(lights, options.cutoff_lux)?;
        texture.fill(members, lights, options);
        Ok(texture)
    }

    /// The texture's width and height.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// How many layers the texture has: one for every four lights a block.
    pub fn layers(&self) -> u32 {
        self.texels.len() as u32 / (self.side * self.side)
    }

    /// The texels, layer by layer and row by row; x runs along the plane's `u`, and y along its `v`.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// The lights that the texels name.
    pub fn lights(&self) -> &[BlockLight] {
        &self.lights
    }

    /// Two rows whose dot products with `(position − the plane's origin, 1)` are the texture coordinates.
    pub fn uv_from_position(&self) -> [[f32; 4]; 2] {
        let extent = self.block * f64::from(self.side);
        let rows = [
            self.plane.u().extend(-self.corner.x) / extent.x,
            self.plane.v().extend(-self.corner.y) / extent.y,
        ];
        rows.map(|row| row.as_vec4().to_array())
    }

    /// The lights of the block around `position`, or of the nearest block if it is out of bounds.
    pub fn at(&self, position: DVec3) -> impl Iterator<Item = LightId> {
        let block = (self.plane.local_from_world(position).truncate() - self.corner) / self.block;
        let [x, y] = block.to_array().map(|at| (at as u32).min(self.side - 1));
        let texels =
            self.texels[(y * self.side + x) as usize..].iter().step_by((self.side * self.side) as usize);
        texels.flatten().take_while(|&&index| index != Self::EMPTY).map(|&index| LightId(index.into()))
    }

    /// How many block-light pairs did not fit.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// For each block, a bit for each light that covers it.
    fn members(&self, lights: &[Light], cutoff_lux: f32) -> Result<Vec<[u64; 4]>, ClusterError> {
        // Blocks may be oblong, so footprints are taken on square cells of their shorter side.
        let size = self.block.min_element();
        let plane = self.plane.with_origin(self.plane.world_from_local(self.corner.extend(0.0)))?;
        let grid = Grid::flat(plane, size)?;
        let cells = |block: usize, length: f64| {
            let [start, end] = [block, block + 1].map(|edge| edge as f64 * length / size);
            (start + 1e-6).floor() as i32..(end - 1e-6).ceil() as i32
        };
        let side = self.side as usize;
        let columns: Vec<_> = (0..side).map(|x| cells(x, self.block.x)).collect();
        let rows: Vec<_> = (0..side).map(|y| cells(y, self.block.y)).collect();
        let mut members = vec![[0; 4]; side * side];
        for (index, light) in lights.iter().enumerate() {
            let Some(volume) = lit::lit_volume(light, cutoff_lux) else { continue };
            let footprint = grid.footprint(&volume);
            let min = footprint.bounds().min;
            let max = footprint.bounds().max;
            for (y, row) in rows.iter().enumerate().filter(|(_, row)| row.start <= max.j && row.end > min.j) {
                let near = columns.iter().enumerate().filter(|(_, at)| at.start <= max.i && at.end > min.i);
                for (x, column) in near {
                    let covered =
                        row.clone().any(|j| column.clone().any(|i| footprint.covers(Cell::new(i, j, 0))));
                    members[y * side + x][index / 64] |= u64::from(covered) << (index % 64);
                }
            }
        }
        Ok(members)
    }

    fn fill(&mut self, members: Vec<[u64; 4]>, lights: &[Light], options: &BlockOptions) {
        let side = self.side as usize;
        let capacity = options.lights_per_block as usize;
        let mut list = Vec::new();
        for (block, words) in members.into_iter().enumerate() {
            list.clear();
            for (first, word) in [0, 64, 128, 192].into_iter().zip(words) {
                list.extend(lampgrid_grid::Tile::bits(word).map(|bit| first + bit as u8));
            }
            if list.len() > capacity && options.overflow == BlockOverflow::DropWeakest {
                let middle = self.corner
                    + (DVec2::new((block % side) as f64, (block / side) as f64) + 0.5) * self.block;
                list.select_nth_unstable_by_key(capacity - 1, |&index| {
                    let light = &lights[usize::from(index)];
                    let squared =
                        self.plane.local_from_world(light.position).truncate().distance_squared(middle);
                    (Reverse(options.impact.rank_at(light, squared, self.block.min_element())), index)
                });
                list[..capacity].sort_unstable();
            }
            self.dropped += list.len().saturating_sub(capacity) as u64;
            for (slot, &index) in list.iter().take(capacity).enumerate() {
                self.texels[slot / 4 * side * side + block][slot % 4] = index;
            }
        }
    }
}

fn check(lights: &[Light], options: &BlockOptions) -> Result<(), ClusterError> {
    if !(8..=128).contains(&options.side) {
        return Err(ClusterError::OutOfRange("an index texture has from 8 to 128 blocks a side"));
    }
    if !(1..=8).contains(&options.lights_per_block) {
        return Err(ClusterError::OutOfRange("a block holds from 1 to 8 lights"));
    }
    if lights.len() > usize::from(BlockTexture::EMPTY) {
        return Err(ClusterError::TooManyLights(lights.len()));
    }
    check_cutoff(options.cutoff_lux)?;
    (0..).zip(lights).try_for_each(|(id, light)| lit::validate(LightId(id), light))
}

const _: () = assert!(LightKind::COUNT == 7, "a block's record must describe the new kind of light");

fn record(light: &Light, origin: DVec3) -> BlockLight {
    let [cone_scale, cone_offset] =
        if light.kind.is_panel() { [1.0, 0.0] } else { light.cone_scale_offset() };
    BlockLight {
        position: (light.position - origin).as_vec3().to_array(),
        inverse_range: if light.kind.is_directional() { -1.0 } else { light.inverse_range() },
        color: (light.color * (light.intensity * light.kind.candela_per_intensity())).to_array(),
        cone_scale,
        direction: light.direction.to_array(),
        cone_offset,
    }
}
