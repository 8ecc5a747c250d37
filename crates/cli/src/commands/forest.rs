use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use lampgrid::glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4, dvec3, vec3};
use lampgrid::{
    Bounds, Camera, Image, Instance, Level, Light, Material, Mesh, OpenOptions, Scene, Settings, Transform,
    View,
};
use lampgrid_composite::Layer;
use lampgrid_cpu::{Shade, Subscene};
use lampgrid_forest::{Canvas, Forest, Options};
use lampgrid_trace::{Ray, SceneBvh};

use crate::args::Size;
use crate::args::values::within;
use crate::output::ImageOutput;
use crate::report::{self, require_usage, say};

const HORIZON: Vec3 = vec3(0.72, 0.8, 0.86);
const ZENITH: Vec3 = vec3(0.2, 0.4, 0.8);
/// The meadow's air hides all but a third of what is this many trees' heights away.
const HAZE: f32 = 70.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A glTF scene to plant it in, wherever ground in view is open to the sky [default: a sunny meadow]
    #[arg(value_name = "SCENE")]
    pub scene: Option<PathBuf>,
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// How many grow
    #[arg(long, value_name = "N", default_value = "100", value_parser = within(0..=100_000_u32))]
    pub trees: u32,
    /// For each tree
    #[arg(long, value_name = "N", default_value = "100000", value_parser = within(1..=1_000_000_u32))]
    pub particles: u32,
    /// The same seed gives the same forest
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Of a typical tree [default: 12, or less in a small scene]
    #[arg(long, value_name = "METRES", value_parser = within(1e-3..=1e6_f32))]
    pub height: Option<f32>,
    /// Leave the ground bare
    #[arg(long)]
    pub no_grass: bool,
    /// The scene's camera [default: the first, or one that frames the scene]
    #[arg(long, value_name = "N", requires = "scene")]
    pub camera: Option<usize>,
    /// The image's size
    #[arg(long, value_name = "WxH", default_value = "1600x900")]
    pub size: Size,
    /// EV100; higher is darker [default: the scene's own, or metered]
    #[arg(long, value_name = "EV", allow_negative_numbers = true, value_parser = within(-64.0..=64_f32))]
    pub exposure: Option<f32>,
}

/// What the forest is drawn over.
struct Backdrop {
    scene: Scene,
    camera: Camera,
    forest: Forest,
    exposure_ev: Option<f32>,
    /// Outdoors, the distance over which the air hides things.
    haze: Option<f32>,
}

pub fn run(args: &Args) -> Result<()> {
    let output = ImageOutput::new(&args.output)?;
    let Size { width, height } = args.size;
    let fits = |side: u32| {
        width.max(height) * side <= 8192 && (width * height * side * side) as usize <= View::CHUNK_PIXELS
    };
    require_usage(fits(1), "a forest has at most 8,388,608 pixels, and 8,192 a side")?;
    let samples = if fits(2) { 2 } else { 1 };
    let mut options = Options::default();
    options.trees = args.trees;
    options.particles = args.particles;
    options.seed = args.seed;
    options.height = args.height.unwrap_or(options.height);
    options.grass = !args.no_grass;
    let Backdrop { scene, camera, forest, exposure_ev, haze } = match &args.scene {
        Some(path) => in_scene(args, path, options, &output)?,
        None => meadow(&options)?,
    };

    let view = View::new(camera, samples * width, samples * height)?;
    let ground = Subscene::new(&scene, &view, &Settings::default())?;
    let Layer { color, unlit, depth, .. } = ground.layer(|shade: &Shade| {
        let position = ground.origin() + shade.position.as_dvec3();
        let incident = scene.lights().at(shade.light.0).map(|light| light.incident(position));
        incident.map_or(1.0, |it| forest.transmittance(position, it.towards, it.distance))
    })?;
    let mut canvas = Canvas::over(camera, samples * width, color, depth.clone())?;
    let lights: Vec<Light> = scene.lights().iter().map(|(_, light)| *light).collect();
    let bar = report::progress(forest.trees() as u64, "trees")?;
    let started = Instant::now();
    let particles = forest.draw(&mut canvas, &lights, scene.ambient(), || bar.inc(1));
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();

    let ray_through = view.rays(camera.position, Vec2::ZERO);
    let color = |pixel: usize, at: Vec2| {
        let color = Vec4::from(canvas.color()[pixel]);
        let sky = HORIZON.lerp(ZENITH, (2.2 * ray_through(at).direction.normalize().y).clamp(0.0, 1.0));
        haze.map_or(color, |haze| color.lerp(sky.extend(1.0), 1.0 - (-canvas.depth()[pixel] / haze).exp()))
    };
    let bare = |pixel: usize| canvas.depth()[pixel] == depth[pixel];
    let unlit =
        |pixel: usize, _| unlit.get(pixel).filter(|_| bare(pixel)).map_or(Vec4::ZERO, |&it| it.into());
    let region = View::new(camera, width, height)?.region();
    let image =
        Image::new(region, downsampled(args.size, samples, color), downsampled(args.size, samples, unlit))?;
    output.save(&image, &lampgrid::Look::exposed(args.exposure.or(exposure_ev)))?;
    let trees = forest.trees();
    let rate = particles as f64 / seconds / 1e6;
    say(format_args!(
        "wrote {}: {trees} trees, {particles} particles, {rate:.1} million a second",
        output.path().display()
    ));
    Ok(())
}

