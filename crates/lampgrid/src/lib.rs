//! A renderer in which every light casts a shadow, by the ten thousand, without noise.
//!
//! Build a [`Scene`] and draw it with a [`Renderer`]:
//!
//! ```
//! use lampgrid::glam::{DVec3, Vec3};
//! use lampgrid::{BackendChoice, Camera, Instance, Light, Material, Mesh, Renderer, Scene};
//! use lampgrid::{Settings, Transform, View};
//!
//! let mut scene = Scene::new();
//! let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5)))?;
//! let floor = scene.add_mesh(Mesh::cuboid(Vec3::new(-5.0, -1.0, -5.0), Vec3::new(5.0, 0.0, 5.0), grey))?;
//! scene.add_instance(Instance::new(floor, Transform::IDENTITY))?;
//! scene.add_light(Light::point(DVec3::new(0.0, 2.0, 0.0), 100.0))?;
//!
//! let camera = Camera::looking_at(DVec3::new(0.0, 3.0, 4.0), DVec3::ZERO, Vec3::Y, 0.8);
//! let settings = Settings::default();
//! let mut renderer = Renderer::new(BackendChoice::Cpu, &settings)?;
//! let image = renderer.render(&scene, &View::new(camera, 9, 9)?, &settings)?;
//! assert!((image.pixels()[40][0] - 3.98).abs() < 0.01); // cd/m² under the lamp
//! # Ok::<(), lampgrid::Error>(())
//! ```
//!
//! Or open a glTF file as a [`Level`]:
//!
//! ```no_run
//! use lampgrid::{BackendChoice, Level, Renderer};
//!
//! let level = Level::open("level.glb")?;
//! let settings = level.settings();
//! let mut renderer = Renderer::new(BackendChoice::Auto, &settings)?;
//! let image = renderer.render(&level.scene, &level.view(1280, 720)?, &settings)?;
//! lampgrid::save(&image, settings.exposure_ev, "level.png")?;
//! # Ok::<(), lampgrid::Error>(())
//! ```

mod bands;
mod bounce;
mod daylight;
mod devices;
mod draft;
mod editor;
mod encode;
mod error;
mod exemptions;
mod explain;
mod framing;
mod lamps;
mod level;
mod output;
mod probe;
mod renderer;
mod shells;
mod sky;

pub use bands::{save_in_bands, save_in_bands_with};
pub use bounce::{Bouncer, LiveBouncer};
pub use devices::devices;
pub use editor::{Editor, LightKey};
pub use encode::{Format, save, save_picture, save_with};
pub use error::Error;
pub use explain::Explainer;
pub use glam;
pub use lampgrid_cpu::{Contribution, Explanation, Reason};
pub use lampgrid_frame::{
    Assign, Backend, Background, Bits, BlockOverflow, Bounce, Capacity, DeviceChoice, DeviceInfo, DeviceKind,
    Emitters, Image, LiveBounce, Look, Opened, Order, Overflow, Picture, Plane, Quality, Ranking, Receiver,
    Region, RenderError, Settings, Shadows, Show, Stats, Surfaces, View,
};
pub use lampgrid_gltf::{
    ErrorKind as GltfErrorKind, GltfError, Names, Options as GltfOptions, Rig, SkyEdit, SkySource,
};
pub use lampgrid_radiosity::{Options as BounceOptions, RadiosityError, Strategy};
pub use lampgrid_scene::{
    AlphaMode, Bounds, Camera, CheckedDeformation, Deformation, Deformer, Fog, Handle, Influence, Instance,
    Layers, Lens, Light, LightId, LightKind, Material, Mesh, Morph, Outline, Part, Pose, Profile,
    ProfileError, ProfileId, ProfileUse, Sampler, Scene, SceneError, Skin, Sky, SkyError, SkyImage, Table,
    Texture, TextureUse, ToneMap, Transform, Wrap, luminance,
};
pub use level::{Level, OpenOptions};
pub use output::OutputFile;
pub use renderer::{BackendChoice, Renderer};
pub use sky::{edited_sky, open_sky};
