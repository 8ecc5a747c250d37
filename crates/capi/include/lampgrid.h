// lampgrid for C and C++. Licensed under MIT or Apache-2.0.
//
// - A function that can fail returns a LampgridStatus, and lampgrid_last_error() then says why.
// - A handle is a number that is never used twice. One that is null (all zeros), stale or of another
//   scene is an error. Handles may be used from any thread; calls on one object take turns.
// - A struct that starts with `struct_size` is filled by its `_defaults` function, and then edited.
// - A pointer is null, which is an error unless it is said to be optional, or else valid for the call.
//   lampgrid copies what it needs, and keeps no pointer. An array of no items may be null.
// - A list comes back through `items, capacity, count`. `*count` is set to its whole length. With null and 0
//   that is all; otherwise a capacity that is too small is an error.
// - Text is UTF-8 that ends with a zero. Colours are linear RGB, and angles are radians.
//
// Define LAMPGRID_VULKAN before including this file to record into your own command buffers.

#ifndef LAMPGRID_H
#define LAMPGRID_H

// Written by `cargo xtask c-header` from crates/capi/src. Do not edit it.

#include <stddef.h>
#include <stdint.h>

#if defined(LAMPGRID_VULKAN)
#include <vulkan/vulkan_core.h>
#endif

// The first camera that a file's scene uses, or else one that frames it.
#define LAMPGRID_ANY_CAMERA 4294967295

// How a call ended. Later versions may add more kinds of failure.
enum LampgridStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It did what was asked.
    LAMPGRID_STATUS_OK = 0,
    // A pointer is null or misaligned.
    LAMPGRID_STATUS_BAD_POINTER = 1,
    // A handle is null, stale, or of another scene.
    LAMPGRID_STATUS_BAD_HANDLE = 2,
    // A struct's size is none that this library knows.
    LAMPGRID_STATUS_BAD_SIZE = 3,
    // A value is out of range.
    LAMPGRID_STATUS_INVALID = 4,
    // The caller's array cannot hold the result.
    LAMPGRID_STATUS_TOO_SMALL = 5,
    // Something else in the scene still uses the item.
    LAMPGRID_STATUS_IN_USE = 6,
    // A file cannot be read or used.
    LAMPGRID_STATUS_FILE = 7,
    // This backend or device cannot do what was asked.
    LAMPGRID_STATUS_UNSUPPORTED = 8,
    // There is no usable device.
    LAMPGRID_STATUS_NO_DEVICE = 9,
    // The work does not fit the device's memory or limits.
    LAMPGRID_STATUS_OUT_OF_MEMORY = 10,
    // The device has been reset. What was made on it must be destroyed.
    LAMPGRID_STATUS_DEVICE_LOST = 11,
    // The driver has failed in another way.
    LAMPGRID_STATUS_DRIVER = 12,
    // A bug in lampgrid. The objects of that call can then only be destroyed.
    LAMPGRID_STATUS_PANIC = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LampgridStatus LampgridStatus;
#else
typedef uint32_t LampgridStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A position in the world. It has double precision, so that a far place is as exact as a near one.
typedef struct LampgridPoint {
    double x;
    double y;
    double z;
} LampgridPoint;

// A rotation, as a unit quaternion.
typedef struct LampgridQuat {
    float x;
    float y;
    float z;
    float w;
} LampgridQuat;

// A camera, which looks along its own -z with its own +y up. The width that it sees follows from the image's
// shape. By default it is a perspective one at the origin.
typedef struct LampgridCamera {
    uint32_t struct_size;
    // The whole vertical field of view of a perspective camera.
    float fov_y;
    struct LampgridPoint position;
    // Turns the camera's axes into the world's.
    struct LampgridQuat rotation;
    // Unless this is 0, the camera is orthographic, and sees twice this height.
    float half_height;
    // Nothing nearer is seen.
    float near_depth;
    // Nothing further is seen; 0 is endless.
    float far_depth;
} LampgridCamera;

// A direction, a colour, or a position in an object's own space.
typedef struct LampgridVec3 {
    float x;
    float y;
    float z;
} LampgridVec3;

// One of the `LAMPGRID_PLANE_` constants. Its two letters are the axes along which `i` and `j` count.
typedef uint32_t LampgridPlane;

// Zero is false, and all else is true.
typedef uint32_t LampgridBool;

// A grid, and how lights are assigned to it. A light with no range needs a cut-off or bounds.
typedef struct LampgridGrid {
    uint32_t struct_size;
    LampgridPlane plane;
    // The side of a cell; 1 by default.
    double cell_size;
    // Whether cells are cubes, which tell floors apart. Otherwise they are endless columns.
    LampgridBool layered;
    // The most lights that a cell keeps; 0 drops none.
    uint32_t capacity;
    // A light ends where it gives less than this.
    float cutoff_lux;
    // Whether only the cells around the box from `bounds_min` to `bounds_max` get lights.
    LampgridBool has_bounds;
    struct LampgridPoint bounds_min;
    struct LampgridPoint bounds_max;
} LampgridGrid;

// One of the `LAMPGRID_LIGHT_` constants.
typedef uint32_t LampgridLightKind;

