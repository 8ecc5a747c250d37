#include "checks.h"

static const double PI = 3.14159265358979;

static void check_light_at_points(LampgridRenderer renderer, LampgridScene scene) {
    LampgridReceiver receivers[4];
    for (int i = 0; i < 4; i++) {
        OK(lampgrid_receiver_defaults(&receivers[i], sizeof receivers[i]));
        receivers[i].position = (LampgridPoint){-3, 0, 0};
        receivers[i].normal = (LampgridVec3){0, 2, 0};
    }
    receivers[1].position.x = 1;
    receivers[2].position.y = 3;
    receivers[2].normal.y = 0;
    receivers[3].layers = 0;
    LampgridSettings settings = yard_settings(LAMPGRID_SHOW_SHADED);
    LampgridVec3 lux[4];
    OK(lampgrid_light_at(renderer, scene, &settings, receivers, 4, lux));
    EXPECT(is_near(lux[0].x, floor_lux(-3, 0, LAMP, NULL)));
    EXPECT(lux[1].y == 0);
    EXPECT(is_near(lux[2].z, CANDELA / 9));
    EXPECT(lux[3].x == 0);
    OK(lampgrid_light_at(renderer, scene, NULL, NULL, 0, NULL));
}

// A stop darker is darker, the shadow is black, and a perspective camera sees it where it should.
static void check_picture(LampgridRenderer renderer, LampgridScene scene) {
    enum { WIDTH = 9, HEIGHT = 5, MIDDLE = WIDTH * HEIGHT / 2 };
    const LampgridPoint eye = {-4, 1, 0}, targets[3] = {{-1, 0, 0}, {-1, 0, 0}, {1, 0, -0.5}};
    uint8_t pictures[3][WIDTH * HEIGHT][4];
    LampgridSettings settings = yard_settings(LAMPGRID_SHOW_SHADED);
    settings.has_exposure = true;
    for (int i = 0; i < 3; i++) {
        LampgridCamera camera;
        OK(lampgrid_camera_look_at(eye, targets[i], (LampgridVec3){0, 1, 0}, &camera, sizeof camera));
        settings.exposure_ev = 2 + i;
        OK(lampgrid_render(renderer, scene, &camera, &settings, WIDTH, HEIGHT, LAMPGRID_FORMAT_RGBA8, pictures[i],
                           sizeof pictures[i]));
    }
    EXPECT(pictures[0][MIDDLE][0] > pictures[1][MIDDLE][0] + 20 && pictures[1][MIDDLE][0] > 50);
    EXPECT(pictures[2][MIDDLE][0] == 0 && pictures[2][MIDDLE][3] == 255);
}

void check_scenes(LampgridRenderer renderer) {
    Yard yard = make_yard();
    LampgridScene scene = yard.scene;
    const LampgridShow lux = LAMPGRID_SHOW_IRRADIANCE;
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, &PLATE));
    EXPECT(shows_floor(draw(renderer, scene, LAMPGRID_SHOW_SHADED), ALBEDO / PI, LAMP, &PLATE));
    check_light_at_points(renderer, scene);
    check_picture(renderer, scene);

    const LampgridPoint lamp_moved = {-1, 3, 0.5};
    OK(lampgrid_scene_move_light(scene, yard.lamp, lamp_moved));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, lamp_moved, &PLATE));

    LampgridLight lamp;
    OK(lampgrid_scene_get_light(scene, yard.lamp, &lamp, sizeof lamp));
    lamp.intensity *= 2;
    OK(lampgrid_scene_set_light(scene, yard.lamp, &lamp));
    EXPECT(shows_floor(draw(renderer, scene, lux), 2, lamp_moved, &PLATE));

    OK(lampgrid_scene_remove_light(scene, yard.lamp));
    EXPECT(shows_floor(draw(renderer, scene, lux), 0, LAMP, NULL));
    lamp = yard_lamp();
    OK(lampgrid_scene_add_light(scene, &lamp, &yard.lamp));

    LampgridInstance plate;
    OK(lampgrid_scene_get_instance(scene, yard.plate, &plate, sizeof plate));
    EXPECT(plate.mesh.id == yard.square.id);
    plate.transform.translation.x = -1;
    OK(lampgrid_scene_set_instance(scene, yard.plate, &plate));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, &plate.transform.translation));
    plate.visible = false;
    OK(lampgrid_scene_set_instance(scene, yard.plate, &plate));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, NULL));

    // The plate gets a mesh of its own, whose vertices then move 1.5 m along x.
    LampgridMesh mesh = square_of(yard.grey);
    OK(lampgrid_scene_add_mesh(scene, &mesh, &plate.mesh));
    plate.visible = true;
    OK(lampgrid_scene_set_instance(scene, yard.plate, &plate));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, &plate.transform.translation));
    float moved[4][3];
    memcpy(moved, SQUARE, sizeof moved);
    for (int i = 0; i < 4; i++) {
        moved[i][0] += 1.5f;
    }
    mesh.positions = moved[0];
    OK(lampgrid_scene_pose_mesh(scene, plate.mesh, &mesh));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, &PLATE));

    FAILS(IN_USE, "mesh", lampgrid_scene_remove_mesh(scene, plate.mesh));
    OK(lampgrid_scene_remove_instance(scene, yard.plate));
    OK(lampgrid_scene_remove_mesh(scene, plate.mesh));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, NULL));
    OK(lampgrid_scene_destroy(scene));
}

