//! The records that follow the lights and the emitters in a scene that has profiles (`shaders/lib/profile.wgsl`):
//! a mount for each of the scene's lights, and then the profiles' tables.
//!
//! | field of a mount | holds |
//! |---|---|
//! | `position` | the profile's +x |
//! | `reach` | the first record of its table |
//! | `emitted` | the table's columns and rows, and its photometric type |
//! | `cone_scale`, `cone_offset` | half of a picture's width and height |
//! | `cone_cosine` | the light's own, whose place the index of the mount takes |

use bytemuck::Zeroable;
use glam::{Vec3, Vec4};
use lampgrid_frame::{PackedLight, RenderError};
use lampgrid_scene::{Light, Profile, Revision, Scene};

use crate::encoder::Result;
use crate::interface::PROFILED;

const TEXELS_A_RECORD: usize = size_of::<PackedLight>() / size_of::<Vec4>();
/// A record names another by a float.
const MOST_RECORDS: u64 = 1 << f32::MANTISSA_DIGITS;

/// Where they all lie.
#[derive(Clone, Default, PartialEq)]
pub(super) struct ProfileRecords {
    revision: Revision,
    pub first_mount: u32,
    /// By profile index, and then the end of the last. It is empty if there is no profile.
    table_starts: Vec<u32>,
}

impl ProfileRecords {
    /// They start at the record `first`.
    pub fn new(scene: &Scene, first: u32) -> Result<Self> {
        let profiles = scene.profiles();
        if profiles.is_empty() {
            return Ok(Self::default());
        }
        let mut next = u64::from(first) + u64::from(scene.lights().index_end());
        let mut table_starts = vec![next as u32];
        for index in 0..profiles.index_end() {
            next += profiles
                .at(index)
                .map_or(0, |it| u64::from(it.layout().length).div_ceil(TEXELS_A_RECORD as u64));
            table_starts.push(next as u32);
        }
        if next > MOST_RECORDS {
            return Err(RenderError::Invalid("the lights and their profiles take over 1 GiB"));
        }
        Ok(Self { revision: profiles.revision(), first_mount: first, table_starts })
    }

    /// The record after the last, if there are any.
    pub fn end(&self) -> Option<u32> {
        self.table_starts.last().copied()
    }

    /// The record of the light with this index, so that it leads to its mount.
    pub fn mounted(&self, index: u32, light: &Light, record: PackedLight) -> PackedLight {
        if light.profile.is_none() {
            return record;
        }
        PackedLight {
            flags: record.flags | PROFILED,
            cone_cosine: (self.first_mount + index) as f32,
            ..record
        }
    }

    pub fn mount(&self, scene: &Scene, light: &Light, record: PackedLight) -> PackedLight {
        let Some((used, profile)) = light.profile.zip(scene.profile_of(light)) else {
            return PackedLight::zeroed();
        };
        let layout = profile.layout();
        let [cone_scale, cone_offset] = Profile::half_size_on(light.kind).to_array();
        PackedLight {
            position: light.right(),
            reach: self.table_starts[used.id.0 as usize] as f32,
            emitted: Vec3::new(layout.columns as f32, layout.rows as f32, layout.photometry as f32),
            cone_scale,
            cone_offset,
            ..record
        }
    }

    /// Each table, with its first record.
    pub fn tables<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (u32, Vec<PackedLight>)> + 'a {
        scene.profiles().iter().map(|(handle, profile)| {
            let record = |texels: &[Vec3]| {
                let texel = |index: usize| texels.get(index).unwrap_or(&Vec3::ZERO).extend(0.0).to_array();
                bytemuck::cast::<[[f32; 4]; TEXELS_A_RECORD], PackedLight>(std::array::from_fn(texel))
            };
            (
                self.table_starts[handle.index() as usize],
                profile.table().chunks(TEXELS_A_RECORD).map(record).collect(),
            )
        })
    }
}
