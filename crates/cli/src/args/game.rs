use std::path::PathBuf;

use lampgrid_map::Token;
use lampgrid_map::walls::{Blocking, Cone, DVec2, Side, Stops, Wall};

use super::values::within;

const FARTHEST: f64 = 1e9;

/// Who is on a map, and how its doors stand.
#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("players").args(["from", "token", "game"]).multiple(true))]
pub struct GameArgs {
    /// Someone who sees what is lit, as in 12.5,8,sight=9,darkvision=3,torch=4,cone=120,facing=90; repeat it for more
    ///
    /// Lengths are in the map's squares. The cone is the whole angle in degrees, and facing runs clockwise from +x.
    #[arg(long, help_heading = "Map", value_name = "X,Y[,KEY=N]...", allow_hyphen_values = true, value_parser = token)]
    pub token: Vec<Token>,
    /// Open these doors; `lampgrid info` numbers them
    #[arg(long, help_heading = "Map", value_name = "N,...", value_delimiter = ',')]
    pub open: Vec<usize>,
    /// Shut these doors
    #[arg(long, help_heading = "Map", value_name = "N,...", value_delimiter = ',')]
    pub shut: Vec<usize>,
    /// Keep the explored ground, the tokens, the doors and the walls in this file between calls
    #[arg(long, help_heading = "Map", value_name = "FILE")]
    pub game: Option<PathBuf>,
    /// One more wall; with `light` or `sight` it stops only that, and with `left` or `right` only from that side
    ///
    /// The sides are those of a walk from the first end to the second, on the map as it is drawn.
    #[arg(long, help_heading = "Map", hide_short_help = true, value_name = "X,Y,X,Y[,WORD]...", allow_hyphen_values = true, value_parser = wall)]
    pub wall: Vec<(Wall, Blocking)>,
    /// Alone, a plain line of sight from here, lit or not; beside --token, one more token
    #[arg(long, help_heading = "Map", hide_short_help = true, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    pub from: Option<[f64; 2]>,
    /// How far that reaches [default: to the map's edge]
    #[arg(long, help_heading = "Map", hide_short_help = true, value_name = "R", requires = "from", value_parser = within(0.0..=FARTHEST))]
    pub radius: Option<f64>,
}

impl GameArgs {
    /// The ids of these options.
    pub const NAMES: [&str; 7] = ["token", "open", "shut", "game", "wall", "from", "radius"];

    /// Whether there is more to it than a line of sight.
    pub fn is_game(&self) -> bool {
        let is_edited = !(self.open.is_empty() && self.shut.is_empty() && self.wall.is_empty());
        is_edited || !self.token.is_empty() || self.game.is_some()
    }

    pub fn tokens(&self) -> Vec<Token> {
        let observer = self.from.map(Token::at).map(|mut token| {
            token.sight = self.radius;
            token
        });
        self.token.iter().copied().chain(observer).collect()
    }
}

/// The first `N` of the words, and the rest.
fn coordinates<'a, const N: usize>(text: &'a str, example: &str) -> Result<([f64; N], Vec<&'a str>), String> {
    let mut words = text.split(',').map(str::trim);
    let numbers =
        words.by_ref().take(N).map(within(-FARTHEST..=FARTHEST)).collect::<Result<Vec<f64>, _>>()?;
    Ok((numbers.try_into().map_err(|_| format!("expected {example}"))?, words.collect()))
}

fn place(text: &str) -> Result<[f64; 2], String> {
    const EXAMPLE: &str = "X,Y, such as 12.5,8";
    let (place, rest) = coordinates(text, EXAMPLE)?;
    rest.is_empty().then_some(place).ok_or_else(|| format!("expected {EXAMPLE}"))
}

fn token(text: &str) -> Result<Token, String> {
    let (place, rest) = coordinates::<2>(text, "X,Y first, as in 12.5,8,torch=4")?;
    let mut token = Token::at(place);
    let mut facing = None;
    let mut cone = None;
    for word in rest {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        let number =
            |least: f64, most: f64| within(least..=most)(value).map_err(|error| format!("{key}: {error}"));
        match key.trim() {
            "sight" => token.sight = Some(number(0.0, FARTHEST)?),
            "darkvision" => token.darkvision = number(0.0, FARTHEST)?,
            "torch" => token.torch = number(0.0, FARTHEST)?,
            "cone" => cone = Some(number(0.0, 360.0)?),
            "facing" => facing = Some(number(-360.0, 360.0)?),
            _ => return Err(format!("{word:?} is none of sight=, darkvision=, torch=, cone= and facing=")),
        }
    }
    if cone.is_some() != facing.is_some() {
        return Err("cone= and facing= go together".to_owned());
    }
    token.cone = cone.zip(facing).map(|(angle, facing): (f64, f64)| Cone {
        direction: DVec2::from_angle(facing.to_radians()),
        half_angle: 0.5 * angle.to_radians(),
    });
    Ok(token)
}

fn wall(text: &str) -> Result<(Wall, Blocking), String> {
    let ([x, y, far_x, far_y], rest) = coordinates(text, "two ends first, as in 3,1,3,4,sight")?;
    let mut blocking = Blocking::default();
    for word in rest {
        // A map's y is down, which swaps the library's sides.
        match (word, blocking.stops, blocking.from) {
            ("light", Stops::Both, _) => blocking.stops = Stops::Light,
            ("sight", Stops::Both, _) => blocking.stops = Stops::Sight,
            ("left", _, Side::Both) => blocking.from = Side::Right,
            ("right", _, Side::Both) => blocking.from = Side::Left,
            _ => {
                return Err(
                    "after the ends, expected at most one of light and sight, and one of left and right"
                        .to_owned(),
                );
            }
        }
    }
    Ok((Wall::new([x, y], [far_x, far_y]), blocking))
}
