@compute @workgroup_size(64) fn tone_meter(@builtin(local_invocation_index) lane: u32) { for (var bin = lane; bin < BINS; bin += 64u) { counts[bin] = f32(atomicLoad(&histogram[bin])); } workgroupBarrier(); if lane > 0u { return; } var total = 0.0; for (var bin = 0u; bin < BINS; bin++) { total += counts[bin]; } var bright = 0u; for (var darker = counts[0]; darker < total - floor(0.01 * total); darker += counts[bright]) { bright++; } for (var bin = 0u; bin + BLACK < bright; bin++) { total -= counts[bin]; counts[bin] = 0.0; } var below = 0.0; var sum = 0.0; for (var bin = 0u; bin < BINS; bin++) { let above = below + counts[bin]; sum += f32(bin) * max(min(above, 0.95 * total) - max(below, 0.5 * total), 0.0); below = above; } metered_scale = select(KEY * exp2(32.0 - 0.25 * (sum / (0.45 * total) + 0.5)), 1.0, total == 0.0); }
@group(0) @binding(0) var<storage, read_write> histogram: array<atomic<u32>, BINS>;
@group(0) @binding(1) var<storage, read_write> metered_scale: f32;
const BINS = 256u;
const BLACK = 64u;
const KEY = 0.2;
var<workgroup> counts: array<f32, BINS>;
