//! Lets lights out of the flames and bulbs that are modelled around them. Viewers without shadows
//! show such a scene lit, and with shadows it would be black.

use std::collections::BTreeSet;

use glam::Vec3;
use lampgrid_trace::{Hit, Ray, SceneBvh};

use crate::{Bounds, Error, Handle, Material, Scene};

/// A lamp reaches no further from its light than this share of the scene. A glowing room does.
const LARGEST: f32 = 0.1;

/// With a texture, the material may as well be that of the walls.
fn glows(material: &Material) -> bool {
    let emits = material.emission.max_element() > 0.0 && material.emission_texture.is_none();
    let even = emits || material.unlit && material.base_color_texture.is_none();
    even && material.casts_shadow && !material.is_translucent()
}

/// Switches off the shadow of each glowing material that seals a light in, and says how many there
/// were. `whole` is the box of the whole scene.
pub(crate) fn open(scene: &mut Scene, whole: Bounds) -> Result<usize, Error> {
    let seals = seals(scene, whole);
    for &handle in &seals {
        if let Some(mut material) = scene.materials().get(handle).cloned() {
            material.casts_shadow = false;
            scene.set_material(handle, material)?;
        }
    }
    Ok(seals.len())
}

fn seals(scene: &Scene, whole: Bounds) -> Vec<Handle<Material>> {
    let lights = scene.lights().iter().map(|(_, light)| light);
    let mut lights = lights.filter(|light| light.casts_shadow && !light.kind.is_directional()).peekable();
    if whole.is_empty() || lights.peek().is_none() || !scene.materials().iter().any(|(_, it)| glows(it)) {
        return Vec::new();
    }
    let (mut bvh, reach) = (SceneBvh::default(), LARGEST * whole.size().length() as f32);
    bvh.sync(scene, whole.center());
    let material = |hit: &Hit| bvh.triangles()[hit.triangle as usize].material;
    let glowing = |hit: &Hit| scene.materials().at(material(hit)).is_some_and(glows);
    // Towards the corners of a cube, turned so that no ray runs along a modelled edge.
    let turn = glam::Quat::from_scaled_axis(Vec3::new(0.2, 0.3, 0.1));
    let ways = (0..8).map(|corner| {
        turn * Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { 1.0 } else { -1.0 })).normalize()
    });
    let around = lights.filter_map(|light| {
        let from = (light.position - bvh.origin()).as_vec3();
        let met = ways.clone().map(|way| bvh.closest(Ray::new(from, way, reach), glowing));
        met.map(|hit| hit.as_ref().map(material)).collect::<Option<Vec<u32>>>()
    });
    let indices: BTreeSet<u32> = around.flatten().collect();
    indices.into_iter().filter_map(|index| scene.materials().handle_at(index)).collect()
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::{Instance, Light, Mesh, Transform};

    #[test]
    fn only_a_small_glowing_surface_around_a_light_is_opened() {
        for (half, glow, light_x, opened) in
            [(0.1, 1.0, 0.0, 1), (0.1, 0.0, 0.0, 0), (0.1, 1.0, 0.3, 0), (4.0, 1.0, 0.0, 0)]
        {
            let (mut scene, mut material) = (Scene::new(), Material::default());
            material.emission = Vec3::splat(glow);
            let material = scene.add_material(material).unwrap();
            let shell =
                scene.add_mesh(Mesh::cuboid(Vec3::splat(-half), Vec3::splat(half), material)).unwrap();
            scene.add_instance(Instance::new(shell, Transform::IDENTITY)).unwrap();
            scene.add_light(Light::point(light_x * DVec3::X, 1.0)).unwrap();
            assert_eq!(
                open(&mut scene, Bounds::around([DVec3::splat(-5.0), DVec3::splat(5.0)])).unwrap(),
                opened
            );
            assert_eq!(scene.materials().get(material).unwrap().casts_shadow, opened == 0);
        }
    }
}
