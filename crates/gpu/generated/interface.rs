// Made by `cargo xtask shaders`.
pub const AGX: u32 = 1;
pub const ALL_LAYERS: u32 = 255;
pub const ALONG_FIRST_AXIS: u32 = 0;
pub const ALONG_SECOND_AXIS: u32 = 1;
pub const ALPHA_SIDE: u32 = 4096;
pub const ANY_CASTER: u32 = 0;
pub const ANY_CASTER_PAST_FILTERS: u32 = 2;
pub const ANY_UNCUT_CASTER: u32 = 1;
pub const APART: u32 = 0;
pub const AROUND_BITS: u32 = 5;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AssignParams {
    pub lights: u32,
    pub bounded_root: u32,
    pub boundless_root: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AverageParams {
    pub corner: [u32; 2],
    pub sample_columns: u32,
    pub columns: u32,
    pub weight: f32,
    pub padding_after_weight: [u8; 4],
}
pub const BANK_SIZE: u32 = 12;
pub const BASE_COLOR: u32 = 0;
pub const BATCH: u32 = 16;
pub const BATCH_SLOTS: u32 = 32;
pub const BEAMS_A_TILE: u32 = 16;
pub const BEAM_CORNERS: u32 = 4;
pub const BINS: u32 = 256;
pub const BLACK: u32 = 64;
pub const BLENDED: u32 = 32;
pub const BLOCK_LIGHTS: u32 = 8;
pub const BLOCK_LIST_WORDS: u32 = 9;
pub const BY_CONE: u32 = 2147483648;
pub const BY_RAY: u32 = 0;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BandParams {
    pub first_row: u32,
    pub rows: u32,
    pub capacity: u32,
    pub slots: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BeamParams {
    pub first_row: u32,
    pub rows: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BlendParams {
    pub first_row: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BlockParams {
    pub uv_from_position: [[f32; 4]; 2],
    pub side: u32,
    pub layers: u32,
    pub padding_after_layers: [u8; 8],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BloomParams {
    pub fine_size: [u32; 2],
    pub coarse_size: [u32; 2],
    pub share: f32,
    pub padding_after_share: [u8; 4],
}
pub const CALM_TURNS: u32 = 16;
pub const CASTS_SHADOW: u32 = 131072;
pub const CELLS_AROUND: u32 = 27;
pub const CLAIMED: u32 = 1;
pub const CLEARCOAT: u32 = 7;
pub const CLEARCOAT_NORMAL: u32 = 9;
pub const CLEARCOAT_ROUGHNESS: u32 = 8;
pub const COARSEST_SPACING: u32 = 4;
pub const COARSE_SPACING: u32 = 4;
pub const CORE_TEXTURE_USES: u32 = 5;
pub const CROWDED: u32 = 2147483648;
pub const CUTS_TRIED: u32 = 3;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CasterCorner {
    pub clip: [f32; 4],
    pub triangle: u32,
    pub weights: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    pub coordinate: [i32; 3],
    pub state: u32,
    pub first: u32,
    pub kept: u32,
    pub listed: u32,
    pub padding_after_listed: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CellCorner {
    pub unshadowed: [[f32; 4]; 6],
    pub shadowed: [[f32; 4]; 6],
    pub fade_threshold: f32,
    pub padding_after_fade_threshold: [u8; 12],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    pub cells: u32,
    pub pairs: u32,
    pub most_pairs: u32,
    pub longest_list: u32,
    pub dropped: u32,
    pub tile_ids: u32,
    pub wide_lights: u32,
    pub near_lights: u32,
    pub band_words: u32,
    pub most_band_words: u32,
    pub fragments: u32,
    pub pages_listed: u32,
    pub pages_needed: u32,
    pub pages_absent: u32,
    pub pages_failed: u32,
    pub caster_batches: u32,
    pub casters: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CullParams {
    pub clip_from_eye: [[f32; 4]; 4],
    pub batches: u32,
    pub padding_after_batches: [u8; 12],
}
pub const DIRECTIONAL: u32 = 65536;
pub const DISC: u32 = 524288;
pub const DISC_PATTERN: u32 = 0;
pub const DISC_SAMPLES: u32 = 64;
pub const DOUBLE_SIDED: u32 = 1;
pub const DRAWN_MIRRORED: u32 = 2147483648;
pub const DRAWN_TALLY: u32 = 3;
pub const DROPPED: u32 = 2147483648;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DeformParams {
    pub first: u32,
    pub count: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DeformedMesh {
    pub first_rest_vertex: u32,
    pub vertex_count: u32,
    pub first_vertex: u32,
    pub first_position: u32,
    pub first_value: u32,
    pub joint_count: u32,
    pub weight_count: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DrawArguments {
    pub vertices: u32,
    pub instances: u32,
    pub first_vertex: u32,
    pub first_instance: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DrawnInstance {
    pub clip_from_object: [[f32; 4]; 4],
    pub instance: u32,
    pub padding_after_instance: [u8; 12],
}
pub const EMISSION: u32 = 4;
pub const EMITTER: u32 = 1310720;
pub const EMPTY_CHANNEL: u32 = 255;
pub const EVERY_SITE: u32 = 0;
pub const EXACT_PIECE: u32 = 524288;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ExternalParams {
    pub eye_from_clip: [[f32; 4]; 4],
    pub empty_depth: f32,
    pub depth_step: f32,
    pub unsigned_normals: u32,
    pub has_albedo: u32,
}
pub const FALSE_COLOR: u32 = 3;
pub const FINDINGS_A_SIDE: u32 = 2;
pub const FINISH_LAYER: u32 = 2;
pub const FIRST_BATCH_TALLY: u32 = 4;
pub const FIRST_CHILD_WORD: u32 = 24;
pub const FIRST_LAYER: u32 = 1;
pub const FIRST_LIGHT_LAYER: u32 = 3;
pub const FLATTENED: u32 = 1024;
pub const FREE: u32 = 0;
pub const FULL_TINT: u32 = 1023;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Fog {
    pub color: [f32; 3],
    pub density: f32,
    pub anisotropy: f32,
    pub range: f32,
    pub base_height: f32,
    pub inverse_falloff: f32,
    pub first_column: [u32; 2],
    pub size: [u32; 2],
    pub spacing: u32,
    pub slices: u32,
    pub padding_after_slices: [u8; 8],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FogColumn {
    pub origin: [f32; 3],
    pub length: f32,
    pub direction: [f32; 3],
    pub padding_after_direction: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FogColumnParams {
    pub first_pixel: [f32; 2],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FogOverParams {
    pub corner: [u32; 2],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Fragment {
    pub pixel: u32,
    pub nearer: u32,
    pub see_through: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    pub eye: [f32; 3],
    pub near: f32,
    pub right: [f32; 3],
    pub far: f32,
    pub up: [f32; 3],
    pub pixel_size: f32,
    pub forward: [f32; 3],
    pub orthographic: u32,
    pub grid_u: [f32; 3],
    pub cell_size: f32,
    pub grid_v: [f32; 3],
    pub cutoff_lux: f32,
    pub grid_normal: [f32; 3],
    pub capacity: u32,
    pub ambient: [f32; 3],
    pub mask_bits: u32,
    pub first_sample: [f32; 2],
    pub size: [u32; 2],
    pub bvh_root: u32,
    pub instances: u32,
    pub first_tile_span: u32,
    pub soft_rays: u32,
    pub caster_radius: f32,
    pub anisotropy: f32,
    pub scene_radius: f32,
    pub casters_root: u32,
    pub loose_root: u32,
    pub shadowless_root: u32,
    pub padding_after_shadowless_root: [u8; 8],
}
pub const GATHERED_PAIRS: u32 = 256;
pub const GROUPS_A_ROW: u32 = 32768;
pub const GROUP_ITEMS: u32 = 64;
const _: () = {
    assert!(size_of::<lampgrid_trace::GpuInstance>() == 112);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, object_from_world) == 0);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, root) == 48);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, flags) == 52);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, mesh) == 56);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, stretch) == 60);
    assert!(std::mem::offset_of!(lampgrid_trace::GpuInstance, world_from_object) == 64);
};
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct GuideParams {
    pub color_floor: f32,
    pub most_bend: f32,
    pub most_height: f32,
    pub least_cosine: f32,
    pub most_color_ratio: f32,
    pub most_finish_step: f32,
    pub step: [f32; 2],
    pub corner: [u32; 2],
    pub guide_columns: u32,
    pub padding_after_guide_columns: [u8; 4],
}
pub const HALF_PLANES_A_SIDE: u32 = 128;
pub const HAS_TINT_TEXELS: u32 = 64;
pub const HIGHLIGHT_STEPS: u32 = 32;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct HeldPage {
    pub key: [u32; 3],
    pub flags: u32,
    pub pose: [f32; 3],
    pub range: f32,
}
pub const IF_SHORT: u32 = 1073741824;
pub const ITEM: u32 = 3221225472;
pub const JOINED: u32 = 1;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct JointInfluence {
    pub joint: u32,
    pub weight: f32,
}
pub const LANES_A_LIGHT: u32 = 8;
pub const LAST_FALSE_COLOR: u32 = 7;
pub const LAYER_SHIFT: u32 = 16;
pub const LEAF: u32 = 2147483648;
pub const LEAVES_A_ROUND: u32 = 4;
pub const LEFT_TO_RAYS: u32 = 4294967279;
pub const LEVELS: u32 = 4;
pub const LINKED: u32 = 3;
pub const LOBE_TABLE_SIDE: u32 = 32;
pub const LONGEST_RUN: u32 = 32;
pub const LONGEST_SHORT_LIST: u32 = 128;
pub const LONG_LISTS_WORD: u32 = 3;
pub const LOOSE_LIFETIME: u32 = 8;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LbvhParams {
    pub world_from_object: [[f32; 4]; 3],
    pub stride: u32,
    pub index_bytes: u32,
    pub first: u32,
    pub count: u32,
    pub run_length: u32,
    pub partner: u32,
    pub level_start: u32,
    pub below_start: u32,
    pub triangles: u32,
    pub padding_after_triangles: [u8; 12],
}
const _: () = {
    assert!(size_of::<lampgrid_frame::PackedLight>() == 64);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, position) == 0);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, reach) == 12);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, emitted) == 16);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, inverse_range) == 28);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, direction) == 32);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, flags) == 44);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, cone_scale) == 48);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, cone_offset) == 52);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, cone_cosine) == 56);
    assert!(std::mem::offset_of!(lampgrid_frame::PackedLight, radius) == 60);
};
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LinkSums {
    pub far: [f32; 4],
    pub lean: [f32; 4],
    pub shot: [f32; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LongList {
    pub cell: u32,
    pub first: u32,
    pub kept: u32,
    pub listed: u32,
}
pub const MASKED: u32 = 2;
pub const MATERIAL_LAYER: u32 = 0;
pub const MATERIAL_TEXELS: u32 = 31;
pub const METALLIC_ROUGHNESS: u32 = 1;
pub const MIPMAPPED: u32 = 64;
pub const MIRRORED: u32 = 512;
pub const MOST_BRICKS: u32 = 4096;
pub const MOST_CANDIDATES: u32 = 1024;
pub const MOST_COUNTED_PAIRS: u32 = 2147483648;
pub const MOST_EMITTER_RAYS: u32 = 24;
pub const MOST_GROUPS: u32 = 65535;
pub const MOST_LAYERS: u32 = 32;
pub const MOST_PROBES: u32 = 128;
pub const MOST_SHOOTERS: u32 = 8;
pub const MOST_SLOTS: u32 = 128;
pub const MOST_STEPS: u32 = 16384;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Material {
    pub base_color: [f32; 4],
    pub emission: [f32; 3],
    pub flags: u32,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha_cutoff: f32,
    pub alpha_address: u32,
    pub alpha_size: u32,
    pub reflectance: [f32; 3],
    pub clearcoat: f32,
    pub sheen_color: [f32; 3],
    pub sheen_roughness: f32,
    pub clearcoat_roughness: f32,
    pub clearcoat_normal_scale: f32,
    pub padding_after_clearcoat_normal_scale: [u8; 8],
    pub textures: [TextureUse; 12],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MeshDraw {
    pub center: [f32; 3],
    pub first_triangle: u32,
    pub half_size: [f32; 3],
    pub triangles: u32,
    pub pipeline: u32,
    pub padding_after_pipeline: [u8; 12],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MorphOffset {
    pub position: [f32; 3],
    pub weight_index: u32,
    pub normal: [f32; 3],
    pub padding_after_normal: [u8; 4],
    pub tangent: [f32; 3],
    pub padding_after_tangent: [u8; 4],
}
pub const NEAREST_CASTER: u32 = 5;
pub const NEAREST_SITE: u32 = 1;
pub const NEAREST_SOLID: u32 = 3;
pub const NEAREST_TRANSLUCENT: u32 = 4;
pub const NEIGHBOUR: u32 = 2;
pub const NEUTRAL: u32 = 2;
pub const NODES_A_LEAF: u32 = 3;
pub const NODE_WORDS: u32 = 32;
pub const NONE: u32 = 4294967295;
pub const NORMAL: u32 = 2;
pub const NORMAL_BIAS: u32 = 2147450879;
pub const NO_NORMAL: u32 = 4294934527;
pub const NO_SLOT: u32 = 2147483648;
const _: () = {
    assert!(size_of::<lampgrid_trace::Node>() == 128);
    assert!(std::mem::offset_of!(lampgrid_trace::Node, planes) == 0);
    assert!(std::mem::offset_of!(lampgrid_trace::Node, children) == 96);
};
pub const OCCLUDERS_A_ROW: u32 = 2048;
pub const OCCLUDER_TILE_SIDE: u32 = 16;
pub const OCCLUSION: u32 = 3;
pub const OCCUPIED: u32 = 1;
pub const OLDEST_TO_CLAIM: u32 = 23;
pub const ONE_SIDED: u32 = 0;
pub const OWN_CELL: u32 = 13;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct OccupyParams {
    pub first: u32,
    pub end: u32,
}
pub const PAGE_PROBES: u32 = 64;
pub const PAGE_SIDE: u32 = 32;
pub const PAIRS_A_RAY: u32 = 4;
pub const PHASES: u32 = 16;
pub const PHASES_A_SIDE: u32 = 4;
pub const PHOTONS_A_PHASE: u32 = 64;
pub const PIECE: u32 = 3758096384;
pub const PRESENT: u32 = 256;
pub const PROFILED: u32 = 4194304;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PackedPoint {
    pub position: [f32; 3],
    pub layers: u32,
    pub normal: [f32; 3],
    pub bulge: f32,
    pub smooth_normal: [f32; 3],
    pub padding_after_smooth_normal: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PackedReceiver {
    pub position: [f32; 3],
    pub normal: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PageState {
    pub shortage: u32,
    pub empty: u32,
    pub idle: u32,
    pub needs: [u32; 128],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    pub light: u32,
    pub cell: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    pub position: [f32; 3],
    pub normal: u32,
    pub lux: [f32; 3],
    pub lift: f32,
    pub lean: [f32; 3],
    pub clearance: f32,
    pub home: [f32; 3],
    pub stamp: u32,
    pub offset: [f32; 3],
    pub state: u32,
    pub weights: [f32; 2],
    pub instance: u32,
    pub triangle: u32,
    pub lattice: [i32; 2],
    pub level: i32,
    pub axis: u32,
    pub neighbors: [u32; 4],
    pub near_lux: [f32; 3],
    pub far_share: f32,
    pub known: f32,
    pub has_pending: u32,
    pub fell_short: u32,
    pub padding_after_fell_short: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PatchFrame {
    pub eye: [f32; 3],
    pub spacing: f32,
    pub least_size: f32,
    pub slots: u32,
    pub now: u32,
    pub shown_links: u32,
    pub is_stirred: u32,
    pub stirred_levels: u32,
    pub emits: u32,
    pub shooter_count: u32,
    pub shooter_ids: [[u32; 4]; 2],
    pub shooters: [[f32; 4]; 8],
    pub sky_map: [[f32; 4]; 64],
    pub stirred_cubes: [[u32; 4]; 512],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PatchParams {
    pub kind: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Photon {
    pub position: [f32; 3],
    pub start: f32,
    pub normal: [f32; 3],
    pub padding_after_normal: [u8; 4],
    pub lumens: [f32; 3],
    pub padding_after_lumens: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PointParams {
    pub count: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PoolParams {
    pub capacity: u32,
    pub columns: u32,
    pub most_drawn: u32,
    pub lights: u32,
    pub root: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ProxyParams {
    pub clip_from_eye: [[f32; 4]; 4],
    pub first_pixel: [u32; 2],
    pub longest_range: f32,
    pub padding_after_longest_range: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PruneParams {
    pub first_row: u32,
    pub first_id: u32,
}
pub const QUARTERS: u32 = 4;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct QueryInstance {
    pub world_from_object: [[f32; 4]; 3],
    pub mask: u32,
    pub flags: u32,
    pub address: [u32; 2],
}
pub const RASTER_PIPELINES: u32 = 3;
pub const RECEIVER_TEXTURE_ROWS: u32 = 8192;
pub const RECTANGLE: u32 = 262144;
pub const REFRESH_FRAMES: u32 = 4;
pub const RETIRED: u32 = 4;
pub const RETIRED_KEY: u32 = 1;
pub const RING_RAYS: u32 = 8;
pub const ROUND_PIECE: u32 = 262144;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RankParams {
    pub by_distance: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RasterParams {
    pub first_pixel: [u32; 2],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ReachParams {
    pub first_row: u32,
    pub slots: u32,
    pub rows: u32,
    pub spacing: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RestVertex {
    pub position: [f32; 3],
    pub handedness: f32,
    pub normal: [f32; 3],
    pub color_low: u32,
    pub tangent: [f32; 3],
    pub color_high: u32,
    pub lists: [u32; 4],
}
pub const SECOND_UV: u32 = 32;
pub const SHADOWLESS: u32 = 16;
pub const SHAPE: u32 = 1835008;
pub const SHAPE_LAYER: u32 = 1;
pub const SHEEN_COLOR: u32 = 10;
pub const SHEEN_ROUGHNESS: u32 = 11;
pub const SHORTEST_PRUNED_LIST: u32 = 32;
pub const SHOWN: u32 = 0;
pub const SIDES: u32 = 4;
pub const SKY_LEVELS: u32 = 8;
pub const SKY_MAP_SIDE: u32 = 8;
pub const SMALLNESS_A_HALVING: u32 = 4;
pub const SMOOTH: u32 = 16;
pub const SOLIDS_ROUND_A_CORNER: u32 = 3;
pub const SORTING_LANES: u32 = 256;
pub const SOURCE: u32 = 1;
pub const SOURCE_LINKS: u32 = 32;
pub const SOURCE_SAMPLES: u32 = 4;
pub const SPECULAR: u32 = 5;
pub const SPECULAR_COLOR: u32 = 6;
pub const SQUARE_PATTERN: u32 = 1;
pub const SQUARE_VERTICES: u32 = 6;
pub const SRGB_TINT: u32 = 128;
pub const STAMP_STEP: u32 = 8;
pub const STIRRED_LEVELS_BELOW_ONE: u32 = 10;
pub const STIRRED_VECTORS: u32 = 512;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ScatterParams {
    pub items: u32,
    pub written: u32,
    pub stride: u32,
    pub first_value: u32,
    pub first_item: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ShadeParams {
    pub first_row: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkyFrame {
    pub image_from_world: [[f32; 4]; 3],
    pub levels: [[u32; 4]; 8],
    pub total: [f32; 3],
    pub intensity: f32,
    pub first_lobe: u32,
    pub first_direction: u32,
    pub shows_background: u32,
    pub parts: u32,
    pub spacing: u32,
    pub rays: u32,
    pub gloss_rays: u32,
    pub loose_weight: f32,
    pub least_cosine: f32,
    pub most_slope: f32,
    pub near_spacings: f32,
    pub least_frost: f32,
    pub shared_gloss: [f32; 2],
    pub spread_gloss: [f32; 2],
    pub matt_gloss: [f32; 2],
    pub first_pixel: [u32; 2],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkyGatherParams {
    pub axis: [u32; 2],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkyRayParams {
    pub first_ray: u32,
    pub end_ray: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkyShadeParams {
    pub corner: [u32; 2],
    pub columns: u32,
    pub padding_after_columns: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Source {
    pub exitance: [f32; 3],
    pub stamp: u32,
    pub shot: [f32; 3],
    pub padding_after_shot: [u8; 4],
    pub direct: [f32; 3],
    pub padding_after_direct: [u8; 4],
    pub reflectance: [f32; 3],
    pub padding_after_reflectance: [u8; 4],
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SpillParams {
    pub first_image: u32,
}
pub const TESTED: u32 = 2;
pub const TEXEL_ARRAY_WIDTH: u32 = 8192;
pub const TEXTURE_USES: u32 = 12;
pub const TIE_KEY_WORDS: u32 = 18;
pub const TILE_RECEIVERS: u32 = 64;
pub const TILE_SIDE: u32 = 8;
pub const TO_PENDING: u32 = 2;
pub const TO_SKY: u32 = 1;
pub const TO_SOURCE: u32 = 0;
pub const TO_UNKNOWN: u32 = 3;
pub const TRANSLUCENT: u32 = 4;
pub const TRANSMISSION_SHIFT: u32 = 16;
pub const TUBE: u32 = 1048576;
pub const TWO_SIDED: u32 = 1;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TextureUse {
    pub linear: [f32; 4],
    pub offset: [f32; 2],
    pub image: u32,
    pub flags: u32,
}
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ToneParams {
    pub stride: u32,
    pub scale: f32,
    pub gain: f32,
    pub curve: u32,
}
const _: () = {
    assert!(size_of::<lampgrid_trace::Triangle>() == 48);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, a) == 0);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, material) == 12);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, b) == 16);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, source) == 28);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, c) == 32);
    assert!(std::mem::offset_of!(lampgrid_trace::Triangle, mesh) == 44);
};
pub const UNASSIGNED: u32 = 4294967280;
pub const UNLINKED: u32 = 2;
pub const UNLIT: u32 = 8;
pub const VEILED: u32 = 2147483648;
pub const VERTEX_TEXELS: u32 = 2;
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub uvs: [f32; 4],
    pub normal: u32,
    pub tangent: u32,
    pub color: [u32; 2],
}
pub const WALLED: u32 = 2;
pub const WAYS: u32 = 16;
pub const WIDE: u32 = 2097152;
pub const WORDS_AN_ENTRY: u32 = 2;
pub const WRAP_BITS: u32 = 2;
pub const WRAP_CLAMP: u32 = 2;
pub const WRAP_MIRROR: u32 = 1;
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub bank_images: u32,
    pub cuts_beams: bool,
    pub emitter_steps: u32,
    pub filters_light: bool,
    pub frustum_cells: bool,
    pub has_alpha_textures: bool,
    pub has_area_lights: bool,
    pub has_bounce: bool,
    pub has_finishes: bool,
    pub has_flat_tree: bool,
    pub has_profiles: bool,
    pub has_residual: bool,
    pub has_shadows: bool,
    pub has_soft_lights: bool,
    pub has_spilled_texels: bool,
    pub has_unlit: bool,
    pub hybrid_maps: bool,
    pub in_software: bool,
    pub is_fast: bool,
    pub lattice_takes_emitters: bool,
    pub lattice_takes_hard: bool,
    pub may_lack_normals: bool,
    pub of_backs: bool,
    pub of_fragments: bool,
    pub of_rays: bool,
    pub queues_emitters: bool,
    pub reflects: bool,
    pub shows_irradiance: bool,
    pub skips_lost_glints: bool,
    pub tests_materials: bool,
    pub tints_light: bool,
    pub wide_masks: bool,
}
#[derive(Clone)]
pub struct Attributes {
    pub alpha_texels: Texture,
    pub corners: Texture,
    pub materials: Texture,
    pub vertices: Texture,
}
#[derive(Clone)]
pub struct Bank {
    pub images: [Texture; 12],
    pub samplers: [Sampler; 12],
}
#[derive(Clone)]
pub struct Beams {
    pub findings: Texture,
    pub tile_beams: Texture,
}
#[derive(Clone)]
pub struct Bvh {
    pub instances: Buffer<lampgrid_trace::GpuInstance>,
    pub nodes: Buffer<lampgrid_trace::Node>,
    pub triangles: Buffer<lampgrid_trace::Triangle>,
}
#[derive(Clone)]
pub struct Cells {
    pub bricks: Buffer<u32>,
    pub cell_list: Buffer<Cell>,
    pub cell_table: Buffer<u32>,
}
#[derive(Clone)]
pub struct Colors {
    pub radiance: Buffer<[f32; 4]>,
    pub unlit: Buffer<[f32; 4]>,
}
#[derive(Clone)]
pub struct Disc {
    pub disc_points: Buffer<[[f32; 4]; 64]>,
    pub half_planes: Texture,
}
#[derive(Clone)]
pub struct Hits {
    pub fragments: Buffer<Fragment>,
    pub triangle_ids: Buffer<[u32; 2]>,
}
#[derive(Clone)]
pub struct Lists {
    pub light_ids: Buffer<u32>,
    pub spans: Buffer<[u32; 2]>,
}
#[derive(Clone)]
pub struct PagePool {
    pub held: Buffer<HeldPage>,
    pub page_jobs: Buffer<[u32; 2]>,
    pub page_state: Buffer<PageState>,
    pub page_words: Buffer<u32>,
    pub pool: Buffer<PoolParams>,
}
#[derive(Clone)]
pub struct Patches {
    pub cache: Buffer<PatchFrame>,
    pub link_sums: Buffer<LinkSums>,
    pub patch_claims: Buffer<u32>,
    pub patch_keys: Buffer<u32>,
    pub patch_links: Buffer<u32>,
    pub patches: Buffer<Patch>,
    pub photon_lux: Buffer<[f32; 4]>,
    pub photons: Buffer<Photon>,
    pub sources: Buffer<Source>,
}
#[derive(Clone)]
pub struct ReachPass {
    pub masks: Buffer<u32>,
}
#[derive(Clone)]
pub struct Receivers {
    pub fade_thresholds: Texture,
    pub gbuffer_materials: Texture,
    pub positions: Buffer<PackedReceiver>,
}
#[derive(Clone)]
pub struct SkyLight {
    pub sky: Buffer<SkyFrame>,
    pub sky_background: Texture,
    pub sky_texels: Buffer<[f32; 4]>,
}
#[derive(Clone)]
pub struct SkySums {
    pub open_sums: Buffer<[f32; 4]>,
    pub whole_sums: Buffer<[f32; 4]>,
}
/// Every shader that a frame may run.
pub static ALL_PROGRAMS: &[&Program] = &[&ASSIGN_BY_CELL, &ASSIGN_BY_LIGHT, &ASSIGN_CANDIDATES, &ASSIGN_WIDE, &ASSIGN_DROP_LONG, &ASSIGN_SORT_LONG, &ASSIGN_DROP, &ASSIGN_PLACE, &ASSIGN_SORT, &ASSIGN_SPANS, &AVERAGE, &BEAMS_OF_TILES, &BEAMS_TRACE_CORNERS, &BLEND_LIST, &BLEND_OVER, &BLOCKS_LIST, &BLOCKS_OF_PIXELS, &BLOOM_BLEND, &BLOOM_HALVE, &CAMERA_RAYS, &CASTERS_FINISH, &CASTERS_IN_BATCHES, &CASTERS_SINGLY, &CULL_COUNT, &CULL_DRAWS, &CULL_INSTANCES, &DEFORM_NODES, &DEFORM_VERTICES, &DROPPED_LIGHT, &DROPPED_OF_PIXELS, &DROPPED_SHARES, &EXTERNAL_GBUFFER, &FOG_COLUMNS_BY_PIXELS, &FOG_COLUMNS_BY_RAYS, &FOG_RECEIVERS, &FOG_OVER_FRAGMENTS, &FOG_OVER_PIXELS, &FOG_SCATTER, &FOG_SUM, &GUIDE_FOLLOW, &GUIDE_KEEP, &LBVH_CODE, &LBVH_COPY, &LBVH_NODES, &LBVH_ORDER, &LBVH_SORT, &OCCUPY, &PAGE_TESTED, &PAGE_CLEAR, &PAGE_SOLID, &PAGES_ASSIGN, &PAGES_COUNT, &PAGES_FIT, &PAGES_KEEP, &PAGES_WIDEN, &PAGES_WANT, &SOURCE_COLLECT, &SOURCE_SAMPLE, &SOURCE_SHADE, &PHOTON_GATHER, &PHOTON_REFLECT, &PHOTON_SHOOT, &PATCH_SHOW_LEFT, &PATCH_ASK, &PATCH_INTERPOLATE, &PATCH_SHOW, &PATCH_SHOW_POINTS, &PATCH_FINISH, &PATCH_GATHER, &PATCH_SHARE, &PATCH_TRACE, &PATCH_FIND_NEIGHBORS, &PATCH_SEAT, &PATCH_UPKEEP, &POINTS_TO_RECEIVERS, &PROXY_ADD, &PROXY_LIGHT, &PROXY_VERTEX, &PRUNE, &QUERY_INSTANCES, &RASTER_COPY, &RASTER_PLAIN, &RASTER_TESTED, &RASTER_VERTEX, &REACH_BY_RAYS, &REACH_BY_MAPS, &REACH_WITHOUT_PAGES, &REACH_BY_QUERIES, &REACH_BY_LATTICE, &QUEUE_CLOSE, &QUEUE_OPEN, &REACH_BY_QUEUED_CONES, &REACH_BY_QUEUED_RAYS, &REACH_BY_CONES, &REACH_BY_MANY_RAYS, &REFLECTION_ADD, &REFLECTION_RAYS, &RESIDUAL_OF_CORNERS, &RESIDUAL_OF_PIXELS, &RESOLVE, &SHADE, &SHOW_CELLS, &SHOW_LIGHTS, &SHOW_MASK, &SKY_GATHER, &SKY_LINK, &SKY_RAYS, &SKY_SHADE, &SLOTS_OF_TILES, &SLOTS_OF_RECEIVERS, &SPILL_TEXELS, &TO_TEXTURES, &TONE_METER, &TONE_COUNT, &TONE_MAP, &FILL_WITH_NONE, &SCATTER_TEXELS, &SCATTER_WORDS, &WATCH_END, &WATCH_START];
pub mod call {
use super::*;
pub struct AssignByCell<'a> {
    pub box_nodes: &'a Buffer<lampgrid_trace::Node>,
    pub cell_counts: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub found_pairs: &'a Buffer<Pair>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: AssignParams,
}
impl Bindings for AssignByCell<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_BY_CELL }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.box_nodes.resource(), self.cell_counts.resource(), self.cells.cell_list.resource(), self.counters.resource(), self.found_pairs.resource(), self.frame.resource(), self.lights.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into(), features.has_profiles.into()] }
}
pub struct AssignByLight<'a> {
    pub candidates: &'a Buffer<u32>,
    pub cell_counts: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub found_pairs: &'a Buffer<Pair>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: AssignParams,
}
impl Bindings for AssignByLight<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_BY_LIGHT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.bricks.resource(), self.candidates.resource(), self.cell_counts.resource(), self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.counters.resource(), self.found_pairs.resource(), self.frame.resource(), self.lights.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into(), features.has_profiles.into()] }
}
pub struct AssignCandidates<'a> {
    pub candidates: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: AssignParams,
}
impl Bindings for AssignCandidates<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_CANDIDATES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.bricks.resource(), self.candidates.resource(), self.cells.cell_list.resource(), self.counters.resource(), self.frame.resource(), self.lights.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct AssignWide<'a> {
    pub candidates: &'a Buffer<u32>,
    pub cell_counts: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub found_pairs: &'a Buffer<Pair>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
}
impl Bindings for AssignWide<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_WIDE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.candidates.resource(), self.cell_counts.resource(), self.cells.cell_list.resource(), self.counters.resource(), self.found_pairs.resource(), self.frame.resource(), self.lights.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into(), features.has_profiles.into()] }
}
pub struct AssignDropLong<'a> {
    pub cells: &'a super::Cells,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub long_groups: &'a Buffer<u32>,
    pub long_lists: &'a Buffer<LongList>,
    pub pairs: &'a Buffer<Pair>,
    pub params: RankParams,
    pub tie_keys: &'a Buffer<[u32; 18]>,
}
impl Bindings for AssignDropLong<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_DROP_LONG }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.cell_list.resource(), self.frame.resource(), self.lights.resource(), self.long_groups.resource(), self.long_lists.resource(), self.pairs.resource(), self.tie_keys.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct AssignSortLong<'a> {
    pub lists: &'a super::Lists,
    pub long_groups: &'a Buffer<u32>,
    pub long_lists: &'a Buffer<LongList>,
    pub pairs: &'a Buffer<Pair>,
}
impl Bindings for AssignSortLong<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_SORT_LONG }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.lists.light_ids.resource(), self.long_groups.resource(), self.long_lists.resource(), self.pairs.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct AssignDrop<'a> {
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub pairs: &'a Buffer<Pair>,
    pub params: RankParams,
    pub tie_keys: &'a Buffer<[u32; 18]>,
}
impl Bindings for AssignDrop<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_DROP }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.cell_list.resource(), self.counters.resource(), self.frame.resource(), self.lights.resource(), self.pairs.resource(), self.tie_keys.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct AssignPlace<'a> {
    pub cell_counts: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub found_pairs: &'a Buffer<Pair>,
    pub pairs: &'a Buffer<Pair>,
}
impl Bindings for AssignPlace<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_PLACE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cell_counts.resource(), self.cells.cell_list.resource(), self.counters.resource(), self.found_pairs.resource(), self.pairs.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct AssignSort<'a> {
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub lists: &'a super::Lists,
    pub pairs: &'a Buffer<Pair>,
}
impl Bindings for AssignSort<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_SORT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.cell_list.resource(), self.counters.resource(), self.lists.light_ids.resource(), self.pairs.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct AssignSpans<'a> {
    pub cell_counts: &'a Buffer<u32>,
    pub cells: &'a super::Cells,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub long_groups_out: &'a Buffer<u32>,
    pub long_lists_out: &'a Buffer<LongList>,
}
impl Bindings for AssignSpans<'_> {
    fn program(&self) -> &'static Program { &ASSIGN_SPANS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cell_counts.resource(), self.cells.cell_list.resource(), self.counters.resource(), self.frame.resource(), self.long_groups_out.resource(), self.long_lists_out.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct Average<'a> {
    pub means: &'a Buffer<[f32; 4]>,
    pub params: AverageParams,
    pub samples: &'a Buffer<[f32; 4]>,
}
impl Bindings for Average<'_> {
    fn program(&self) -> &'static Program { &AVERAGE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.means.resource(), self.samples.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct BeamsOfTiles<'a> {
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: BeamParams,
    pub receivers: &'a super::Receivers,
    pub tile_beams_out: &'a Texture,
}
impl Bindings for BeamsOfTiles<'_> {
    fn program(&self) -> &'static Program { &BEAMS_OF_TILES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.tile_beams_out.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_rays.into()] }
}
pub struct BeamsTraceCorners<'a> {
    pub attributes: &'a super::Attributes,
    pub beams: &'a super::Beams,
    pub bvh: &'a super::Bvh,
    pub disc: &'a super::Disc,
    pub findings_out: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: BeamParams,
}
impl Bindings for BeamsTraceCorners<'_> {
    fn program(&self) -> &'static Program { &BEAMS_TRACE_CORNERS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.disc.disc_points.resource(), self.findings_out.resource(), self.frame.resource(), self.disc.half_planes.resource(), self.bvh.instances.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.beams.tile_beams.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct BlendList<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub counters: &'a Buffer<Counters>,
    pub farthest_out: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub params: BlendParams,
    pub solid_ids: &'a Buffer<[u32; 2]>,
}
impl Bindings for BlendList<'_> {
    fn program(&self) -> &'static Program { &BLEND_LIST }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.counters.resource(), self.farthest_out.resource(), self.hits.fragments.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.solid_ids.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct BlendOver<'a> {
    pub colors: &'a super::Colors,
    pub farthest: &'a Texture,
    pub fragment_radiance: &'a Buffer<[f32; 4]>,
    pub fragment_unlit: &'a Buffer<[f32; 4]>,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub params: BlendParams,
}
impl Bindings for BlendOver<'_> {
    fn program(&self) -> &'static Program { &BLEND_OVER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.farthest.resource(), self.fragment_radiance.resource(), self.fragment_unlit.resource(), self.hits.fragments.resource(), self.frame.resource(), self.colors.radiance.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_unlit.into()] }
}
pub struct BlocksList<'a> {
    pub block_lights: &'a Buffer<u32>,
    pub block_texels: &'a Buffer<u32>,
    pub lists: &'a super::Lists,
    pub params: BlockParams,
}
impl Bindings for BlocksList<'_> {
    fn program(&self) -> &'static Program { &BLOCKS_LIST }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.block_lights.resource(), self.block_texels.resource(), self.lists.light_ids.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct BlocksOfPixels<'a> {
    pub frame: &'a Buffer<Frame>,
    pub lists: &'a super::Lists,
    pub params: BlockParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for BlocksOfPixels<'_> {
    fn program(&self) -> &'static Program { &BLOCKS_OF_PIXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.lists.light_ids.resource(), self.receivers.positions.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct BloomBlend<'a> {
    pub blended: &'a Buffer<[f32; 4]>,
    pub coarse: &'a Buffer<[f32; 4]>,
    pub fine: &'a Buffer<[f32; 4]>,
    pub params: BloomParams,
}
impl Bindings for BloomBlend<'_> {
    fn program(&self) -> &'static Program { &BLOOM_BLEND }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.blended.resource(), self.coarse.resource(), self.fine.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct BloomHalve<'a> {
    pub coarse: &'a Buffer<[f32; 4]>,
    pub fine: &'a Buffer<[f32; 4]>,
    pub params: BloomParams,
}
impl Bindings for BloomHalve<'_> {
    fn program(&self) -> &'static Program { &BLOOM_HALVE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.coarse.resource(), self.fine.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct CameraRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
}
impl Bindings for CameraRays<'_> {
    fn program(&self) -> &'static Program { &CAMERA_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct CastersFinish<'a> {
    pub caster_corners: &'a Buffer<CasterCorner>,
    pub counters: &'a Buffer<Counters>,
    pub page_draws: &'a Buffer<DrawArguments>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for CastersFinish<'_> {
    fn program(&self) -> &'static Program { &CASTERS_FINISH }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.caster_corners.resource(), self.counters.resource(), self.page_pool.held.resource(), self.page_draws.resource(), self.page_pool.page_jobs.resource(), self.page_pool.page_words.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct CastersInBatches<'a> {
    pub batches: &'a Buffer<[u32; 4]>,
    pub bvh: &'a super::Bvh,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for CastersInBatches<'_> {
    fn program(&self) -> &'static Program { &CASTERS_IN_BATCHES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.batches.resource(), self.counters.resource(), self.frame.resource(), self.page_pool.held.resource(), self.bvh.instances.resource(), self.lights.resource(), self.bvh.nodes.resource(), self.page_pool.page_jobs.resource(), self.page_pool.page_words.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct CastersSingly<'a> {
    pub attributes: &'a super::Attributes,
    pub batches: &'a Buffer<[u32; 4]>,
    pub bvh: &'a super::Bvh,
    pub caster_corners: &'a Buffer<CasterCorner>,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for CastersSingly<'_> {
    fn program(&self) -> &'static Program { &CASTERS_SINGLY }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.batches.resource(), self.caster_corners.resource(), self.counters.resource(), self.frame.resource(), self.page_pool.held.resource(), self.bvh.instances.resource(), self.lights.resource(), self.attributes.materials.resource(), self.page_pool.page_jobs.resource(), self.page_pool.page_words.resource(), self.page_pool.pool.resource(), self.bvh.triangles.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.tests_materials.into()] }
}
pub struct CullCount<'a> {
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub mesh_draws: &'a Buffer<MeshDraw>,
    pub params: CullParams,
    pub tallies: &'a Buffer<u32>,
}
impl Bindings for CullCount<'_> {
    fn program(&self) -> &'static Program { &CULL_COUNT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.bvh.instances.resource(), self.mesh_draws.resource(), self.tallies.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct CullDraws<'a> {
    pub draws: &'a Buffer<DrawArguments>,
    pub mesh_draws: &'a Buffer<MeshDraw>,
    pub params: CullParams,
    pub tallies: &'a Buffer<u32>,
}
impl Bindings for CullDraws<'_> {
    fn program(&self) -> &'static Program { &CULL_DRAWS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.draws.resource(), self.mesh_draws.resource(), self.tallies.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct CullInstances<'a> {
    pub bvh: &'a super::Bvh,
    pub drawn: &'a Buffer<DrawnInstance>,
    pub frame: &'a Buffer<Frame>,
    pub mesh_draws: &'a Buffer<MeshDraw>,
    pub params: CullParams,
    pub tallies: &'a Buffer<u32>,
}
impl Bindings for CullInstances<'_> {
    fn program(&self) -> &'static Program { &CULL_INSTANCES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.drawn.resource(), self.frame.resource(), self.bvh.instances.resource(), self.mesh_draws.resource(), self.tallies.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct DeformNodes<'a> {
    pub attributes: &'a super::Attributes,
    pub deformed_meshes: &'a Buffer<DeformedMesh>,
    pub node_words: &'a Buffer<u32>,
    pub params: DeformParams,
    pub posed_positions: &'a Buffer<[f32; 4]>,
    pub posed_triangles: &'a Buffer<lampgrid_trace::Triangle>,
    pub refit_order: &'a Buffer<[u32; 2]>,
}
impl Bindings for DeformNodes<'_> {
    fn program(&self) -> &'static Program { &DEFORM_NODES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.corners.resource(), self.deformed_meshes.resource(), self.node_words.resource(), self.posed_positions.resource(), self.posed_triangles.resource(), self.refit_order.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct DeformVertices<'a> {
    pub deformed_meshes: &'a Buffer<DeformedMesh>,
    pub group_meshes: &'a Buffer<u32>,
    pub influences: &'a Buffer<JointInfluence>,
    pub morph_offsets: &'a Buffer<MorphOffset>,
    pub params: DeformParams,
    pub pose_values: &'a Buffer<[f32; 4]>,
    pub posed_positions: &'a Buffer<[f32; 4]>,
    pub rest_vertices: &'a Buffer<RestVertex>,
    pub vertices_out: &'a Texture,
}
impl Bindings for DeformVertices<'_> {
    fn program(&self) -> &'static Program { &DEFORM_VERTICES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.deformed_meshes.resource(), self.group_meshes.resource(), self.influences.resource(), self.morph_offsets.resource(), self.pose_values.resource(), self.posed_positions.resource(), self.rest_vertices.resource(), self.vertices_out.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct DroppedLight<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub colors: &'a super::Colors,
    pub dropped_lists: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub highlight_table: &'a Texture,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub receivers: &'a super::Receivers,
    pub shares: &'a Texture,
}
impl Bindings for DroppedLight<'_> {
    fn program(&self) -> &'static Program { &DROPPED_LIGHT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.dropped_lists.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.highlight_table.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.shares.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_shadows.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct DroppedOfPixels<'a> {
    pub cells: &'a super::Cells,
    pub dropped_out: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub receivers: &'a super::Receivers,
}
impl Bindings for DroppedOfPixels<'_> {
    fn program(&self) -> &'static Program { &DROPPED_OF_PIXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.dropped_out.resource(), self.frame.resource(), self.receivers.positions.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct DroppedShares<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub dropped_lists: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub receivers: &'a super::Receivers,
    pub shares_out: &'a Texture,
}
impl Bindings for DroppedShares<'_> {
    fn program(&self) -> &'static Program { &DROPPED_SHARES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.dropped_lists.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.shares_out.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_shadows.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ExternalGbuffer<'a> {
    pub colors: &'a super::Colors,
    pub external_albedo: &'a Texture,
    pub external_depth: &'a Texture,
    pub external_normals: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub materials_out: &'a Texture,
    pub params: ExternalParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ExternalGbuffer<'_> {
    fn program(&self) -> &'static Program { &EXTERNAL_GBUFFER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.external_albedo.resource(), self.external_depth.resource(), self.external_normals.resource(), self.frame.resource(), self.materials_out.resource(), self.receivers.positions.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into(), features.of_rays.into(), features.shows_irradiance.into()] }
}
pub struct FogColumnsByPixels<'a> {
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub params: FogColumnParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for FogColumnsByPixels<'_> {
    fn program(&self) -> &'static Program { &FOG_COLUMNS_BY_PIXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.columns.resource(), self.fog.resource(), self.frame.resource(), self.receivers.positions.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.of_rays.into()] }
}
pub struct FogColumnsByRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub params: FogColumnParams,
}
impl Bindings for FogColumnsByRays<'_> {
    fn program(&self) -> &'static Program { &FOG_COLUMNS_BY_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.columns.resource(), self.attributes.corners.resource(), self.fog.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct FogReceivers<'a> {
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub materials_out: &'a Texture,
    pub receivers: &'a super::Receivers,
}
impl Bindings for FogReceivers<'_> {
    fn program(&self) -> &'static Program { &FOG_RECEIVERS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.columns.resource(), self.fog.resource(), self.frame.resource(), self.materials_out.resource(), self.receivers.positions.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into(), features.of_rays.into()] }
}
pub struct FogOverFragments<'a> {
    pub colors: &'a super::Colors,
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub params: FogOverParams,
    pub receivers: &'a super::Receivers,
    pub scattered: &'a Buffer<[f32; 4]>,
}
impl Bindings for FogOverFragments<'_> {
    fn program(&self) -> &'static Program { &FOG_OVER_FRAGMENTS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.columns.resource(), self.fog.resource(), self.hits.fragments.resource(), self.frame.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.scattered.resource(), self.hits.triangle_ids.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_unlit.into(), features.of_fragments.into(), features.of_rays.into(), features.shows_irradiance.into()] }
}
pub struct FogOverPixels<'a> {
    pub colors: &'a super::Colors,
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub params: FogOverParams,
    pub receivers: &'a super::Receivers,
    pub scattered: &'a Buffer<[f32; 4]>,
}
impl Bindings for FogOverPixels<'_> {
    fn program(&self) -> &'static Program { &FOG_OVER_PIXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.columns.resource(), self.fog.resource(), self.frame.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.scattered.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_unlit.into(), features.of_rays.into(), features.shows_irradiance.into()] }
}
pub struct FogScatter<'a> {
    pub columns: &'a Buffer<FogColumn>,
    pub fog: &'a Buffer<Fog>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
    pub scattered: &'a Buffer<[f32; 4]>,
}
impl Bindings for FogScatter<'_> {
    fn program(&self) -> &'static Program { &FOG_SCATTER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.columns.resource(), self.receivers.fade_thresholds.resource(), self.fog.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.receivers.positions.resource(), self.scattered.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tints_light.into()] }
}
pub struct FogSum<'a> {
    pub fog: &'a Buffer<Fog>,
    pub scattered: &'a Buffer<[f32; 4]>,
}
impl Bindings for FogSum<'_> {
    fn program(&self) -> &'static Program { &FOG_SUM }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.fog.resource(), self.scattered.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct GuideFollow<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub guide_light: &'a Buffer<[f32; 4]>,
    pub guide_materials: &'a Texture,
    pub guide_positions: &'a Buffer<PackedReceiver>,
    pub params: GuideParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for GuideFollow<'_> {
    fn program(&self) -> &'static Program { &GUIDE_FOLLOW }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.guide_light.resource(), self.guide_materials.resource(), self.guide_positions.resource(), self.receivers.positions.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into()] }
}
pub struct GuideKeep<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub guide_light: &'a Buffer<[f32; 4]>,
    pub params: GuideParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for GuideKeep<'_> {
    fn program(&self) -> &'static Program { &GUIDE_KEEP }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.guide_light.resource(), self.receivers.positions.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into()] }
}
pub struct LbvhCode<'a> {
    pub extent: &'a Buffer<[u32; 6]>,
    pub order: &'a Buffer<[u32; 2]>,
    pub params: LbvhParams,
    pub unsorted: &'a Buffer<lampgrid_trace::Triangle>,
}
impl Bindings for LbvhCode<'_> {
    fn program(&self) -> &'static Program { &LBVH_CODE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.extent.resource(), self.order.resource(), self.unsorted.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct LbvhCopy<'a> {
    pub extent: &'a Buffer<[u32; 6]>,
    pub external_indices: &'a Buffer<u32>,
    pub external_vertices: &'a Buffer<f32>,
    pub params: LbvhParams,
    pub unsorted: &'a Buffer<lampgrid_trace::Triangle>,
}
impl Bindings for LbvhCopy<'_> {
    fn program(&self) -> &'static Program { &LBVH_COPY }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.extent.resource(), self.external_indices.resource(), self.external_vertices.resource(), self.unsorted.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct LbvhNodes<'a> {
    pub built: &'a Buffer<lampgrid_trace::Node>,
    pub params: LbvhParams,
    pub sorted: &'a Buffer<lampgrid_trace::Triangle>,
}
impl Bindings for LbvhNodes<'_> {
    fn program(&self) -> &'static Program { &LBVH_NODES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.built.resource(), self.sorted.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct LbvhOrder<'a> {
    pub order: &'a Buffer<[u32; 2]>,
    pub params: LbvhParams,
    pub sorted: &'a Buffer<lampgrid_trace::Triangle>,
    pub unsorted: &'a Buffer<lampgrid_trace::Triangle>,
}
impl Bindings for LbvhOrder<'_> {
    fn program(&self) -> &'static Program { &LBVH_ORDER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.order.resource(), self.sorted.resource(), self.unsorted.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct LbvhSort<'a> {
    pub order: &'a Buffer<[u32; 2]>,
    pub params: LbvhParams,
}
impl Bindings for LbvhSort<'_> {
    fn program(&self) -> &'static Program { &LBVH_SORT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.order.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct Occupy<'a> {
    pub cells: &'a super::Cells,
    pub claims: &'a Buffer<u32>,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub params: OccupyParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for Occupy<'_> {
    fn program(&self) -> &'static Program { &OCCUPY }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.bricks.resource(), self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.claims.resource(), self.counters.resource(), self.frame.resource(), self.receivers.positions.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct PageTested<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub caster_corners: &'a Buffer<CasterCorner>,
}
impl Bindings for PageTested<'_> {
    fn program(&self) -> &'static Program { &PAGE_TESTED }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.caster_corners.resource(), self.attributes.corners.resource(), self.attributes.materials.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_alpha_textures.into()] }
}
pub struct PageClear<'a> {
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PageClear<'_> {
    fn program(&self) -> &'static Program { &PAGE_CLEAR }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.page_pool.page_jobs.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PageSolid<'a> {
    pub caster_corners: &'a Buffer<CasterCorner>,
}
impl Bindings for PageSolid<'_> {
    fn program(&self) -> &'static Program { &PAGE_SOLID }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.caster_corners.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesAssign<'a> {
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub free_indices: &'a Buffer<u32>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PagesAssign<'_> {
    fn program(&self) -> &'static Program { &PAGES_ASSIGN }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.frame.resource(), self.free_indices.resource(), self.page_pool.held.resource(), self.lights.resource(), self.page_pool.page_jobs.resource(), self.page_pool.page_state.resource(), self.page_pool.page_words.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesCount<'a> {
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PagesCount<'_> {
    fn program(&self) -> &'static Program { &PAGES_COUNT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.lights.resource(), self.page_pool.page_state.resource(), self.page_pool.page_words.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesFit<'a> {
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PagesFit<'_> {
    fn program(&self) -> &'static Program { &PAGES_FIT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.page_pool.page_state.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesKeep<'a> {
    pub box_nodes: &'a Buffer<lampgrid_trace::Node>,
    pub changes: &'a Buffer<[f32; 4]>,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub free_indices: &'a Buffer<u32>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PagesKeep<'_> {
    fn program(&self) -> &'static Program { &PAGES_KEEP }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.box_nodes.resource(), self.changes.resource(), self.counters.resource(), self.frame.resource(), self.free_indices.resource(), self.page_pool.held.resource(), self.lights.resource(), self.page_pool.page_state.resource(), self.page_pool.page_words.resource(), self.page_pool.pool.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesWiden<'a> {
    pub counters: &'a Buffer<Counters>,
    pub page_pool: &'a super::PagePool,
}
impl Bindings for PagesWiden<'_> {
    fn program(&self) -> &'static Program { &PAGES_WIDEN }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.page_pool.page_words.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PagesWant<'a> {
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub page_pool: &'a super::PagePool,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PagesWant<'_> {
    fn program(&self) -> &'static Program { &PAGES_WANT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.page_pool.page_words.resource(), self.receivers.positions.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_profiles.into(), features.has_residual.into(), features.hybrid_maps.into(), features.may_lack_normals.into(), features.of_rays.into()] }
}
pub struct SourceCollect<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
    pub receivers: &'a super::Receivers,
    pub shot_light: &'a Buffer<[f32; 4]>,
}
impl Bindings for SourceCollect<'_> {
    fn program(&self) -> &'static Program { &SOURCE_COLLECT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.patches.patches.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.shot_light.resource(), self.patches.sources.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into()] }
}
pub struct SourceSample<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub patches: &'a super::Patches,
}
impl Bindings for SourceSample<'_> {
    fn program(&self) -> &'static Program { &SOURCE_SAMPLE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patches.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct SourceShade<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub highlight_table: &'a Texture,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: ReachParams,
    pub patches: &'a super::Patches,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
    pub shot_light: &'a Buffer<[f32; 4]>,
}
impl Bindings for SourceShade<'_> {
    fn program(&self) -> &'static Program { &SOURCE_SHADE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.highlight_table.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.shot_light.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_finishes.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into(), features.tints_light.into()] }
}
pub struct PhotonGather<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
}
impl Bindings for PhotonGather<'_> {
    fn program(&self) -> &'static Program { &PHOTON_GATHER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patches.resource(), self.patches.photon_lux.resource(), self.patches.photons.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PhotonReflect<'a> {
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PhotonReflect<'_> {
    fn program(&self) -> &'static Program { &PHOTON_REFLECT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.patches.photons.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into()] }
}
pub struct PhotonShoot<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub patches: &'a super::Patches,
}
impl Bindings for PhotonShoot<'_> {
    fn program(&self) -> &'static Program { &PHOTON_SHOOT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.photons.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchShowLeft<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub left_counts: &'a Buffer<[u32; 4]>,
    pub left_pixels: &'a Texture,
    pub patches: &'a super::Patches,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PatchShowLeft<'_> {
    fn program(&self) -> &'static Program { &PATCH_SHOW_LEFT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.left_counts.resource(), self.left_pixels.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchAsk<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PatchAsk<'_> {
    fn program(&self) -> &'static Program { &PATCH_ASK }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.receivers.positions.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchInterpolate<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub left_counts_out: &'a Buffer<u32>,
    pub left_out: &'a Texture,
    pub points: &'a Texture,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PatchInterpolate<'_> {
    fn program(&self) -> &'static Program { &PATCH_INTERPOLATE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.left_counts_out.resource(), self.left_out.resource(), self.points.resource(), self.receivers.positions.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into()] }
}
pub struct PatchShow<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PatchShow<'_> {
    fn program(&self) -> &'static Program { &PATCH_SHOW }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchShowPoints<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
    pub points_out: &'a Texture,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PatchShowPoints<'_> {
    fn program(&self) -> &'static Program { &PATCH_SHOW_POINTS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.points_out.resource(), self.receivers.positions.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchFinish<'a> {
    pub params: PatchParams,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchFinish<'_> {
    fn program(&self) -> &'static Program { &PATCH_FINISH }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.patches.link_sums.resource(), self.patches.patches.resource(), self.patches.sources.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PatchGather<'a> {
    pub params: PatchParams,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchGather<'_> {
    fn program(&self) -> &'static Program { &PATCH_GATHER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.patches.link_sums.resource(), self.patches.patch_links.resource(), self.patches.patches.resource(), self.patches.photon_lux.resource(), self.patches.sources.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PatchShare<'a> {
    pub params: PatchParams,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchShare<'_> {
    fn program(&self) -> &'static Program { &PATCH_SHARE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.patches.link_sums.resource(), self.patches.patches.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PatchTrace<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub params: PatchParams,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchTrace<'_> {
    fn program(&self) -> &'static Program { &PATCH_TRACE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patch_links.resource(), self.patches.patches.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchFindNeighbors<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchFindNeighbors<'_> {
    fn program(&self) -> &'static Program { &PATCH_FIND_NEIGHBORS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchSeat<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub params: PatchParams,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchSeat<'_> {
    fn program(&self) -> &'static Program { &PATCH_SEAT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.patches.cache.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.patches.sources.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct PatchUpkeep<'a> {
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub patches: &'a super::Patches,
}
impl Bindings for PatchUpkeep<'_> {
    fn program(&self) -> &'static Program { &PATCH_UPKEEP }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.patches.cache.resource(), self.frame.resource(), self.bvh.instances.resource(), self.bvh.nodes.resource(), self.patches.patch_claims.resource(), self.patches.patch_keys.resource(), self.patches.patches.resource(), self.patches.sources.resource(), self.bvh.triangles.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct PointsToReceivers<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub materials_out: &'a Texture,
    pub params: PointParams,
    pub points: &'a Buffer<PackedPoint>,
    pub receivers: &'a super::Receivers,
}
impl Bindings for PointsToReceivers<'_> {
    fn program(&self) -> &'static Program { &POINTS_TO_RECEIVERS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.materials_out.resource(), self.points.resource(), self.receivers.positions.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into(), features.of_rays.into()] }
}
pub struct ProxyAdd<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub params: ProxyParams,
    pub proxy_sums: &'a Texture,
}
impl Bindings for ProxyAdd<'_> {
    fn program(&self) -> &'static Program { &PROXY_ADD }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.proxy_sums.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ProxyLight<'a> {
    pub frame: &'a Buffer<Frame>,
    pub highlight_table: &'a Texture,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: ProxyParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ProxyLight<'_> {
    fn program(&self) -> &'static Program { &PROXY_LIGHT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.highlight_table.resource(), self.lights.resource(), self.receivers.positions.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_finishes.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into()] }
}
pub struct ProxyVertex<'a> {
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub params: ProxyParams,
}
impl Bindings for ProxyVertex<'_> {
    fn program(&self) -> &'static Program { &PROXY_VERTEX }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.lights.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct Prune<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: PruneParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for Prune<'_> {
    fn program(&self) -> &'static Program { &PRUNE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into()] }
}
pub struct QueryInstances<'a> {
    pub bvh: &'a super::Bvh,
    pub listed: &'a Buffer<QueryInstance>,
    pub mesh_addresses: &'a Buffer<[u32; 2]>,
}
impl Bindings for QueryInstances<'_> {
    fn program(&self) -> &'static Program { &QUERY_INSTANCES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.bvh.instances.resource(), self.listed.resource(), self.mesh_addresses.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct RasterCopy<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub drawn_ids: &'a Texture,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub params: RasterParams,
}
impl Bindings for RasterCopy<'_> {
    fn program(&self) -> &'static Program { &RASTER_COPY }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.drawn_ids.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct RasterPlain<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub drawn: &'a Buffer<DrawnInstance>,
    pub frame: &'a Buffer<Frame>,
    pub params: RasterParams,
}
impl Bindings for RasterPlain<'_> {
    fn program(&self) -> &'static Program { &RASTER_PLAIN }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.corners.resource(), self.drawn.resource(), self.frame.resource(), self.bvh.instances.resource(), self.bvh.triangles.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.of_rays.into()] }
}
pub struct RasterTested<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub drawn: &'a Buffer<DrawnInstance>,
    pub frame: &'a Buffer<Frame>,
    pub params: RasterParams,
}
impl Bindings for RasterTested<'_> {
    fn program(&self) -> &'static Program { &RASTER_TESTED }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.drawn.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_alpha_textures.into(), features.of_rays.into(), features.tests_materials.into()] }
}
pub struct RasterVertex<'a> {
    pub bvh: &'a super::Bvh,
    pub drawn: &'a Buffer<DrawnInstance>,
}
impl Bindings for RasterVertex<'_> {
    fn program(&self) -> &'static Program { &RASTER_VERTEX }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.drawn.resource(), self.bvh.triangles.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ReachByRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByRays<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_shadows.into(), features.has_soft_lights.into(), features.in_software.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.skips_lost_glints.into(), features.tests_materials.into(), features.tints_light.into(), features.wide_masks.into()] }
}
pub struct ReachByMaps<'a> {
    pub fallback_groups: &'a Buffer<u32>,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub page_depths: &'a Texture,
    pub page_pool: &'a super::PagePool,
    pub page_table: &'a Buffer<[u32; 4]>,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByMaps<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_MAPS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.fallback_groups.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.page_depths.resource(), self.page_pool.page_state.resource(), self.page_table.resource(), self.receivers.positions.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_finishes.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.hybrid_maps.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.skips_lost_glints.into(), features.tints_light.into(), features.wide_masks.into()] }
}
pub struct ReachWithoutPages<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub page_pool: &'a super::PagePool,
    pub page_table: &'a Buffer<[u32; 4]>,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachWithoutPages<'_> {
    fn program(&self) -> &'static Program { &REACH_WITHOUT_PAGES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.page_pool.page_state.resource(), self.page_table.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.hybrid_maps.into(), features.in_software.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.skips_lost_glints.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ReachByQueries<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
    pub structure: &'a AccelerationStructure,
}
impl Bindings for ReachByQueries<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_QUERIES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.structure.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.skips_lost_glints.into(), features.tests_materials.into(), features.tints_light.into(), features.wide_masks.into()] }
}
pub struct ReachByLattice<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByLattice<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_LATTICE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.is_fast.into(), features.lattice_takes_emitters.into(), features.lattice_takes_hard.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct QueueClose<'a> {
    pub counters: &'a Buffer<Counters>,
    pub queue_groups: &'a Buffer<u32>,
    pub reach_pass: &'a super::ReachPass,
}
impl Bindings for QueueClose<'_> {
    fn program(&self) -> &'static Program { &QUEUE_CLOSE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.reach_pass.masks.resource(), self.queue_groups.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct QueueOpen<'a> {
    pub counters: &'a Buffer<Counters>,
    pub reach_pass: &'a super::ReachPass,
}
impl Bindings for QueueOpen<'_> {
    fn program(&self) -> &'static Program { &QUEUE_OPEN }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.reach_pass.masks.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ReachByQueuedCones<'a> {
    pub attributes: &'a super::Attributes,
    pub beams: &'a super::Beams,
    pub bvh: &'a super::Bvh,
    pub disc: &'a super::Disc,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByQueuedCones<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_QUEUED_CONES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.disc.disc_points.resource(), self.receivers.fade_thresholds.resource(), self.beams.findings.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.disc.half_planes.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.beams.tile_beams.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.cuts_beams.into(), features.emitter_steps, features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ReachByQueuedRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByQueuedRays<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_QUEUED_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.is_fast.into(), features.may_lack_normals.into(), features.of_rays.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ReachByCones<'a> {
    pub attributes: &'a super::Attributes,
    pub beams: &'a super::Beams,
    pub bvh: &'a super::Bvh,
    pub disc: &'a super::Disc,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub occluder_cache: &'a Texture,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByCones<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_CONES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.disc.disc_points.resource(), self.receivers.fade_thresholds.resource(), self.beams.findings.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.disc.half_planes.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.occluder_cache.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.beams.tile_beams.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.cuts_beams.into(), features.emitter_steps, features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.in_software.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.queues_emitters.into(), features.skips_lost_glints.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ReachByManyRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: ReachParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReachByManyRays<'_> {
    fn program(&self) -> &'static Program { &REACH_BY_MANY_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.lists.spans.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_residual.into(), features.has_soft_lights.into(), features.in_software.into(), features.lattice_takes_emitters.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.skips_lost_glints.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ReflectionAdd<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub mirror_weights: &'a Buffer<[f32; 4]>,
    pub mirrored_radiance: &'a Buffer<[f32; 4]>,
    pub mirrored_unlit: &'a Buffer<[f32; 4]>,
}
impl Bindings for ReflectionAdd<'_> {
    fn program(&self) -> &'static Program { &REFLECTION_ADD }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.mirror_weights.resource(), self.mirrored_radiance.resource(), self.mirrored_unlit.resource(), self.colors.radiance.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_unlit.into()] }
}
pub struct ReflectionRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub mirror_weights: &'a Buffer<[f32; 4]>,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ReflectionRays<'_> {
    fn program(&self) -> &'static Program { &REFLECTION_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.mirror_weights.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ResidualOfCorners<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub cell_corners: &'a Buffer<CellCorner>,
    pub cells: &'a super::Cells,
    pub frame: &'a Buffer<Frame>,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
}
impl Bindings for ResidualOfCorners<'_> {
    fn program(&self) -> &'static Program { &RESIDUAL_OF_CORNERS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.cell_corners.resource(), self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_area_lights.into(), features.has_flat_tree.into(), features.has_profiles.into(), features.has_shadows.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct ResidualOfPixels<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub cell_corners: &'a Buffer<CellCorner>,
    pub cells: &'a super::Cells,
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub receivers: &'a super::Receivers,
    pub thresholds_out: &'a Texture,
}
impl Bindings for ResidualOfPixels<'_> {
    fn program(&self) -> &'static Program { &RESIDUAL_OF_PIXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.cell_corners.resource(), self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.attributes.corners.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.thresholds_out.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_shadows.into(), features.in_software.into(), features.of_fragments.into(), features.shows_irradiance.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct Resolve<'a> {
    pub attributes: &'a super::Attributes,
    pub bank: &'a super::Bank,
    pub bounce: &'a Buffer<u32>,
    pub bvh: &'a super::Bvh,
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub materials_out: &'a Texture,
    pub receivers: &'a super::Receivers,
    pub spilled_texels: &'a Texture,
}
impl Bindings for Resolve<'_> {
    fn program(&self) -> &'static Program { &RESOLVE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.bounce.resource(), self.attributes.corners.resource(), self.hits.fragments.resource(), self.frame.resource(), self.bank.images[0].resource(), self.bank.images[1].resource(), self.bank.images[10].resource(), self.bank.images[11].resource(), self.bank.images[2].resource(), self.bank.images[3].resource(), self.bank.images[4].resource(), self.bank.images[5].resource(), self.bank.images[6].resource(), self.bank.images[7].resource(), self.bank.images[8].resource(), self.bank.images[9].resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.materials_out.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.bank.samplers[0].resource(), self.bank.samplers[1].resource(), self.bank.samplers[10].resource(), self.bank.samplers[11].resource(), self.bank.samplers[2].resource(), self.bank.samplers[3].resource(), self.bank.samplers[4].resource(), self.bank.samplers[5].resource(), self.bank.samplers[6].resource(), self.bank.samplers[7].resource(), self.bank.samplers[8].resource(), self.bank.samplers[9].resource(), self.spilled_texels.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.colors.unlit.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.bank_images, features.has_bounce.into(), features.has_finishes.into(), features.has_spilled_texels.into(), features.has_unlit.into(), features.in_software.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into()] }
}
pub struct Shade<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub highlight_table: &'a Texture,
    pub lights: &'a Buffer<lampgrid_frame::PackedLight>,
    pub lists: &'a super::Lists,
    pub params: ShadeParams,
    pub reach_pass: &'a super::ReachPass,
    pub receivers: &'a super::Receivers,
}
impl Bindings for Shade<'_> {
    fn program(&self) -> &'static Program { &SHADE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.highlight_table.resource(), self.lists.light_ids.resource(), self.lights.resource(), self.reach_pass.masks.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_area_lights.into(), features.has_finishes.into(), features.has_profiles.into(), features.has_residual.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.reflects.into(), features.shows_irradiance.into(), features.tints_light.into()] }
}
pub struct ShowCells<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub params: ShadeParams,
    pub receivers: &'a super::Receivers,
}
impl Bindings for ShowCells<'_> {
    fn program(&self) -> &'static Program { &SHOW_CELLS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct ShowLights<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub lists: &'a super::Lists,
    pub params: ShadeParams,
}
impl Bindings for ShowLights<'_> {
    fn program(&self) -> &'static Program { &SHOW_LIGHTS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.colors.radiance.resource(), self.lists.spans.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ShowMask<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub lists: &'a super::Lists,
    pub params: ShadeParams,
    pub reach_pass: &'a super::ReachPass,
}
impl Bindings for ShowMask<'_> {
    fn program(&self) -> &'static Program { &SHOW_MASK }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.lists.light_ids.resource(), self.reach_pass.masks.resource(), self.colors.radiance.resource(), self.lists.spans.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct SkyGather<'a> {
    pub frame: &'a Buffer<Frame>,
    pub open_out: &'a Buffer<[f32; 4]>,
    pub params: SkyGatherParams,
    pub receivers: &'a super::Receivers,
    pub sky_light: &'a super::SkyLight,
    pub sky_links: &'a Buffer<u32>,
    pub sky_sums: &'a super::SkySums,
    pub whole_out: &'a Buffer<[f32; 4]>,
}
impl Bindings for SkyGather<'_> {
    fn program(&self) -> &'static Program { &SKY_GATHER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.open_out.resource(), self.sky_sums.open_sums.resource(), self.receivers.positions.resource(), self.sky_light.sky.resource(), self.sky_links.resource(), self.whole_out.resource(), self.sky_sums.whole_sums.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.of_fragments.into()] }
}
pub struct SkyLink<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub params: SkyGatherParams,
    pub receivers: &'a super::Receivers,
    pub sky_light: &'a super::SkyLight,
    pub sky_links: &'a Buffer<u32>,
}
impl Bindings for SkyLink<'_> {
    fn program(&self) -> &'static Program { &SKY_LINK }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.frame.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.receivers.positions.resource(), self.sky_light.sky.resource(), self.sky_links.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_flat_tree.into(), features.in_software.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct SkyRays<'a> {
    pub attributes: &'a super::Attributes,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub params: SkyRayParams,
    pub receivers: &'a super::Receivers,
    pub sky_light: &'a super::SkyLight,
    pub sky_sums: &'a super::SkySums,
}
impl Bindings for SkyRays<'_> {
    fn program(&self) -> &'static Program { &SKY_RAYS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.alpha_texels.resource(), self.attributes.corners.resource(), self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bvh.nodes.resource(), self.sky_sums.open_sums.resource(), self.receivers.positions.resource(), self.sky_light.sky.resource(), self.sky_light.sky_texels.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource(), self.sky_sums.whole_sums.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.filters_light.into(), features.has_alpha_textures.into(), features.has_finishes.into(), features.has_flat_tree.into(), features.has_residual.into(), features.in_software.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.shows_irradiance.into(), features.tests_materials.into(), features.tints_light.into()] }
}
pub struct SkyShade<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub params: SkyShadeParams,
    pub receivers: &'a super::Receivers,
    pub sky_light: &'a super::SkyLight,
    pub sky_sums: &'a super::SkySums,
}
impl Bindings for SkyShade<'_> {
    fn program(&self) -> &'static Program { &SKY_SHADE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.receivers.fade_thresholds.resource(), self.frame.resource(), self.receivers.gbuffer_materials.resource(), self.sky_sums.open_sums.resource(), self.receivers.positions.resource(), self.colors.radiance.resource(), self.sky_light.sky.resource(), self.sky_light.sky_background.resource(), self.sky_light.sky_texels.resource(), self.sky_sums.whole_sums.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_finishes.into(), features.has_residual.into(), features.has_shadows.into(), features.may_lack_normals.into(), features.of_backs.into(), features.of_fragments.into(), features.of_rays.into(), features.shows_irradiance.into()] }
}
pub struct SlotsOfTiles<'a> {
    pub counters: &'a Buffer<Counters>,
    pub frame: &'a Buffer<Frame>,
    pub lists: &'a super::Lists,
    pub params: BandParams,
    pub reach_groups: &'a Buffer<u32>,
}
impl Bindings for SlotsOfTiles<'_> {
    fn program(&self) -> &'static Program { &SLOTS_OF_TILES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.counters.resource(), self.frame.resource(), self.reach_groups.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.tints_light.into()] }
}
pub struct SlotsOfReceivers<'a> {
    pub cells: &'a super::Cells,
    pub frame: &'a Buffer<Frame>,
    pub lists: &'a super::Lists,
    pub receivers: &'a super::Receivers,
}
impl Bindings for SlotsOfReceivers<'_> {
    fn program(&self) -> &'static Program { &SLOTS_OF_RECEIVERS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.cells.cell_list.resource(), self.cells.cell_table.resource(), self.frame.resource(), self.receivers.positions.resource(), self.lists.spans.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.frustum_cells.into()] }
}
pub struct SpillTexels<'a> {
    pub attributes: &'a super::Attributes,
    pub bank: &'a super::Bank,
    pub bvh: &'a super::Bvh,
    pub frame: &'a Buffer<Frame>,
    pub hits: &'a super::Hits,
    pub params: SpillParams,
    pub texels_out: &'a Texture,
}
impl Bindings for SpillTexels<'_> {
    fn program(&self) -> &'static Program { &SPILL_TEXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.attributes.corners.resource(), self.hits.fragments.resource(), self.frame.resource(), self.bank.images[0].resource(), self.bank.images[1].resource(), self.bank.images[10].resource(), self.bank.images[11].resource(), self.bank.images[2].resource(), self.bank.images[3].resource(), self.bank.images[4].resource(), self.bank.images[5].resource(), self.bank.images[6].resource(), self.bank.images[7].resource(), self.bank.images[8].resource(), self.bank.images[9].resource(), self.bvh.instances.resource(), self.attributes.materials.resource(), self.bank.samplers[0].resource(), self.bank.samplers[1].resource(), self.bank.samplers[10].resource(), self.bank.samplers[11].resource(), self.bank.samplers[2].resource(), self.bank.samplers[3].resource(), self.bank.samplers[4].resource(), self.bank.samplers[5].resource(), self.bank.samplers[6].resource(), self.bank.samplers[7].resource(), self.bank.samplers[8].resource(), self.bank.samplers[9].resource(), self.texels_out.resource(), self.hits.triangle_ids.resource(), self.bvh.triangles.resource(), self.attributes.vertices.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.bank_images, features.has_finishes.into(), features.in_software.into(), features.of_fragments.into(), features.of_rays.into()] }
}
pub struct ToTextures<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub picture: &'a Buffer<u32>,
    pub picture_out: &'a Texture,
    pub radiance_out: &'a Texture,
}
impl Bindings for ToTextures<'_> {
    fn program(&self) -> &'static Program { &TO_TEXTURES }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.picture.resource(), self.picture_out.resource(), self.colors.radiance.resource(), self.radiance_out.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ToneMeter<'a> {
    pub histogram: &'a Buffer<[u32; 256]>,
    pub metered_scale: &'a Buffer<f32>,
}
impl Bindings for ToneMeter<'_> {
    fn program(&self) -> &'static Program { &TONE_METER }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.histogram.resource(), self.metered_scale.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ToneCount<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub histogram: &'a Buffer<[u32; 256]>,
    pub params: ToneParams,
}
impl Bindings for ToneCount<'_> {
    fn program(&self) -> &'static Program { &TONE_COUNT }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.histogram.resource(), self.colors.radiance.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ToneMap<'a> {
    pub colors: &'a super::Colors,
    pub frame: &'a Buffer<Frame>,
    pub metered_scale: &'a Buffer<f32>,
    pub params: ToneParams,
    pub picture: &'a Buffer<u32>,
}
impl Bindings for ToneMap<'_> {
    fn program(&self) -> &'static Program { &TONE_MAP }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.frame.resource(), self.metered_scale.resource(), self.picture.resource(), self.colors.radiance.resource(), self.colors.unlit.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, features: &Features) -> Vec<u32> { vec![features.has_unlit.into()] }
}
pub struct FillWithNone<'a> {
    pub words: &'a Buffer<u32>,
}
impl Bindings for FillWithNone<'_> {
    fn program(&self) -> &'static Program { &FILL_WITH_NONE }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.words.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ScatterTexels<'a> {
    pub params: ScatterParams,
    pub source: &'a Buffer<u32>,
    pub texels: &'a Texture,
}
impl Bindings for ScatterTexels<'_> {
    fn program(&self) -> &'static Program { &SCATTER_TEXELS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.source.resource(), self.texels.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct ScatterWords<'a> {
    pub params: ScatterParams,
    pub source: &'a Buffer<u32>,
    pub words: &'a Buffer<u32>,
}
impl Bindings for ScatterWords<'_> {
    fn program(&self) -> &'static Program { &SCATTER_WORDS }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.source.resource(), self.words.resource()] }
    fn params(&self) -> &[u8] { bytemuck::bytes_of(&self.params) }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct WatchEnd<'a> {
    pub verdict: &'a Texture,
    pub verdict_word: &'a Buffer<u32>,
}
impl Bindings for WatchEnd<'_> {
    fn program(&self) -> &'static Program { &WATCH_END }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.verdict.resource(), self.verdict_word.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
