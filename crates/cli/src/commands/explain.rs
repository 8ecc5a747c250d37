use anyhow::Result;
use lampgrid::Explainer;
use serde_json::json;

use crate::account::{Account, lux_text};
use crate::args::values::within;
use crate::args::{FileArgs, SettingsArgs, ShotArgs, Size, default_size};
use crate::report::{self, require_usage, say};
use crate::scene_source::{FileSource, SceneSource};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Its column and its row, counted from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pub pixel: [u32; 2],
    /// The size of the picture that it is a pixel of [default: that of render]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
    #[command(flatten)]
    pub file: FileArgs,
}

fn pixel(text: &str) -> Result<[u32; 2], String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y, such as 560,200")?;
    Ok([within(0..=u32::MAX)(x)?, within(0..=u32::MAX)(y)?])
}

pub fn run(args: &Args) -> Result<()> {
    require_usage(
        !super::map::is_map(&args.file.path),
        "explain is for glTF scenes; for a map, use visible",
    )?;
    let source = FileSource::open(&args.file, &args.shot, &args.settings)?;
    let size = args.size.unwrap_or_else(|| default_size(&source.level));
    let [x, y] = args.pixel;
    require_usage(x < size.width && y < size.height, &format!("the pixel lies outside a picture of {size}"))?;
    let settings = args.settings.still(source.look());
    if args.settings.indirect {
        say("note: bounce light is left out");
    }
    let explanation =
        Explainer::default().explain(source.scene(), &source.view(size)?, args.pixel, &settings)?;
    let names = &source.level.names;
    let account = explanation.map(|it| Account::new(&it, source.scene(), names, |light| names.light(light)));
    if args.json {
        let surface = account.as_ref().map(Account::to_json);
        return report::print(
            json!({ "pixel": args.pixel, "size": [size.width, size.height], "surface": surface }),
        );
    }
    let Some(account) = account else {
        return report::print(format_args!("pixel {x},{y} of {size} shows no surface"));
    };
    let Account { object, position, .. } = &account;
    let lux = lux_text(account.lux());
    report::print(format_args!(
        "pixel {x},{y} of {size} shows {object:?} at {position:.3}, with {lux} of direct light"
    ))?;
    let row = |lux: f32, why: &str| format!("{:>12}  {why}", lux_text(lux)).trim_end().to_owned();
    let others = account.others().map(|(name, lux)| (name.to_owned(), row(lux, "")));
    let lights =
        account.lights.iter().map(|light| (format!("{:?}", light.name), row(light.lux, &light.why())));
    report::print_table(&others.chain(lights).collect::<Vec<_>>())
}
