//! Gives each tile of one band its beams, and finds out what lies in them (`shaders/lib/beams.wgsl`).

use super::Inputs;
use super::reach::Clustered;
use crate::capacities::Band;
use crate::encoder::{Format, Groups, Result, TextureDesc, TextureUsage};
use crate::gpu::{Gpu, over_grid};
use crate::interface::{
    BEAMS_A_TILE, BeamParams, Beams, FINDINGS_A_SIDE, FIRST_LIGHT_LAYER, Features, TILE_SIDE, call,
};

const LIGHTS_A_TEXEL: u32 = 4;
const TILE_BEAM_LAYERS: u32 = FIRST_LIGHT_LAYER + BEAMS_A_TILE / LIGHTS_A_TEXEL;

/// Workgroups for so many columns and rows of each rank of beam.
fn over_ranks([columns, rows]: [u32; 2]) -> Groups<'static> {
    over_grid([columns, BEAMS_A_TILE * rows.next_multiple_of(TILE_SIDE)])
}

/// If `features` ask for none, the textures are only there to be bound.
pub(super) fn beams(
    gpu: &mut Gpu,
    inputs: &Inputs,
    clustered: Clustered,
    features: &Features,
    band: Band,
) -> Result<Beams> {
    let Clustered { array, receivers, lists, .. } = clustered;
    let has_beams = features.cuts_beams;
    let tiles = if has_beams { [array.tiles()[0], band.rows] } else { [1, 1] };
    let corners = tiles.map(|side| FINDINGS_A_SIDE * side);
    let layered = |size, layers| {
        TextureDesc::single(Format::Rgba32Uint, size, TextureUsage::Storage).with_layers(layers)
    };
    let [of_tiles, of_findings] =
        if has_beams { ["the tiles' beams", "what lies in the beams"] } else { ["no beams"; 2] };
    let beams = Beams {
        tile_beams: gpu.texture(of_tiles, layered(tiles, TILE_BEAM_LAYERS))?,
        findings: gpu.texture(of_findings, layered(corners, BEAMS_A_TILE))?,
    };
    let scene = inputs.on_device;
    let Some(disc) = scene.disc.as_ref().filter(|_| has_beams) else { return Ok(beams) };
    let (attributes, bvh) = (&scene.attributes, &scene.bvh);
    let (lights, frame) = (&scene.lights.records, &array.frame);
    let params = BeamParams { first_row: band.first_row, rows: band.rows };
    let choose =
        call::BeamsOfTiles { frame, lights, lists, params, receivers, tile_beams_out: &beams.tile_beams };
    gpu.dispatch(features, &choose, over_grid(tiles))?;
    let findings_out = &beams.findings;
    let trace =
        call::BeamsTraceCorners { attributes, beams: &beams, bvh, disc, findings_out, frame, lights, params };
    gpu.dispatch(features, &trace, over_ranks(corners))?;
    gpu.end_pass("beams");
    Ok(beams)
}
