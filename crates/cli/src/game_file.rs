//! A game on a map, as the options and the file that keeps it have it.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use lampgrid::OutputFile;
use lampgrid::glam::Vec3;
use lampgrid_map::{Game, Map};

use crate::args::GameArgs;
use crate::report::{Usage, require_usage, say};

pub struct KeptGame {
    pub game: Game,
    file: Option<OutputFile>,
}

pub fn read_map(path: &Path) -> Result<Map> {
    Map::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A map's `--ambient`.
pub fn ambient_level(ambient: Option<Vec3>) -> Result<Option<f32>> {
    require_usage(
        ambient.is_none_or(|it| it.min_element() == it.max_element()),
        "a map's --ambient is one number",
    )?;
    Ok(ambient.map(|grey| grey.x))
}

pub fn warn_of_far_places(map: &Map, args: &GameArgs) {
    let ends = args.wall.iter().flat_map(|(wall, _)| wall.ends);
    let mut places = args.tokens().into_iter().map(|token| token.position).chain(ends);
    if let Some(far) = places.find(|&place| map.is_far_from(place)) {
        let [near, end] = [map.origin, map.origin + map.size];
        say(format_args!(
            "warning: {far} is far off the map, which runs from {near} to {end}; places are in squares, not pixels"
        ));
    }
}

impl KeptGame {
    /// The saved game or a new one, with the options' changes, and with what its tokens see.
    pub fn open(map: Map, args: &GameArgs, ambient: Option<f32>) -> Result<Self> {
        if let Some(door) = args.open.iter().find(|door| args.shut.contains(door)) {
            return Err(Usage(format!("door {door} is to be both opened and shut")).into());
        }
        require_usage(
            args.from.is_none() || args.game.is_none() || !args.token.is_empty(),
            "--from would take the place of the game's tokens; give them with --token",
        )?;
        warn_of_far_places(&map, args);
        let mut game = match &args.game {
            Some(path) => resume(map, path).with_context(|| format!("cannot read {}", path.display()))?,
            None => Game::new(map)?,
        };
        args.open.iter().try_for_each(|&door| game.set_door(door, true))?;
        args.shut.iter().try_for_each(|&door| game.set_door(door, false))?;
        args.wall.iter().try_for_each(|&(wall, blocking)| game.add_wall(wall, blocking))?;
        if ambient.is_some() {
            game.set_ambient(ambient)?;
        }
        let tokens = args.tokens();
        if !tokens.is_empty() {
            game.set_tokens(&tokens)?;
        }
        game.look()?;
        Ok(Self { game, file: args.game.as_ref().map(OutputFile::new).transpose()? })
    }

    #[cfg(feature = "viewer")]
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(OutputFile::path)
    }

    pub fn save(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let json = self.game.to_json()?;
        Ok(file.write(|writer| writeln!(writer, "{json}"))?)
    }
}

fn resume(map: Map, path: &Path) -> Result<Game> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            say(format_args!("note: a new game begins in {}", path.display()));
            Ok(Game::new(map)?)
        }
        Ok(metadata) if !metadata.is_file() => anyhow::bail!("it is not a plain file"),
        _ => Ok(Game::from_json(map, &std::fs::read(path)?)?),
    }
}