// A set of up to eight layers, one a bit. Objects lie on layers, and lights choose among them.
typedef uint32_t LampgridLayers;

// A light. By default it is a white, endless point of 1 candela at the origin, which casts a hard shadow.
typedef struct LampgridLight {
    uint32_t struct_size;
    LampgridLightKind kind;
    // Where its middle is.
    struct LampgridPoint position;
    // Of any length but 0.
    struct LampgridVec3 direction;
    // A rectangle's width runs as nearly along this as it can.
    struct LampgridVec3 right;
    struct LampgridVec3 color;
    // In the unit of its kind.
    float intensity;
    // The distance at which it has faded to nothing; 0 is endless.
    float range;
    // That of a disc, a sphere or a tube. It softens the shadows of a point or a spot, and as an angle those of
    // a directional light.
    float radius;
    // The half-angle at which a spot starts to fade.
    float inner_angle;
    // The half-angle, at most a right angle, at which a spot is gone.
    float outer_angle;
    // A rectangle's whole width.
    float width;
    // A rectangle's whole height.
    float height;
    // A tube's whole length.
    float length;
    LampgridBool casts_shadow;
    // Objects on these layers are lit.
    LampgridLayers lit_layers;
    // Objects on these layers block it.
    LampgridLayers caster_layers;
} LampgridLight;

// The lights of every cell of a grid. A light's index is its place in the array that was assigned.
typedef struct LampgridClusters {
    uint64_t id;
} LampgridClusters;

// One cell. Its layer is 0 unless the grid is layered.
typedef struct LampgridCell {
    int32_t i;
    int32_t j;
    int32_t layer;
} LampgridCell;

// Where one cell's list lies in `lampgrid_clusters_lists`.
typedef struct LampgridSpan {
    uint32_t offset;
    uint32_t count;
} LampgridSpan;

// Air that scatters light once on its way to the camera. By default it is white and even, and of no density.
typedef struct LampgridFog {
    uint32_t struct_size;
    // The share of light that it takes out of a ray, for each unit of length.
    float density;
    // The share of that which it scatters rather than absorbs.
    struct LampgridVec3 color;
    // From -0.95 to 0.95. Above 0 it glows most around a light that the camera faces.
    float anisotropy;
    // It ends this far from the camera.
    float range;
    // Above its base it thins by a factor of e over each such height; 0 is even fog.
    float falloff_height;
    // The y up to which it has its whole density.
    double base_height;
} LampgridFog;

// A point at which light is measured. By default it is on the first layer, and has no normal.
typedef struct LampgridReceiver {
    uint32_t struct_size;
    // Only lights that light one of these count.
    LampgridLayers layers;
    // It may lie exactly on a triangle.
    struct LampgridPoint position;
    // The way that it faces, of any length. With zero it faces each light in turn.
    struct LampgridVec3 normal;
} LampgridReceiver;

// One of the `LAMPGRID_BACKEND_` constants.
typedef uint32_t LampgridBackend;

// One of the `LAMPGRID_SHOW_` constants.
typedef uint32_t LampgridShow;

// One of the `LAMPGRID_SHADOWS_` constants.
typedef uint32_t LampgridShadows;

// How a frame is drawn. Wherever a function takes settings, null stands for the defaults.
typedef struct LampgridSettings {
    uint32_t struct_size;
    // What the image holds.
    LampgridShow show;
    LampgridShadows shadows;
    // Whether a GPU may miss a shadow that is a pixel wide, for speed.
    LampgridBool fast;
    // Samples a pixel, from 1 to 256.
    uint32_t samples;
    // Whether `exposure_ev` is used. Otherwise the image is metered.
    LampgridBool has_exposure;
    // EV100; higher is darker.
    float exposure_ev;
    // Whether `cutoff_lux` is used. Otherwise it is chosen from the scene, if some light has no range.
    LampgridBool has_cutoff;
    // A light fades out as it falls from twice this many lux to this many; 0 keeps all light.
    float cutoff_lux;
    // The side of a cell; 0 is chosen from the scene.
    float cell_size;
    // The most lights that a cell keeps; 0 drops none.
    uint32_t capacity;
    // Rays to a light with a radius, from 1 to 128. One cone stands in for the default 64.
    uint32_t soft_rays;
    // Whether neighbouring pixels share work on soft shadows, on a GPU, and emitters fade out sooner. It suits real time.
    LampgridBool shared_shadows;
    // Whether emissive surfaces are lights.
    LampgridBool emitters;
    // Whether smooth surfaces show the lit scene.
    LampgridBool reflections;
    // Whether a GPU works out bounce light, a little in every frame.
    LampgridBool live_bounce;
    // `lampgrid_render` first draws so many frames of bounce light alone. A still scene settles in 24.
    uint32_t settling_frames;
    // The pool of shadow maps, from 1 to 1,024 MiB.
    uint32_t shadow_memory_mib;
    // Textures lose their finest levels to fit this; 0 is what the device can spare.
    uint32_t texture_memory_mib;
    // Whether instances that overlap and stand still share one tree, for a longer first frame and faster ones after it.
    LampgridBool flatten;
} LampgridSettings;

