use super::values::within;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Map")]
pub struct SightArgs {
    /// Where someone stands, in the map's squares
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub from: Option<[f64; 2]>,
    /// How far they see [default: to the map's edge]
    #[arg(long, value_name = "R", requires = "from", value_parser = within(0.0..=1e9_f64))]
    pub radius: Option<f64>,
}

fn point(text: &str) -> Result<[f64; 2], String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y, such as 12.5,8")?;
    Ok([within(-1e9..=1e9)(x)?, within(-1e9..=1e9)(y)?])
}
