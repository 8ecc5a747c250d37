//! Lets lights out of the lanterns, bulbs and flames that are modelled around them, and the sun in through
//! a sky dome. Viewers without shadows show such a scene lit, and with shadows it would be black.

use std::collections::HashSet;

use glam::{DVec3, Vec3};

use crate::exemptions::Exemptions;
use crate::shells::{Glow, Met, Shells, corners, materials_of};
use crate::{Bounds, Error, Handle, Instance, Light, Material, Scene};

/// An evenly glowing lamp reaches no further from its light than this share of the scene. A glowing room does.
const LARGEST: f32 = 0.1;
/// How far a textured one reaches, in metres.
const LARGEST_TEXTURED: f32 = 1.0;
/// A lamp with its post is no wider than this, in metres, and no longer than half of the scene.
const WIDEST: f64 = 1.5;
/// Of the eight rays from a light, this many must meet glow. The rest may meet the lantern's frame.
const GLOWING_RAYS: usize = 3;
/// How many lights a note names.
const NAMED: usize = 8;

/// Makes the exceptions, and gives a note for each kind. `whole` is the box of the whole scene.
pub(crate) fn open(scene: &mut Scene, whole: Bounds) -> Result<Vec<String>, Error> {
    let glows = scene.materials().iter().any(|(_, material)| Glow::of(material) != Glow::None);
    if whole.is_empty() || scene.lights().is_empty() || !glows {
        return Ok(Vec::new());
    }
    let shells = Shells::of(scene, whole.center())?;
    let mut exemptions = Exemptions::new(scene);
    let casting = scene.lights().iter().filter(|(_, light)| light.casts_shadow);
    let (suns, lamps): (Vec<_>, Vec<_>) = casting.partition(|(_, light)| light.kind.is_directional());

    let mut through_domes = Vec::new();
    for (dome, _) in scene.instances().iter().filter(|&(it, _)| is_dome(scene, &shells, it, whole)) {
        let passing = suns.iter().filter(|&&(sun, _)| exemptions.add(scene, sun, dome));
        through_domes.extend(passing.map(|&(sun, _)| sun));
        exemptions.close_layer_of(dome);
    }
    let mut let_out = Vec::new();
    let mut clear_materials = HashSet::new();
    for (handle, light) in lamps {
        for met in seal(&shells, light.position, whole) {
            if is_lamp(scene, met.instance, whole) && exemptions.add(scene, handle, met.instance) {
                let_out.push(handle);
            } else if met.glow == Glow::Even {
                clear_materials.insert(met.material);
            }
        }
    }
    exemptions.apply(scene)?;
    for &handle in &clear_materials {
        if let Some(mut material) = scene.materials().get(handle).cloned() {
            material.casts_shadow = false;
            scene.set_material(handle, material)?;
        }
    }
    let of_materials = format!(
        "lights are sealed in glowing parts of larger meshes, so {} of the materials cast no shadow",
        clear_materials.len()
    );
    let notes = [
        note("lights sealed in glowing objects shine out of them", let_out),
        note("suns shine through the unlit dome around the scene", through_domes),
        (!clear_materials.is_empty()).then_some(of_materials),
    ];
    Ok(notes.into_iter().flatten().collect())
}

fn note(what: &str, lights: Vec<Handle<Light>>) -> Option<String> {
    let mut indices: Vec<u32> = lights.into_iter().map(Handle::index).collect();
    indices.sort_unstable();
    indices.dedup();
    let named: Vec<String> = indices.iter().take(NAMED).map(u32::to_string).collect();
    let more =
        if indices.len() > NAMED { format!(" and {} more", indices.len() - NAMED) } else { String::new() };
    (!named.is_empty()).then(|| format!("{what}: light {}{more}", named.join(", ")))
}

/// The glowing surfaces around a point, if their objects close it in.
fn seal(shells: &Shells, point: DVec3, whole: Bounds) -> Vec<Met> {
    let even_reach = LARGEST * whole.size().length() as f32;
    let reach = even_reach.max(LARGEST_TEXTURED);
    let is_near_glow = |met: &Met| match met.glow {
        Glow::None => false,
        Glow::Textured => met.distance <= LARGEST_TEXTURED,
        Glow::Even => true,
    };
    let ways = corners();
    let met = ways.map(|way| shells.meet(point, way, reach, is_near_glow));
    let glowing: Vec<Met> = met.into_iter().flatten().collect();
    let is_frame = |other: &Met| glowing.iter().any(|met| met.instance == other.instance);
    let mut open_ways = ways.into_iter().zip(met).filter(|(_, met)| met.is_none());
    let is_sealed = glowing.len() >= GLOWING_RAYS
        && open_ways.all(|(way, _)| shells.meet(point, way, LARGEST_TEXTURED, is_frame).is_some());
    // A model of a room may be as small as a lantern, but it is then most of its scene.
    let is_small = glowing.iter().all(|met| met.distance <= 2.0 * even_reach);
    if is_sealed && is_small { glowing } else { Vec::new() }
}