// Draws scenes on a device of its own. It keeps what it made from a scene, so the next frame costs only its edits.
typedef struct LampgridRenderer {
    uint64_t id;
} LampgridRenderer;

// Everything that is drawn and everything that shines. An edit that is refused leaves it as it was.
typedef struct LampgridScene {
    uint64_t id;
} LampgridScene;

// One of the `LAMPGRID_FORMAT_` constants. Rows run from the top, with no gaps.
typedef uint32_t LampgridFormat;

// A mesh in a scene.
typedef struct LampgridMeshId {
    uint64_t id;
} LampgridMeshId;

// Places an object in the world: where its three axes point, and where its origin lands.
typedef struct LampgridTransform {
    struct LampgridVec3 x_axis;
    struct LampgridVec3 y_axis;
    struct LampgridVec3 z_axis;
    struct LampgridPoint translation;
} LampgridTransform;

// One placed copy of a mesh. By default it is visible, on the first layer, and not moved.
typedef struct LampgridInstance {
    uint32_t struct_size;
    // A hidden instance is neither drawn nor casts a shadow.
    LampgridBool visible;
    struct LampgridMeshId mesh;
    struct LampgridTransform transform;
    // Lights choose by these whom they light, and who blocks them.
    LampgridLayers layers;
} LampgridInstance;

// An instance in a scene.
typedef struct LampgridInstanceId {
    uint64_t id;
} LampgridInstanceId;

// A light in a scene.
typedef struct LampgridLightId {
    uint64_t id;
} LampgridLightId;

// A texture in a scene.
typedef struct LampgridTextureId {
    uint64_t id;
} LampgridTextureId;

// One of the `LAMPGRID_ALPHA_` constants.
typedef uint32_t LampgridAlphaMode;

// glTF's metallic-roughness material. Each texture is optional, repeats, and multiplies its factor. By default it
// is a rough, white dielectric.
typedef struct LampgridMaterial {
    uint32_t struct_size;
    struct LampgridVec3 base_color;
    float alpha;
    LampgridAlphaMode alpha_mode;
    float alpha_cutoff;
    // From 0, a dielectric, to 1.
    float metallic;
    // Perceptual roughness, from 0 to 1.
    float roughness;
    // Scales a dielectric's highlights, from 0 to 1.
    float specular;
    // From 0 to 1, how much light passes through, as thin glass of the base colour.
    float transmission;
    // In nits.
    struct LampgridVec3 emission;
    // Whether cameras see the back too. Light is always blocked by both sides.
    LampgridBool double_sided;
    // Shows the base colour as it is, whatever the lights and the exposure.
    LampgridBool unlit;
    LampgridBool casts_shadow;
    // Scales the normal texture's x and y.
    float normal_scale;
    struct LampgridTextureId base_color_texture;
    // Roughness in green, and metalness in blue.
    struct LampgridTextureId metallic_roughness_texture;
    // In tangent space.
    struct LampgridTextureId normal_texture;
    // In red, the share of ambient light that arrives.
    struct LampgridTextureId occlusion_texture;
    struct LampgridTextureId emission_texture;
} LampgridMaterial;

// A material in a scene.
typedef struct LampgridMaterialId {
    uint64_t id;
} LampgridMaterialId;

// Triangles of one material, in an object's own space. The arrays are packed. By default there are none.
typedef struct LampgridMesh {
    uint32_t struct_size;
    uint32_t vertex_count;
    struct LampgridMaterialId material;
    // Three floats a vertex.
    const float *positions;
    // Optional: three floats a vertex. Without them it is flat-shaded.
    const float *normals;
    // Optional: four floats a vertex, the last being the bitangent's sign. Without them they follow the UVs.
    const float *tangents;
    // Optional: two floats a vertex, with (0, 0) at the top left.
    const float *uvs;
    // Optional: four floats a vertex, which multiply the base colour.
    const float *colors;
    // Three a triangle, counter-clockwise as seen from the front.
    const uint32_t *indices;
    uint32_t triangle_count;
} LampgridMesh;

#if defined(LAMPGRID_VULKAN)
// Any of the `LAMPGRID_FEATURE_` bits: what you have enabled on your device. None is required.
typedef uint32_t LampgridFeatures;
#endif

#if defined(LAMPGRID_VULKAN)
// Your device. The handles must belong together, and outlive all that lampgrid makes on them. It destroys none.
typedef struct LampgridVulkanDevice {
    uint32_t struct_size;
    // The family of the queue that will run the commands. It does graphics and compute.
    uint32_t queue_family;
    // Your loader's `vkGetInstanceProcAddr`.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    // Made with an `apiVersion` of 1.3 or later.
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    // Optional.
    VkPipelineCache pipeline_cache;
    LampgridFeatures features;
} LampgridVulkanDevice;
#endif

