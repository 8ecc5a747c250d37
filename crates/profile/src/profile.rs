use std::fmt;
use std::sync::Arc;

use glam::{DVec3, FloatExt, Mat3, Vec2, Vec3};
use lampgrid_light::{Light, LightKind};

use crate::picture::Picture;
use crate::web::{Photometry, Web, between};
use crate::{ProfileError, ies};

/// A spot's picture spans at most this half-angle, in radians.
const WIDEST_PROJECTION: f32 = 1.5;
const LEAST_DEPTH: f32 = 1e-12;

#[derive(PartialEq)]
enum Pattern {
    Measured { web: Web, peak: f32, tilt: [Vec<f32>; 2] },
    Picture(Picture),
}

/// A luminaire's measured light, or a picture. Copies share their table.
///
/// In a profile's own space the light shines along −z, with +x to its right.
#[derive(Clone, PartialEq)]
pub struct Profile(Arc<Pattern>);

/// How a profile's [table](Profile::table) is laid out, for a shader that reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The IES photometric type: 1 for C, 2 for B and 3 for A. It is 0 for a picture.
    pub photometry: u32,
    /// The vertical angles, or the side of the picture's finest level.
    pub columns: u32,
    /// The horizontal angles, with all that symmetry adds.
    pub rows: u32,
    /// The texels of the table.
    pub length: u32,
}

impl Profile {
    /// The longest IES file that is read.
    pub const MAX_FILE_BYTES: usize = 16 << 20;
    /// A picture is kept with at most this many texels a side.
    pub const PICTURE_SIDE: usize = 512;

    /// Reads an IES LM-63 file of any year. It suits point lights and spots.
    pub fn from_ies(bytes: &[u8]) -> Result<Self, ProfileError> {
        let ies::Ies { mut web, tilt } = ies::parse(bytes)?;
        let peak = web.candela.iter().copied().fold(0.0, f32::max);
        web.candela.iter_mut().for_each(|value| *value /= peak.max(f32::MIN_POSITIVE));
        Ok(Self(Arc::new(Pattern::Measured { web, peak, tilt })))
    }

    /// A picture in linear RGB from 0 to 1, in rows from the top. It suits spots, rectangles and discs.
    pub fn from_picture(width: usize, height: usize, colors: &[Vec3]) -> Result<Self, ProfileError> {
        Ok(Self(Arc::new(Pattern::Picture(Picture::new(width, height, colors)?))))
    }

    /// The candela that a share of 1 stands for, and so the intensity with which a light is the luminaire that was
    /// measured. It is 1 for a picture.
    pub fn peak(&self) -> f32 {
        match &*self.0 {
            Pattern::Measured { peak, .. } => *peak,
            Pattern::Picture(_) => 1.0,
        }
    }

    /// What the lamp's output is multiplied by if the luminaire is mounted at a tilt. It is 1 unless the file
    /// includes its `TILT` data.
    pub fn tilt_factor(&self, degrees: f32) -> f32 {
        let Pattern::Measured { tilt: [angles, factors], .. } = &*self.0 else { return 1.0 };
        let nearest = angles.first().zip(angles.last()).map(|(&least, &most)| degrees.max(least).min(most));
        let around = nearest.and_then(|degrees| between(angles, degrees));
        around.map_or(1.0, |(before, after, share)| factors[before].lerp(factors[after], share))
    }

    /// Whether a light of this kind can have it.
    pub fn suits(&self, kind: LightKind) -> bool {
        match &*self.0 {
            Pattern::Measured { .. } => matches!(kind, LightKind::Point | LightKind::Spot { .. }),
            Pattern::Picture(_) => kind.is_panel() || kind.cone_angles().is_some(),
        }
    }

    /// The share of each colour along a direction of its own space. A picture then spans 45° each way.
    pub fn towards(&self, way: Vec3) -> Vec3 {
        self.projected(way, Vec2::ONE)
    }

    fn projected(&self, way: Vec3, half_size: Vec2) -> Vec3 {
        match &*self.0 {
            Pattern::Measured { web, .. } => Vec3::splat(web.candela_towards(way)),
            Pattern::Picture(picture) => {
                picture.color_at(way.truncate() / (half_size * -way.z).max(Vec2::splat(LEAST_DEPTH)), 0.0)
            }
        }
    }

    /// Half of the width and the height that a picture has on a panel, or at a distance of 1 from a spot.
    pub fn half_size_on(kind: LightKind) -> Vec2 {
        let half_size = match kind {
            LightKind::Rectangle { width, height, .. } => 0.5 * Vec2::new(width, height),
            LightKind::Spot { outer_angle, .. } => Vec2::splat(outer_angle.min(WIDEST_PROJECTION).tan()),
            _ => Vec2::splat(kind.extent()),
        };
        half_size.max(Vec2::splat(LEAST_DEPTH))
    }

    /// The share of each colour of `light` that goes to `position`, if this is its [profile](Light::profile).
    ///
    /// A panel gives the colour of its nearest part, blurred over a width that is the distance to that part.
    pub fn share(&self, light: &Light, position: DVec3) -> Vec3 {
        let right = light.right();
        let axes = Mat3::from_cols(right, right.cross(light.direction), -light.direction);
        let offset = axes.transpose() * (position - light.position).as_vec3();
        let half_size = Self::half_size_on(light.kind);
        match &*self.0 {
            Pattern::Picture(picture) if light.kind.is_panel() => {
                let nearest = offset.truncate().max(-half_size).min(half_size);
                picture.color_at(
                    nearest / half_size,
                    0.5 * offset.distance(nearest.extend(0.0)) / half_size.max_element(),
                )
            }
            _ => self.projected(offset, half_size),
        }
    }

    /// The shape of the [table](Self::table).
    pub fn layout(&self) -> Layout {
        let (photometry, sizes) = match &*self.0 {
            Pattern::Measured { web, .. } => {
                let [columns, rows] = [web.verticals.len(), web.horizontals.len()];
                let photometry = match web.photometry {
                    Photometry::C => 1,
                    Photometry::B => 2,
                    Photometry::A => 3,
                };
                (photometry, [columns, rows, columns + rows + web.candela.len()])
            }
            Pattern::Picture(picture) => (0, [picture.side, picture.side, picture.texels.len()]),
        };
        let [columns, rows, length] = sizes.map(|size| size as u32);
        Layout { photometry, columns, rows, length }
    }

    /// A picture's levels, from the finest; or the vertical angles, the horizontal ones, and each plane's shares,
    /// with one number in all three channels.
    pub fn table(&self) -> Vec<Vec3> {
        match &*self.0 {
            Pattern::Measured { web, .. } => web
                .verticals
                .iter()
                .chain(&web.horizontals)
                .chain(&web.candela)
                .copied()
                .map(Vec3::splat)
                .collect(),
            Pattern::Picture(picture) => picture.texels.clone(),
        }
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Profile").field("layout", &self.layout()).field("peak", &self.peak()).finish()
    }
}
