use std::collections::HashSet;

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, RefinementParameters, Triangulation};

use crate::geometry::checked;
use crate::limits::MAX_FLOOR_DIVISIONS;
use crate::{Region, Seen, WallsError};

/// Fog of war on small triangles, each judged by its centroid (Mayo 2009).
///
/// An update is one point query a triangle, with no polygon operations.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Floor {
    triangles: Vec<([DVec2; 3], Seen)>,
}

impl Floor {
    /// The greatest ratio of a floor's area to that of its triangles.
    pub const MAX_DIVISIONS: u32 = MAX_FLOOR_DIVISIONS;

    /// A floor of the caller's own triangles, none of them seen yet.
    pub fn from_triangles(triangles: impl IntoIterator<Item = [DVec2; 3]>) -> Result<Self, WallsError> {
        let unseen = |[a, b, c]: [DVec2; 3]| Ok(([checked(a)?, checked(b)?, checked(c)?], Seen::Never));
        Ok(Self { triangles: triangles.into_iter().map(unseen).collect::<Result<_, WallsError>>()? })
    }

    /// Splits `region` into well-shaped triangles of at most `max_area`, none of them seen yet.
    pub fn covering(region: &Region, max_area: f64) -> Result<Self, WallsError> {
        let divisions = region.area() / max_area;
        if !(max_area > 0.0 && divisions <= f64::from(Self::MAX_DIVISIONS)) {
            return Err(WallsError::TriangleArea);
        }
        let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
        let mut insert = |point: &DVec2| {
            mesh.insert(Point2::new(point.x, point.y)).map_err(|_| WallsError::Coordinate(point.x))
        };
        let rings: Vec<Vec<_>> =
            region.rings().map(|ring| ring.iter().map(&mut insert).collect()).collect::<Result<_, _>>()?;
        for ring in &rings {
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                mesh.try_add_constraint(from, to);
            }
        }
        // Without a least area, a hairline in the outline would be refined without end.
        let refinement = RefinementParameters::new()
            .exclude_outer_faces(true)
            .with_max_allowed_area(max_area)
            .with_min_required_area(max_area / 16.0)
            .with_max_additional_vertices(16 * divisions as usize + 64 * mesh.num_vertices());
        let outside: HashSet<_> = mesh.refine(refinement).excluded_faces.into_iter().collect();
        let inside = mesh.inner_faces().filter(|face| !outside.contains(&face.fix()));
        Self::from_triangles(inside.map(|face| face.positions().map(|point| DVec2::new(point.x, point.y))))
    }

    /// Asks `sees` about every centroid, and remembers the answers. Any point query will do, such as
    /// [`Sight::sees`](crate::Sight::sees) or [`Visibility::contains`](crate::Visibility::contains).
    pub fn update(&mut self, mut sees: impl FnMut(DVec2) -> bool) {
        for ([a, b, c], seen) in &mut self.triangles {
            *seen = if sees((*a + *b + *c) / 3.0) { Seen::Now } else { Seen::Before.min(*seen) };
        }
    }

    /// Each triangle, and what is known of it.
    pub fn triangles(&self) -> &[([DVec2; 3], Seen)] {
        &self.triangles
    }
}