#if defined(LAMPGRID_VULKAN)
// Surfaces that you have drawn. The images are single-sampled and made for sampling, and must last until the frame
// has finished. By default depths are floats and normals are signed.
typedef struct LampgridGBuffer {
    uint32_t struct_size;
    // The layout that all three are in; `VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL` by default.
    VkImageLayout layout;
    // A view of the depth alone, cleared to the far plane's value.
    VkImageView depth;
    // The world's normal in RGB. With an albedo, the roughness is in A.
    VkImageView normals;
    // Optional: base colour in RGB, and metalness in A. Without it surfaces are white and matt.
    VkImageView albedo;
    uint32_t width;
    uint32_t height;
    // The projection, column by column, for a view along -z, where a clip y of -1 is the first row. It may be
    // reversed, infinite, jittered or orthographic.
    float clip_from_view[16];
    // Where the camera is.
    struct LampgridPoint position;
    // Turns the camera's axes into the world's.
    struct LampgridQuat rotation;
    // The bits of a fixed-point depth; 0 for floats.
    uint32_t depth_bits;
    // Whether normals are stored from 0 to 1.
    LampgridBool unsigned_normals;
} LampgridGBuffer;
#endif

#if defined(LAMPGRID_VULKAN)
// Lights your own surfaces on your device, with shadows from your own geometry or your own shaders.
typedef struct LampgridLighting {
    uint64_t id;
} LampgridLighting;
#endif

#if defined(LAMPGRID_VULKAN)
// A triangle list in your own storage buffers, which must last until the frame has finished. By default its
// vertices are packed and in the world's coordinates, and it has no indices.
typedef struct LampgridCaster {
    uint32_t struct_size;
    // The bytes from one vertex to the next.
    uint32_t stride;
    // Each vertex starts with three floats, its position. The range is in bytes, and is not `VK_WHOLE_SIZE`.
    VkDescriptorBufferInfo vertices;
    // Its range is a multiple of 4 bytes.
    VkDescriptorBufferInfo indices;
    // `VK_INDEX_TYPE_UINT16`, `VK_INDEX_TYPE_UINT32` or `VK_INDEX_TYPE_NONE_KHR`.
    VkIndexType index_type;
    uint32_t triangle_count;
    struct LampgridTransform transform;
} LampgridCaster;
#endif

#if defined(LAMPGRID_VULKAN)
// What a recorded frame leaves, as storage buffers with pixels in rows from the top. Later commands may read them
// with no barrier, until the next frame is recorded. `lampgrid.glsl` has the functions that read the masks.
typedef struct LampgridOutputs {
    uint32_t struct_size;
    // The bits of a mask for each light.
    uint32_t bits;
    // Four floats a pixel: linear light, and coverage.
    VkDescriptorBufferInfo radiance;
    // Four bytes a pixel: exposed and tone-mapped sRGB.
    VkDescriptorBufferInfo picture;
    // The lights, of 64 bytes each.
    VkDescriptorBufferInfo lights;
    // The cells' lists of lights.
    VkDescriptorBufferInfo lists;
    // For each pixel, where its list starts and how long it is.
    VkDescriptorBufferInfo pixel_lists;
    // For each tile of 8 by 8 pixels, its first word and its words a pixel.
    VkDescriptorBufferInfo tiles;
    // The words of the masks.
    VkDescriptorBufferInfo words;
    // For each pixel, three floats that are its position, and a packed normal.
    VkDescriptorBufferInfo points;
    // What the positions of lights and points are measured from.
    struct LampgridPoint origin;
    // The first row whose masks exist.
    uint32_t first_row;
    // How many rows' masks exist: all, unless they would take over 256 MiB.
    uint32_t row_count;
} LampgridOutputs;
#endif

#if defined(LAMPGRID_VULKAN)
// Records your commands that write the masks, which are all zeros. It is called for each band of rows, between full
// barriers; `masks` has no radiance and no picture yet. It must return, and must not use the lighting that calls it.
typedef void (*LampgridMaskWriter)(void *user, VkCommandBuffer commands, const struct LampgridOutputs *masks);
#endif

#if defined(LAMPGRID_VULKAN)
// Where shadows come from: casters, or else a function of yours. By default there is neither.
typedef struct LampgridOcclusion {
    uint32_t struct_size;
    uint32_t caster_count;
    // These take the place of any before. The frame copies them, and builds a tree on the device.
    const struct LampgridCaster *casters;
    // Optional.
    LampgridMaskWriter write_masks;
    // What that is called with.
    void *user;
} LampgridOcclusion;
#endif

#if defined(LAMPGRID_VULKAN)
// What a finished frame did.
typedef struct LampgridReport {
    uint32_t struct_size;
    // False, like all else here, if the slot has had no frame since its last report.
    LampgridBool has_frame;
    // False if it ran out of room, and so left light out. Later frames have more.
    LampgridBool complete;
    // The lights whose shadows were drawn.
    uint32_t shadowed_lights;
    // The pairs of visible cell and light that did not fit the capacity.
    uint64_t dropped_lights;
    // The device memory that is held.
    uint64_t memory_bytes;
    // The milliseconds of all its passes.
    float milliseconds;
} LampgridReport;
#endif

#if defined(LAMPGRID_VULKAN)
// Records frames of a scene on your device, and keeps the scene there from one to the next.
typedef struct LampgridStages {
    uint64_t id;
} LampgridStages;
#endif

