use std::sync::Arc;

use glam::{DVec3, Mat4, Vec3};

use crate::error::{count, finite, in_range};
use crate::{
    Bounds, CheckedDeformation, Deformation, Deformer, Handle, Instance, Light, Material, Mesh, Pose,
    SceneError, Table, Texture, Transform,
};

/// Everything that is drawn and everything that shines. All that it holds has been checked.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) textures: Table<Texture>,
    pub(crate) materials: Table<Material>,
    pub(crate) meshes: Table<Mesh>,
    pub(crate) instances: Table<Instance>,
    pub(crate) lights: Table<Light>,
    pub(crate) profiles: Table<crate::Profile>,
    /// By mesh index.
    mesh_bounds: Vec<Bounds>,
    /// By mesh index, how many instances use it.
    users: Vec<usize>,
    pub(crate) ambient: Vec3,
    pub(crate) sky: Option<crate::Sky>,
    /// The lights that stand for the sky's suns.
    pub(crate) suns: Vec<Handle<Light>>,
    pub(crate) fog: Option<crate::Fog>,
}

fn bounds_of(pose: &Pose) -> Bounds {
    let positions = pose.positions.iter().copied();
    let corners = [positions.clone().reduce(Vec3::min), positions.reduce(Vec3::max)];
    Bounds::around(corners.into_iter().flatten().map(Vec3::as_dvec3))
}

