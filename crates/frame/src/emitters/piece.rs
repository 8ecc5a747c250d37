//! What stands in for a group of emissive triangles. The twin of `shaders/lib/emitter.wgsl`.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec2, Vec3};
use lampgrid_scene::Outline;

use crate::PackedLight;

/// An ellipse has the same spread as a parallelogram whose axes are shorter by this factor: 2 ÷ √3.
const ROUND_STRETCH: f32 = 1.154_700_5;
/// A piece hands over to its children within this share of its `split_distance`.
pub(super) const BLEND_BAND: f32 = 0.25;
/// The side of a body that shows is nearer than its middle, and so brighter, by this times (thickness ÷ distance)².
const BALL_GAIN: f32 = 4.0 / 3.0;
const TUBE_GAIN: f32 = 0.5;

/// A node of an emitter's tree, in the emitter's own space. It takes the room of two lights, after the last light
/// of the frame. A piece is followed by its children, each with all that lies under it.
///
/// Towards the unit vector ω, along its own axes, it shows the glowing area `faces · |ω| + ‖curves ∘ ω‖ + lean · ω`.
/// That is exact for flat shapes, boxes, tubes and balls.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Piece {
    /// The mean place of its light.
    pub center: Vec3,
    /// Within this distance its children start to take over. It is 0 for a leaf.
    pub split_distance: f32,
    pub luminance: Vec3,
    /// How far its triangles reach from the centre, in units of `half_size`.
    pub reach: f32,
    /// Of the solid box whose light is spread as far, with the longest axis first.
    pub half_size: Vec3,
    /// From the low byte: how many pieces its tree has, how many lie back to its parent, and the flags below.
    pub links: u32,
    /// The same as `reach`, along each axis.
    pub reaches: Vec3,
    pub unused: f32,
    pub faces: Vec3,
    pub unused_too: f32,
    pub curves: Vec3,
    pub also_unused: f32,
    pub lean: Vec3,
    pub no_flags: u32,
    /// The quaternion that takes its axes into the emitter's space.
    pub rotation: [f32; 4],
}

impl Piece {
    pub const ROUND: u32 = 1 << 18;
    /// It is a flat rectangle of one colour.
    pub const EXACT: u32 = 1 << 19;
    pub const PARENT_SHIFT: u32 = 8;
    pub const RECORDS: usize = size_of::<Self>() / size_of::<PackedLight>();

    /// The tree whose root is at that index among the frame's records.
    #[inline]
    pub fn tree_at(records: &[PackedLight], first: usize) -> &[Self] {
        let rest = records.get(first..).unwrap_or_default();
        let pieces: &[Self] = bytemuck::cast_slice(&rest[..rest.len() - rest.len() % Self::RECORDS]);
        pieces.first().and_then(|root| pieces.get(..root.tree_length())).unwrap_or_default()
    }

    #[inline]
    fn tree_length(&self) -> usize {
        usize::from(self.links as u8).max(1)
    }

    /// The share of its light that its children give. It is never more than its parent's.
    #[inline]
    fn split_share(&self, seen_from: Vec3, nearness: f32) -> f32 {
        let distance = nearness * self.center.distance(seen_from);
        let is_within = distance < self.split_distance;
        if is_within { ((1.0 - distance / self.split_distance) / BLEND_BAND).min(1.0) } else { 0.0 }
    }

    #[inline]
    pub fn for_each_outline(tree: &[Self], seen_from: Vec3, nearness: f32, mut visit: impl FnMut(&Outline)) {
        let mut index = 0;
        while let Some(piece) = tree.get(index) {
            let parent = index.saturating_sub(usize::from((piece.links >> Self::PARENT_SHIFT) as u8));
            let given = if index == 0 { 1.0 } else { tree[parent].split_share(seen_from, nearness) };
            let passed_on = piece.split_share(seen_from, nearness);
            if given > passed_on {
                piece.outline(seen_from, given - passed_on).iter().for_each(&mut visit);
            }
            index += if passed_on > 0.0 { 1 } else { piece.tree_length() };
        }
    }

    /// The glowing area that shows along the unit vector `way`, which is along its own axes.
    #[inline]
    pub fn area_towards(&self, way: Vec3) -> f32 {
        self.faces.dot(way.abs()) + (self.curves * way).length() + self.lean.dot(way)
    }

    /// The cut through its middle that faces the point in the space where the piece is a cube. That turns smoothly
    /// with the point, and is the piece itself if it is flat.
    #[inline]
    fn outline(&self, seen_from: Vec3, share: f32) -> Option<Outline> {
        let axes = Mat3::from_quat(Quat::from_array(self.rotation));
        let offset = axes.transpose() * (seen_from - self.center);
        let (way, distance) = offset.normalize_and_length();
        let area = self.area_towards(way);
        let (facing, cubes) = (offset / self.half_size).normalize_and_length();
        if area <= 0.0 || cubes == 0.0 {
            return None;
        }
        let (aside, sine) = Vec2::new(facing.y, facing.z).normalize_and_length();
        let along = Vec3::new(sine, -facing.x * aside.x, -facing.x * aside.y);
        let across = Vec3::new(0.0, aside.y, -aside.x);
        let is_round = self.links & Self::ROUND != 0;
        let (stretch, unit_area, gain) =
            if is_round { (ROUND_STRETCH, PI, BALL_GAIN) } else { (1.0, 4.0, TUBE_GAIN) };
        let cut_area = unit_area * stretch * stretch * self.half_size.element_product() * cubes / distance;
        let nearer = 1.0 + gain * (self.half_size.z / distance).min(1.0).powi(2);

        let sides = [along, across].map(|side| axes * (side * self.half_size * stretch));
        let mut outline = Outline::parallelogram(self.center - seen_from, sides);
        outline.is_round = is_round;
        outline.luminance = self.luminance * (share * nearer * area / cut_area);
        outline.clearance = (facing.abs().dot(self.reaches).min(self.reach) / cubes).min(1.0);
        outline.is_fitted = self.links & Self::EXACT == 0;
        Some(outline)
    }
}
