//! Candela by two angles in degrees, at the angles that were measured.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

const QUARTER_TURN: f32 = 90.0;
const HALF_TURN: f32 = 180.0;
const TURN: f32 = 360.0;

/// Which axis the angles turn about. Each has its zero along −z, and its vertical plane through +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Photometry {
    /// About x, as for vehicles' lamps.
    A,
    /// About y, as for floodlights.
    B,
    /// About z, as for most luminaires.
    C,
}

impl Photometry {
    /// Of the vertical angles and of the horizontal ones.
    pub fn ranges(self) -> [[f32; 2]; 2] {
        match self {
            Self::C => [[0.0, HALF_TURN], [-HALF_TURN, TURN]],
            Self::A | Self::B => [[-HALF_TURN, HALF_TURN]; 2],
        }
    }

    /// The horizontal angles with their mirror images, each with the index of its measured plane.
    pub fn all_planes(self, horizontals: &[f32]) -> Option<Vec<(f32, usize)>> {
        let mut planes: Vec<(f32, usize)> = horizontals.iter().copied().zip(0..).collect();
        let first = *horizontals.first()?;
        let span = horizontals.last()? - first;
        let mirror = |planes: &mut Vec<(f32, usize)>, about: f32| {
            let images: Vec<_> = planes.iter().map(|&(angle, plane)| (2.0 * about - angle, plane)).collect();
            planes.extend(images);
            planes.sort_by(|a, b| a.0.total_cmp(&b.0));
            planes.dedup();
        };
        match self {
            Self::A | Self::B if first >= 0.0 => mirror(&mut planes, 0.0),
            Self::A | Self::B => {}
            Self::C if first == 0.0 && span == QUARTER_TURN => {
                mirror(&mut planes, QUARTER_TURN);
                mirror(&mut planes, HALF_TURN);
            }
            Self::C if span == HALF_TURN => mirror(&mut planes, first + HALF_TURN),
            Self::C if span == 0.0 || (HALF_TURN..TURN).contains(&span) => planes.push((first + TURN, 0)),
            Self::C if span == TURN => {}
            Self::C => return None,
        }
        Some(planes)
    }

    /// The vertical and the horizontal angle of a direction. `first` is the least horizontal one that was measured.
    pub fn angles_of(self, way: Vec3, first: f32) -> Vec2 {
        let degrees = |y: f32, x: f32| y.atan2(x).to_degrees();
        match self {
            Self::A => Vec2::new(degrees(way.x, way.yz().length()), degrees(-way.y, -way.z)),
            Self::B => Vec2::new(degrees(way.x, -way.z), degrees(-way.y, way.xz().length())),
            Self::C => {
                let around = first + (degrees(way.y, way.x) - first).rem_euclid(TURN);
                Vec2::new(degrees(way.xy().length(), -way.z), around)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Web {
    pub photometry: Photometry,
    pub verticals: Vec<f32>,
    /// With all that symmetry adds.
    pub horizontals: Vec<f32>,
    /// Each plane's verticals in turn.
    pub candela: Vec<f32>,
}

/// The angle before `angle`, the one after it, and how far it is from the one to the other.
pub(crate) fn between(angles: &[f32], angle: f32) -> Option<(usize, usize, f32)> {
    /// Degrees by which rounding may leave a direction outside.
    const SLACK: f32 = 1e-3;
    let is_inside = (angles.first()? - SLACK..=angles.last()? + SLACK).contains(&angle);
    let before = angles.partition_point(|&other| other <= angle).saturating_sub(1);
    let after = (before + 1).min(angles.len() - 1);
    let share = (angle - angles[before]) / (angles[after] - angles[before]).max(SLACK);
    is_inside.then_some((before, after, share.clamp(0.0, 1.0)))
}

impl Web {
    /// It is 0 where nothing was measured.
    pub fn candela_towards(&self, way: Vec3) -> f32 {
        let angles = self.photometry.angles_of(way, self.horizontals[0]);
        let around = between(&self.verticals, angles.x).zip(between(&self.horizontals, angles.y));
        let Some(((low, high, up), (near, far, across))) = around else { return 0.0 };
        let in_plane = |plane: usize| {
            let values = &self.candela[plane * self.verticals.len()..];
            values[low].lerp(values[high], up)
        };
        in_plane(near).lerp(in_plane(far), across)
    }
}