// The ground, where y is up.
#define LAMPGRID_PLANE_XZ 0

// The ground, where z is up.
#define LAMPGRID_PLANE_XY 1

// The ground, where x is up.
#define LAMPGRID_PLANE_YZ 2

// Shines equally in all directions, in candela.
#define LAMPGRID_LIGHT_POINT 0

// Shines in a cone about its direction, in candela.
#define LAMPGRID_LIGHT_SPOT 1

// Shines along its direction from infinitely far away, in lux.
#define LAMPGRID_LIGHT_DIRECTIONAL 2

// A panel of a width and a height that shines along its direction, in nits.
#define LAMPGRID_LIGHT_RECTANGLE 3

// A round panel of a radius, in nits.
#define LAMPGRID_LIGHT_DISC 4

// A ball of a radius, in nits.
#define LAMPGRID_LIGHT_SPHERE 5

// A cylinder of a radius and a length that lies along its direction, in nits.
#define LAMPGRID_LIGHT_TUBE 6

// The best GPU, or else the CPU.
#define LAMPGRID_BACKEND_AUTO 0

// Threads on the CPU.
#define LAMPGRID_BACKEND_CPU 1

// A Vulkan 1.3 device.
#define LAMPGRID_BACKEND_VULKAN 2

// An adapter of wgpu, in a library that was built with that feature.
#define LAMPGRID_BACKEND_WGPU 3

// Four bytes a pixel: exposed and tone-mapped sRGB, and 255.
#define LAMPGRID_FORMAT_RGBA8 0

// Four floats a pixel: linear light before exposure, with unlit colours added, and coverage.
#define LAMPGRID_FORMAT_RGBA32F 1

// Alpha means nothing.
#define LAMPGRID_ALPHA_OPAQUE 0

// The surface and its shadow exist only where alpha is at least the cutoff.
#define LAMPGRID_ALPHA_MASK 1

// The surface is laid over what is behind it.
#define LAMPGRID_ALPHA_BLEND 2

// Luminance in nits.
#define LAMPGRID_SHOW_SHADED 0

// Direct lux on each triangle's own normal.
#define LAMPGRID_SHOW_IRRADIANCE 1

// The lights of each pixel's cell, from blue for one, through green for 16, to red for 256.
#define LAMPGRID_SHOW_LIGHTS 2

// Each cell in a colour of its own.
#define LAMPGRID_SHOW_CELLS 3

// Each light that reaches a pixel adds a colour of its own.
#define LAMPGRID_SHOW_MASK 4

// The fastest on the device.
#define LAMPGRID_SHADOWS_AUTO 0

// A ray to each light, which is exact.
#define LAMPGRID_SHADOWS_RAYS 1

// Cached virtual shadow maps, on a GPU.
#define LAMPGRID_SHADOWS_MAPS 2

// Maps, but rays where a light's map would be tiny.
#define LAMPGRID_SHADOWS_HYBRID 3

// Nothing blocks any light.
#define LAMPGRID_SHADOWS_OFF 4

#if defined(LAMPGRID_VULKAN)
// `dynamicRendering`, `multiDrawIndirect`, `drawIndirectFirstInstance` and `drawIndirectCount`: for rasterised
// surfaces and shadow maps.
#define LAMPGRID_FEATURE_RASTER 1
#endif

#if defined(LAMPGRID_VULKAN)
// `rayQuery`, `accelerationStructure` and `bufferDeviceAddress`, with `VK_KHR_ray_query`,
// `VK_KHR_acceleration_structure` and `VK_KHR_deferred_host_operations`: for hardware shadow rays.
#define LAMPGRID_FEATURE_RAY_QUERIES 2
#endif

#if defined(LAMPGRID_VULKAN)
// `samplerAnisotropy`: for sharp textures at a slant.
#define LAMPGRID_FEATURE_ANISOTROPY 4
#endif

#if defined(LAMPGRID_VULKAN)
// `textureCompressionBC`: compressed textures stay compressed.
#define LAMPGRID_FEATURE_BC 8
#endif

#if defined(LAMPGRID_VULKAN)
// `textureCompressionASTC_LDR`, likewise.
#define LAMPGRID_FEATURE_ASTC 16
#endif

#if defined(LAMPGRID_VULKAN)
// `textureCompressionETC2`, likewise.
#define LAMPGRID_FEATURE_ETC2 32
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0".
const char *lampgrid_version(void);

// Fills a camera of `size` bytes with the defaults.
LampgridStatus lampgrid_camera_defaults(struct LampgridCamera *camera, size_t size);

// Fills a camera of `size` bytes with a perspective one at `eye` that faces `target`, and sees from a thousandth
// of that distance.
LampgridStatus lampgrid_camera_look_at(struct LampgridPoint eye,
                                       struct LampgridPoint target,
                                       struct LampgridVec3 up,
                                       struct LampgridCamera *camera,
                                       size_t size);

// Fills a grid of `size` bytes with the defaults.
LampgridStatus lampgrid_grid_defaults(struct LampgridGrid *grid, size_t size);

