//! The glowing objects of a scene alone, for rays that ask what surrounds a point.

use std::collections::HashMap;

use glam::{DVec3, Quat, Vec3};
use lampgrid_trace::{Hit, Ray, SceneBvh};

use crate::{Error, Handle, Instance, Material, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glow {
    None,
    /// The material may as well be that of the walls.
    Textured,
    Even,
}

impl Glow {
    /// Only what blocks light counts.
    pub fn of(material: &Material) -> Self {
        let emits = material.emission.max_element() > 0.0;
        let is_even = emits && material.emission_texture.is_none()
            || material.unlit && material.base_color_texture.is_none();
        if !material.casts_shadow || material.is_translucent() || !(emits || material.unlit) {
            Self::None
        } else if is_even {
            Self::Even
        } else {
            Self::Textured
        }
    }
}

/// What a ray has met, in the original scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Met {
    pub instance: Handle<Instance>,
    pub material: Handle<Material>,
    pub glow: Glow,
    pub distance: f32,
}

pub(crate) struct Shells {
    bvh: SceneBvh,
    /// By the index of each one's copy.
    instances: Vec<Handle<Instance>>,
    materials: Vec<(Handle<Material>, Glow)>,
}

/// The materials of an instance's parts.
pub(crate) fn materials_of<'a>(
    scene: &'a Scene,
    instance: &Instance,
) -> impl Iterator<Item = &'a Material> + use<'a> {
    let parts = scene.undeformed_mesh(instance.mesh.index()).into_iter().flat_map(|mesh| mesh.parts.iter());
    parts.filter_map(|part| scene.materials().get(part.material))
}

/// Towards the corners of a cube, turned so that no ray runs along a modelled edge. The first four rise.
pub(crate) fn corners() -> [Vec3; 8] {
    let turn = Quat::from_scaled_axis(Vec3::new(0.2, 0.3, 0.1));
    let sign = |corner: usize, bit: usize| if corner & bit == 0 { 1.0 } else { -1.0 };
    std::array::from_fn(|corner| turn * Vec3::from_array([1, 4, 2].map(|bit| sign(corner, bit))).normalize())
}

impl Shells {
    /// Copies the visible instances that have a glowing part, as a tree of the whole scene is slow to build.
    pub fn of(scene: &Scene, origin: DVec3) -> Result<Self, Error> {
        let mut shells = Self { bvh: SceneBvh::default(), instances: Vec::new(), materials: Vec::new() };
        let mut copy = Scene::new();
        let mut materials = HashMap::new();
        for (handle, material) in scene.materials().iter() {
            materials.insert(handle, copy.add_material(Material::default())?);
            shells.materials.push((handle, Glow::of(material)));
        }
        let mut meshes = HashMap::new();
        for (handle, instance) in scene.instances().iter() {
            if !instance.visible || materials_of(scene, instance).all(|it| Glow::of(it) == Glow::None) {
                continue;
            }
            let mesh = match (meshes.get(&instance.mesh), scene.meshes().get(instance.mesh)) {
                (Some(&copied), _) => copied,
                (None, Some(original)) => {
                    let mut mesh = original.clone();
                    mesh.parts.iter_mut().for_each(|part| part.material = materials[&part.material]);
                    copy.add_mesh(mesh)?
                }
                (None, None) => continue,
            };
            meshes.insert(instance.mesh, mesh);
            copy.add_instance(Instance::new(mesh, instance.transform))?;
            shells.instances.push(handle);
        }
        shells.bvh.sync(&copy, origin);
        Ok(shells)
    }

    /// The nearest surface within `reach` that is `wanted`.
    pub fn meet(&self, from: DVec3, way: Vec3, reach: f32, wanted: impl Fn(&Met) -> bool) -> Option<Met> {
        let met = |hit: &Hit| {
            let (material, glow) =
                self.materials[self.bvh.triangles()[hit.triangle as usize].material as usize];
            Met { instance: self.instances[hit.instance as usize], material, glow, distance: hit.distance }
        };
        let ray = Ray::new((from - self.bvh.origin()).as_vec3(), way, reach);
        self.bvh.closest(ray, |hit| wanted(&met(hit))).as_ref().map(met)
    }
}
