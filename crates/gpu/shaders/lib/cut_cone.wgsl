// A pixel's cone to a light with a radius, which ends early where its tile's beam has been cut.

import package::lib::beams::{beam_to, footprint_of, place_in_beam, rank_of_beam};
import package::lib::cone::{walk_cone, ConePassage};
import package::lib::disc::sample_count;
import package::lib::far_cones::{far_cone, length_to_cut, light_past_cut, open_at_any_corner};
import package::lib::features::CUTS_BEAMS;
import package::lib::filters::filtered_light;
import package::lib::light::{caster_layers, Cone};
import package::lib::lights::lights;
import package::lib::math::NONE;
import package::lib::trace::Passage;

fn trace_cone_in_tile(tile: vec2u, light: u32, whole: Cone, risen: vec2u, most_steps: i32) -> ConePassage {
    var rank = NONE;
    if CUTS_BEAMS {
        rank = rank_of_beam(tile, light);
    }
    let is_cut = CUTS_BEAMS && rank != NONE && far_cone(tile, rank, 0u).cut > 0.0;
    var cone = whole;
    var open = risen;
    var place = vec2f(0.0);
    if is_cut {
        let beam = beam_to(lights[light], footprint_of(tile));
        cone.axis.length = length_to_cut(beam, far_cone(tile, rank, 0u).cut, whole.axis);
        open &= open_at_any_corner(tile, rank);
        place = place_in_beam(beam, whole.axis.origin);
    }
    let walked = walk_cone(cone, caster_layers(lights[light]), open, most_steps);
    var sum = filtered_light(walked.progress.filters, walked.progress.open);
    if is_cut {
        // This is `rank`. A compiler that knew so would hold the corners in registers all through the walk.
        let same_rank = rank + u32(walked.steps_left > most_steps);
        sum = light_past_cut(tile, same_rank, place, walked.progress.filters, walked.progress.open);
    }
    return ConePassage(Passage(walked.progress.occluder, sum / max(sample_count(risen), 1.0)), walked.is_finished);
}
