//! Finds the meshes that stand for a light's own bulb.
//!
//! Bevy's shadow maps pass over back faces, so apps put a ball around a light and think no more of it. A shadow ray
//! stops at either side of a triangle.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lampgrid_scene::Bounds;

use crate::to_lampgrid::vec3;

/// In metres. What is larger may be a room, or a person with a lamp.
const LARGEST_BULB: f64 = 1.0;

type Lamp = Or<(With<PointLight>, With<SpotLight>, With<RectLight>)>;

#[derive(SystemParam)]
pub(super) struct Bulbs<'w, 's> {
    families: Query<'w, 's, (Option<&'static ChildOf>, Option<&'static Children>)>,
    lamps: Query<'w, 's, &'static GlobalTransform, Lamp>,
}

impl Bulbs<'_, '_> {
    /// Whether a mesh within `bounds` is small, and around a light on its own entity, its parent or a child.
    pub fn is_bulb(&self, mesh: Entity, bounds: Bounds) -> bool {
        let Ok((parent, children)) = self.families.get(mesh) else { return false };
        let family = [mesh]
            .into_iter()
            .chain(parent.map(ChildOf::parent))
            .chain(children.into_iter().flatten().copied());
        let is_inside = |lamp: &GlobalTransform| {
            let position = vec3(lamp.translation()).as_dvec3();
            position.cmpge(bounds.min).all() && position.cmple(bounds.max).all()
        };
        bounds.size().max_element() <= LARGEST_BULB && self.lamps.iter_many(family).any(is_inside)
    }
}
