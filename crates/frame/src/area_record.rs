//! How a [`PackedLight`] describes a light with a surface. The twin of `shaders/lib/outline.wgsl`.
//!
//! `emitted` is its peak candela, and `radius` how far its surface reaches. The cone's scale and offset hold:
//!
//! | shape | `cone_scale`, `cone_offset` |
//! |---|---|
//! | rectangle | half of its shorter side, along the two [`axes_across`] its direction |
//! | tube | its radius, and half of its length |
//! | emitter | its x axis times its scale, likewise; its direction is its z axis |
//!
//! An emitter has no window, and its `inverse_range` is the index of its first [`Piece`].

use glam::{Mat3, Vec2, Vec3};
use lampgrid_scene::{Incident, LightKind, Outline, axes_across};

use crate::PackedLight;
use crate::emitters::Piece;

const SHAPE_BITS: u32 = 7 << 18;
const RECTANGLE: u32 = 1 << 18;
const DISC: u32 = 2 << 18;
const SPHERE: u32 = 3 << 18;
const TUBE: u32 = 4 << 18;
pub(crate) const EMITTER: u32 = 5 << 18;
/// A rectangle's shorter side is its height.
const WIDE: u32 = 1 << 21;

/// The coordinates of a vector that is square to `direction`.
pub(crate) fn coordinates_across(direction: Vec3, vector: Vec3) -> [f32; 2] {
    axes_across(direction).map(|axis| axis.dot(vector))
}

impl PackedLight {
    /// The flags that are set for a light with a surface.
    pub const SHAPE: u32 = SHAPE_BITS;

    /// This record, with the shape of an area light.
    pub(crate) fn with_shape(self, kind: LightKind) -> Self {
        let (shape, [cone_scale, cone_offset]) = match kind {
            LightKind::Rectangle { right, width, height } if width > height => (
                RECTANGLE | WIDE,
                coordinates_across(self.direction, right.cross(self.direction) * (0.5 * height)),
            ),
            LightKind::Rectangle { right, width, .. } => {
                (RECTANGLE, coordinates_across(self.direction, right * (0.5 * width)))
            }
            LightKind::Disc { .. } => (DISC, [0.0; 2]),
            LightKind::Sphere { .. } => (SPHERE, [0.0; 2]),
            LightKind::Tube { radius, length } => (TUBE, [radius, 0.5 * length]),
            _ => return self,
        };
        Self {
            emitted: self.emitted * kind.candela_per_intensity(),
            flags: self.flags | shape,
            cone_scale,
            cone_offset,
            cone_cosine: if kind.is_panel() { 0.0 } else { -1.0 },
            radius: kind.extent(),
            ..self
        }
    }

    /// Whether it has a surface: it is an area light, or stands for emissive triangles.
    #[inline]
    pub fn is_area(&self) -> bool {
        self.flags & SHAPE_BITS != 0
    }

    /// Whether it stands for emissive triangles.
    #[inline]
    pub fn is_emitter(&self) -> bool {
        self.flags & SHAPE_BITS == EMITTER
    }

    #[inline]
    fn stored_side(&self) -> Vec3 {
        let [first, second] = axes_across(self.direction);
        first * self.cone_scale + second * self.cone_offset
    }

    #[inline]
    fn area_kind(&self) -> LightKind {
        match self.flags & SHAPE_BITS {
            RECTANGLE => {
                let (side, short) = self.stored_side().normalize_and_length();
                let long = (self.radius * self.radius - short * short).sqrt();
                let (right, halves) = match self.flags & WIDE {
                    0 => (side, Vec2::new(short, long)),
                    _ => (self.direction.cross(side), Vec2::new(long, short)),
                };
                LightKind::Rectangle { right, width: 2.0 * halves.x, height: 2.0 * halves.y }
            }
            DISC => LightKind::Disc { radius: self.radius },
            TUBE => LightKind::Tube { radius: self.cone_scale, length: 2.0 * self.cone_offset },
            _ => LightKind::Sphere { radius: self.radius },
        }
    }

