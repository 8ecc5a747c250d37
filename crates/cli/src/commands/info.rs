use anyhow::Result;
use lampgrid::{Level, Light, LightKind};
use serde_json::json;

use crate::args::FileArgs;
use crate::report;

const _: () = assert!(LightKind::COUNT == 7, "`info` counts each kind of light");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub file: FileArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if super::map::is_map(&args.file.path) {
        return super::map::info(&args.file.path, args.json);
    }
    let mut options = args.file.options();
    options.default_light = false;
    let Level { scene, rig, warnings, bounds, variants, names: file_names, .. } =
        Level::open_with(&args.file.path, &options)?;
    warnings.iter().for_each(|warning| report::say(format_args!("warning: {warning}")));

    let count = |test: fn(&Light) -> bool| scene.lights().iter().filter(|(_, light)| test(light)).count();
    let counts = [
        ("triangles", scene.triangle_count() as usize),
        ("meshes", scene.meshes().len()),
        ("instances", scene.instances().len()),
        ("materials", scene.materials().len()),
        ("textures", scene.textures().len()),
        ("lights", scene.lights().len()),
        ("point_lights", count(|light| light.kind == LightKind::Point)),
        ("spot_lights", count(|light| matches!(light.kind, LightKind::Spot { .. }))),
        ("directional_lights", count(|light| light.kind.is_directional())),
        ("area_lights", count(|light| light.kind.is_area())),
        ("shadowed_lights", count(|light| light.casts_shadow)),
        ("lights_without_range", count(|light| !light.kind.is_directional() && light.range.is_none())),
        ("cameras", rig.camera_count()),
        ("animations", rig.animation_count()),
    ];
    let seconds: Vec<f64> = (0..rig.animation_count()).filter_map(|index| rig.duration(index)).collect();
    let names: Vec<_> = (0..rig.animation_count()).map(|index| rig.animation_name(index)).collect();
    let cameras: Vec<_> = (0..rig.camera_count()).map(|index| file_names.camera(index)).collect();
    let bounds = (!bounds.is_empty()).then_some(bounds);

    if args.json {
        let mut object = json!({
            "animation_seconds": seconds,
            "animation_names": names,
            "camera_names": cameras,
            "variants": variants,
            "bounds": bounds.map(|bounds| json!({"min": bounds.min.to_array(), "max": bounds.max.to_array()})),
            "warnings": warnings,
        });
        counts.into_iter().for_each(|(name, count)| object[name] = count.into());
        return report::print(object);
    }
    let mut rows: Vec<_> =
        counts.iter().map(|(name, count)| (name.replace('_', " "), count.to_string())).collect();
    for (i, name) in cameras.iter().enumerate() {
        rows.extend(name.map(|name| (format!("camera {i}"), format!("{name:?}"))));
    }
    for (i, (seconds, name)) in seconds.iter().zip(names).enumerate() {
        let name = name.map(|name| format!(", {name:?}")).unwrap_or_default();
        rows.push((format!("animation {i}"), format!("{seconds:.3} s{name}")));
    }
    rows.extend(variants.iter().map(|name| ("variant".to_owned(), format!("{name:?}"))));
    rows.extend(
        bounds.map(|bounds| ("bounds".to_owned(), format!("{:.3} to {:.3}", bounds.min, bounds.max))),
    );
    report::print_table(&rows)
}
