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
type NewLamp = Or<(Added<PointLight>, Added<SpotLight>, Added<RectLight>)>;

#[derive(SystemParam)]
pub(super) struct Bulbs<'w, 's> {
    families: Query<'w, 's, (Option<&'static ChildOf>, Option<&'static Children>)>,
    lamps: Query<'w, 's, &'static GlobalTransform, Lamp>,
    new_lamps: Query<'w, 's, &'static GlobalTransform, NewLamp>,
    painted: Query<'w, 's, &'static MeshMaterial3d<StandardMaterial>>,
    materials: Res<'w, Assets<StandardMaterial>>,
}

fn is_small(bounds: Bounds) -> bool {
    bounds.size().max_element() <= LARGEST_BULB
}

pub(super) fn lies_in(lamp: &GlobalTransform, bounds: Bounds) -> bool {
    let position = vec3(lamp.translation()).as_dvec3();
    position.cmpge(bounds.min).all() && position.cmple(bounds.max).all()
}

impl Bulbs<'_, '_> {
    /// Whether a mesh within `bounds` is small and glows, so that it is the bulb of any light inside it.
    pub fn is_flame(&self, mesh: Entity, bounds: Bounds) -> bool {
        let material = self.painted.get(mesh).ok().and_then(|painted| self.materials.get(painted.id()));
        is_small(bounds) && material.is_some_and(|it| it.unlit || it.emissive.to_vec3() != Vec3::ZERO)
    }

    /// Whether it is small and around a light on its own entity, its parent or a child, or a flame around any.
    pub fn is_bulb(&self, mesh: Entity, bounds: Bounds) -> bool {
        let Ok((parent, children)) = self.families.get(mesh) else { return false };
        let family = [mesh]
            .into_iter()
            .chain(parent.map(ChildOf::parent))
            .chain(children.into_iter().flatten().copied());
        let is_inside = |lamp: &GlobalTransform| lies_in(lamp, bounds);
        (is_small(bounds) && self.lamps.iter_many(family).any(is_inside))
            || (self.is_flame(mesh, bounds) && self.lamps.iter().any(is_inside))
    }

    /// Those that came in this frame.
    pub fn new_lamps(&self) -> Vec<GlobalTransform> {
        self.new_lamps.iter().copied().collect()
    }
}