// Assigns lights to all the cells that they cover.
LampgridStatus lampgrid_clusters_create(const struct LampgridGrid *grid,
                                        const struct LampgridLight *lights,
                                        size_t count,
                                        struct LampgridClusters *clusters);

// Frees the clusters. A null handle is passed over.
LampgridStatus lampgrid_clusters_destroy(struct LampgridClusters clusters);

// Starts again with other lights, in the same memory. If one of them is refused, none may be left.
LampgridStatus lampgrid_clusters_reassign(struct LampgridClusters clusters,
                                          const struct LampgridLight *lights,
                                          size_t count);

// Replaces one light, at a cost that follows the cells that change. The index after the last adds one, and a
// light of no intensity is in no cell.
LampgridStatus lampgrid_clusters_set_light(struct LampgridClusters clusters,
                                           uint32_t index,
                                           const struct LampgridLight *light);

// Lists the lights of the cell around `position`, by ascending index.
LampgridStatus lampgrid_clusters_at(struct LampgridClusters clusters,
                                    struct LampgridPoint position,
                                    uint32_t *items,
                                    size_t capacity,
                                    size_t *count);

// Gives the cell around `position`.
LampgridStatus lampgrid_clusters_cell_at(struct LampgridClusters clusters,
                                         struct LampgridPoint position,
                                         struct LampgridCell *cell);

// Lists the lights of all cells, as one array to upload. Edits leave gaps in it, which no span points into.
LampgridStatus lampgrid_clusters_lists(struct LampgridClusters clusters,
                                       uint32_t *items,
                                       size_t capacity,
                                       size_t *count);

// Lists the span of each cell from `first` to `last`, both included: `i` counts fastest, then `j`, then the layer.
LampgridStatus lampgrid_clusters_spans(struct LampgridClusters clusters,
                                       struct LampgridCell first,
                                       struct LampgridCell last,
                                       struct LampgridSpan *items,
                                       size_t capacity,
                                       size_t *count);

// Fills a fog of `size` bytes with the defaults.
LampgridStatus lampgrid_fog_defaults(struct LampgridFog *fog, size_t size);

// Fills a light of `size` bytes with the defaults.
LampgridStatus lampgrid_light_defaults(struct LampgridLight *light, size_t size);

// Fills a receiver of `size` bytes with the defaults.
LampgridStatus lampgrid_receiver_defaults(struct LampgridReceiver *receiver, size_t size);

// Starts a backend. `device` is optional: a part of the name of the device to use. `settings` are what it will
// mostly draw with, which guides `LAMPGRID_BACKEND_AUTO`; each frame may have others.
LampgridStatus lampgrid_renderer_create(LampgridBackend backend,
                                        const char *device,
                                        const struct LampgridSettings *settings,
                                        struct LampgridRenderer *renderer);

// Frees the renderer and its device. A null handle is passed over.
LampgridStatus lampgrid_renderer_destroy(struct LampgridRenderer renderer);

// Lists the bytes of the device's name, with the zero that ends it.
LampgridStatus lampgrid_renderer_device_name(struct LampgridRenderer renderer,
                                             char *items,
                                             size_t capacity,
                                             size_t *count);

// Draws an image into `pixels`, which has room for `size` bytes, and returns once it is there.
LampgridStatus lampgrid_render(struct LampgridRenderer renderer,
                               struct LampgridScene scene,
                               const struct LampgridCamera *camera,
                               const struct LampgridSettings *settings,
                               uint32_t width,
                               uint32_t height,
                               LampgridFormat format,
                               void *pixels,
                               size_t size);

// Gives the shadowed lux at each of `count` receivers. Ambient and bounce light are left out.
LampgridStatus lampgrid_light_at(struct LampgridRenderer renderer,
                                 struct LampgridScene scene,
                                 const struct LampgridSettings *settings,
                                 const struct LampgridReceiver *receivers,
                                 size_t count,
                                 struct LampgridVec3 *lux);

// Makes an empty scene.
LampgridStatus lampgrid_scene_create(struct LampgridScene *scene);

// Frees the scene and all that is in it. A null handle is passed over.
LampgridStatus lampgrid_scene_destroy(struct LampgridScene scene);

// Sets the nits that arrive from all around and are never shadowed.
LampgridStatus lampgrid_scene_set_ambient(struct LampgridScene scene, struct LampgridVec3 luminance);

// Sets the fog, or with null clears it.
LampgridStatus lampgrid_scene_set_fog(struct LampgridScene scene, const struct LampgridFog *fog);

// Opens a `.gltf` or `.glb` file, to be seen through its camera of that index or `LAMPGRID_ANY_CAMERA`. A file with
// no light gets a sun and a sky.
LampgridStatus lampgrid_scene_open(const char *path,
                                   uint32_t camera,
                                   struct LampgridScene *scene);

// Lists the bytes of a text, with the zero that ends it. It has a line for each thing in the scene's file that was
// mended, left out or added.
LampgridStatus lampgrid_scene_warnings(struct LampgridScene scene,
                                       char *items,
                                       size_t capacity,
                                       size_t *count);

// Fills a camera of `size` bytes with the file's, in its present pose, for an image of this width and height.
LampgridStatus lampgrid_scene_camera(struct LampgridScene scene,
                                     uint32_t width,
                                     uint32_t height,
                                     struct LampgridCamera *camera,
                                     size_t size);

