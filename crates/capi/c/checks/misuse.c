// The mistakes that C allows. Each gives an error, and leaves the scene as it was.

#include "checks.h"

static float pixels[4 * PIXELS];

static LampgridStatus render(LampgridRenderer renderer, LampgridScene scene, const LampgridSettings *settings) {
    LampgridCamera camera = yard_camera();
    return lampgrid_render(renderer, scene, &camera, settings, SIDE, SIDE, LAMPGRID_FORMAT_RGBA32F, pixels,
                           sizeof pixels);
}

// Every call on one of the yard's items fails, in a message that has these words.
static void check_bad_items(LampgridScene scene, Yard yard, LampgridTextureId texture, const char *words) {
    LampgridLight light = yard_lamp();
    LampgridMaterial material = matt_grey();
    LampgridMesh mesh = square_of(yard.grey);
    LampgridInstance instance;
    OK(lampgrid_instance_defaults(&instance, sizeof instance));
    instance.mesh = yard.square;
    Yard made;
    FAILS(BAD_HANDLE, words, lampgrid_scene_get_light(scene, yard.lamp, &light, sizeof light));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_light(scene, yard.lamp, &light));
    FAILS(BAD_HANDLE, words, lampgrid_scene_move_light(scene, yard.lamp, LAMP));
    FAILS(BAD_HANDLE, words, lampgrid_scene_remove_light(scene, yard.lamp));
    FAILS(BAD_HANDLE, words, lampgrid_scene_add_instance(scene, &instance, &made.plate));
    FAILS(BAD_HANDLE, words, lampgrid_scene_get_instance(scene, yard.plate, &instance, sizeof instance));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_instance(scene, yard.plate, &instance));
    FAILS(BAD_HANDLE, words, lampgrid_scene_remove_instance(scene, yard.plate));
    FAILS(BAD_HANDLE, words, lampgrid_scene_add_mesh(scene, &mesh, &made.square));
    FAILS(BAD_HANDLE, words, lampgrid_scene_pose_mesh(scene, yard.square, &mesh));
    FAILS(BAD_HANDLE, words, lampgrid_scene_remove_mesh(scene, yard.square));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_material(scene, yard.grey, &material));
    FAILS(BAD_HANDLE, words, lampgrid_scene_remove_material(scene, yard.grey));
    FAILS(BAD_HANDLE, words, lampgrid_scene_remove_texture(scene, texture));
}

