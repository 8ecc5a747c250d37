//! The scene as the device holds it. Keeping it up costs what was edited, not what exists.

mod acceleration;
mod alpha_atlas;
mod deformed;
mod images;
mod lbvh;
mod light_tables;
mod lights;
mod materials;
mod meshes;
mod profiles;
mod rest_poses;
mod sky;
mod textures;

use std::sync::Arc;

use lampgrid_frame::{Bounce, Plan, Settings, Shadows};
use lampgrid_scene::{Revision, Scene, Table};
use lampgrid_trace::{FlatRoots, GpuInstance, Node, SceneBvh, Triangle};

use self::acceleration::AccelerationStructures;
use self::deformed::{DeformedMeshes, Geometry, Stale};
use self::lbvh::Lbvh;
use self::light_tables::LightTables;
use self::lights::Lights;
pub(crate) use self::lights::{DeviceLights, LightTrees};
use self::materials::Materials;
use self::meshes::Meshes;
use self::sky::{DeviceSky, SkyData};
pub(crate) use self::textures::TextureBank;
use self::textures::Textures;
use crate::Occlusion;
use crate::encoder::{AccelerationStructure, Buffer, Result, Texture};
use crate::gpu::Gpu;
use crate::interface::{Attributes, Bvh, Disc, MeshDraw};
use crate::mirror::Mirror;

/// All that passes read of a scene.
pub(crate) struct DeviceScene {
    pub bvh: Bvh,
    pub bvh_root: u32,
    pub flat_roots: Option<FlatRoots>,
    pub instance_count: u32,
    pub acceleration_structure: Option<AccelerationStructure>,
    pub attributes: Attributes,
    pub has_alpha_textures: bool,
    pub has_transmission: bool,
    /// Only where some light is soft.
    pub disc: Option<Disc>,
    pub highlight_table: Texture,
    pub mesh_draws: Buffer<MeshDraw>,
    /// There is at least one.
    pub banks: Vec<TextureBank>,
    pub lights: DeviceLights,
    pub sky: Option<DeviceSky>,
    pub bounce: Buffer<u32>,
}

#[derive(Default)]
pub(crate) struct SceneData {
    pub textures: Textures,
    nodes: Mirror<Node>,
    triangles: Mirror<Triangle>,
    instances: Mirror<GpuInstance>,
    lbvh: Option<Lbvh>,
    acceleration: AccelerationStructures,
    materials: Materials,
    meshes: Meshes,
    deformed: DeformedMeshes,
    lights: Lights,
    light_tables: LightTables,
    sky: SkyData,
    bounce_words: Mirror<u32>,
    bounce: Option<Arc<Bounce>>,
}

impl SceneData {
    pub fn upload(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        host_bvh: &SceneBvh,
        plan: &Plan,
        settings: &Settings,
        occlusion: Occlusion,
    ) -> Result<DeviceScene> {
        let (bvh, bvh_root, instance_count) = match occlusion {
            Occlusion::Scene => {
                (self.follow_bvh(gpu, host_bvh)?, host_bvh.root(), host_bvh.instances().len())
            }
            _ => (self.engine_bvh(gpu, occlusion, plan)?, Lbvh::ROOT, 1),
        };
        self.textures.lay_out(gpu.capabilities(), scene, settings);
        self.textures.upload(gpu, scene, u64::MAX)?;
        let materials = self.materials.upload(gpu, scene, &mut self.textures)?;
        let meshes = self.meshes.upload(gpu, scene, host_bvh, &self.materials, materials.flags_changed)?;
        let attributes = Attributes {
            alpha_texels: self.textures.alpha.upload(gpu, scene)?,
            corners: meshes.corners,
            materials: materials.texture,
            vertices: meshes.vertices,
        };

        let were_sent_whole =
            self.nodes.was_sent_whole || self.triangles.was_sent_whole || self.meshes.were_sent_whole();
        let geometry = Geometry { host_bvh, meshes: &self.meshes, bvh: &bvh, attributes: &attributes };
        if matches!(occlusion, Occlusion::Scene) {
            self.deformed.follow(
                gpu,
                scene,
                geometry,
                if were_sent_whole { Stale::All } else { Stale::Edited },
            )?;
        }

        let traces_scene = settings.shadows == Shadows::Rays && matches!(occlusion, Occlusion::Scene);
        let acceleration_structure = if traces_scene && settings.ray_queries && gpu.capabilities().ray_queries
        {
            Some(self.acceleration.follow(gpu, scene, host_bvh, &bvh)?)
        } else {
            self.acceleration = AccelerationStructures::default();
            None
        };
        Ok(DeviceScene {
            bvh,
            bvh_root,
            flat_roots: host_bvh.flat_roots().filter(|_| matches!(occlusion, Occlusion::Scene)),
            instance_count: instance_count as u32,
            acceleration_structure,
            attributes,
            has_alpha_textures: !self.textures.alpha.is_empty(),
            has_transmission: materials.has_transmission,
            disc: plan.soft.then(|| self.light_tables.disc(gpu)).transpose()?,
            highlight_table: self.light_tables.highlights(gpu)?,
            mesh_draws: meshes.draws,
            banks: self.textures.banks(gpu, settings)?,
            lights: self.lights.upload(gpu, scene, plan, settings)?,
            sky: self.sky.upload(gpu, scene)?,
            bounce: self.upload_bounce(gpu, settings)?,
        })
    }

    fn follow_bvh(&mut self, gpu: &mut Gpu, host: &SceneBvh) -> Result<Bvh> {
        Ok(Bvh {
            nodes: self.nodes.follow(gpu, "the hierarchy's nodes", host.nodes())?,
            triangles: self.triangles.follow(gpu, "the triangles", host.triangles())?,
            instances: self.instances.follow(gpu, "the instances", host.instances())?,
        })
    }

    fn engine_bvh(&mut self, gpu: &mut Gpu, occlusion: Occlusion, plan: &Plan) -> Result<Bvh> {
        // They miss the edits of this frame.
        self.nodes = Mirror::default();
        self.triangles = Mirror::default();
        self.instances = Mirror::default();
        let lbvh = match (occlusion, self.lbvh.take()) {
            (Occlusion::Casters(casters), replaced) => {
                drop(replaced);
                Lbvh::build(gpu, casters, plan.origin)?
            }
            (_, Some(kept)) => kept,
            (_, None) => Lbvh::build(gpu, &[], plan.origin)?,
        };
        self.lbvh.insert(lbvh).as_only_instance(gpu, plan.origin)
    }

    fn upload_bounce(&mut self, gpu: &mut Gpu, settings: &Settings) -> Result<Buffer<u32>> {
        let words = settings.bounce.as_ref().map_or(&[][..], |bounce| bounce.words());
        let resized = self.bounce_words.resize(gpu, "the bounce light", words.len() as u64)?;
        let is_same = self.bounce.as_ref().map(Arc::as_ptr) == settings.bounce.as_ref().map(Arc::as_ptr);
        if resized.is_lost || !is_same {
            gpu.write(&resized.buffer, words)?;
            self.bounce.clone_from(&settings.bounce);
        }
        Ok(resized.buffer)
    }
}

/// The indices edited since `seen`, each once, and moves `seen` on. `None` means: start afresh.
fn take_edits<T>(table: &Table<T>, seen: &mut Revision) -> Option<Vec<u32>> {
    let mut edited = table.edited_since(std::mem::replace(seen, table.revision()))?.to_vec();
    edited.sort_unstable();
    edited.dedup();
    Some(edited)
}

fn every_index<T>(table: &Table<T>) -> Vec<u32> {
    (0..table.index_end()).collect()
}