// Fills settings of `size` bytes with the defaults, and the exposure that the scene's file asks for.
LampgridStatus lampgrid_scene_settings(struct LampgridScene scene,
                                       struct LampgridSettings *settings,
                                       size_t size);

// Lists how many seconds each of the file's animations lasts.
LampgridStatus lampgrid_scene_animations(struct LampgridScene scene,
                                         double *items,
                                         size_t capacity,
                                         size_t *count);

// Puts the scene in the pose of one of its file's animations, which loops.
LampgridStatus lampgrid_scene_animate(struct LampgridScene scene, uint32_t animation, double seconds);

// Lights the scene with an equirectangular `.hdr` or `.exr` file times `intensity`. A null path removes the sky.
LampgridStatus lampgrid_scene_set_sky(struct LampgridScene scene,
                                      const char *path,
                                      float intensity);

// Fills an instance of `size` bytes with the defaults.
LampgridStatus lampgrid_instance_defaults(struct LampgridInstance *instance, size_t size);

// Adds an instance.
LampgridStatus lampgrid_scene_add_instance(struct LampgridScene scene,
                                           const struct LampgridInstance *instance,
                                           struct LampgridInstanceId *id);

// Fills an instance of `size` bytes with one of the scene's.
LampgridStatus lampgrid_scene_get_instance(struct LampgridScene scene,
                                           struct LampgridInstanceId id,
                                           struct LampgridInstance *instance,
                                           size_t size);

// Replaces an instance, for example to move or hide it.
LampgridStatus lampgrid_scene_set_instance(struct LampgridScene scene,
                                           struct LampgridInstanceId id,
                                           const struct LampgridInstance *instance);

// Removes an instance.
LampgridStatus lampgrid_scene_remove_instance(struct LampgridScene scene, struct LampgridInstanceId id);

// Lists the scene's instances, with those of its file.
LampgridStatus lampgrid_scene_instances(struct LampgridScene scene,
                                        struct LampgridInstanceId *items,
                                        size_t capacity,
                                        size_t *count);

// Adds a light.
LampgridStatus lampgrid_scene_add_light(struct LampgridScene scene,
                                        const struct LampgridLight *light,
                                        struct LampgridLightId *id);

// Fills a light of `size` bytes with one of the scene's.
LampgridStatus lampgrid_scene_get_light(struct LampgridScene scene,
                                        struct LampgridLightId id,
                                        struct LampgridLight *light,
                                        size_t size);

// Replaces a light, for example to dim or turn it. It keeps any IES profile or picture that its file gave it.
LampgridStatus lampgrid_scene_set_light(struct LampgridScene scene,
                                        struct LampgridLightId id,
                                        const struct LampgridLight *light);

// Moves a light, which costs a frame less than replacing it.
LampgridStatus lampgrid_scene_move_light(struct LampgridScene scene,
                                         struct LampgridLightId id,
                                         struct LampgridPoint position);

// Removes a light.
LampgridStatus lampgrid_scene_remove_light(struct LampgridScene scene, struct LampgridLightId id);

// Lists the scene's lights, with those of its file and the suns of its sky.
LampgridStatus lampgrid_scene_lights(struct LampgridScene scene,
                                     struct LampgridLightId *items,
                                     size_t capacity,
                                     size_t *count);

// Adds a texture of four bytes a texel, in rows from the top, and makes its mipmaps. Colours are `srgb`; normals,
// roughness and occlusion are not.
LampgridStatus lampgrid_scene_add_texture(struct LampgridScene scene,
                                          uint32_t width,
                                          uint32_t height,
                                          const uint8_t *texels,
                                          LampgridBool srgb,
                                          struct LampgridTextureId *id);

// Removes a texture that no material uses.
LampgridStatus lampgrid_scene_remove_texture(struct LampgridScene scene, struct LampgridTextureId id);

// Fills a material of `size` bytes with the defaults.
LampgridStatus lampgrid_material_defaults(struct LampgridMaterial *material, size_t size);

// Adds a material.
LampgridStatus lampgrid_scene_add_material(struct LampgridScene scene,
                                           const struct LampgridMaterial *material,
                                           struct LampgridMaterialId *id);

// Replaces a material.
LampgridStatus lampgrid_scene_set_material(struct LampgridScene scene,
                                           struct LampgridMaterialId id,
                                           const struct LampgridMaterial *material);

// Removes a material that no mesh uses.
LampgridStatus lampgrid_scene_remove_material(struct LampgridScene scene, struct LampgridMaterialId id);

// Fills a mesh of `size` bytes with the defaults.
LampgridStatus lampgrid_mesh_defaults(struct LampgridMesh *mesh, size_t size);

// Adds a mesh. It is drawn only through instances.
LampgridStatus lampgrid_scene_add_mesh(struct LampgridScene scene,
                                       const struct LampgridMesh *mesh,
                                       struct LampgridMeshId *id);

