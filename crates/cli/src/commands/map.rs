//! Universal VTT maps: `visible`, and `render` and `info` when they are given one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lampgrid::{Format, Picture};
use lampgrid_map::walls::{Region, View};
use lampgrid_map::{Game, Map, RenderOptions, to_geojson, to_geojson_features};
use serde_json::json;

use crate::args::values::within;
use crate::args::{GameArgs, RenderArgs};
use crate::game_file::{KeptGame, ambient_level, read_map, warn_of_far_places};
use crate::output::ImageOutput;
use crate::report::{self, Usage, require_usage, say};

/// Those of the other arguments that a map has a use for.
const MAP_OPTIONS: [&str; 7] = ["path", "output", "size", "ambient", "overlay", "backend", "device"];

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Part {
    /// What has light enough to be seen
    Lit,
    /// What the tokens see now
    Seen,
    /// What they have ever seen
    Explored,
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("asked").args(["from", "token", "game", "only"]).multiple(true).required(true))]
pub struct VisibleArgs {
    /// The .dd2vtt, .uvtt or .df2vtt file
    #[arg(value_name = "MAP")]
    path: PathBuf,
    /// Print the geometry of one part [default: all three, as features]
    #[arg(long, value_enum)]
    only: Option<Part>,
    /// The light that is everywhere, from 0 for night; from 0.1 all is lit [default: the map's]
    #[arg(long, value_name = "LEVEL", value_parser = within(0.0..=1e20_f32))]
    ambient: Option<f32>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|own| Map::EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn refuse_option(option: Option<&String>, why: &str) -> Result<()> {
    option.map_or(Ok(()), |option| Err(Usage(format!("--{} {why}", option.replace('_', "-"))).into()))
}

/// `given` names the options that were on the command line.
pub fn refuse_game_options(given: &[String]) -> Result<()> {
    refuse_option(
        given.iter().find(|option| GameArgs::NAMES.contains(&option.as_str())),
        "is for Universal VTT maps",
    )
}

pub fn refuse_scene_options(given: &[String]) -> Result<()> {
    let applies = |option: &str| MAP_OPTIONS.contains(&option) || GameArgs::NAMES.contains(&option);
    refuse_option(given.iter().find(|option| !applies(option)), "does not apply to a map")
}

pub fn visible(args: &VisibleArgs) -> Result<()> {
    let map = read_map(&args.path)?;
    let is_plain = !args.game.is_game() && args.only.is_none() && args.ambient.is_none();
    if let Some(eye) = args.game.from.filter(|_| is_plain) {
        warn_of_far_places(&map, &args.game);
        return report::print(to_geojson(&map.visible(eye, args.game.radius)?));
    }
    let kept = KeptGame::open(map, &args.game, args.ambient)?;
    let region = |part: Part| -> Result<Region> {
        Ok(match part {
            Part::Lit => kept.game.lit()?,
            Part::Seen => kept.game.memory().now().clone(),
            Part::Explored => kept.game.memory().explored().clone(),
        })
    };
    let geojson = match args.only {
        Some(part) => to_geojson(&region(part)?),
        None => {
            let (lit, seen, explored) = (region(Part::Lit)?, region(Part::Seen)?, region(Part::Explored)?);
            to_geojson_features(&[("lit", &lit), ("seen", &seen), ("explored", &explored)])
        }
    };
    kept.save()?;
    report::print(geojson)
}

/// The image has three or four bytes a pixel.
fn picture_of((width, height): (u32, u32), bytes: &[u8]) -> Picture {
    let pixels = bytes.chunks(bytes.len() / (width as usize * height as usize));
    let pixels = pixels.map(|pixel| [pixel[0], pixel[1], pixel[2], pixel.get(3).copied().unwrap_or(u8::MAX)]);
    Picture { width, height, pixels: pixels.collect() }
}

pub fn render(args: &RenderArgs, given: &[String]) -> Result<()> {
    refuse_scene_options(given)?;
    refuse_option(
        given.iter().find(|it| ["backend", "device"].contains(&it.as_str())),
        "does not apply to a map",
    )?;
    let output = ImageOutput::new(&args.output)?;
    require_usage(output.format == Format::Png, "a map is drawn to a .png file")?;
    require_usage(
        args.game.game.as_ref() != Some(&args.output),
        "the game and the picture need a file each",
    )?;
    output.refuse_to_overwrite(args.game.game.as_slice())?;
    let mut ambient = ambient_level(args.shot.ambient)?;
    let map = read_map(&args.file.path)?;
    let is_lit_already = map.baked_lighting && map.picture.is_some() && !args.overlay;
    let size = args.size.map(|size| [size.width, size.height]);
    let undrawn = || format!("cannot draw {}", args.file.path.display());
    let picture = if args.game.is_game() || args.overlay {
        let mut kept = KeptGame::open(map, &args.game, ambient)?;
        let picture = draw_game(&mut kept.game, args, size).with_context(undrawn)?;
        kept.save()?;
        ambient = kept.game.ambient_level();
        picture
    } else {
        warn_of_far_places(&map, &args.game);
        let mut options = RenderOptions::default();
        options.size = size;
        options.ambient = ambient;
        options.observer = args.game.from.map(View::at);
        options.observer.iter_mut().for_each(|view| view.radius = args.game.radius);
        let image = map.render(&options).with_context(undrawn)?;
        picture_of(image.dimensions(), &image)
    };
    lampgrid::save_picture(&picture, output.path())?;
    if is_lit_already && ambient.is_none() {
        say("note: the map's picture is lit already; with --ambient its lamps light it again");
    }
    say(format_args!("wrote {}: {}x{}", output.path().display(), picture.width, picture.height));
    Ok(())
}

fn draw_game(game: &mut Game, args: &RenderArgs, size: Option<[u32; 2]>) -> Result<Picture> {
    let has_players = args.game.game.is_some() || !game.tokens().is_empty();
    if has_players && game.memory().now().is_empty() {
        say("note: nothing is seen; a token in the dark needs torch= or darkvision=");
    }
    if args.overlay {
        let image = game.fog_overlay(size)?;
        return Ok(picture_of(image.dimensions(), &image));
    }
    let image = if has_players { game.players_view(size) } else { game.whole_view(size, 0.0) }?;
    Ok(picture_of(image.dimensions(), &image))
}

pub fn info(path: &Path, json: bool) -> Result<()> {
    let map = read_map(path)?;
    let mut fields = json!({
        "origin": map.origin.to_array(),
        "size": map.size.to_array(),
        "walls": map.walls.len(),
        "outlines": map.outlines.len(),
        "portals": map.portals.len(),
        "lights": map.lamps.len(),
    });
    let doors = map.portals.iter().map(|door| (door.ends[0].midpoint(door.ends[1]), door.open));
    if json {
        fields["doors"] =
            doors.map(|(middle, open)| json!({ "position": middle.to_array(), "open": open })).collect();
        return report::print(&fields);
    }
    let counts =
        fields.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), value.to_string()));
    let doors = doors.enumerate().map(|(index, (middle, open))| {
        (format!("door {index}"), format!("{middle:.2}, {}", if open { "open" } else { "shut" }))
    });
    report::print_table(&counts.chain(doors).collect::<Vec<_>>())
}
