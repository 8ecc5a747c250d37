use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use rstar::AABB;

use crate::WallsError;
use crate::geometry::{checked, side};

/// Corners are rounded to this many bits of the greatest coordinate.
const GRID_BITS: i32 = 44;

/// A part of the plane: polygons that may have holes, and do not overlap.
///
/// Corners are rounded to a grid of about 10⁻¹³ of the greatest coordinate, which keeps the
/// polygons valid in the sense of OGC Simple Features and GeoJSON.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Stored", into = "Stored"))]
pub struct Region {
    polygons: Vec<Vec<Vec<DVec2>>>,
}

fn signed_area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|[a, b]| side(a, b, ring[0])).sum::<f64>() / 2.0
}

impl Region {
    /// The inside of an outline, which may wind either way or cross itself.
    pub fn polygon(outline: impl IntoIterator<Item = impl Into<DVec2>>) -> Result<Self, WallsError> {
        let ring = outline.into_iter().map(|point| checked(point.into())).collect::<Result<Vec<_>, _>>()?;
        Ok(Self::covered_by([ring.as_slice()]))
    }

    /// The upright rectangle with two opposite corners.
    pub fn rectangle(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Result<Self, WallsError> {
        let a = a.into();
        let b = b.into();
        Self::polygon([a, a.with_x(b.x), b, a.with_y(b.y)])
    }

    /// Each polygon as its outline, counter-clockwise when y is up, then its holes, clockwise. No
    /// ring repeats its first point.
    pub fn polygons(&self) -> &[Vec<Vec<DVec2>>] {
        &self.polygons
    }

    /// Whether it has no area.
    pub fn is_empty(&self) -> bool {
        self.polygons.is_empty()
    }

    /// The area, less that of the holes.
    pub fn area(&self) -> f64 {
        self.rings().fold(0.0, |area, ring| area + signed_area(ring))
    }

    /// The mean width of the polygon in which that is greatest: its area over half its perimeter.
    pub(crate) fn greatest_width(&self) -> f64 {
        let width = |rings: &Vec<Vec<DVec2>>| {
            let perimeter: f64 = rings.iter().flat_map(|ring| edges(ring)).map(|[a, b]| a.distance(b)).sum();
            2.0 * rings.iter().map(|ring| signed_area(ring)).sum::<f64>() / perimeter
        };
        self.polygons().iter().map(width).fold(0.0, f64::max)
    }

    /// Whether `point` is inside or on the boundary. It looks at every edge.
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        let Ok(point) = checked(point.into()) else { return false };
        let mut inside = false;
        for [a, b] in self.rings().flat_map(edges) {
            let low = a.min(b);
            let high = a.max(b);
            if (low.y..=high.y).contains(&point.y) {
                let turn = side(a, b, point);
                if turn == 0.0 && (low.x..=high.x).contains(&point.x) {
                    return true;
                }
                inside ^= point.y < high.y && (turn > 0.0) == (b.y > a.y);
            }
        }
        inside
    }

    /// What is in either region.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        overlay(self.rings().collect(), other.rings().collect(), OverlayRule::Union)
    }

    /// What is in both regions.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        overlay(self.rings().collect(), other.rings().collect(), OverlayRule::Intersect)
    }

    /// What is in this region and not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        overlay(self.rings().collect(), other.rings().collect(), OverlayRule::Difference)
    }

    /// The union of outlines that all wind the same way.
    pub(crate) fn covered_by<'a>(rings: impl IntoIterator<Item = &'a [DVec2]>) -> Self {
        overlay(rings.into_iter().collect(), Vec::new(), OverlayRule::Subject)
    }

    /// The part of `outline` that `rings` cover.
    pub(crate) fn shared<'a>(outline: &'a [DVec2], rings: impl Iterator<Item = &'a [DVec2]>) -> Self {
        overlay(vec![outline], rings.collect(), OverlayRule::Intersect)
    }

    /// What is in this region and in none of the `others`.
    pub(crate) fn outside<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Self {
        overlay(self.rings().collect(), others.flat_map(Self::rings).collect(), OverlayRule::Difference)
    }

    pub(crate) fn bounds(&self) -> Option<AABB<[f64; 2]>> {
        let corners = || self.rings().flatten().copied();
        Some(AABB::from_corners(corners().reduce(DVec2::min)?.into(), corners().reduce(DVec2::max)?.into()))
    }

    pub(crate) fn rings(&self) -> impl Iterator<Item = &[DVec2]> {
        self.polygons.iter().flatten().map(Vec::as_slice)
    }
}

fn edges(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn overlay(subject: Vec<&[DVec2]>, clip: Vec<&[DVec2]>, rule: OverlayRule) -> Region {
    // The grid is a power of two about the origin, so corners that are on it stay where they are,
    // however often a region is combined again.
    let points = subject.iter().chain(&clip).copied().flatten();
    let extent = points.clone().fold(1e-20, |extent: f64, point| extent.max(point.abs().max_element()));
    let scale = 2_f64.powi(GRID_BITS - extent.log2().ceil() as i32);
    let mut overlay = Overlay::<i64>::new_custom(points.count(), IntOverlayOptions::ogc(), Solver::default());
    for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        for ring in rings {
            let on_grid = ring.iter().map(|&point| (point * scale).round());
            overlay.add_path_iter(on_grid.map(|point| IntPoint::new(point.x as i64, point.y as i64)), role);
        }
    }
    let off_grid = |ring: &Vec<IntPoint<i64>>| {
        ring.iter().map(|point| DVec2::new(point.x as f64, point.y as f64) / scale).collect()
    };
    let shapes = overlay.overlay(rule, FillRule::NonZero);
    Region { polygons: shapes.iter().map(|shape| shape.iter().map(off_grid).collect()).collect() }
}

/// A region as it is saved, tagged with the version of its layout.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stored {
    V1(Vec<Vec<Vec<DVec2>>>),
}

#[cfg(feature = "serde")]
impl From<Region> for Stored {
    fn from(region: Region) -> Self {
        Self::V1(region.polygons)
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Region {
    type Error = WallsError;

    fn try_from(Stored::V1(polygons): Stored) -> Result<Self, WallsError> {
        // An arc about the farthest eye reaches twice as far as any coordinate given.
        polygons.iter().flatten().flatten().try_for_each(|&point| checked(point / 2.0).map(drop))?;
        Ok(Self::covered_by(polygons.iter().flatten().map(Vec::as_slice)))
    }
}