/// The mean of `samples` × `samples` values for each pixel.
fn downsampled(size: Size, samples: u32, value: impl Fn(usize, Vec2) -> Vec4) -> Vec<[f32; 4]> {
    let mean = |pixel: u32| {
        let values = (0..samples * samples).map(|sample| {
            let x = pixel % size.width * samples + sample % samples;
            let y = pixel / size.width * samples + sample / samples;
            value((y * size.width * samples + x) as usize, Vec2::new(x as f32, y as f32))
        });
        (values.sum::<Vec4>() / (samples * samples) as f32).to_array()
    };
    (0..size.width * size.height).map(mean).collect()
}

fn meadow(options: &Options) -> Result<Backdrop> {
    let mut scene = Scene::new();
    let height = f64::from(options.height);
    let edge = f64::from(0.5 * options.size().y);
    let turf = scene.add_material(Material::diffuse(vec3(0.1, 0.15, 0.035)))?;
    let far = 400.0 * options.height + options.size().x;
    let ground =
        scene.add_mesh(Mesh::cuboid(vec3(-far, -options.height, -far), vec3(far, 0.0, far), turf))?;
    scene.add_instance(Instance::new(ground, Transform::IDENTITY))?;
    scene.add_light(
        Light::directional(vec3(0.68, -0.62, -0.4).normalize(), 7.5).with_color(vec3(1.0, 0.92, 0.76)),
    )?;
    scene.set_ambient(vec3(0.3, 0.36, 0.46))?;
    let eye = dvec3(0.0, height + 0.3 * edge, 1.3 * edge + 2.3 * height);
    let camera = Camera::looking_at(eye, dvec3(0.0, 0.5 * height, 0.5 * edge), Vec3::Y, 0.62);
    let forest = Forest::plant(options, |_| Some(0.0))?;
    Ok(Backdrop { scene, camera, forest, exposure_ev: Some(0.0), haze: Some(HAZE * options.height) })
}

fn in_scene(args: &Args, path: &Path, mut options: Options, output: &ImageOutput) -> Result<Backdrop> {
    let mut open = OpenOptions::default();
    open.camera = args.camera;
    let level = Level::open_with(path, &open)?;
    output.refuse_to_overwrite(&level.files)?;
    level.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    let bounds = level.bounds;
    let mut bvh = SceneBvh::default();
    bvh.sync(&level.scene, bounds.center());
    let camera = *level.view(args.size.width, args.size.height)?.camera();
    let seen = in_sight(&bvh, &View::new(camera, args.size.width, args.size.height)?);
    let extent = if seen.is_empty() { Vec2::ZERO } else { seen.size().xz().as_vec2() };
    ensure!(extent.min_element() > 0.0, "{} has no ground in view to plant on", path.display());
    let spacing = (extent.element_product() / args.trees.max(1) as f32).sqrt();
    options.height =
        args.height.unwrap_or(options.height.min(1.2 * spacing).max(4e-4 * extent.element_sum()));
    options.center = seen.center().xz();
    options.extent = Some(extent);
    let top = bounds.max.y + f64::from(options.height);
    let margin = 0.02 * options.height;
    // A place is open ground if nothing lies far below what is first met from above.
    let ground = |at: DVec2| {
        let from = (DVec3::new(at.x, top, at.y) - bounds.center()).as_vec3();
        let first = bvh.closest(Ray::new(from, Vec3::NEG_Y, f32::INFINITY), |_| true)?.distance;
        let below = Ray::new(from - Vec3::Y * (first + margin), Vec3::NEG_Y, f32::INFINITY);
        bvh.closest(below, |hit| hit.front).is_none().then(|| top - f64::from(first))
    };
    let forest = Forest::plant(&options, ground)?;
    Ok(Backdrop { camera, forest, exposure_ev: level.exposure_ev, scene: level.scene, haze: None })
}

/// The box around what a view shows, without the farthest tenth, which may reach the horizon.
fn in_sight(bvh: &SceneBvh, view: &View) -> Bounds {
    let ray_through = view.rays(bvh.origin(), Vec2::ZERO);
    let whole = view.whole();
    let step = Vec2::new(whole.width as f32, whole.height as f32) / 64.0;
    let rays = (0..64 * 64_u16).map(|i| ray_through(step * Vec2::new((i % 64).into(), (i / 64).into())));
    let mut hits: Vec<(f32, Ray)> =
        rays.filter_map(|ray| Some((bvh.closest(ray, |_| true)?.distance, ray))).collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits.truncate(hits.len() - hits.len() / 10);
    Bounds::around(
        hits.iter().map(|(far, ray)| bvh.origin() + (ray.origin + ray.direction * *far).as_dvec3()),
    )
}
