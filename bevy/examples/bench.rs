//! Times one app on a glTF file with and without the plug-in, with no window, and prints a line of JSON for each.

#[path = "common/headless.rs"]
mod headless;
#[path = "common/level.rs"]
mod level;

use std::path::PathBuf;
use std::time::Instant;

use bevy::camera::Exposure;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::cluster::ClusterConfig;
use bevy::light::{DirectionalLightShadowMap, PointLightShadowMap, ShadowFilteringMethod};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport};
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::{RenderApp, RenderStartup, init_gpu_resource};
use bevy_lampgrid::{Fog, Lampgrid, LampgridPlugin, LampgridStatus, Quality, Shadows};
use serde_json::{Value, json};

use crate::level::Level;

const USAGE: &str = "usage: bench FILE [OPTIONS]
  --only lampgrid|shadow-maps|unshadowed   one way to light it; it may be given again (all three)
  --camera N        the file's camera (0)
  --size WxH        (1920x1080)
  --frames N        timed frames (100)
  --exposure EV     (0)
  --cpu-batching    Bevy batches meshes on the CPU, which may suit its shadow maps
  --png FOLDER      saves a picture of each way there
  --radius METRES   of every point and spot light, which glTF does not hold (0)
  --soft, --fast, --bounce, --fog DENSITY, --no-shadows   the fields of `Lampgrid`";

const WARM_UP_FRAMES: usize = 30;
/// Small maps, like a filter of one tap and fine clusters, are in Bevy's favour.
const SHADOW_MAP_SIDE: usize = 256;
const CLUSTERS: UVec3 = UVec3::new(32, 18, 24);

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Lampgrid,
    ShadowMaps,
    Unshadowed,
}

const WAYS: [(&str, Way); 3] =
    [("lampgrid", Way::Lampgrid), ("shadow-maps", Way::ShadowMaps), ("unshadowed", Way::Unshadowed)];

#[derive(Default)]
struct Options {
    file: PathBuf,
    ways: Vec<(&'static str, Way)>,
    camera: usize,
    size: UVec2,
    frames: usize,
    ev100: f32,
    radius: f32,
    batches_on_cpu: bool,
    pictures: Option<PathBuf>,
    lampgrid: Lampgrid,
}

fn options() -> Result<Options> {
    let mut options = Options { size: UVec2::new(1920, 1080), frames: 100, ..default() };
    let mut arguments = std::env::args().skip(1);
    options.file =
        arguments.next().filter(|file| !file.starts_with('-')).ok_or("the file comes first")?.into();
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--only" => {
                let name = value()?;
                options.ways.push(
                    WAYS.into_iter().find(|way| way.0 == name).ok_or(format!("there is no way `{name}`"))?,
                );
            }
            "--camera" => options.camera = value()?.parse()?,
            "--size" => {
                let size = value()?;
                let (width, height) = size.split_once('x').ok_or("a size is WxH")?;
                options.size = UVec2::new(width.parse()?, height.parse()?);
            }
            "--frames" => options.frames = value()?.parse()?,
            "--exposure" => options.ev100 = value()?.parse()?,
            "--radius" => options.radius = value()?.parse()?,
            "--cpu-batching" => options.batches_on_cpu = true,
            "--png" => options.pictures = Some(value()?.into()),
            "--soft" => options.lampgrid.shadows = Shadows::Soft,
            "--no-shadows" => options.lampgrid.shadows = Shadows::Off,
            "--fast" => options.lampgrid.quality = Quality::Fast,
            "--bounce" => options.lampgrid.bounce = true,
            "--fog" => options.lampgrid.fog = Some(Fog::even(value()?.parse()?)),
            _ => return Err(format!("there is no option `{argument}`").into()),
        }
    }
    if options.frames == 0 || options.size.min_element() == 0 {
        return Err("the frames and the size must be above 0".into());
    }
    if options.ways.is_empty() {
        options.ways = WAYS.to_vec();
    }
    Ok(options)
}

fn app(options: &Options, way: Way, assets: AssetPlugin) -> App {
    let pbr = PbrPlugin { use_gpu_instance_buffer_builder: !options.batches_on_cpu, ..default() };
    let mut app = App::new();
    app.add_plugins(headless::plugins(default()).set(assets).set(pbr))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(GlobalAmbientLight::NONE)
        .insert_resource(PointLightShadowMap { size: SHADOW_MAP_SIDE })
        .insert_resource(DirectionalLightShadowMap { size: SHADOW_MAP_SIDE });
    if way == Way::Lampgrid {
        app.add_plugins(LampgridPlugin);
    }
    if options.batches_on_cpu {
        let limit = |mut support: ResMut<GpuPreprocessingSupport>| {
            support.max_supported_mode = GpuPreprocessingMode::None
        };
        app.sub_app_mut(RenderApp)
            .add_systems(RenderStartup, limit.after(init_gpu_resource::<GpuPreprocessingSupport>));
    }
    headless::start(&mut app);
    app
}

