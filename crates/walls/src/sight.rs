use glam::DVec2;
use rstar::{AABB, Envelope};

use crate::lighting::bounds;
use crate::{Lighting, Region, View, Visibility, WallsError};

/// What an observer sees: all that is lit or within its darkvision, in line of sight, and within the view's radius and cone.
#[derive(Clone, Debug)]
pub struct Sight<'a> {
    lighting: &'a Lighting,
    in_view: Visibility,
    darkvision: f64,
}

impl<'a> Sight<'a> {
    pub(crate) fn new(lighting: &'a Lighting, in_view: Visibility) -> Self {
        Self { lighting, in_view, darkvision: 0.0 }
    }

    /// This sight, which needs no light within `radius` of the eye.
    pub fn with_darkvision(self, radius: f64) -> Result<Self, WallsError> {
        View::at(self.in_view.view().eye).with_radius(radius).checked()?;
        Ok(Self { darkvision: radius, ..self })
    }

    /// All that is in view, lit or not.
    pub fn in_view(&self) -> &Visibility {
        &self.in_view
    }

    /// Whether `point` is seen.
    pub fn sees(&self, point: impl Into<DVec2>) -> bool {
        let point = point.into();
        self.in_view.contains(point)
            && (point.distance(self.in_view.view().eye) < self.darkvision || self.lighting.is_lit(point))
    }

    /// All that is seen. Fails if both the observer's view and a lamp's have no end.
    pub fn region(&self) -> Result<Region, WallsError> {
        let lighting = self.lighting;
        let view = self.in_view.view();
        let outline = self.in_view.polygon().ok();
        let area = match &outline {
            Some(outline) => outline.iter().fold(AABB::from_point(view.eye.into()), |area, &point| {
                area.merged(&AABB::from_point(point.into()))
            }),
            None => bounds(&view),
        };
        // Whichever side is endless is cut off well beyond the other.
        let beyond = |eye: DVec2, points: &mut dyn Iterator<Item = &DVec2>| {
            2.0 * points.fold(0.0, |farthest: f64, point| farthest.max(point.distance(eye)))
        };
        let mut lit = Vec::new();
        if self.darkvision > 0.0 {
            lit.push(self.in_view.polygon_within(self.darkvision));
        }
        for lamp in lighting.lit_near(area) {
            lit.push(match &outline {
                Some(outline) if !lamp.is_bounded() => {
                    lamp.polygon_within(beyond(lamp.view().eye, &mut outline.iter()))
                }
                _ => lamp.polygon()?,
            });
        }
        let outline = outline
            .unwrap_or_else(|| self.in_view.polygon_within(beyond(view.eye, &mut lit.iter().flatten())));
        Ok(Region::shared(&outline, lit.iter().map(Vec::as_slice)))
    }
}