    #[inline]
    fn shape_outline(&self, position: Vec3) -> Option<Outline> {
        let kind = self.area_kind();
        let to_light = self.position - position;
        let mut outline = kind.outline(to_light, self.direction)?;
        let window = (1.0 - (to_light.length() * self.inverse_range).powi(4)).max(0.0);
        outline.luminance = self.emitted * (window / kind.candela_per_intensity());
        Some(outline)
    }

    /// Calls `visit` with the outlines that add up to an area light as it is seen from `position`. An emitter has
    /// more of them from nearby, and takes its distance to be `nearness` times what it is. `records` are all of the frame's.
    #[inline]
    pub fn for_each_outline(
        &self,
        records: &[Self],
        position: Vec3,
        nearness: f32,
        mut visit: impl FnMut(&Outline),
    ) {
        if !self.is_emitter() {
            return self.shape_outline(position).iter().for_each(visit);
        }
        let x_axis = self.stored_side();
        let scale = x_axis.length();
        let to_world = Mat3::from_cols(x_axis, self.direction.cross(x_axis), self.direction * scale);
        let seen_from = to_world.transpose() * (position - self.position) / (scale * scale);
        let pieces = Piece::tree_at(records, self.inverse_range as usize);
        Piece::for_each_outline(pieces, seen_from, nearness, |outline| {
            visit(&outline.mapped(|it| to_world * it))
        });
    }

    /// The `nearness` of a shadow test. The farther an emitter is above its cut-off, the more its shadows show, and
    /// the finer its pieces are.
    #[inline]
    pub fn shadow_nearness(&self, position: Vec3) -> f32 {
        const LEAST: f32 = 0.3;
        const GREATEST: f32 = 2.0;
        const AT_END_OF_RANGE: f32 = 6.0;
        (AT_END_OF_RANGE * self.position.distance(position) / self.range()).clamp(LEAST, GREATEST)
    }

    /// Like [`incident`](Self::incident), which takes an emitter to shine all round as it does at its brightest.
    #[inline]
    pub fn incident_among(&self, records: &[Self], position: Vec3) -> Incident {
        if !self.is_emitter() {
            return self.incident(position);
        }
        let mut incident = self.dark_from(position);
        self.for_each_outline(records, position, f32::INFINITY, |whole| incident = whole.incident());
        incident
    }

    #[inline]
    fn dark_from(&self, position: Vec3) -> Incident {
        Incident::from_point(self.position - position, self.direction, Vec3::ZERO, 0.0, [0.0, 1.0])
    }

    #[inline]
    pub(crate) fn area_incident(&self, position: Vec3) -> Incident {
        if self.is_emitter() {
            let mut incident =
                Incident::from_point(self.position - position, self.direction, self.emitted, 0.0, [0.0, 1.0]);
            incident.distance = (incident.distance - self.radius).max(0.0);
            return incident;
        }
        self.shape_outline(position).map_or_else(|| self.dark_from(position), |outline| outline.incident())
    }

    /// The share of an area light that the cut-off keeps at `position`, on `normal` or facing the light if that is zero.
    /// It goes by the most that the light's nearest and highest part can give, so it cuts nothing that is bright.
    #[inline]
    pub fn area_weight(&self, position: Vec3, normal: Vec3, incident: &Incident, cutoff_lux: f32) -> f32 {
        let (towards, distance) = (self.position - position).normalize_and_length();
        let distance = distance.max(1e-6 * self.radius);
        let slope = self.radius / distance;
        let peak = self.emitted.max_element();
        let mut lux = incident.lux.max_element();
        let mut cutoff_lux = cutoff_lux;
        if self.is_emitter() {
            lux += peak * slope / (distance * distance);
            cutoff_lux = cutoff_lux.max(peak / (self.range() - self.radius).powi(2));
        }
        let gap = (1.0 - slope).max(1e-3);
        let cosine = if normal == Vec3::ZERO { 1.0 } else { (normal.dot(towards) + slope).clamp(0.0, 1.0) };
        let most = (lux / gap.powi(3)).min(peak / (gap * distance).powi(2)) * cosine;
        if cutoff_lux > 0.0 { (most / cutoff_lux - 1.0).clamp(0.0, 1.0) } else { f32::from(most > 0.0) }
    }
}
