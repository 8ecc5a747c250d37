// What indirect draws are made from.

// As every graphics API lays it out.
struct DrawArguments {
    vertices: u32,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

// An instance in view.
struct DrawnInstance {
    clip_from_object: array<vec4f, 4>,
    // The index, with DRAWN_MIRRORED.
    instance: u32,
}

const DRAWN_MIRRORED = 0x80000000u;