/// Says how many there are.
fn set_up_lights(world: &mut World, way: Way, radius: f32) -> usize {
    let has_maps = way != Way::Unshadowed;
    let mut lights = world.query::<AnyOf<(&mut PointLight, &mut SpotLight, &mut DirectionalLight)>>();
    for (point, spot, sun) in lights.iter_mut(world) {
        if let Some(mut point) = point {
            point.shadow_maps_enabled = has_maps;
            point.radius = radius;
        }
        if let Some(mut spot) = spot {
            spot.shadow_maps_enabled = has_maps;
            spot.radius = radius;
        }
        if let Some(mut sun) = sun {
            sun.shadow_maps_enabled = has_maps;
        }
    }
    lights.iter(world).count()
}

fn set_up_camera(world: &mut World, level: &Level, options: &Options) -> Result<Entity> {
    let source = level.loaded(world).ok_or("the file is gone")??.source.as_ref().ok_or("the file is gone")?;
    let node =
        source.nodes().find(|node| node.camera().is_some_and(|camera| camera.index() == options.camera));
    let node = node.ok_or(format!("the file has no camera {}", options.camera))?;
    let wanted = node.name().map_or_else(|| format!("GltfNode{}", node.index()), str::to_owned);
    let mut found = None;
    for (entity, name, mut camera) in world.query::<(Entity, &Name, &mut Camera)>().iter_mut(world) {
        camera.is_active = found.is_none() && name.as_str() == wanted;
        found = found.or(camera.is_active.then_some(entity));
    }
    let camera = found.ok_or("that camera is not in the file's scene")?;
    let target = headless::target(world, options.size);
    let clusters = ClusterConfig::XYZ { dimensions: CLUSTERS, z_config: default(), dynamic_resizing: false };
    let exposure = (Exposure { ev100: options.ev100 }, Tonemapping::Reinhard);
    world.entity_mut(camera).insert((
        target,
        clusters,
        exposure,
        Msaa::Off,
        DepthPrepass,
        ShadowFilteringMethod::Hardware2x2,
    ));
    Ok(camera)
}

fn time(options: &Options, (name, way): (&str, Way)) -> Result<Value> {
    let (assets, file) = level::locate(&options.file)?;
    let app = &mut app(options, way, assets);
    let level = Level::load(app.world(), file);
    headless::step_until(app, "the file", |world| level.loaded(world).map(drop))?;
    level::spawn(app.world_mut(), &level)?;
    let lights = set_up_lights(app.world_mut(), way, options.radius);
    let camera = set_up_camera(app.world_mut(), &level, options)?;
    let status = app.world().get_resource::<LampgridStatus>().cloned();
    if let Some(status) = &status {
        status.unsupported().cloned().map_or(Ok(()), Err)?;
        app.world_mut().entity_mut(camera).insert(options.lampgrid);
        headless::step_until(app, "a complete frame", |_| {
            status.report(camera).filter(|report| report.complete)
        })?;
    }
    headless::step(app, WARM_UP_FRAMES)?;

    let mut frame_ms = Vec::new();
    let mut reports = Vec::new();
    for _ in 0..options.frames {
        let start = Instant::now();
        headless::step(app, 1)?;
        frame_ms.push(1e3 * start.elapsed().as_secs_f64());
        reports.extend(status.iter().map(|status| status.report(camera)));
    }
    if let Some(folder) = &options.pictures {
        headless::save(headless::picture(app, camera)?, &folder.join(name).with_extension("png"))?;
    }

    frame_ms.sort_by(f64::total_cmp);
    let rounded = |ms: f64| (1e3 * ms).round() / 1e3;
    let mut line = json!({
        "lighting": name,
        "adapter": app.world().resource::<RenderAdapterInfo>().name,
        "scene": options.file.file_name().map(|name| name.to_string_lossy()),
        "camera": options.camera,
        "size": options.size.to_array(),
        "batching": if options.batches_on_cpu { "cpu" } else { "gpu" },
        "lights": lights,
        "median_ms": rounded(frame_ms[frame_ms.len() / 2]),
        "mean_ms": rounded(frame_ms.iter().sum::<f64>() / frame_ms.len() as f64),
        "p95_ms": rounded(frame_ms[(95 * frame_ms.len()).div_ceil(100) - 1]),
    });
    if let Some(Some(last)) = reports.last() {
        line["options"] = format!("{:?}", options.lampgrid).into();
        line["shadowed_lights"] = last.stats.shadowed_lights.into();
        line["incomplete_frames"] =
            reports.iter().filter(|it| !it.as_ref().is_some_and(|it| it.complete)).count().into();
        line["pass_ms"] = last.stats.pass_ms.iter().map(|&(pass, ms)| (pass, rounded(ms.into()))).collect();
    } else if status.is_some() {
        return Err("lampgrid did not light the last frame".into());
    }
    Ok(line)
}

fn main() -> AppExit {
    let options = options().inspect_err(|_| eprintln!("{USAGE}"));
    let timed = options.and_then(|options| {
        options.ways.iter().try_for_each(|&way| time(&options, way).map(|line| println!("{line}")))
    });
    timed.inspect_err(|error| eprintln!("error: {error}")).map_or(AppExit::error(), |()| AppExit::Success)
}