/// Reading.
impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// The textures.
    pub fn textures(&self) -> &Table<Texture> {
        &self.textures
    }

    /// The materials.
    pub fn materials(&self) -> &Table<Material> {
        &self.materials
    }

    /// The meshes. One whose handle is unchanged has only been posed anew.
    pub fn meshes(&self) -> &Table<Mesh> {
        &self.meshes
    }

    /// The joints and weights that the mesh at `index` was last [deformed](Self::deform_mesh) by, unless it
    /// has been [posed](Self::pose_mesh) since.
    #[inline]
    pub fn deformation(&self, index: u32) -> Option<&Deformation> {
        self.meshes.deformation(index)
    }

    /// The mesh at `index` as it was before any [`deformation`](Self::deformation). Unlike
    /// [`meshes`](Self::meshes), this never works out a pose.
    #[inline]
    pub fn undeformed_mesh(&self, index: u32) -> Option<&Mesh> {
        self.meshes.undeformed(index)
    }

    /// The instances.
    pub fn instances(&self) -> &Table<Instance> {
        &self.instances
    }

    /// The lights. A light's index is its [`LightId`](crate::LightId).
    pub fn lights(&self) -> &Table<Light> {
        &self.lights
    }

    /// The luminance, in cd/m² and linear RGB, that arrives from all around and is never shadowed.
    pub fn ambient(&self) -> Vec3 {
        self.ambient
    }

    /// The box around a mesh, in its own space.
    #[inline]
    pub fn mesh_bounds(&self, mesh: Handle<Mesh>) -> Bounds {
        if self.meshes.contains(mesh) { self.mesh_bounds[mesh.index() as usize] } else { Bounds::EMPTY }
    }

    /// The box around an instance, in the world.
    #[inline]
    pub fn instance_bounds(&self, instance: &Instance) -> Bounds {
        self.mesh_bounds(instance.mesh).transformed(&instance.transform)
    }

    /// The box around every visible instance. It visits them all.
    pub fn bounds(&self) -> Bounds {
        self.visible().map(|instance| self.instance_bounds(instance)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The triangles of every visible instance. It visits them all.
    pub fn triangle_count(&self) -> u64 {
        let meshes = self.visible().filter_map(|instance| self.undeformed_mesh(instance.mesh.index()));
        meshes.map(|mesh| mesh.triangles.len() as u64).sum()
    }

    fn visible(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().map(|(_, instance)| instance).filter(|instance| instance.visible)
    }
}

/// Textures, materials and meshes. Removal is refused while something uses the item.
impl Scene {
    /// Adds a texture.
    pub fn add_texture(&mut self, texture: Texture) -> Handle<Texture> {
        self.textures.insert(texture)
    }

    /// Removes a texture.
    pub fn remove_texture(&mut self, handle: Handle<Texture>) -> Result<Texture, SceneError> {
        let mut uses = self.materials.iter().flat_map(|(_, material)| material.used_textures());
        if uses.any(|used| used.texture == handle) {
            return Err(SceneError::InUse("texture"));
        }
        self.textures.remove(handle).ok_or(SceneError::Missing("texture"))
    }

    /// Adds a material.
    pub fn add_material(&mut self, material: Material) -> Result<Handle<Material>, SceneError> {
        self.check_material(&material)?;
        Ok(self.materials.insert(material))
    }

    /// Replaces a material.
    pub fn set_material(&mut self, handle: Handle<Material>, material: Material) -> Result<(), SceneError> {
        self.check_material(&material)?;
        *self.materials.edit(handle).ok_or(SceneError::Missing("material"))? = material;
        Ok(())
    }

    /// Removes a material.
    pub fn remove_material(&mut self, handle: Handle<Material>) -> Result<Material, SceneError> {
        if self.meshes.iter().flat_map(|(_, mesh)| &mesh.parts).any(|part| part.material == handle) {
            return Err(SceneError::InUse("material"));
        }
        self.materials.remove(handle).ok_or(SceneError::Missing("material"))
    }

    fn check_material(&self, material: &Material) -> Result<(), SceneError> {
        for used in material.used_textures() {
            self.textures.get(used.texture).ok_or(SceneError::Missing("texture"))?;
        }
        material.validate()
    }

    /// Adds a mesh. It is drawn only through instances.
    pub fn add_mesh(&mut self, mesh: Mesh) -> Result<Handle<Mesh>, SceneError> {
        mesh.validate()?;
        for part in &mesh.parts {
            self.materials.get(part.material).ok_or(SceneError::Missing("material"))?;
        }
        let handle = self.meshes.insert(mesh);
        self.measure_mesh(handle.index());
        Ok(handle)
    }

    pub(crate) fn measure_mesh(&mut self, index: u32) {
        self.mesh_bounds.resize(self.meshes.index_end() as usize, Bounds::EMPTY);
        self.mesh_bounds[index as usize] =
            self.meshes.at(index).map_or(Bounds::EMPTY, |mesh| bounds_of(&mesh.pose));
    }

    /// Moves a mesh's vertices and keeps its triangles, as a skin or a morph target does.
    pub fn pose_mesh(&mut self, handle: Handle<Mesh>, pose: Pose) -> Result<(), SceneError> {
        pose.validate(self.vertex_count(handle)?)?;
        self.meshes.end_deformation(handle.index());
        self.mesh_bounds[handle.index() as usize] = bounds_of(&pose);
        self.meshes.edit(handle).ok_or(SceneError::Missing("mesh"))?.pose = pose;
        Ok(())
    }

    /// Poses a mesh by its joints' matrices and its morph targets' weights, at a cost that follows those and
    /// not its vertices. A GPU backend moves the vertices itself; on the host they are worked out when the
    /// mesh is next read. The mesh's [bounds](Self::mesh_bounds) may then be a little loose.
    pub fn deform_mesh(
        &mut self,
        handle: Handle<Mesh>,
        deformer: &Arc<Deformer>,
        joints: Vec<Mat4>,
        weights: Vec<f32>,
    ) -> Result<(), SceneError> {
        let deformation = Deformation { deformer: deformer.clone(), joints, weights };
        self.set_deformation(handle, deformation.check()?)?;
        Ok(())
    }

    /// [`deform_mesh`](Self::deform_mesh) for crowds, whose deformations are [checked](Deformation::check)
    /// in parallel. It returns the mesh's former deformation, whose lists can be filled again.
    pub fn set_deformation(
        &mut self,
        handle: Handle<Mesh>,
        checked: CheckedDeformation,
    ) -> Result<Option<Deformation>, SceneError> {
        let CheckedDeformation { deformation, bounds } = checked;
        count("positions", deformation.deformer.rest().positions.len(), self.vertex_count(handle)?)?;
        self.mesh_bounds[handle.index() as usize] = bounds;
        Ok(self.meshes.deform(handle, deformation, Mesh::deformed))
    }

    fn vertex_count(&self, handle: Handle<Mesh>) -> Result<usize, SceneError> {
        let mesh = self.undeformed_mesh(handle.index()).filter(|_| self.meshes.contains(handle));
        Ok(mesh.ok_or(SceneError::Missing("mesh"))?.pose.positions.len())
    }

    /// Removes a mesh.
    pub fn remove_mesh(&mut self, handle: Handle<Mesh>) -> Result<Mesh, SceneError> {
        if self.meshes.contains(handle)
            && self.users.get(handle.index() as usize).is_some_and(|&users| users > 0)
        {
            return Err(SceneError::InUse("mesh"));
        }
        self.meshes.remove(handle).ok_or(SceneError::Missing("mesh"))
    }
}

/// Instances and lights.
impl Scene {
    /// Adds an instance.
    pub fn add_instance(&mut self, instance: Instance) -> Result<Handle<Instance>, SceneError> {
        self.check_instance(&instance)?;
        *self.users_of(instance.mesh) += 1;
        Ok(self.instances.insert(instance))
    }

    /// Replaces an instance, for example to hide it.
    pub fn set_instance(&mut self, handle: Handle<Instance>, instance: Instance) -> Result<(), SceneError> {
        self.check_instance(&instance)?;
        let old =
            std::mem::replace(self.instances.edit(handle).ok_or(SceneError::Missing("instance"))?, instance);
        *self.users_of(old.mesh) -= 1;
        *self.users_of(instance.mesh) += 1;
        Ok(())
    }

    /// Moves an instance.
    #[inline]
    pub fn move_instance(
        &mut self,
        handle: Handle<Instance>,
        transform: Transform,
    ) -> Result<(), SceneError> {
        finite(transform.is_finite(), "transform")?;
        self.instances.edit(handle).ok_or(SceneError::Missing("instance"))?.transform = transform;
        Ok(())
    }

    /// Gives `handles[i]` the translation `translation(i)`, as [`move_lights`](Self::move_lights) does
    /// for lights. Rotations and scales stay.
    pub fn translate_instances(
        &mut self,
        handles: &[Handle<Instance>],
        translation: impl Fn(usize) -> DVec3 + Sync,
    ) -> Result<(), SceneError> {
        let before = self.instances.revision();
        let all_finite = self.instances.place_all(handles, translation, |it| &mut it.transform.translation);
        if self.instances.revision() != before {
            self.instances.note_reshaped();
        }
        finite(all_finite, "transform")
    }

    /// Removes an instance.
    pub fn remove_instance(&mut self, handle: Handle<Instance>) -> Result<Instance, SceneError> {
        let old = self.instances.remove(handle).ok_or(SceneError::Missing("instance"))?;
        *self.users_of(old.mesh) -= 1;
        Ok(old)
    }

    pub(crate) fn users_of(&mut self, mesh: Handle<Mesh>) -> &mut usize {
        self.users.resize(self.users.len().max(mesh.index() as usize + 1), 0);
        &mut self.users[mesh.index() as usize]
    }

    fn check_instance(&self, instance: &Instance) -> Result<(), SceneError> {
        self.vertex_count(instance.mesh)?;
        finite(instance.transform.is_finite(), "transform")
    }

    /// Adds a light.
    pub fn add_light(&mut self, light: Light) -> Result<Handle<Light>, SceneError> {
        self.check_light(&light)?;
        Ok(self.lights.insert(light))
    }

    /// Replaces a light, for example to dim or turn it.
    #[inline]
    pub fn set_light(&mut self, handle: Handle<Light>, light: Light) -> Result<(), SceneError> {
        self.check_light(&light)?;
        *self.lights.edit(handle).ok_or(SceneError::Missing("light"))? = light;
        Ok(())
    }

    /// Moves a light.
    #[inline]
    pub fn move_light(&mut self, handle: Handle<Light>, position: DVec3) -> Result<(), SceneError> {
        finite(position.is_finite(), "position")?;
        self.lights.edit_position(handle).ok_or(SceneError::Missing("light"))?.position = position;
        Ok(())
    }

    /// Moves `handles[i]` to `position(i)`, on every core if the handles are many and their indices ascend.
    /// Lights that are removed or already there are passed over. A position that is not finite is an error,
    /// which keeps only that one light from moving.
    pub fn move_lights(
        &mut self,
        handles: &[Handle<Light>],
        position: impl Fn(usize) -> DVec3 + Sync,
    ) -> Result<(), SceneError> {
        finite(self.lights.place_all(handles, position, |light| &mut light.position), "position")
    }

    /// Removes a light.
    pub fn remove_light(&mut self, handle: Handle<Light>) -> Result<Light, SceneError> {
        self.lights.remove(handle).ok_or(SceneError::Missing("light"))
    }

    /// Sets the [ambient](Self::ambient) luminance.
    pub fn set_ambient(&mut self, luminance: Vec3) -> Result<(), SceneError> {
        finite(luminance.is_finite(), "ambient light")?;
        in_range(luminance.min_element() >= 0.0, "ambient light cannot be negative")?;
        self.ambient = luminance;
        Ok(())
    }
}
