//! Fits one [`Piece`] to some facets: it has their light's mean place, spread and directions.

use std::f32::consts::PI;

use bytemuck::Zeroable;
use glam::{DMat3, DVec3, Mat3, Quat, Vec3};

use super::facets::Facet;
use super::piece::Piece;

/// A facet whose normal has this cosine with an axis lies on a face of the piece.
pub(super) const ON_A_FACE: f32 = 0.999;
/// A piece has faces if they give this share of its light.
const FACES_SHARE: f32 = 0.6;
/// No size is less than this share of the greatest.
const THINNEST: f32 = 1e-6;
/// Triangles are taken to reach further by this share of their coordinates, for rounding.
const ROUNDING: f32 = 2e-5;
/// The axes of the light's spread give way to those of a facet if that makes the box's area less than this share.
const TIGHTER: f32 = 0.97;
/// A surface is closed, or nearly so, if its mean normal is shorter than this.
const CLOSED_NORMAL: f32 = 0.5;
/// An ellipse covers π/4 of its box.
const ROUND_COVER: std::ops::Range<f32> = 0.72..0.83;
/// Thomsen's exponent for the area of an ellipsoid.
const THOMSEN: f32 = 1.6075;

/// A piece, and how like its facets it is.
pub(super) struct Fit {
    pub piece: Piece,
    pub axes: Mat3,
    /// How far the facets and the piece reach from its centre.
    pub radius: f32,
    /// The glowing area, with dim parts counted by their luminance.
    pub area: f32,
    pub lumens: f32,
    /// The share of its broadest outline that glows.
    pub fill: f32,
    /// The variance of its colour, whose channels add up to 1.
    pub motley: f32,
    pub is_flat: bool,
    pub is_closed: bool,
    /// It is closed, and shines only inwards.
    pub is_room: bool,
}

/// The mean and the covariance of where the light leaves.
fn moments(facets: &[Facet]) -> (Vec3, DMat3) {
    let weight = |facet: &Facet| f64::from(facet.power()) * if facet.is_double_sided { 2.0 } else { 1.0 };
    let total: f64 = facets.iter().map(weight).sum();
    let middle = |facet: &Facet| facet.corners.map(Vec3::as_dvec3).iter().sum::<DVec3>() / 3.0;
    let mean = facets.iter().map(|facet| middle(facet) * weight(facet)).sum::<DVec3>() / total;
    let square = |it: DVec3| DMat3::from_cols(it * it.x, it * it.y, it * it.z);
    let spread = |facet: &Facet| {
        let [a, b, c] = facet.corners.map(|corner| corner.as_dvec3() - mean);
        (square(a) + square(b) + square(c) + square(a + b + c)) * (weight(facet) / (12.0 * total))
    };
    (mean.as_vec3(), facets.iter().map(spread).sum())
}

/// By Jacobi's rotations.
fn eigenvectors(symmetric: DMat3) -> Mat3 {
    const SWEEPS: usize = 5;
    let mut axes = [DVec3::X, DVec3::Y, DVec3::Z];
    for [i, j] in [[0, 1], [0, 2], [1, 2]].repeat(SWEEPS) {
        let [u, v] = [axes[i], axes[j]];
        let angle = 0.5 * (2.0 * u.dot(symmetric * v)).atan2(u.dot(symmetric * u) - v.dot(symmetric * v));
        let (sine, cosine) = angle.sin_cos();
        axes[i] = u * cosine + v * sine;
        axes[j] = v * cosine - u * sine;
    }
    DMat3::from_cols(axes[0], axes[1], axes[2]).as_mat3()
}

/// Each corner from `center`, along `axes`.
fn corners_along(facets: &[Facet], center: Vec3, axes: Mat3) -> impl Iterator<Item = Vec3> {
    let rows = axes.transpose();
    facets.iter().flat_map(|facet| facet.corners).map(move |corner| rows * (corner - center))
}

/// Right-handed, with the widest spread first. A square or a cube spreads alike along any, so its edges are tried too.
fn axes_of(facets: &[Facet], center: Vec3, covariance: DMat3) -> Mat3 {
    let box_area = |axes: Mat3| {
        let reach = corners_along(facets, center, axes).map(Vec3::abs).fold(Vec3::ZERO, Vec3::max);
        reach.dot(Vec3::new(reach.y, reach.z, reach.x))
    };
    let mut best = eigenvectors(covariance);
    let mut least = TIGHTER * box_area(best);
    if let Some(Facet { corners, normal, .. }) = facets.iter().max_by(|a, b| a.area().total_cmp(&b.area())) {
        for edge in 0..3 {
            let side = normal
                .cross(corners[(edge + 1) % 3] - corners[edge])
                .normalize_or(normal.any_orthonormal_vector());
            let axes = Mat3::from_cols(side, normal.cross(side), *normal);
            let area = box_area(axes);
            if area < least {
                best = axes;
                least = area;
            }
        }
    }
    let mut columns = [best.x_axis, best.y_axis, best.z_axis];
    columns.sort_by(|a, b| variance_along(covariance, *b).total_cmp(&variance_along(covariance, *a)));
    Mat3::from_cols(columns[0], columns[1], columns[0].cross(columns[1]))
}

