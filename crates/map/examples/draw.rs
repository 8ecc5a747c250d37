//! Draws a map at night, or what someone on it sees: `draw MAP OUT.png [X Y]`.

use std::error::Error;

use lampgrid_map::walls::View;
use lampgrid_map::{Map, RenderOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, output, eye @ ..] = arguments.as_slice() else {
        return Err("usage: draw MAP OUT.png [X Y]".into());
    };
    let mut options = RenderOptions::default();
    options.ambient = Some(0.05);
    if let [x, y] = eye {
        options.observer = Some(View::at([x.parse::<f64>()?, y.parse()?]));
    }
    Ok(Map::read(input)?.render(&options)?.save(output)?)
}