// Moves a mesh's vertices, as a skin does. Only the positions, normals and tangents of `mesh` are read, and there
// must be as many as before.
LampgridStatus lampgrid_scene_pose_mesh(struct LampgridScene scene,
                                        struct LampgridMeshId id,
                                        const struct LampgridMesh *mesh);

// Removes a mesh that no instance uses.
LampgridStatus lampgrid_scene_remove_mesh(struct LampgridScene scene, struct LampgridMeshId id);

// Fills settings of `size` bytes with the defaults.
LampgridStatus lampgrid_settings_defaults(struct LampgridSettings *settings, size_t size);

// Why this thread's last failed call failed. It is never null, and lasts until the thread's next failure.
const char *lampgrid_last_error(void);

#if defined(LAMPGRID_VULKAN)
// Fills a device of `size` bytes with nulls.
LampgridStatus lampgrid_vulkan_device_defaults(struct LampgridVulkanDevice *device, size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Fills a G-buffer of `size` bytes with the defaults.
LampgridStatus lampgrid_gbuffer_defaults(struct LampgridGBuffer *gbuffer, size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Makes a lighting for at most `slots` unfinished frames or views at once, from 1 to 64.
LampgridStatus lampgrid_lighting_create(const struct LampgridVulkanDevice *device,
                                        uint32_t slots,
                                        struct LampgridLighting *lighting);
#endif

#if defined(LAMPGRID_VULKAN)
// Frees the lighting, whose frames the device must have finished. A null handle is passed over.
LampgridStatus lampgrid_lighting_destroy(struct LampgridLighting lighting);
#endif

#if defined(LAMPGRID_VULKAN)
// Replaces the lights. The cells' lists name each by its place in the array; only those that differ are uploaded.
LampgridStatus lampgrid_lighting_set_lights(struct LampgridLighting lighting,
                                            const struct LampgridLight *lights,
                                            size_t count);
#endif

#if defined(LAMPGRID_VULKAN)
// Sets the fog, or with null clears it. It ends at the G-buffer's surfaces, and the casters shadow it.
LampgridStatus lampgrid_lighting_set_fog(struct LampgridLighting lighting, const struct LampgridFog *fog);
#endif

#if defined(LAMPGRID_VULKAN)
// Records the lighting of one view, on the terms of `lampgrid_stages_record`. A null `occlusion` keeps the casters
// that were last handed over; after an error, hand them over again. Give a cut-off if a light has no range.
LampgridStatus lampgrid_lighting_record(struct LampgridLighting lighting,
                                        VkCommandBuffer commands,
                                        uint32_t slot,
                                        const struct LampgridGBuffer *gbuffer,
                                        const struct LampgridOcclusion *occlusion,
                                        const struct LampgridSettings *settings,
                                        struct LampgridOutputs *outputs,
                                        size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Fills a report of `size` bytes on the last frame in `slot`, which the device must have finished.
LampgridStatus lampgrid_lighting_report(struct LampgridLighting lighting,
                                        uint32_t slot,
                                        struct LampgridReport *report,
                                        size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Fills a caster of `size` bytes with the defaults.
LampgridStatus lampgrid_caster_defaults(struct LampgridCaster *caster, size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Fills an occlusion of `size` bytes with the defaults.
LampgridStatus lampgrid_occlusion_defaults(struct LampgridOcclusion *occlusion, size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Makes stages for at most `slots` unfinished frames or views at once, from 1 to 64.
LampgridStatus lampgrid_stages_create(const struct LampgridVulkanDevice *device,
                                      uint32_t slots,
                                      struct LampgridStages *stages);
#endif

#if defined(LAMPGRID_VULKAN)
// Frees the stages, whose frames the device must have finished. A null handle is passed over.
LampgridStatus lampgrid_stages_destroy(struct LampgridStages stages);
#endif

#if defined(LAMPGRID_VULKAN)
// Records a whole frame. `commands` must be recording, outside any render pass, and must be submitted once, in the
// order of recording, to one queue; after an error, not at all. The device must have finished the last frame in
// `slot`.
LampgridStatus lampgrid_stages_record(struct LampgridStages stages,
                                      VkCommandBuffer commands,
                                      uint32_t slot,
                                      struct LampgridScene scene,
                                      const struct LampgridCamera *camera,
                                      const struct LampgridSettings *settings,
                                      uint32_t width,
                                      uint32_t height,
                                      struct LampgridOutputs *outputs,
                                      size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// As `lampgrid_stages_record`, but it lights your G-buffer. The scene gives the lights and the casters.
LampgridStatus lampgrid_stages_record_over(struct LampgridStages stages,
                                           VkCommandBuffer commands,
                                           uint32_t slot,
                                           struct LampgridScene scene,
                                           const struct LampgridGBuffer *gbuffer,
                                           const struct LampgridSettings *settings,
                                           struct LampgridOutputs *outputs,
                                           size_t size);
#endif

#if defined(LAMPGRID_VULKAN)
// Fills a report of `size` bytes on the last frame in `slot`, which the device must have finished.
LampgridStatus lampgrid_stages_report(struct LampgridStages stages,
                                      uint32_t slot,
                                      struct LampgridReport *report,
                                      size_t size);
#endif

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LAMPGRID_H */