fn variance_along(covariance: DMat3, axis: Vec3) -> f32 {
    axis.as_dvec3().dot(covariance * axis.as_dvec3()).max(0.0) as f32
}

/// Sums over facets, in which each counts by its share of the power.
#[derive(Default)]
struct Shares {
    luminance: f32,
    color: Vec3,
    color_squared: f32,
    normal: Vec3,
    /// How far the one-sided ones lie out from the centre along their normals.
    outwards: f32,
    on_faces: f32,
}

impl Fit {
    /// There must be some facets.
    pub fn new(facets: &[Facet]) -> Self {
        let (center, covariance) = moments(facets);
        let axes = axes_of(facets, center, covariance);
        let spread = [axes.x_axis, axes.y_axis, axes.z_axis]
            .map(|axis| (3.0 * variance_along(covariance, axis)).sqrt());
        let half_size = Vec3::from_array(spread).max(Vec3::splat(THINNEST * spread[0]));
        let margin = ROUNDING * (half_size.x + center.length());
        let corners = || corners_along(facets, center, axes).map(Vec3::abs);
        let bounds = corners().fold(Vec3::ZERO, Vec3::max);

        let power = facets.iter().map(|facet| f64::from(facet.power())).sum::<f64>() as f32;
        let mut shares = Shares::default();
        for facet in facets {
            let share = facet.power() / power;
            let color = facet.luminance / facet.luminance.element_sum();
            shares.luminance += share * facet.luminance.element_sum();
            shares.color += share * color;
            shares.color_squared += share * color.length_squared();
            shares.normal += share * facet.normal;
            shares.outwards +=
                share * f32::from(!facet.is_double_sided) * facet.normal.dot(facet.corners[0] - center);
            shares.on_faces +=
                share * f32::from((axes.transpose() * facet.normal).abs().max_element() > ON_A_FACE);
        }
        let is_flat = bounds.z <= 2.0 * margin;
        let is_closed = !is_flat && shares.normal.length() < CLOSED_NORMAL;
        let mut piece = Piece {
            center,
            luminance: shares.color * shares.luminance,
            reach: corners().map(|corner| ((corner + margin) / half_size).length()).fold(0.0, f32::max),
            half_size,
            reaches: (bounds + margin) / half_size,
            rotation: Quat::from_mat3(&axes).normalize().to_array(),
            ..Piece::zeroed()
        };
        let sides = add_directions(&mut piece, facets, axes, &shares, is_closed);

        let broadest = piece.area_towards(Vec3::Z).max(piece.area_towards(Vec3::NEG_Z));
        let motley = (shares.color_squared - shares.color.length_squared()).max(0.0);
        let cover = broadest / (4.0 * bounds.x * bounds.y);
        // An ellipse reaches 2/√3 times as far as its light is spread, a ball as far, and a tube's side less far.
        let is_oval = (bounds / half_size).truncate().min_element() > 0.93
            && (is_flat || half_size.z > 0.5 * half_size.x);
        if is_flat && cover > 0.995 && motley < 1e-4 {
            piece.links = Piece::EXACT;
        } else if is_oval && ROUND_COVER.contains(&cover) {
            piece.links = Piece::ROUND;
        }
        Self {
            piece,
            axes,
            radius: corners().map(Vec3::length).fold(half_size.truncate().length(), f32::max),
            area: power / shares.luminance,
            lumens: PI * sides * piece.luminance.max_element(),
            fill: broadest / (4.0 * half_size.x * half_size.y),
            motley,
            is_flat,
            is_closed,
            is_room: is_closed && shares.outwards < -0.2 * half_size.z,
        }
    }
}

/// Sets the area that it shows each way, and gives that of all its shining sides.
fn add_directions(piece: &mut Piece, facets: &[Facet], axes: Mat3, shares: &Shares, is_closed: bool) -> f32 {
    let mut curved = 0.0;
    for facet in facets {
        let normal = axes.transpose() * facet.normal;
        // One side shows max(0, cosine), which is half of |cosine| + cosine. The inside of a body is hidden.
        let shows_both = facet.is_double_sided && !is_closed;
        let area = facet.power() / shares.luminance * if shows_both { 1.0 } else { 0.5 };
        piece.lean += normal * (area * f32::from(!shows_both));
        if shares.on_faces > FACES_SHARE && normal.abs().max_element() > ON_A_FACE {
            piece.faces[normal.abs().max_position()] += area;
        } else {
            piece.curves += normal.abs() * area;
            curved += area;
        }
    }
    if curved > 0.0 {
        // So that they give the right light in all.
        let mean = ((piece.curves / curved).powf(THOMSEN).element_sum() / 3.0).powf(THOMSEN.recip());
        piece.curves *= 0.5 / mean;
    }
    2.0 * (piece.faces.element_sum() + curved)
}