pub struct WatchStart<'a> {
    pub verdict_out: &'a Texture,
}
impl Bindings for WatchStart<'_> {
    fn program(&self) -> &'static Program { &WATCH_START }
    fn resources(&self) -> Vec<Resource<'_>> { vec![self.verdict_out.resource()] }
    fn params(&self) -> &[u8] { &[] }
    fn constants(&self, _: &Features) -> Vec<u32> { vec![] }
}
}
static ASSIGN_BY_CELL: Program = Program {
    name: "assign_by_cell",
    wgsl: include_str!("assign_by_cell.wgsl"),
    stages: Stages::Compute("assign_by_cell"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 12,
    constants: &["FRUSTUM_CELLS", "HAS_PROFILES"],
};
static ASSIGN_BY_LIGHT: Program = Program {
    name: "assign_by_light",
    wgsl: include_str!("assign_by_light.wgsl"),
    stages: Stages::Compute("assign_by_light"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 12,
    constants: &["FRUSTUM_CELLS", "HAS_PROFILES"],
};
static ASSIGN_CANDIDATES: Program = Program {
    name: "assign_candidates",
    wgsl: include_str!("assign_candidates.wgsl"),
    stages: Stages::Compute("assign_candidates"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 12,
    constants: &["FRUSTUM_CELLS"],
};
static ASSIGN_WIDE: Program = Program {
    name: "assign_wide",
    wgsl: include_str!("assign_wide.wgsl"),
    stages: Stages::Compute("assign_wide"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &["FRUSTUM_CELLS", "HAS_PROFILES"],
};
static ASSIGN_DROP_LONG: Program = Program {
    name: "assign_drop_long",
    wgsl: include_str!("assign_drop_long.wgsl"),
    stages: Stages::Compute("assign_drop_long"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 4,
    constants: &["FRUSTUM_CELLS"],
};
static ASSIGN_SORT_LONG: Program = Program {
    name: "assign_sort_long",
    wgsl: include_str!("assign_sort_long.wgsl"),
    stages: Stages::Compute("assign_sort_long"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static ASSIGN_DROP: Program = Program {
    name: "assign_drop",
    wgsl: include_str!("assign_drop.wgsl"),
    stages: Stages::Compute("assign_drop"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 4,
    constants: &["FRUSTUM_CELLS"],
};
static ASSIGN_PLACE: Program = Program {
    name: "assign_place",
    wgsl: include_str!("assign_place.wgsl"),
    stages: Stages::Compute("assign_place"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static ASSIGN_SORT: Program = Program {
    name: "assign_sort",
    wgsl: include_str!("assign_sort.wgsl"),
    stages: Stages::Compute("assign_sort"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &[],
};
static ASSIGN_SPANS: Program = Program {
    name: "assign_spans",
    wgsl: include_str!("assign_spans.wgsl"),
    stages: Stages::Compute("assign_spans"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static AVERAGE: Program = Program {
    name: "average",
    wgsl: include_str!("average.wgsl"),
    stages: Stages::Compute("average"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 24,
    constants: &[],
};
static BEAMS_OF_TILES: Program = Program {
    name: "beams_of_tiles",
    wgsl: include_str!("beams_of_tiles.wgsl"),
    stages: Stages::Compute("beams_of_tiles"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint)],
    params_bytes: 8,
    constants: &["HAS_AREA_LIGHTS", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_RAYS"],
};
static BEAMS_TRACE_CORNERS: Program = Program {
    name: "beams_trace_corners",
    wgsl: include_str!("beams_trace_corners.wgsl"),
    stages: Stages::Compute("beams_trace_corners"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 8,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static BLEND_LIST: Program = Program {
    name: "blend_list",
    wgsl: include_str!("blend_list.wgsl"),
    stages: Stages::Compute("blend_list"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 4,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static BLEND_OVER: Program = Program {
    name: "blend_over",
    wgsl: include_str!("blend_over.wgsl"),
    stages: Stages::Compute("blend_over"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &["HAS_UNLIT"],
};
static BLOCKS_LIST: Program = Program {
    name: "blocks_list",
    wgsl: include_str!("blocks_list.wgsl"),
    stages: Stages::Compute("blocks_list"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 48,
    constants: &[],
};
static BLOCKS_OF_PIXELS: Program = Program {
    name: "blocks_of_pixels",
    wgsl: include_str!("blocks_of_pixels.wgsl"),
    stages: Stages::Compute("blocks_of_pixels"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 48,
    constants: &[],
};
static BLOOM_BLEND: Program = Program {
    name: "bloom_blend",
    wgsl: include_str!("bloom_blend.wgsl"),
    stages: Stages::Compute("bloom_blend"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 24,
    constants: &[],
};
static BLOOM_HALVE: Program = Program {
    name: "bloom_halve",
    wgsl: include_str!("bloom_halve.wgsl"),
    stages: Stages::Compute("bloom_halve"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 24,
    constants: &[],
};
static CAMERA_RAYS: Program = Program {
    name: "camera_rays",
    wgsl: include_str!("camera_rays.wgsl"),
    stages: Stages::Compute("camera_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static CASTERS_FINISH: Program = Program {
    name: "casters_finish",
    wgsl: include_str!("casters_finish.wgsl"),
    stages: Stages::Compute("casters_finish"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static CASTERS_IN_BATCHES: Program = Program {
    name: "casters_in_batches",
    wgsl: include_str!("casters_in_batches.wgsl"),
    stages: Stages::Compute("casters_in_batches"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static CASTERS_SINGLY: Program = Program {
    name: "casters_singly",
    wgsl: include_str!("casters_singly.wgsl"),
    stages: Stages::Compute("casters_singly"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &["TESTS_MATERIALS"],
};
static CULL_COUNT: Program = Program {
    name: "cull_count",
    wgsl: include_str!("cull_count.wgsl"),
    stages: Stages::Compute("cull_count"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 80,
    constants: &[],
};
static CULL_DRAWS: Program = Program {
    name: "cull_draws",
    wgsl: include_str!("cull_draws.wgsl"),
    stages: Stages::Compute("cull_draws"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 80,
    constants: &[],
};
static CULL_INSTANCES: Program = Program {
    name: "cull_instances",
    wgsl: include_str!("cull_instances.wgsl"),
    stages: Stages::Compute("cull_instances"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 80,
    constants: &[],
};
static DEFORM_NODES: Program = Program {
    name: "deform_nodes",
    wgsl: include_str!("deform_nodes.wgsl"),
    stages: Stages::Compute("deform_nodes"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &[],
};
static DEFORM_VERTICES: Program = Program {
    name: "deform_vertices",
    wgsl: include_str!("deform_vertices.wgsl"),
    stages: Stages::Compute("deform_vertices"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rgba32Uint)],
    params_bytes: 8,
    constants: &[],
};
static DROPPED_LIGHT: Program = Program {
    name: "dropped_light",
    wgsl: include_str!("dropped_light.wgsl"),
    stages: Stages::Compute("dropped_light"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SHADOWS", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static DROPPED_OF_PIXELS: Program = Program {
    name: "dropped_of_pixels",
    wgsl: include_str!("dropped_of_pixels.wgsl"),
    stages: Stages::Compute("dropped_of_pixels"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rg32Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &["FRUSTUM_CELLS"],
};
static DROPPED_SHARES: Program = Program {
    name: "dropped_shares",
    wgsl: include_str!("dropped_shares.wgsl"),
    stages: Stages::Compute("dropped_shares"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rgba16Float), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SHADOWS", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static EXTERNAL_GBUFFER: Program = Program {
    name: "external_gbuffer",
    wgsl: include_str!("external_gbuffer.wgsl"),
    stages: Stages::Compute("external_gbuffer"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Depth), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 80,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS", "OF_RAYS", "SHOWS_IRRADIANCE"],
};
static FOG_COLUMNS_BY_PIXELS: Program = Program {
    name: "fog_columns_by_pixels",
    wgsl: include_str!("fog_columns_by_pixels.wgsl"),
    stages: Stages::Compute("fog_columns_by_pixels"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &["OF_RAYS"],
};
static FOG_COLUMNS_BY_RAYS: Program = Program {
    name: "fog_columns_by_rays",
    wgsl: include_str!("fog_columns_by_rays.wgsl"),
    stages: Stages::Compute("fog_columns_by_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 8,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static FOG_RECEIVERS: Program = Program {
    name: "fog_receivers",
    wgsl: include_str!("fog_receivers.wgsl"),
    stages: Stages::Compute("fog_receivers"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS", "OF_RAYS"],
};
static FOG_OVER_FRAGMENTS: Program = Program {
    name: "fog_over_fragments",
    wgsl: include_str!("fog_over_fragments.wgsl"),
    stages: Stages::Compute("fog_over_fragments"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 8,
    constants: &["HAS_UNLIT", "OF_FRAGMENTS", "OF_RAYS", "SHOWS_IRRADIANCE"],
};
static FOG_OVER_PIXELS: Program = Program {
    name: "fog_over_pixels",
    wgsl: include_str!("fog_over_pixels.wgsl"),
    stages: Stages::Compute("fog_over_pixels"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 8,
    constants: &["HAS_UNLIT", "OF_RAYS", "SHOWS_IRRADIANCE"],
};
static FOG_SCATTER: Program = Program {
    name: "fog_scatter",
    wgsl: include_str!("fog_scatter.wgsl"),
    stages: Stages::Compute("fog_scatter"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &["HAS_AREA_LIGHTS", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_RAYS", "TINTS_LIGHT"],
};
static FOG_SUM: Program = Program {
    name: "fog_sum",
    wgsl: include_str!("fog_sum.wgsl"),
    stages: Stages::Compute("fog_sum"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static GUIDE_FOLLOW: Program = Program {
    name: "guide_follow",
    wgsl: include_str!("guide_follow.wgsl"),
    stages: Stages::Compute("guide_follow"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 48,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS"],
};
static GUIDE_KEEP: Program = Program {
    name: "guide_keep",
    wgsl: include_str!("guide_keep.wgsl"),
    stages: Stages::Compute("guide_keep"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 48,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS"],
};
static LBVH_CODE: Program = Program {
    name: "lbvh_code",
    wgsl: include_str!("lbvh_code.wgsl"),
    stages: Stages::Compute("lbvh_code"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 96,
    constants: &[],
};
static LBVH_COPY: Program = Program {
    name: "lbvh_copy",
    wgsl: include_str!("lbvh_copy.wgsl"),
    stages: Stages::Compute("lbvh_copy"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 96,
    constants: &[],
};
static LBVH_NODES: Program = Program {
    name: "lbvh_nodes",
    wgsl: include_str!("lbvh_nodes.wgsl"),
    stages: Stages::Compute("lbvh_nodes"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 96,
    constants: &[],
};
static LBVH_ORDER: Program = Program {
    name: "lbvh_order",
    wgsl: include_str!("lbvh_order.wgsl"),
    stages: Stages::Compute("lbvh_order"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 96,
    constants: &[],
};
static LBVH_SORT: Program = Program {
    name: "lbvh_sort",
    wgsl: include_str!("lbvh_sort.wgsl"),
    stages: Stages::Compute("lbvh_sort"),
    bindings: &[BindingKind::WriteBuffer],
    params_bytes: 96,
    constants: &[],
};
static OCCUPY: Program = Program {
    name: "occupy",
    wgsl: include_str!("occupy.wgsl"),
    stages: Stages::Compute("occupy"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &["FRUSTUM_CELLS"],
};
static PAGE_TESTED: Program = Program {
    name: "page_tested",
    wgsl: include_str!("page_tested.wgsl"),
    stages: Stages::Render { vertex: "page_solid", fragment: Some("page_tested") },
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["HAS_ALPHA_TEXTURES"],
};
static PAGE_CLEAR: Program = Program {
    name: "page_clear",
    wgsl: include_str!("page_clear.wgsl"),
    stages: Stages::Render { vertex: "page_clear", fragment: None },
    bindings: &[BindingKind::ReadBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGE_SOLID: Program = Program {
    name: "page_solid",
    wgsl: include_str!("page_solid.wgsl"),
    stages: Stages::Render { vertex: "page_solid", fragment: None },
    bindings: &[BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_ASSIGN: Program = Program {
    name: "pages_assign",
    wgsl: include_str!("pages_assign.wgsl"),
    stages: Stages::Compute("pages_assign"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_COUNT: Program = Program {
    name: "pages_count",
    wgsl: include_str!("pages_count.wgsl"),
    stages: Stages::Compute("pages_count"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_FIT: Program = Program {
    name: "pages_fit",
    wgsl: include_str!("pages_fit.wgsl"),
    stages: Stages::Compute("pages_fit"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_KEEP: Program = Program {
    name: "pages_keep",
    wgsl: include_str!("pages_keep.wgsl"),
    stages: Stages::Compute("pages_keep"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_WIDEN: Program = Program {
    name: "pages_widen",
    wgsl: include_str!("pages_widen.wgsl"),
    stages: Stages::Compute("pages_widen"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static PAGES_WANT: Program = Program {
    name: "pages_want",
    wgsl: include_str!("pages_want.wgsl"),
    stages: Stages::Compute("pages_want"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &["HAS_AREA_LIGHTS", "HAS_PROFILES", "HAS_RESIDUAL", "HYBRID_MAPS", "MAY_LACK_NORMALS", "OF_RAYS"],
};
static SOURCE_COLLECT: Program = Program {
    name: "source_collect",
    wgsl: include_str!("source_collect.wgsl"),
    stages: Stages::Compute("source_collect"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS"],
};
static SOURCE_SAMPLE: Program = Program {
    name: "source_sample",
    wgsl: include_str!("source_sample.wgsl"),
    stages: Stages::Compute("source_sample"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static SOURCE_SHADE: Program = Program {
    name: "source_shade",
    wgsl: include_str!("source_shade.wgsl"),
    stages: Stages::Compute("source_shade"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &["HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE", "TINTS_LIGHT"],
};
static PHOTON_GATHER: Program = Program {
    name: "photon_gather",
    wgsl: include_str!("photon_gather.wgsl"),
    stages: Stages::Compute("photon_gather"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PHOTON_REFLECT: Program = Program {
    name: "photon_reflect",
    wgsl: include_str!("photon_reflect.wgsl"),
    stages: Stages::Compute("photon_reflect"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS"],
};
static PHOTON_SHOOT: Program = Program {
    name: "photon_shoot",
    wgsl: include_str!("photon_shoot.wgsl"),
    stages: Stages::Compute("photon_shoot"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "HAS_PROFILES", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_SHOW_LEFT: Program = Program {
    name: "patch_show_left",
    wgsl: include_str!("patch_show_left.wgsl"),
    stages: Stages::Compute("patch_show_left"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_ASK: Program = Program {
    name: "patch_ask",
    wgsl: include_str!("patch_ask.wgsl"),
    stages: Stages::Compute("patch_ask"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_INTERPOLATE: Program = Program {
    name: "patch_interpolate",
    wgsl: include_str!("patch_interpolate.wgsl"),
    stages: Stages::Compute("patch_interpolate"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["HAS_FINISHES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE"],
};
static PATCH_SHOW: Program = Program {
    name: "patch_show",
    wgsl: include_str!("patch_show.wgsl"),
    stages: Stages::Compute("patch_show"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_SHOW_POINTS: Program = Program {
    name: "patch_show_points",
    wgsl: include_str!("patch_show_points.wgsl"),
    stages: Stages::Compute("patch_show_points"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_FINISH: Program = Program {
    name: "patch_finish",
    wgsl: include_str!("patch_finish.wgsl"),
    stages: Stages::Compute("patch_finish"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &[],
};
static PATCH_GATHER: Program = Program {
    name: "patch_gather",
    wgsl: include_str!("patch_gather.wgsl"),
    stages: Stages::Compute("patch_gather"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &[],
};
static PATCH_SHARE: Program = Program {
    name: "patch_share",
    wgsl: include_str!("patch_share.wgsl"),
    stages: Stages::Compute("patch_share"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 4,
    constants: &[],
};
static PATCH_TRACE: Program = Program {
    name: "patch_trace",
    wgsl: include_str!("patch_trace.wgsl"),
    stages: Stages::Compute("patch_trace"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 4,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_FIND_NEIGHBORS: Program = Program {
    name: "patch_find_neighbors",
    wgsl: include_str!("patch_find_neighbors.wgsl"),
    stages: Stages::Compute("patch_find_neighbors"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_SEAT: Program = Program {
    name: "patch_seat",
    wgsl: include_str!("patch_seat.wgsl"),
    stages: Stages::Compute("patch_seat"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 4,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static PATCH_UPKEEP: Program = Program {
    name: "patch_upkeep",
    wgsl: include_str!("patch_upkeep.wgsl"),
    stages: Stages::Compute("patch_upkeep"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &[],
};
static POINTS_TO_RECEIVERS: Program = Program {
    name: "points_to_receivers",
    wgsl: include_str!("points_to_receivers.wgsl"),
    stages: Stages::Compute("points_to_receivers"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS", "OF_RAYS"],
};
static PROXY_ADD: Program = Program {
    name: "proxy_add",
    wgsl: include_str!("proxy_add.wgsl"),
    stages: Stages::Compute("proxy_add"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::WriteBuffer],
    params_bytes: 80,
    constants: &[],
};
static PROXY_LIGHT: Program = Program {
    name: "proxy_light",
    wgsl: include_str!("proxy_light.wgsl"),
    stages: Stages::Render { vertex: "proxy_vertex", fragment: Some("proxy_light") },
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 80,
    constants: &["HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE"],
};
static PROXY_VERTEX: Program = Program {
    name: "proxy_vertex",
    wgsl: include_str!("proxy_vertex.wgsl"),
    stages: Stages::Render { vertex: "proxy_vertex", fragment: None },
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer],
    params_bytes: 80,
    constants: &[],
};
static PRUNE: Program = Program {
    name: "prune",
    wgsl: include_str!("prune.wgsl"),
    stages: Stages::Compute("prune"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &["HAS_AREA_LIGHTS", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS"],
};
static QUERY_INSTANCES: Program = Program {
    name: "query_instances",
    wgsl: include_str!("query_instances.wgsl"),
    stages: Stages::Compute("query_instances"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &[],
};
static RASTER_COPY: Program = Program {
    name: "raster_copy",
    wgsl: include_str!("raster_copy.wgsl"),
    stages: Stages::Compute("raster_copy"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 8,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static RASTER_PLAIN: Program = Program {
    name: "raster_plain",
    wgsl: include_str!("raster_plain.wgsl"),
    stages: Stages::Render { vertex: "raster_vertex", fragment: Some("raster_plain") },
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &["OF_RAYS"],
};
static RASTER_TESTED: Program = Program {
    name: "raster_tested",
    wgsl: include_str!("raster_tested.wgsl"),
    stages: Stages::Render { vertex: "raster_vertex", fragment: Some("raster_tested") },
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 8,
    constants: &["HAS_ALPHA_TEXTURES", "OF_RAYS", "TESTS_MATERIALS"],
};
static RASTER_VERTEX: Program = Program {
    name: "raster_vertex",
    wgsl: include_str!("raster_vertex.wgsl"),
    stages: Stages::Render { vertex: "raster_vertex", fragment: None },
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 0,
    constants: &[],
};
static REACH_BY_RAYS: Program = Program {
    name: "reach_by_rays",
    wgsl: include_str!("reach_by_rays.wgsl"),
    stages: Stages::Compute("reach_by_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SHADOWS", "HAS_SOFT_LIGHTS", "IN_SOFTWARE", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "SKIPS_LOST_GLINTS", "TESTS_MATERIALS", "TINTS_LIGHT", "WIDE_MASKS"],
};
static REACH_BY_MAPS: Program = Program {
    name: "reach_by_maps",
    wgsl: include_str!("reach_by_maps.wgsl"),
    stages: Stages::Compute("reach_by_maps"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Depth), BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &["HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "HYBRID_MAPS", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "SKIPS_LOST_GLINTS", "TINTS_LIGHT", "WIDE_MASKS"],
};
static REACH_WITHOUT_PAGES: Program = Program {
    name: "reach_without_pages",
    wgsl: include_str!("reach_without_pages.wgsl"),
    stages: Stages::Compute("reach_without_pages"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "HYBRID_MAPS", "IN_SOFTWARE", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "SKIPS_LOST_GLINTS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static REACH_BY_QUERIES: Program = Program {
    name: "reach_by_queries",
    wgsl: include_str!("reach_by_queries.wgsl"),
    stages: Stages::Compute("reach_by_queries"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::AccelerationStructure, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "SKIPS_LOST_GLINTS", "TESTS_MATERIALS", "TINTS_LIGHT", "WIDE_MASKS"],
};
static REACH_BY_LATTICE: Program = Program {
    name: "reach_by_lattice",
    wgsl: include_str!("reach_by_lattice.wgsl"),
    stages: Stages::Compute("reach_by_lattice"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "IS_FAST", "LATTICE_TAKES_EMITTERS", "LATTICE_TAKES_HARD", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static QUEUE_CLOSE: Program = Program {
    name: "queue_close",
    wgsl: include_str!("queue_close.wgsl"),
    stages: Stages::Compute("queue_close"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static QUEUE_OPEN: Program = Program {
    name: "queue_open",
    wgsl: include_str!("queue_open.wgsl"),
    stages: Stages::Compute("queue_open"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static REACH_BY_QUEUED_CONES: Program = Program {
    name: "reach_by_queued_cones",
    wgsl: include_str!("reach_by_queued_cones.wgsl"),
    stages: Stages::Compute("reach_by_queued_cones"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["CUTS_BEAMS", "EMITTER_STEPS", "FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static REACH_BY_QUEUED_RAYS: Program = Program {
    name: "reach_by_queued_rays",
    wgsl: include_str!("reach_by_queued_rays.wgsl"),
    stages: Stages::Compute("reach_by_queued_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "IS_FAST", "MAY_LACK_NORMALS", "OF_RAYS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static REACH_BY_CONES: Program = Program {
    name: "reach_by_cones",
    wgsl: include_str!("reach_by_cones.wgsl"),
    stages: Stages::Compute("reach_by_cones"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadWriteTexture(TextureShape::Single, Format::R32Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["CUTS_BEAMS", "EMITTER_STEPS", "FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "IN_SOFTWARE", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "QUEUES_EMITTERS", "SKIPS_LOST_GLINTS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static REACH_BY_MANY_RAYS: Program = Program {
    name: "reach_by_many_rays",
    wgsl: include_str!("reach_by_many_rays.wgsl"),
    stages: Stages::Compute("reach_by_many_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 16,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_RESIDUAL", "HAS_SOFT_LIGHTS", "IN_SOFTWARE", "LATTICE_TAKES_EMITTERS", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "SKIPS_LOST_GLINTS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static REFLECTION_ADD: Program = Program {
    name: "reflection_add",
    wgsl: include_str!("reflection_add.wgsl"),
    stages: Stages::Compute("reflection_add"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["HAS_UNLIT"],
};
static REFLECTION_RAYS: Program = Program {
    name: "reflection_rays",
    wgsl: include_str!("reflection_rays.wgsl"),
    stages: Stages::Compute("reflection_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static RESIDUAL_OF_CORNERS: Program = Program {
    name: "residual_of_corners",
    wgsl: include_str!("residual_of_corners.wgsl"),
    stages: Stages::Compute("residual_of_corners"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_AREA_LIGHTS", "HAS_FLAT_TREE", "HAS_PROFILES", "HAS_SHADOWS", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static RESIDUAL_OF_PIXELS: Program = Program {
    name: "residual_of_pixels",
    wgsl: include_str!("residual_of_pixels.wgsl"),
    stages: Stages::Compute("residual_of_pixels"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::R32Float), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_SHADOWS", "IN_SOFTWARE", "OF_FRAGMENTS", "SHOWS_IRRADIANCE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static RESOLVE: Program = Program {
    name: "resolve",
    wgsl: include_str!("resolve.wgsl"),
    stages: Stages::Compute("resolve"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteTexture(TextureShape::Array, Format::Rgba32Uint), BindingKind::WriteBuffer, BindingKind::WriteBuffer, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 0,
    constants: &["BANK_IMAGES", "HAS_BOUNCE", "HAS_FINISHES", "HAS_SPILLED_TEXELS", "HAS_UNLIT", "IN_SOFTWARE", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE"],
};
static SHADE: Program = Program {
    name: "shade",
    wgsl: include_str!("shade.wgsl"),
    stages: Stages::Compute("shade"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 4,
    constants: &["HAS_AREA_LIGHTS", "HAS_FINISHES", "HAS_PROFILES", "HAS_RESIDUAL", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "REFLECTS", "SHOWS_IRRADIANCE", "TINTS_LIGHT"],
};
static SHOW_CELLS: Program = Program {
    name: "show_cells",
    wgsl: include_str!("show_cells.wgsl"),
    stages: Stages::Compute("show_cells"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &["FRUSTUM_CELLS"],
};
static SHOW_LIGHTS: Program = Program {
    name: "show_lights",
    wgsl: include_str!("show_lights.wgsl"),
    stages: Stages::Compute("show_lights"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &[],
};
static SHOW_MASK: Program = Program {
    name: "show_mask",
    wgsl: include_str!("show_mask.wgsl"),
    stages: Stages::Compute("show_mask"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 4,
    constants: &[],
};
static SKY_GATHER: Program = Program {
    name: "sky_gather",
    wgsl: include_str!("sky_gather.wgsl"),
    stages: Stages::Compute("sky_gather"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 8,
    constants: &["HAS_FINISHES", "OF_FRAGMENTS"],
};
static SKY_LINK: Program = Program {
    name: "sky_link",
    wgsl: include_str!("sky_link.wgsl"),
    stages: Stages::Compute("sky_link"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 8,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FLAT_TREE", "IN_SOFTWARE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static SKY_RAYS: Program = Program {
    name: "sky_rays",
    wgsl: include_str!("sky_rays.wgsl"),
    stages: Stages::Compute("sky_rays"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteBuffer],
    params_bytes: 8,
    constants: &["FILTERS_LIGHT", "HAS_ALPHA_TEXTURES", "HAS_FINISHES", "HAS_FLAT_TREE", "HAS_RESIDUAL", "IN_SOFTWARE", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "SHOWS_IRRADIANCE", "TESTS_MATERIALS", "TINTS_LIGHT"],
};
static SKY_SHADE: Program = Program {
    name: "sky_shade",
    wgsl: include_str!("sky_shade.wgsl"),
    stages: Stages::Compute("sky_shade"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &["HAS_FINISHES", "HAS_RESIDUAL", "HAS_SHADOWS", "MAY_LACK_NORMALS", "OF_BACKS", "OF_FRAGMENTS", "OF_RAYS", "SHOWS_IRRADIANCE"],
};
static SLOTS_OF_TILES: Program = Program {
    name: "slots_of_tiles",
    wgsl: include_str!("slots_of_tiles.wgsl"),
    stages: Stages::Compute("slots_of_tiles"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 16,
    constants: &["TINTS_LIGHT"],
};
static SLOTS_OF_RECEIVERS: Program = Program {
    name: "slots_of_receivers",
    wgsl: include_str!("slots_of_receivers.wgsl"),
    stages: Stages::Compute("slots_of_receivers"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &["FRUSTUM_CELLS"],
};
static SPILL_TEXELS: Program = Program {
    name: "spill_texels",
    wgsl: include_str!("spill_texels.wgsl"),
    stages: Stages::Compute("spill_texels"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::ReadBuffer, BindingKind::UniformBuffer, BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadTexture(TextureShape::Array, SampleKind::FilteredFloat), BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::Sampler, BindingKind::WriteTexture(TextureShape::Array, Format::Rgba16Float), BindingKind::ReadBuffer, BindingKind::ReadBuffer, BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint)],
    params_bytes: 4,
    constants: &["BANK_IMAGES", "HAS_FINISHES", "IN_SOFTWARE", "OF_FRAGMENTS", "OF_RAYS"],
};
static TO_TEXTURES: Program = Program {
    name: "to_textures",
    wgsl: include_str!("to_textures.wgsl"),
    stages: Stages::Compute("to_textures"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rgba8Unorm), BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rgba32Float)],
    params_bytes: 0,
    constants: &[],
};
static TONE_METER: Program = Program {
    name: "tone_meter",
    wgsl: include_str!("tone_meter.wgsl"),
    stages: Stages::Compute("tone_meter"),
    bindings: &[BindingKind::WriteBuffer, BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static TONE_COUNT: Program = Program {
    name: "tone_count",
    wgsl: include_str!("tone_count.wgsl"),
    stages: Stages::Compute("tone_count"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &[],
};
static TONE_MAP: Program = Program {
    name: "tone_map",
    wgsl: include_str!("tone_map.wgsl"),
    stages: Stages::Compute("tone_map"),
    bindings: &[BindingKind::UniformBuffer, BindingKind::ReadBuffer, BindingKind::WriteBuffer, BindingKind::ReadBuffer, BindingKind::ReadBuffer],
    params_bytes: 16,
    constants: &["HAS_UNLIT"],
};
static FILL_WITH_NONE: Program = Program {
    name: "fill_with_none",
    wgsl: include_str!("fill_with_none.wgsl"),
    stages: Stages::Compute("fill_with_none"),
    bindings: &[BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static SCATTER_TEXELS: Program = Program {
    name: "scatter_texels",
    wgsl: include_str!("scatter_texels.wgsl"),
    stages: Stages::Compute("scatter_texels"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteTexture(TextureShape::Single, Format::Rgba32Uint)],
    params_bytes: 20,
    constants: &[],
};
static SCATTER_WORDS: Program = Program {
    name: "scatter_words",
    wgsl: include_str!("scatter_words.wgsl"),
    stages: Stages::Compute("scatter_words"),
    bindings: &[BindingKind::ReadBuffer, BindingKind::WriteBuffer],
    params_bytes: 20,
    constants: &[],
};
static WATCH_END: Program = Program {
    name: "watch_end",
    wgsl: include_str!("watch_end.wgsl"),
    stages: Stages::Compute("watch_end"),
    bindings: &[BindingKind::ReadTexture(TextureShape::Single, SampleKind::Uint), BindingKind::WriteBuffer],
    params_bytes: 0,
    constants: &[],
};
static WATCH_START: Program = Program {
    name: "watch_start",
    wgsl: include_str!("watch_start.wgsl"),
    stages: Stages::Compute("watch_start"),
    bindings: &[BindingKind::WriteTexture(TextureShape::Single, Format::R32Uint)],
    params_bytes: 0,
    constants: &[],
};
