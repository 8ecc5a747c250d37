//! A floor seen from above, a lamp, and the place where something in between throws its shadow.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy_lampgrid::{Lampgrid, LampgridPlugin, LampgridStatus};

use crate::headless;

pub const SIZE: UVec2 = UVec2::new(128, 96);
pub const LAMP: Vec3 = Vec3::new(-2.0, 3.0, 0.0);
pub const BETWEEN: Vec3 = Vec3::new(0.0, 1.5, 0.0);
/// On the floor, in line with those two.
pub const SHADE: Vec3 = Vec3::new(2.0, 0.0, 0.0);
pub const ASIDE: Vec3 = Vec3::new(0.0, 0.0, 2.5);
pub const LUMENS: f32 = 600_000.0;

/// In which Bevy loads shaders and grows its lists.
const FIRST_FRAMES: usize = 12;

pub struct Stage {
    pub app: App,
    pub camera: Entity,
    pub floor: Entity,
    has_started: bool,
}

pub fn matt(base_color: Color) -> StandardMaterial {
    StandardMaterial { base_color, perceptual_roughness: 1.0, reflectance: 0.0, ..default() }
}

pub fn at(position: Vec3) -> Transform {
    Transform::from_translation(position)
}

impl Stage {
    pub fn with_plugin() -> Self {
        let mut stage = Self::new(default(), LampgridPlugin);
        stage.insert(stage.camera, Lampgrid::default());
        stage
    }

    pub fn of_bevy() -> Self {
        Self::new(default(), ())
    }

    pub fn new<M>(wgpu: WgpuSettings, plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins(headless::plugins(wgpu).disable::<PipelinedRenderingPlugin>())
            .add_plugins(plugins)
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(GlobalAmbientLight::NONE);
        headless::start(&mut app);
        let mut stage =
            Self { app, camera: Entity::PLACEHOLDER, floor: Entity::PLACEHOLDER, has_started: false };
        stage.camera = stage.add_camera();
        stage.floor = stage.solid(Plane3d::new(Vec3::Y, Vec2::splat(20.0)), matt(Color::WHITE), Vec3::ZERO);
        stage
    }

    /// With a target of its own.
    pub fn add_camera(&mut self) -> Entity {
        let target = headless::target(self.world(), SIZE);
        let above = at(10.0 * Vec3::Y).looking_at(Vec3::ZERO, Vec3::NEG_Z);
        self.spawn((Camera3d::default(), target, above, Msaa::Off, Tonemapping::None, DebandDither::Disabled))
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.world().entity_mut(entity).remove::<B>();
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world().despawn(entity);
    }

    pub fn add<A: Asset>(&mut self, asset: impl Into<A>) -> Handle<A> {
        self.world().resource_mut::<Assets<A>>().add(asset)
    }

    pub fn replace<A: Asset>(&mut self, handle: &Handle<A>, asset: impl Into<A>) {
        self.world().resource_mut::<Assets<A>>().insert(handle, asset.into()).unwrap();
    }

    pub fn solid(&mut self, mesh: impl Into<Mesh>, material: StandardMaterial, position: Vec3) -> Entity {
        let bundle =
            (Mesh3d(self.add(mesh)), MeshMaterial3d::<StandardMaterial>(self.add(material)), at(position));
        self.spawn(bundle)
    }

    pub fn lamp(&mut self) -> Entity {
        self.spawn((PointLight { intensity: LUMENS, ..default() }, at(LAMP)))
    }

    pub fn blocker(&mut self) -> Entity {
        self.solid(Cuboid::from_length(0.5), matt(Color::WHITE), BETWEEN)
    }

    pub fn status(&self) -> Option<LampgridStatus> {
        self.app
            .world()
            .get_resource::<LampgridStatus>()
            .filter(|status| status.unsupported().is_none())
            .cloned()
    }

    pub fn step(&mut self, frames: usize) {
        headless::step(&mut self.app, frames).unwrap();
    }

    /// The very next frame.
    pub fn next(&mut self) -> Picture {
        self.next_of(self.camera)
    }

    pub fn next_of(&mut self, camera: Entity) -> Picture {
        if !std::mem::replace(&mut self.has_started, true) {
            return self.settled_of(camera);
        }
        let image = headless::picture(&mut self.app, camera).unwrap();
        let camera = self.app.world().entity(camera);
        Picture { image, camera: camera.get::<Camera>().unwrap().clone(), eye: *camera.get().unwrap() }
    }

    /// Once Bevy has its pipelines, and lampgrid its room.
    pub fn settled(&mut self) -> Picture {
        self.settled_of(self.camera)
    }

    pub fn settled_of(&mut self, camera: Entity) -> Picture {
        self.has_started = true;
        self.step(FIRST_FRAMES);
        if let Some(status) = self.status().filter(|_| self.app.world().entity(camera).contains::<Lampgrid>())
        {
            let is_complete = |_: &World| status.report(camera).filter(|report| report.complete);
            headless::step_until(&mut self.app, "a complete frame", is_complete).unwrap();
        }
        self.next_of(camera)
    }
}

pub struct Picture {
    pub image: Image,
    camera: Camera,
    eye: GlobalTransform,
}

/// A shadow with no other light is darker than this, and the lamp's light on the floor brighter than the second.
const DARK: f32 = 0.005;
const LIT: f32 = 0.05;

impl Picture {
    /// Linear RGB where a point of the world is seen.
    pub fn color(&self, point: Vec3) -> Vec3 {
        self.pixel(self.camera.world_to_viewport(&self.eye, point).unwrap().as_uvec2())
    }

    pub fn pixel(&self, at: UVec2) -> Vec3 {
        self.image.get_color_at(at.x, at.y).unwrap().to_linear().to_vec3()
    }

    pub fn pixels(&self) -> impl Iterator<Item = Vec3> {
        let size = self.image.size();
        (0..size.x * size.y).map(move |index| self.pixel(UVec2::new(index % size.x, index / size.x)))
    }

    #[track_caller]
    pub fn assert_dark(&self, point: Vec3, when: &str) -> &Self {
        let color = self.color(point);
        assert!(color.max_element() < DARK, "{when}: {point} is lit, to {color}; see {}", self.keep(when));
        self
    }

    #[track_caller]
    pub fn assert_lit(&self, point: Vec3, when: &str) -> &Self {
        let color = self.color(point);
        assert!(color.min_element() > LIT, "{when}: {point} is dark, at {color}; see {}", self.keep(when));
        self
    }

    #[track_caller]
    pub fn assert_shadow(&self, when: &str) {
        self.assert_dark(SHADE, when).assert_lit(ASIDE, when);
    }

    #[track_caller]
    pub fn assert_no_shadow(&self, when: &str) {
        self.assert_lit(SHADE, when).assert_lit(ASIDE, when);
    }

    /// The sum of the differences in linear light, over the sum of the other's light.
    pub fn difference(&self, other: &Self) -> f32 {
        let apart: f32 =
            self.pixels().zip(other.pixels()).map(|(own, other)| (own - other).abs().element_sum()).sum();
        apart / other.pixels().map(Vec3::element_sum).sum::<f32>()
    }

    /// Saves it, and says where.
    pub fn keep(&self, name: &str) -> String {
        let path = format!("{}/{}.png", env!("CARGO_TARGET_TMPDIR"), name.replace(' ', "-"));
        headless::save(self.image.clone(), path.as_ref()).unwrap();
        path
    }
}
