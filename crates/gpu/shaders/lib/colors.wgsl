// The light that each receiver has gathered.

// Luminance or irradiance, and coverage.
@group(0) @binding(0) var<storage, read_write> radiance: array<vec4f>;
// Colour that neither exposure nor tone mapping touches.
@group(0) @binding(0) var<storage, read_write> unlit: array<vec4f>;
