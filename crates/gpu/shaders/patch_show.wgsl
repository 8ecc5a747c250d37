// Gives receivers the bounce light of the patches round them, and asks for those that are missing.

import package::lib::brdf::{clear_tint, fresnel, schlick};
import package::lib::colors::radiance;
import package::lib::features::SHOWS_IRRADIANCE;
import package::lib::frame::{frame, receiver_index};
import package::lib::math::{greatest, NONE, PI};
import package::lib::mirrors::mirror_of;
import package::lib::patches::{
    cache, patches, claim, find, level_of, normal_of, on_lattice, site_at, Seeker, LINKED, SHOWN, SIDES,
};
import package::lib::receivers::{positions, material_at, receiver_at, Receiver};

// Every so many receivers each way ask for their patches before the links are traced.
const ASKING_STRIDE = 4u;
// A lattice gives way to the next coarser over this share of a level, and to one across another axis as the
// normal's coordinates come within this of each other.
const LEVEL_BAND = 0.3;
const AXIS_BAND = 0.15;
const LEAST_WEIGHT = 1e-3;
// That of a patch which the receiver does not see, where its site has no side left.
const LAST_RESORT = 1e-4;
// If light varies evenly with direction, a tilt of the normal changes the lux by this times the lean, and the
// luminance along a direction differs from the mean by the second.
const LUX_A_LEAN = 2.667;
const LUMINANCE_A_LEAN = 4.0;

// Weighted sums over patches.
struct Arriving {
    lux: vec3f,
    weight: f32,
    lean: vec3f,
    normal: vec3f,
}

fn add_site(sums: ptr<function, Arriving>, seeker: Seeker, lattice: vec2i, share: f32) {
    let site = site_at(seeker, lattice);
    let found = find(seeker, site);
    if found.slot == NONE && found.free_side < SIDES {
        claim(seeker, site, found.free_side, cache.now);
        return;
    }
    let slot = select(found.slot, found.darkest, found.slot == NONE);
    if found.slot != NONE && patches[slot].stamp != cache.now {
        patches[slot].stamp = cache.now;
    }
    let likeness = max(dot(normal_of(slot), seeker.normal), 0.0);
    let trust = select(likeness * likeness, LAST_RESORT, found.slot == NONE) * patches[slot].known * patches[slot].known;
    let weight = share * trust * f32(patches[slot].state == LINKED);
    (*sums).lux += weight * patches[slot].lux;
    (*sums).lean += weight * patches[slot].lean;
    (*sums).normal += weight * normal_of(slot);
    (*sums).weight += weight;
}

fn arriving_at(receiver: Receiver) -> Arriving {
    let level = level_of(max(distance(receiver.position, cache.eye) * cache.spacing, cache.least_size), receiver.position);
    let coarser = saturate((fract(level) - 1.0) / LEVEL_BAND + 1.0);
    let by_axis = saturate((abs(receiver.normal) - greatest(abs(receiver.normal))) / AXIS_BAND + 1.0);
    // A bit for each axis and level, four times over for the corners. One loop, so that lanes search together.
    let axes = dot(vec3u(by_axis > vec3f(0.0)), vec3u(0xffu, 0xff00u, 0xff0000u));
    var sums: Arriving;
    for (var left = axes & select(0x0f0f0fu, 0xffffffu, coarser > 0.0); left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let is_coarser = (bit & 4u) != 0u;
        let seeker = Seeker(receiver.position, receiver.normal, SHOWN, i32(floor(level)) + i32(is_coarser), bit / 8u);
        let place = on_lattice(receiver.position, seeker.level, seeker.axis).xy;
        let corner = vec2i(floor(place)) + vec2i(vec2u(bit, bit >> 1u) & vec2u(1u));
        let nearness = 1.0 - abs(place - vec2f(corner));
        let share = nearness.x * nearness.y * by_axis[seeker.axis] * select(1.0 - coarser, coarser, is_coarser);
        if share > LEAST_WEIGHT {
            add_site(&sums, seeker, corner, share);
        }
    }
    let each = 1.0 / max(sums.weight, 1e-20);
    return Arriving(sums.lux * each, 1.0, sums.lean * each, sums.normal * each);
}

@compute @workgroup_size(8, 8)
fn patch_ask(@builtin(global_invocation_id) id: vec3u) {
    let at = min(ASKING_STRIDE * id.xy, frame.size - 1u);
    if all(ASKING_STRIDE * id.xy < frame.size + ASKING_STRIDE) && positions[receiver_index(at)].normal != NONE {
        arriving_at(receiver_at(at));
    }
}

@compute @workgroup_size(8, 8)
fn patch_show(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) || positions[receiver_index(id.xy)].normal == NONE {
        return;
    }
    let receiver = receiver_at(id.xy);
    let arriving = arriving_at(receiver);
    let material = material_at(id.xy);
    let normal = select(material.normal, receiver.normal, SHOWS_IRRADIANCE);
    var light = arriving.lux * max(1.0 + LUX_A_LEAN * dot(arriving.lean, normal - arriving.normal), 0.0);
    if !SHOWS_IRRADIANCE {
        // The rougher it is, the nearer to the normal is the middle of its highlight.
        let mirrored = mix(reflect(-receiver.to_eye, normal), normal, material.roughness);
        let glossy = arriving.lux * max(1.0 + LUMINANCE_A_LEAN * dot(arriving.lean, mirrored - arriving.normal), 0.0);
        let sheen = fresnel(material, schlick(abs(dot(normal, receiver.to_eye))) * (1.0 - material.roughness));
        let gloss = mix(sheen, material.color, material.metallic) * (1.0 - mirror_of(material, receiver.to_eye).shares.x);
        let matt = (material.color * (1.0 - material.metallic) - clear_tint(material)) * (1.0 - greatest(sheen));
        light = (matt * light + gloss * glossy) / PI;
    }
    radiance[receiver_index(id.xy)] += vec4f(light, 0.0);
}