void check_materials(LampgridRenderer renderer) {
    Yard yard = make_yard();
    LampgridScene scene = yard.scene;
    const LampgridShow nits = LAMPGRID_SHOW_SHADED;
    const int top_left = 4 * (SIDE + 1) * SIDE / 4, top_right = top_left + 4 * SIDE / 2;

    OK(lampgrid_scene_remove_light(scene, yard.lamp));
    OK(lampgrid_scene_set_ambient(scene, (LampgridVec3){2, 4, 6}));
    const float *pixels = draw(renderer, scene, nits);
    EXPECT(is_near(pixels[0], 1) && is_near(pixels[1], 2) && is_near(pixels[2], 3) && pixels[3] == 1);

    // Black fog takes its share of the metre between the floor and the camera.
    LampgridFog fog;
    OK(lampgrid_fog_defaults(&fog, sizeof fog));
    fog.density = 0.5f;
    fog.color = (LampgridVec3){0, 0, 0};
    OK(lampgrid_scene_set_fog(scene, &fog));
    EXPECT(is_near(draw(renderer, scene, nits)[0], exp(-0.5)));
    OK(lampgrid_scene_set_fog(scene, NULL));

    // An unlit floor, red on the left and blue on the right, times its vertices' colours.
    enum { TEXELS = 8 };
    uint8_t texels[TEXELS][4] = {{0}};
    for (int i = 0; i < TEXELS; i++) {
        texels[i][i < TEXELS / 2 ? 0 : 2] = texels[i][3] = 255;
    }
    const float uvs[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const float colors[4][4] = {{1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}};
    LampgridMaterial painted = matt_grey();
    painted.unlit = true;
    OK(lampgrid_scene_add_texture(scene, TEXELS, 1, texels[0], true, &painted.base_color_texture));
    OK(lampgrid_scene_set_material(scene, yard.grey, &painted));
    LampgridMesh mesh = square_of(yard.grey);
    mesh.uvs = uvs[0];
    mesh.colors = colors[0];
    LampgridInstance floor;
    OK(lampgrid_scene_get_instance(scene, yard.floor, &floor, sizeof floor));
    OK(lampgrid_scene_add_mesh(scene, &mesh, &floor.mesh));
    OK(lampgrid_scene_set_instance(scene, yard.floor, &floor));
    pixels = draw(renderer, scene, nits);
    EXPECT(is_near(pixels[top_left], ALBEDO) && is_near(pixels[top_left + 2], 0));
    EXPECT(is_near(pixels[top_right], 0) && is_near(pixels[top_right + 2], ALBEDO / 2));

    FAILS(IN_USE, "texture", lampgrid_scene_remove_texture(scene, painted.base_color_texture));
    FAILS(IN_USE, "material", lampgrid_scene_remove_material(scene, yard.grey));
    OK(lampgrid_scene_remove_instance(scene, yard.floor));
    OK(lampgrid_scene_remove_instance(scene, yard.plate));
    OK(lampgrid_scene_remove_mesh(scene, floor.mesh));
    OK(lampgrid_scene_remove_mesh(scene, yard.square));
    OK(lampgrid_scene_remove_material(scene, yard.grey));
    OK(lampgrid_scene_remove_texture(scene, painted.base_color_texture));
    OK(lampgrid_scene_destroy(scene));
}
