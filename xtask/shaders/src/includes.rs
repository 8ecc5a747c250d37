//! Writes the includes that engines put before their own shaders, from the functions that the passes use.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use naga::back::glsl;

use crate::link::{Sources, parse, resource_name};

const SOURCE: &str = "public/lampgrid";
const PREFIX: &str = "lampgrid_";
/// The entry point in that file, which exists so that a translator keeps everything.
const ROOT: &str = "uses_everything";
/// What the record's released form calls a light's range.
const RELEASED_FIELD: (&str, &str) = ("range", "reach");
/// The passes' own name for the first buffer, and the public one.
const LIGHTS: (&str, &str) = ("lights", "lampgrid_lights");
/// An engine specialises nothing, so each override that the includes meet becomes a constant.
const FIXED_OVERRIDES: [(&str, bool); 2] = [("HAS_AREA_LIGHTS", true), ("HAS_PROFILES", true)];
/// Each buffer by its binding: its access, block, item and name.
const GLSL_BUFFERS: [[&str; 4]; 5] = [
    ["readonly buffer", "LampgridLights", "LampgridLight", "lampgrid_lights"],
    ["readonly buffer", "LampgridLists", "uint", "lampgrid_lists"],
    ["readonly buffer", "LampgridPixelLists", "uvec2", "lampgrid_pixel_lists"],
    ["readonly buffer", "LampgridTiles", "uvec2", "lampgrid_tiles"],
    ["buffer", "LampgridWords", "uint", "lampgrid_words"],
];
const WGSL_NOTE: &str = "\
// Declare these storage buffers beside it, in any group:
//
//     lampgrid_lights: array<LampgridLight>    lampgrid_lists: array<u32>    lampgrid_pixel_lists: array<vec2u>
//     lampgrid_tiles: array<vec2u>             lampgrid_words: array<u32>
";
const GLSL_NOTE: &str = "\
// It takes bindings 0 to 4 of the set LAMPGRID_SET.

#ifndef LAMPGRID_SET
#define LAMPGRID_SET 0
#endif
";

pub struct Includes {
    pub wgsl: String,
    pub glsl: String,
}

pub fn write(sources: &Sources) -> Result<Includes> {
    let source = sources.read(SOURCE)?;
    let (manual, _) = source.split_once("\n\n").context("it has no opening comment")?;
    let head = format!("{manual}\n//\n// Made by `cargo xtask shaders`.\n");
    let declarations: Vec<String> =
        sources.link(SOURCE, None)?.into_iter().map(with_override_fixed).collect();
    let names = public_names(&parse(&declarations.join("\n"))?.0);
    let declarations: Vec<String> = declarations.iter().map(|text| renamed(text, &names)).collect();

    let is_shipped = |text: &&String| resource_name(text).is_none() && !text.contains(ROOT);
    let shipped: String = declarations.iter().filter(is_shipped).map(|text| format!("\n{text}\n")).collect();
    Ok(Includes {
        wgsl: [&head, WGSL_NOTE, &shipped].concat(),
        glsl: [&head, GLSL_NOTE, &to_glsl(&declarations.join("\n"))?].concat(),
    })
}

fn with_override_fixed(declaration: String) -> String {
    let fixed =
        FIXED_OVERRIDES.iter().find(|(name, _)| declaration.starts_with(&format!("override {name}:")));
    fixed.map_or(declaration, |(name, value)| format!("const {name} = {value};"))
}

/// Every name gets the prefix, so that none clashes with an engine's own.
fn public_names(module: &naga::Module) -> BTreeMap<String, String> {
    let types = module.types.iter().filter_map(|(_, it)| it.name.clone().map(|name| ("Lampgrid", name)));
    let constants =
        module.constants.iter().filter_map(|(_, it)| it.name.clone().map(|name| ("LAMPGRID_", name)));
    let functions = module.functions.iter().filter_map(|(_, it)| it.name.clone().map(|name| (PREFIX, name)));
    let private = types.chain(constants).chain(functions).filter(|(_, name)| !name.starts_with(PREFIX));
    let prefixed = private.map(|(prefix, name)| (name.clone(), format!("{prefix}{name}")));
    prefixed.chain([RELEASED_FIELD, LIGHTS].map(|(own, public)| (own.into(), public.into()))).collect()
}

/// Replaces whole words.
fn renamed(text: &str, names: &BTreeMap<String, String>) -> String {
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(ends_word);
        names.get(word).map_or(word, String::as_str).to_owned() + &piece[word.len()..]
    };
    text.split_inclusive(ends_word).map(rename).collect()
}

fn to_glsl(wgsl: &str) -> Result<String> {
    let (module, info) = parse(wgsl)?;
    let options = glsl::Options { version: glsl::Version::Desktop(450), ..Default::default() };
    let stage = glsl::PipelineOptions {
        shader_stage: naga::ShaderStage::Compute,
        entry_point: ROOT.into(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())?.write()?;

    let (types, rest) = text.split_at(text.find("layout(std430").context("GLSL has no buffers")?);
    let types = &types[types.find("struct").context("GLSL has no structs")?..];
    let (functions, _) = rest.split_once("void main").context("GLSL has no entry point")?;
    let functions = functions.lines().skip_while(|line| line.is_empty() || line.starts_with("layout("));
    let functions: String = functions.map(|line| format!("{line}\n")).collect();
    let mut buffers = String::new();
    let mut names = BTreeMap::new();
    for (binding, [access, block, item, name]) in GLSL_BUFFERS.into_iter().enumerate() {
        let layout = format!("layout(std430, set = LAMPGRID_SET, binding = {binding})");
        buffers += &format!("{layout} {access} {block} {{ {item} {name}[]; }};\n");
        names.insert(format!("_group_0_binding_{binding}_cs"), name.to_owned());
    }
    Ok(format!("\n{types}{buffers}\n{}\n", renamed(functions.trim_end(), &names)))
}
