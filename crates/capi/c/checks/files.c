#include "checks.h"

// `yard.gltf` is the yard, whose lamp moves along x at 1 m/s for 2 s. `white.hdr` is a sky of 1 nit.
void check_files(LampgridRenderer renderer) {
    const LampgridShow lux = LAMPGRID_SHOW_IRRADIANCE;
    LampgridScene scene;
    OK(lampgrid_scene_open("yard.gltf", LAMPGRID_ANY_CAMERA, &scene));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, LAMP, &PLATE));

    LampgridCamera camera;
    OK(lampgrid_scene_camera(scene, SIDE, SIDE, &camera, sizeof camera));
    EXPECT(camera.position.y == EYE.y && camera.half_height == HALF_VIEW && camera.far_depth == 10);
    size_t count;
    OK(lampgrid_scene_warnings(scene, NULL, 0, &count));
    EXPECT(count == 1);

    double seconds;
    OK(lampgrid_scene_animations(scene, &seconds, 1, &count));
    EXPECT(count == 1 && seconds == 2);
    OK(lampgrid_scene_animate(scene, 0, 1));
    const LampgridPoint lamp_moved = {1, 3, 0};
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, lamp_moved, &PLATE));
    FAILS(INVALID, "no animation 1", lampgrid_scene_animate(scene, 1, 0));

    LampgridInstanceId instances[2];
    OK(lampgrid_scene_instances(scene, instances, 2, &count));
    EXPECT(count == 2);
    OK(lampgrid_scene_remove_instance(scene, instances[1]));
    EXPECT(shows_floor(draw(renderer, scene, lux), 1, lamp_moved, NULL));

    LampgridLightId lamp, again;
    OK(lampgrid_scene_lights(scene, &lamp, 1, &count));
    OK(lampgrid_scene_lights(scene, &again, 1, &count));
    EXPECT(count == 1 && lamp.id == again.id);
    OK(lampgrid_scene_remove_light(scene, lamp));
    OK(lampgrid_scene_animate(scene, 0, 0.5));

    OK(lampgrid_scene_set_sky(scene, "white.hdr", 3));
    EXPECT(fabs(draw(renderer, scene, LAMPGRID_SHOW_SHADED)[0] - 3) < 0.15);
    OK(lampgrid_scene_set_sky(scene, NULL, 0));
    EXPECT(draw(renderer, scene, LAMPGRID_SHOW_SHADED)[0] == 0);
    FAILS(FILE, "yard.gltf", lampgrid_scene_set_sky(scene, "yard.gltf", 1));
    OK(lampgrid_scene_destroy(scene));

    FAILS(FILE, "cannot read absent.glb", lampgrid_scene_open("absent.glb", 0, &scene));
    EXPECT(scene.id == 0);
    FAILS(FILE, "cannot read white.hdr", lampgrid_scene_open("white.hdr", 0, &scene));
    FAILS(INVALID, "no camera 1", lampgrid_scene_open("yard.gltf", 1, &scene));

    OK(lampgrid_scene_open("dark.gltf", LAMPGRID_ANY_CAMERA, &scene));
    char warnings[256];
    OK(lampgrid_scene_warnings(scene, warnings, sizeof warnings, &count));
    EXPECT(strstr(warnings, "a sun and a sky were added\n") != NULL);
    LampgridSettings settings;
    OK(lampgrid_scene_settings(scene, &settings, sizeof settings));
    EXPECT(settings.has_exposure);
    OK(lampgrid_scene_destroy(scene));
}
