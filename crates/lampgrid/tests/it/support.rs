use lampgrid::glam::{DVec3, Quat, Vec2, Vec3, vec3};
use lampgrid::*;

use crate::lending::Lent;

pub const BACKENDS: [BackendChoice; 3] = [BackendChoice::Cpu, BackendChoice::Vulkan, BackendChoice::Wgpu];
pub const GPU_BACKENDS: [BackendChoice; 2] = [BackendChoice::Vulkan, BackendChoice::Wgpu];

/// A renderer, and settings that show irradiance.
pub struct Eye {
    pub renderer: Lent,
    pub settings: Settings,
}

impl Eye {
    pub fn new(backend: BackendChoice, shadows: Shadows) -> Self {
        let mut settings = Settings::default();
        settings.show = Show::Irradiance;
        settings.shadows = shadows;
        Self { renderer: Lent::new(backend), settings }
    }

    #[track_caller]
    pub fn see(&mut self, scene: &Scene, view: &View) -> Image {
        self.renderer.render(scene, view, &self.settings).unwrap()
    }

    /// What the same kind of eye would see if it had never seen anything.
    pub fn afresh(&self, scene: &Scene, view: &View) -> Image {
        Renderer::new(self.renderer.backend(), &self.settings)
            .unwrap()
            .render(scene, view, &self.settings)
            .unwrap()
    }
}

/// Each backend with rays, and two with maps. wgpu shares its passes with Vulkan, and compiling them is
/// slow, so it has maps only where backends are compared. Each says which it is, for when a test fails.
pub fn every_eye() -> impl Iterator<Item = Eye> {
    let with_maps = [BackendChoice::Cpu, BackendChoice::Vulkan].map(|backend| (backend, Shadows::Maps));
    let kinds = BACKENDS.map(|backend| (backend, Shadows::Rays)).into_iter().chain(with_maps);
    kinds.inspect(|kind| println!("{kind:?}")).map(|(backend, shadows)| Eye::new(backend, shadows))
}

/// A floor, a light of 100 cd 3 m up, and a 1 m plate halfway, which casts a 2 m shadow.
pub struct Base {
    pub scene: Scene,
    pub grey: Handle<Material>,
    pub plate: Handle<Instance>,
    pub light: Handle<Light>,
}

pub fn sheet(half: f32, y: f32, material: Handle<Material>) -> Mesh {
    let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
    let positions = corners.map(|uv| vec3(half * (2.0 * uv.x - 1.0), y, half * (2.0 * uv.y - 1.0)));
    let mut mesh = Mesh::new(positions.into(), vec![[0, 1, 2], [0, 2, 3]], material);
    mesh.uvs[0] = corners.into();
    mesh
}

pub fn place(scene: &mut Scene, mesh: Mesh, at: DVec3) -> Handle<Instance> {
    let mesh = scene.add_mesh(mesh).unwrap();
    scene.add_instance(Instance::new(mesh, Transform::from_translation(at))).unwrap()
}

pub fn base(at: DVec3) -> Base {
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
    place(&mut scene, sheet(8.0, 0.0, grey), at);
    let own = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
    let plate = place(&mut scene, sheet(0.5, 1.5, own), at);
    let light = scene.add_light(Light::point(at + 3.0 * DVec3::Y, 100.0).with_range(100.0)).unwrap();
    Base { scene, grey, plate, light }
}

/// A square of floor, `half` metres each way from `at`, seen from below the plate. Rows run along +z.
pub fn floor_view(at: DVec3, half: f32, side: u32) -> View {
    let down = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    View::new(Camera::new(at + DVec3::Y, down, Lens::Orthographic { half_height: half }, 0.01), side, side)
        .unwrap()
}

/// The least and greatest x and z of the black pixels of a [`floor_view`], which must fill that box.
#[track_caller]
pub fn shadow(image: &Image, half: f32) -> Option<[Vec2; 2]> {
    let side = image.region().width as usize;
    let dark = (0..side * side).filter(|&pixel| image.pixels()[pixel][0] == 0.0);
    let dark: Vec<Vec2> = dark.map(|pixel| Vec2::new((pixel % side) as f32, (pixel / side) as f32)).collect();
    let (low, high) =
        (dark.iter().copied().reduce(Vec2::min)?, dark.iter().copied().reduce(Vec2::max)? + 1.0);
    assert!(dark.len() as f32 + 4.0 >= (high - low).element_product(), "the shadow has specks or holes");
    Some([low, high].map(|corner| (2.0 * corner / side as f32 - 1.0) * half))
}

#[track_caller]
pub fn assert_shadow(image: &Image, half: f32, [low, high]: [[f32; 2]; 2], tolerance: f32) {
    let found = shadow(image, half).expect("there is no shadow");
    assert!(
        found[0].abs_diff_eq(low.into(), tolerance) && found[1].abs_diff_eq(high.into(), tolerance),
        "{found:?}"
    );
}

/// The percentage of pixels in which some channel is more than 1% from the truth, or from the mean of
/// the truth where that is greater.
pub fn beyond_a_percent(image: &Image, truth: &Image) -> f32 {
    let color = |pixel: &[f32; 4]| Vec3::from_slice(pixel);
    let count = truth.pixels().len() as f32;
    let mean = truth.pixels().iter().map(color).sum::<Vec3>() / count;
    let pairs = image.pixels().iter().map(color).zip(truth.pixels().iter().map(color));
    100.0 * pairs.filter(|&(a, b)| !(a - b).abs().cmple(0.01 * b.max(mean)).all()).count() as f32 / count
}

/// Each pixel's channels on a scale from 0 to 1, where the median of `truth` is a half.
pub fn scaled(image: &Image, truth: &Image) -> Vec<Vec3> {
    let mut lit: Vec<f32> =
        truth.pixels().iter().flat_map(|pixel| &pixel[..3]).copied().filter(|&it| it > 0.0).collect();
    lit.sort_by(f32::total_cmp);
    let middle = lit.get(lit.len() / 2).copied().unwrap_or(1.0);
    image.pixels().iter().map(|pixel| Vec3::from_slice(pixel)).map(|it| it / (it + middle)).collect()
}

/// The percentage of pixels that differ by more than a twentieth on that scale.
pub fn wrong(image: &Image, truth: &Image) -> f32 {
    let pairs = scaled(image, truth).into_iter().zip(scaled(truth, truth));
    100.0 * pairs.filter(|(a, b)| !a.abs_diff_eq(*b, 0.05)).count() as f32 / truth.pixels().len() as f32
}
