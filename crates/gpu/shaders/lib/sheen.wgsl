// The glow of cloth at its rim: KHR_materials_sheen. The twin of `sheen.rs` in `lampgrid-cpu`, which explains the fits.

const LEAST_SHEEN_ROUGHNESS = 0.07;
const ALBEDO_FIT = mat3x3f(vec3f(0.737, -1.885, 0.517), vec3f(-1.092, 1.638, -1.4), vec3f(0.263, -0.168, -0.599));
const FIT_ROUGHNESS = 0.15;

fn masking_fit(x: f32, alpha: f32) -> f32 {
    let smoothness = (1.0 - alpha) * (1.0 - alpha);
    let curve = mix(vec3f(21.5473, 3.82987, 0.19823), vec3f(25.3245, 3.32435, 0.16801), smoothness);
    let straight = mix(vec2f(-1.9776, -4.32054), vec2f(-1.27393, -4.85967), smoothness);
    return curve.x / (1.0 + curve.y * pow(max(x, 1e-30), curve.z)) + straight.x * x + straight.y;
}

fn sheen_lambda(cosine: f32, alpha: f32) -> f32 {
    let nearer_end = masking_fit(min(cosine, 1.0 - cosine), alpha);
    return exp(select(2.0 * masking_fit(0.5, alpha) - nearer_end, nearer_end, cosine < 0.5));
}

// π times the reflectance of a white sheen. The cosines are taken with the normal.
fn sheen_lobe(roughness: f32, cos_half: f32, seen: f32, lit: f32) -> f32 {
    let alpha = max(roughness, LEAST_SHEEN_ROUGHNESS) * max(roughness, LEAST_SHEEN_ROUGHNESS);
    let distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - cos_half * cos_half, 1e-30), 0.5 / alpha);
    let masking = 1.0 + sheen_lambda(seen, alpha) + sheen_lambda(lit, alpha);
    return distribution / max(4.0 * masking * seen * lit, 1e-9);
}

fn sheen_albedo(roughness: f32, cosine: f32) -> f32 {
    let smoothness = 1.0 / (max(roughness, FIT_ROUGHNESS) + FIT_ROUGHNESS);
    let terms = vec3f(1.0, sqrt(cosine), cosine) * ALBEDO_FIT;
    return min(exp(dot(terms, vec3f(1.0, smoothness, smoothness * smoothness))), 1.0);
}
