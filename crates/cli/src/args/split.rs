use std::path::PathBuf;

use super::values::within;

const MAX_PARTS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitKind {
    Tiles,
    Subscenes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Exchange {
    /// Reachability masks for the merged surfaces, which is exact
    Masks,
    /// Shadow buffers, which takes fewer stages
    Buffers,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Parts", group = clap::ArgGroup::new("part").args(["tile", "subscene", "split"]))]
pub struct SplitArgs {
    /// Render one region, counted from 0, to an .exr file for `lampgrid composite`
    #[arg(long, hide_short_help = true, value_name = "I/N", value_parser = part)]
    pub tile: Option<[u32; 2]>,
    /// Render one share of the objects likewise, under the shadows of the others
    #[arg(long, hide_short_help = true, value_name = "I/N", value_parser = part)]
    pub subscene: Option<[u32; 2]>,
    /// Render every part in a process of its own, and join them
    #[arg(long, hide_short_help = true, value_name = "tiles:N|subscenes:N", value_parser = split)]
    pub split: Option<(SplitKind, u32)>,
    /// Submit the processes as Slurm job arrays
    #[arg(long, hide_short_help = true, requires = "split")]
    pub slurm: bool,
    /// One option for sbatch, as in --sbatch=--cpus-per-task=8; repeat it for more
    #[arg(long, hide_short_help = true, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true, value_parser = sbatch_option)]
    pub sbatch: Vec<String>,
    /// How shadows cross between subscenes
    #[arg(
        long,
        hide_short_help = true,
        value_enum,
        default_value = "masks",
        requires = "part",
        conflicts_with = "tile"
    )]
    pub exchange: Exchange,
    /// The folder in which finished parts are kept [default: the output's name and .parts]
    #[arg(long, hide_short_help = true, value_name = "DIR", requires = "part", conflicts_with = "tile")]
    pub parts: Option<PathBuf>,
    /// Local processes at a time
    #[arg(long, hide_short_help = true, value_name = "N", default_value = "1", requires = "part", conflicts_with_all = ["tile", "slurm"], value_parser = within(1..=1024_usize))]
    pub jobs: usize,
    /// This process is a worker: its job's fingerprint, its backend, its stage and its index
    #[arg(long, hide = true, num_args = 4, requires = "part")]
    pub worker: Option<Vec<String>>,
    /// Which of the local processes at a time this worker is
    #[arg(long, hide = true, requires = "worker")]
    pub lane: Option<usize>,
}

fn part(text: &str) -> Result<[u32; 2], String> {
    let (index, count) = text.split_once('/').ok_or("expected I/N, such as 0/4")?;
    let count = within(1..=MAX_PARTS)(count)?;
    Ok([within(0..=count - 1)(index)?, count])
}

/// Any other word would be taken for the script.
fn sbatch_option(text: &str) -> Result<String, String> {
    let is_option = text.starts_with('-') && !text.trim_start_matches('-').is_empty();
    is_option
        .then(|| text.to_owned())
        .ok_or_else(|| "expected an option with its value, such as --mem=8G".into())
}

fn split(text: &str) -> Result<(SplitKind, u32), String> {
    let (kind, count) = match text.split_once(':') {
        Some(("tiles", count)) => (SplitKind::Tiles, count),
        Some(("subscenes", count)) => (SplitKind::Subscenes, count),
        _ => return Err("expected tiles:N or subscenes:N".to_owned()),
    };
    Ok((kind, within(1..=MAX_PARTS)(count)?))
}

impl SplitArgs {
    pub fn is_asked(&self) -> bool {
        self.kind().is_some()
    }

    /// With the number of parts.
    pub fn kind(&self) -> Option<(SplitKind, u32)> {
        let tiles = self.tile.map(|[_, count]| (SplitKind::Tiles, count));
        let subscenes = self.subscene.map(|[_, count]| (SplitKind::Subscenes, count));
        self.split.or(tiles).or(subscenes)
    }
}