/// Whether the instance is a lamp and nothing else, rather than a level with its lamps.
fn is_lamp(scene: &Scene, handle: Handle<Instance>, whole: Bounds) -> bool {
    let Some(instance) = scene.instances().get(handle) else { return false };
    let size = scene.instance_bounds(instance).size();
    let middle = size.element_sum() - size.min_element() - size.max_element();
    let is_small = middle <= WIDEST && size.length() <= 0.5 * whole.size().length();
    is_small || materials_of(scene, instance).all(|material| Glow::of(material) == Glow::Even)
}

/// Whether the instance takes no light, is at least half as wide as the scene, and is closed above and around.
fn is_dome(scene: &Scene, shells: &Shells, handle: Handle<Instance>, whole: Bounds) -> bool {
    let Some(instance) = scene.instances().get(handle) else { return false };
    let bounds = scene.instance_bounds(instance);
    let is_sky = |material: &Material| material.unlit && Glow::of(material) != Glow::None;
    let rising = corners().into_iter().take(4);
    let mut ways = rising.flat_map(|way| [way, way.with_y(0.05).normalize()]).chain([Vec3::Y]);
    let is_met =
        |way| shells.meet(bounds.center(), way, f32::INFINITY, |met| met.instance == handle).is_some();
    bounds.size().length() >= 0.5 * whole.size().length()
        && materials_of(scene, instance).all(is_sky)
        && ways.all(is_met)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Layers, Mesh, Transform};

    fn whole() -> Bounds {
        Bounds::around([DVec3::splat(-5.0), DVec3::splat(5.0)])
    }

    fn glowing(glow: f32) -> Material {
        let mut material = Material::default();
        material.emission = Vec3::splat(glow);
        material
    }

    fn add_box(scene: &mut Scene, x: f64, half: f32, material: Material) -> Handle<Instance> {
        let material = scene.add_material(material).unwrap();
        let mesh = scene.add_mesh(Mesh::cuboid(Vec3::splat(-half), Vec3::splat(half), material)).unwrap();
        scene.add_instance(Instance::new(mesh, Transform::from_translation(x * DVec3::X))).unwrap()
    }

    fn blocks(scene: &Scene, instance: Handle<Instance>, light: Handle<Light>) -> bool {
        let instance = scene.instances().get(instance).unwrap();
        let casts = materials_of(scene, instance).all(|material| material.casts_shadow);
        casts && scene.lights().get(light).unwrap().caster_layers.meets(instance.layers)
    }

    #[test]
    fn only_a_small_glowing_surface_around_a_light_is_opened() {
        for (half, glow, light_x, opened) in
            [(0.1, 1.0, 0.0, true), (0.1, 0.0, 0.0, false), (0.1, 1.0, 0.3, false), (4.0, 1.0, 0.0, false)]
        {
            let mut scene = Scene::new();
            let shell = add_box(&mut scene, 0.0, half, glowing(glow));
            let light = scene.add_light(Light::point(light_x * DVec3::X, 1.0)).unwrap();
            assert_eq!(open(&mut scene, whole()).unwrap().len(), usize::from(opened));
            assert_eq!(blocks(&scene, shell, light), !opened);
        }
    }

    #[test]
    fn a_lantern_still_blocks_its_neighbours_lights_and_is_lit_as_before() {
        let mut scene = Scene::new();
        let mut lamps = Vec::new();
        for x in (0..20).map(|step| 0.3 * f64::from(step)) {
            let mut light = Light::point(x * DVec3::X, 1.0);
            light.lit_layers = Layers::FIRST;
            lamps.push((add_box(&mut scene, x, 0.1, glowing(1.0)), scene.add_light(light).unwrap()));
        }
        open(&mut scene, whole()).unwrap();
        for (i, &(lantern, _)) in lamps.iter().enumerate() {
            let layers = scene.instances().get(lantern).unwrap().layers;
            for (j, &(_, light)) in lamps.iter().enumerate().filter(|(j, _)| i.abs_diff(*j) < 7) {
                assert_eq!(blocks(&scene, lantern, light), i != j);
                assert!(scene.lights().get(light).unwrap().lit_layers.meets(layers));
            }
        }
    }

    #[test]
    fn only_an_unlit_dome_around_the_scene_lets_the_sun_in() {
        for (half, unlit, opened) in [(5.0, true, true), (5.0, false, false), (1.0, true, false)] {
            let mut material = Material::default();
            material.unlit = unlit;
            let mut scene = Scene::new();
            let dome = add_box(&mut scene, 0.0, half, material);
            let sun = scene.add_light(Light::directional(Vec3::NEG_Y, 1.0)).unwrap();
            open(&mut scene, whole()).unwrap();
            assert_eq!(blocks(&scene, dome, sun), !opened);
        }
    }
}
