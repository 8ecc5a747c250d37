//! Universal VTT maps: `visible`, and `render` and `info` when they are given one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lampgrid::{Format, Picture};
use lampgrid_map::walls::View;
use lampgrid_map::{Map, RenderOptions, to_geojson};

use crate::args::{RenderArgs, SightArgs};
use crate::output::ImageOutput;
use crate::report::{self, Usage, require_usage, say};

/// What of `render`'s arguments a map has a use for.
const MAP_OPTIONS: [&str; 6] = ["path", "output", "size", "from", "radius", "ambient"];

#[derive(Debug, clap::Args)]
#[command(mut_arg("from", |from| from.required(true)))]
pub struct VisibleArgs {
    /// The .dd2vtt, .uvtt or .df2vtt file
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    #[command(flatten)]
    pub sight: SightArgs,
}

pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|own| Map::EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn read(path: &Path) -> Result<Map> {
    Map::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn visible(args: &VisibleArgs) -> Result<()> {
    report::print(to_geojson(
        &read(&args.path)?.visible(args.sight.from.unwrap_or_default(), args.sight.radius)?,
    ))
}

pub fn render(args: &RenderArgs, given: &[String]) -> Result<()> {
    if let Some(option) = given.iter().find(|option| !MAP_OPTIONS.contains(&option.as_str())) {
        return Err(Usage(format!("--{} does not apply to a map", option.replace('_', "-"))).into());
    }
    let output = ImageOutput::new(&args.output)?;
    let ambient = args.shot.ambient;
    require_usage(output.format == Format::Png, "a map is drawn to a .png file")?;
    require_usage(
        ambient.is_none_or(|it| it.min_element() == it.max_element()),
        "a map's --ambient is one number",
    )?;
    let map = read(&args.file.path)?;
    let mut options = RenderOptions::default();
    options.size = args.size.map(|size| [size.width, size.height]);
    options.ambient = ambient.map(|grey| grey.x);
    options.observer =
        args.sight.from.map(View::at).map(|view| args.sight.radius.map_or(view, |it| view.with_radius(it)));
    let image = map.render(&options).with_context(|| format!("cannot draw {}", args.file.path.display()))?;
    let pixels = image.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
    lampgrid::save_picture(&Picture { width: image.width(), height: image.height(), pixels }, output.path())?;
    if map.baked_lighting && map.picture.is_some() && ambient.is_none() {
        say("note: the map's picture is lit already; with --ambient its lamps light it again");
    }
    say(format_args!("wrote {}: {}x{}", output.path().display(), image.width(), image.height()));
    Ok(())
}

pub fn info(path: &Path, json: bool) -> Result<()> {
    let map = read(path)?;
    let fields = serde_json::json!({
        "origin": map.origin.to_array(),
        "size": map.size.to_array(),
        "walls": map.walls.len(),
        "outlines": map.outlines.len(),
        "portals": map.portals.len(),
        "lights": map.lamps.len(),
    });
    let rows = fields.as_object().into_iter().flatten().map(|(name, value)| (name, value.to_string()));
    if json { report::print(&fields) } else { report::print_table(&rows.collect::<Vec<_>>()) }
}
