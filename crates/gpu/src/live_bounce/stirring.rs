//! Which patches an edit stirs, so that they trace their links at the full rate.

use std::collections::VecDeque;

use glam::{IVec3, Vec3A};
use lampgrid_trace::Aabb;

use crate::interface::{PatchFrame, REFRESH_FRAMES, STIRRED_LEVELS_BELOW_ONE, STIRRED_VECTORS};

/// Up to so many boxes stir every patch, as a door may let in the only light.
const FEW_BOXES: usize = 16;
/// Among more, each stirs those that lie within this many of its diagonals.
const REACH: f32 = 1.0;
/// One that is smaller than this share of the patches round it stirs none.
const LEAST_SIZE: f32 = 0.5;

type Cubes = [[u32; 4]; STIRRED_VECTORS as usize];

/// What one frame's edits have stirred.
enum Stirred {
    Everything,
    Cubes { levels: u32, cubes: Box<Cubes> },
}

/// The frames of one refresh, the newest last.
#[derive(Default)]
pub(super) struct Stirring(VecDeque<Stirred>);

impl Stirring {
    /// Takes in the boxes round a frame's edits, or `None` if those may lie anywhere, and marks the frame.
    pub fn advance(&mut self, boxes: Option<&[Aabb]>, frame: &mut PatchFrame) {
        if self.0.len() == REFRESH_FRAMES as usize {
            self.0.pop_front();
        }
        self.0.push_back(match boxes {
            Some(boxes) if !(1..=FEW_BOXES).contains(&boxes.len()) => cubes_near(boxes, frame),
            _ => Stirred::Everything,
        });
        for stirred in &self.0 {
            match stirred {
                Stirred::Everything => frame.is_stirred = 1,
                Stirred::Cubes { levels, cubes } => {
                    frame.stirred_levels |= levels;
                    let words = frame.stirred_cubes.as_flattened_mut().iter_mut();
                    words.zip(cubes.as_flattened()).for_each(|(word, bits)| *word |= bits);
                }
            }
        }
    }
}

fn cubes_near(boxes: &[Aabb], frame: &PatchFrame) -> Stirred {
    let mut levels = 0;
    let mut cubes: Box<Cubes> = Box::new([[0; 4]; _]);
    let eye = Vec3A::from(frame.eye);
    for aabb in boxes {
        let size = aabb.min.distance(aabb.max);
        let patch_size =
            (eye.distance(eye.max(aabb.min).min(aabb.max)) * frame.spacing).max(frame.least_size);
        if !size.is_finite() || size < LEAST_SIZE * patch_size {
            continue;
        }
        let rank = (size.log2().ceil() + STIRRED_LEVELS_BELOW_ONE as f32) as u32;
        if rank >= u32::BITS {
            return Stirred::Everything;
        }
        levels |= 1 << rank;
        let side = (rank as f32 - STIRRED_LEVELS_BELOW_ONE as f32).exp2();
        let cube_at =
            |corner: Vec3A| (corner / side).floor().clamp(Vec3A::splat(-1e9), Vec3A::splat(1e9)).as_ivec3();
        let low = cube_at(aabb.min - REACH * size);
        let high = cube_at(aabb.max + REACH * size);
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let bit = hash_of(IVec3::new(x, y, z)).wrapping_add(rank) % (128 * STIRRED_VECTORS);
                    cubes.as_flattened_mut()[(bit / u32::BITS) as usize] |= 1 << (bit % u32::BITS);
                }
            }
        }
    }
    Stirred::Cubes { levels, cubes }
}

/// The twin of `hash_coordinate` in the shaders.
fn hash_of(cube: IVec3) -> u32 {
    let scattered = cube.as_uvec3().wrapping_mul([0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d].into());
    let hash = scattered.x.wrapping_add(scattered.y).wrapping_add(scattered.z);
    let hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
    hash ^ (hash >> 14)
}
