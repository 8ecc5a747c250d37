// The weights of each receiver's rays to the sky: in red, green and blue those of diffuse light, and in w
// those of the highlight.

// Each times what its ray let through.
@group(0) @binding(0) var<storage, read_write> open_sums: array<vec4f>;
// It is negative where the sky has nothing to light.
@group(0) @binding(0) var<storage, read_write> whole_sums: array<vec4f>;

const NOT_LIT = vec4f(-1.0);