// Likewise for the objects of each kind with this id.
static void check_bad_objects(uint64_t id, LampgridRenderer renderer, Yard yard, const char *words) {
    LampgridScene scene = {id};
    LampgridClusters clusters = {id};
    LampgridRenderer bad_renderer = {id};
    LampgridLight light = yard_lamp();
    LampgridMaterial material = matt_grey();
    LampgridTextureId texture = {0};
    LampgridCamera camera;
    LampgridSettings settings;
    LampgridCell cell = {0};
    const uint8_t texel[4] = {0};
    size_t count;
    check_bad_items(scene, yard, texture, words);
    FAILS(BAD_HANDLE, words, lampgrid_scene_add_light(scene, &light, &yard.lamp));
    FAILS(BAD_HANDLE, words, lampgrid_scene_add_material(scene, &material, &yard.grey));
    FAILS(BAD_HANDLE, words, lampgrid_scene_add_texture(scene, 1, 1, texel, true, &texture));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_ambient(scene, light.color));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_fog(scene, NULL));
    FAILS(BAD_HANDLE, words, lampgrid_scene_set_sky(scene, NULL, 1));
    FAILS(BAD_HANDLE, words, lampgrid_scene_lights(scene, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_scene_instances(scene, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_scene_warnings(scene, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_scene_animations(scene, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_scene_animate(scene, 0, 0));
    FAILS(BAD_HANDLE, words, lampgrid_scene_camera(scene, 1, 1, &camera, sizeof camera));
    FAILS(BAD_HANDLE, words, lampgrid_scene_settings(scene, &settings, sizeof settings));
    FAILS(BAD_HANDLE, words, render(renderer, scene, NULL));
    FAILS(BAD_HANDLE, words, render(bad_renderer, yard.scene, NULL));
    FAILS(BAD_HANDLE, words, lampgrid_light_at(renderer, scene, NULL, NULL, 0, NULL));
    FAILS(BAD_HANDLE, words, lampgrid_light_at(bad_renderer, yard.scene, NULL, NULL, 0, NULL));
    FAILS(BAD_HANDLE, words, lampgrid_renderer_device_name(bad_renderer, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_reassign(clusters, NULL, 0));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_set_light(clusters, 0, &light));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_at(clusters, LAMP, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_cell_at(clusters, LAMP, &cell));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_lists(clusters, NULL, 0, &count));
    FAILS(BAD_HANDLE, words, lampgrid_clusters_spans(clusters, cell, cell, NULL, 0, &count));

    LampgridStatus of_destroying = id == 0 ? LAMPGRID_STATUS_OK : LAMPGRID_STATUS_BAD_HANDLE;
    EXPECT(lampgrid_scene_destroy(scene) == of_destroying);
    EXPECT(lampgrid_clusters_destroy(clusters) == of_destroying);
    EXPECT(lampgrid_renderer_destroy(bad_renderer) == of_destroying);
}

static void check_handles(LampgridRenderer renderer, Yard yard) {
    check_bad_objects(0, renderer, yard, "is null");
    check_bad_objects(UINT64_MAX, renderer, yard, "is stale");
    check_bad_items(yard.scene, (Yard){0}, (LampgridTextureId){0}, "is null");

    Yard other = make_yard();
    LampgridTextureId texture;
    OK(lampgrid_scene_add_texture(other.scene, 1, 1, (const uint8_t[4]){0}, true, &texture));
    check_bad_items(yard.scene, other, texture, "of another scene");

    OK(lampgrid_scene_remove_light(other.scene, other.lamp));
    OK(lampgrid_scene_remove_instance(other.scene, other.plate));
    OK(lampgrid_scene_remove_instance(other.scene, other.floor));
    OK(lampgrid_scene_remove_mesh(other.scene, other.square));
    OK(lampgrid_scene_remove_material(other.scene, other.grey));
    OK(lampgrid_scene_remove_texture(other.scene, texture));
    // This one takes the place of the removed light, and must not answer to its handle.
    LampgridLight light = yard_lamp();
    LampgridLightId successor;
    OK(lampgrid_scene_add_light(other.scene, &light, &successor));
    check_bad_items(other.scene, other, texture, "has been removed");

    LampgridRenderer gone_renderer;
    OK(lampgrid_renderer_create(LAMPGRID_BACKEND_CPU, NULL, NULL, &gone_renderer));
    LampgridGrid grid;
    OK(lampgrid_grid_defaults(&grid, sizeof grid));
    LampgridClusters gone_clusters;
    OK(lampgrid_clusters_create(&grid, NULL, 0, &gone_clusters));
    FAILS(BAD_HANDLE, "scene", lampgrid_scene_destroy((LampgridScene){gone_clusters.id}));
    OK(lampgrid_scene_destroy(other.scene));
    OK(lampgrid_renderer_destroy(gone_renderer));
    OK(lampgrid_clusters_destroy(gone_clusters));
    check_bad_objects(other.scene.id, renderer, yard, "has been destroyed");
    check_bad_objects(gone_renderer.id, renderer, yard, "has been destroyed");
    check_bad_objects(gone_clusters.id, renderer, yard, "has been destroyed");
}

static void check_pointers(LampgridRenderer renderer, Yard yard) {
    LampgridScene scene = yard.scene;
    LampgridLight light = yard_lamp();
    LampgridCamera camera = yard_camera();
    LampgridTextureId texture;
    size_t count;
    FAILS(BAD_POINTER, "`scene` is null", lampgrid_scene_create(NULL));
    FAILS(BAD_POINTER, "`path`", lampgrid_scene_open(NULL, 0, &yard.scene));
    FAILS(BAD_POINTER, "`renderer`", lampgrid_renderer_create(LAMPGRID_BACKEND_CPU, NULL, NULL, NULL));
    FAILS(BAD_POINTER, "LampgridLight", lampgrid_light_defaults(NULL, sizeof light));
    FAILS(BAD_POINTER, "`light`", lampgrid_scene_add_light(scene, NULL, &yard.lamp));
    FAILS(BAD_POINTER, "`id`", lampgrid_scene_add_light(scene, &light, NULL));
    FAILS(BAD_POINTER, "`count`", lampgrid_scene_lights(scene, NULL, 0, NULL));
    FAILS(BAD_POINTER, "`items`", lampgrid_scene_lights(scene, NULL, 1, &count));
    FAILS(BAD_POINTER, "`texels`", lampgrid_scene_add_texture(scene, 1, 1, NULL, true, &texture));
    FAILS(BAD_POINTER, "`lux`", lampgrid_light_at(renderer, scene, NULL, NULL, 1, NULL));
    FAILS(BAD_POINTER, "`receivers`", lampgrid_light_at(renderer, scene, NULL, NULL, 1, &light.color));
    FAILS(INVALID, "cannot have", lampgrid_scene_lights(scene, &yard.lamp, SIZE_MAX, &count));

    LampgridMesh mesh = square_of(yard.grey);
    mesh.indices = NULL;
    FAILS(BAD_POINTER, "`indices`", lampgrid_scene_add_mesh(scene, &mesh, &yard.square));
    mesh = square_of(yard.grey);
    mesh.positions = NULL;
    FAILS(BAD_POINTER, "`positions`", lampgrid_scene_add_mesh(scene, &mesh, &yard.square));

    const LampgridFormat bytes = LAMPGRID_FORMAT_RGBA8;
    FAILS(BAD_POINTER, "`camera`", lampgrid_render(renderer, scene, NULL, NULL, 1, 1, bytes, pixels, 4));
    FAILS(BAD_POINTER, "`pixels`", lampgrid_render(renderer, scene, &camera, NULL, 1, 1, bytes, NULL, 4));
    FAILS(TOO_SMALL, "8 are needed", lampgrid_render(renderer, scene, &camera, NULL, 2, 1, bytes, pixels, 7));
    FAILS(INVALID, "sides", lampgrid_render(renderer, scene, &camera, NULL, 0, 1, bytes, pixels, 4));
    FAILS(INVALID, "9 is no format", lampgrid_render(renderer, scene, &camera, NULL, 1, 1, 9, pixels, 4));
}

static void check_values(LampgridRenderer renderer, Yard yard) {
    LampgridScene scene = yard.scene;
    LampgridLight light = {0};
    FAILS(BAD_SIZE, "LampgridLight is said to have 0", lampgrid_scene_set_light(scene, yard.lamp, &light));
    FAILS(BAD_SIZE, "LampgridLight", lampgrid_light_defaults(&light, sizeof &light));
    light = yard_lamp();
    light.struct_size += 8;
    FAILS(BAD_SIZE, "as new as the header", lampgrid_scene_set_light(scene, yard.lamp, &light));
    light = yard_lamp();
    light.kind = 99;
    FAILS(INVALID, "99 is no kind of light", lampgrid_scene_set_light(scene, yard.lamp, &light));
    light = yard_lamp();
    light.lit_layers = 256;
    FAILS(INVALID, "layers", lampgrid_scene_set_light(scene, yard.lamp, &light));
    FAILS(INVALID, "NaN", lampgrid_scene_move_light(scene, yard.lamp, (LampgridPoint){NAN, 0, 0}));

    LampgridMesh mesh = square_of(yard.grey);
    mesh.vertex_count = 3;
    FAILS(INVALID, "positions", lampgrid_scene_pose_mesh(scene, yard.square, &mesh));
    FAILS(INVALID, "vertex 3", lampgrid_scene_add_mesh(scene, &mesh, &yard.square));
    LampgridTextureId texture;
    const uint8_t texel[4] = {0};
    FAILS(INVALID, "sides", lampgrid_scene_add_texture(scene, UINT32_MAX, UINT32_MAX, texel, true, &texture));
    FAILS(INVALID, "from a file", lampgrid_scene_animate(scene, 0, 0));

    LampgridSettings settings = yard_settings(99);
    FAILS(INVALID, "99 is no", render(renderer, scene, &settings));
    settings = yard_settings(LAMPGRID_SHOW_SHADED);
    settings.samples = 0;
    FAILS(INVALID, "samples", render(renderer, scene, &settings));
    settings = yard_settings(LAMPGRID_SHOW_SHADED);
    settings.live_bounce = true;
    FAILS(UNSUPPORTED, "live bounce light needs", render(renderer, scene, &settings));
    FAILS(INVALID, "99 is no backend", lampgrid_renderer_create(99, NULL, NULL, &renderer));
    FAILS(NO_DEVICE, "abacus", lampgrid_renderer_create(LAMPGRID_BACKEND_VULKAN, "abacus", NULL, &renderer));
}

void check_misuse(LampgridRenderer renderer) {
    Yard yard = make_yard();
    check_handles(renderer, yard);
    check_pointers(renderer, yard);
    check_values(renderer, yard);
    EXPECT(shows_floor(draw(renderer, yard.scene, LAMPGRID_SHOW_IRRADIANCE), 1, LAMP, &PLATE));
    OK(lampgrid_scene_destroy(yard.scene));
}
