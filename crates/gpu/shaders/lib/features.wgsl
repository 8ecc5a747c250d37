// What a pipeline is specialised for, so that it holds only the code that its scene needs.

// Some material is cut out, blended or casts no shadow, so a ray must ask the materials that it meets.
override TESTS_MATERIALS: bool;
override HAS_ALPHA_TEXTURES: bool;
// Overlapping instances share a flat tree, whose leaves are pieces of them.
override HAS_FLAT_TREE: bool;
// How many images of the bound bank are in use.
override BANK_IMAGES: u32;
// The textures take several banks, and the others have been sampled already.
override HAS_SPILLED_TEXELS: bool;
// Some material has a clear coat, a sheen, or a texture of its finish.
override HAS_FINISHES: bool;
override HAS_UNLIT: bool;
override HAS_SOFT_LIGHTS: bool;
// Some light has a surface, or stands for emissive triangles.
override HAS_AREA_LIGHTS: bool;
// Some light may have an IES profile or a picture.
override HAS_PROFILES: bool;
// Translucent surfaces dim the light that passes them.
override FILTERS_LIGHT: bool;
// They dim each colour in its own way, so masks have a plane for each.
override TINTS_LIGHT: bool;
// A light has more than one bit of a mask.
override WIDE_MASKS: bool;
// Tiles have beams to soft lights, whose far parts their pixels share.
override CUTS_BEAMS: bool;
// The frame is fast, and may err by more.
override IS_FAST: bool;
// The lattice has the hard lights too, since no faster source has dealt with them.
override LATTICE_TAKES_HARD: bool;
// It has emitters alone.
override LATTICE_TAKES_EMITTERS: bool;
// Every emitter is put off, and a weak one takes rays in place of cones.
override QUEUES_EMITTERS: bool;
// Clear glass tests only the lights whose highlights it may show.
override SKIPS_LOST_GLINTS: bool;
// An emitter is left to rays once one of its cones has taken this many steps; never if it is 0.
override EMITTER_STEPS: u32;
// Each receiver is seen along a ray of its own.
override OF_RAYS: bool;
// Smooth receivers show the scene.
override REFLECTS: bool;
override HAS_RESIDUAL: bool;
override HAS_BOUNCE: bool;
override HAS_SHADOWS: bool;
override SHOWS_IRRADIANCE: bool;
override FRUSTUM_CELLS: bool;
override HYBRID_MAPS: bool;
// The device runs on the CPU.
override IN_SOFTWARE: bool;
// The receivers are fragments of blended surfaces.
override OF_FRAGMENTS: bool;
// They are the far sides of those fragments, whose light comes through.
override OF_BACKS: bool;
// Receivers may lack a normal.
override MAY_LACK_NORMALS: bool;
