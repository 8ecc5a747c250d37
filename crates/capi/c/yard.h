// A floor, a lamp 3 m above it and a plate halfway, whose every pixel is known by hand.

#ifndef YARD_H
#define YARD_H

#include "expect.h"

// The camera looks straight down from under the plate, on 8 m by 8 m of floor. +x is right, and +z is down.
// A G-buffer's points are lifted by an eighth of a pixel, which at this size changes their light by half a percent.
enum { SIDE = 128, PIXELS = SIDE * SIDE };
static const LampgridPoint EYE = {0, 1, 0};
static const LampgridQuat LOOKING_DOWN = {-0.70710678f, 0, 0, 0.70710678f};
static const float HALF_VIEW = 4;

static const float CANDELA = 100;
static const float ALBEDO = 0.5f;
static const LampgridPoint LAMP = {0, 3, 0};
static const LampgridPoint PLATE = {0.5, 1.5, -0.25};

// A level square of 1 m, which faces up.
static const float SQUARE[4][3] = {{-0.5f, 0, -0.5f}, {-0.5f, 0, 0.5f}, {0.5f, 0, 0.5f}, {0.5f, 0, -0.5f}};
static const uint32_t SQUARE_INDICES[6] = {0, 1, 2, 0, 2, 3};

// The lux on the floor at (x, z). The plate may be null.
static inline double floor_lux(double x, double z, LampgridPoint lamp, const LampgridPoint *plate) {
    if (plate && fabs((x + lamp.x) / 2 - plate->x) < 0.5 && fabs((z + lamp.z) / 2 - plate->z) < 0.5) {
        return 0;
    }
    return CANDELA * lamp.y / pow(hypot(hypot(x - lamp.x, z - lamp.z), lamp.y), 3);
}

// Whether each colour of each pixel is that lux times `scale`.
static inline bool shows_floor(const float *rgba, double scale, LampgridPoint lamp, const LampgridPoint *plate) {
    for (int i = 0; i < PIXELS; i++) {
        double x = HALF_VIEW * ((2 * (i % SIDE) + 1.0) / SIDE - 1);
        double z = HALF_VIEW * ((2 * (i / SIDE) + 1.0) / SIDE - 1);
        double expected = scale * floor_lux(x, z, lamp, plate);
        for (int color = 0; color < 3; color++) {
            if (!is_near(rgba[4 * i + color], expected)) {
                fprintf(stderr, "at (%g, %g) it is %g, and not %g\n", x, z, rgba[4 * i + color], expected);
                return false;
            }
        }
    }
    return true;
}

static inline LampgridLight yard_lamp(void) {
    LampgridLight lamp;
    OK(lampgrid_light_defaults(&lamp, sizeof lamp));
    lamp.position = LAMP;
    lamp.intensity = CANDELA;
    return lamp;
}

static inline LampgridCamera yard_camera(void) {
    LampgridCamera camera;
    OK(lampgrid_camera_defaults(&camera, sizeof camera));
    camera.position = EYE;
    camera.rotation = LOOKING_DOWN;
    camera.half_height = HALF_VIEW;
    return camera;
}

static inline LampgridSettings yard_settings(LampgridShow show) {
    LampgridSettings settings;
    OK(lampgrid_settings_defaults(&settings, sizeof settings));
    settings.show = show;
    settings.shadows = LAMPGRID_SHADOWS_RAYS;
    settings.has_cutoff = true;
    settings.cutoff_lux = 0;
    return settings;
}

static inline LampgridMaterial matt_grey(void) {
    LampgridMaterial material;
    OK(lampgrid_material_defaults(&material, sizeof material));
    material.base_color.x = material.base_color.y = material.base_color.z = ALBEDO;
    material.specular = 0;
    return material;
}

static inline LampgridMesh square_of(LampgridMaterialId material) {
    LampgridMesh mesh;
    OK(lampgrid_mesh_defaults(&mesh, sizeof mesh));
    mesh.material = material;
    mesh.vertex_count = 4;
    mesh.positions = SQUARE[0];
    mesh.triangle_count = 2;
    mesh.indices = SQUARE_INDICES;
    return mesh;
}

typedef struct Yard {
    LampgridScene scene;
    LampgridMaterialId grey;
    LampgridMeshId square;
    LampgridInstanceId floor;
    LampgridInstanceId plate;
    LampgridLightId lamp;
} Yard;

static inline Yard make_yard(void) {
    Yard yard;
    OK(lampgrid_scene_create(&yard.scene));
    LampgridMaterial grey = matt_grey();
    OK(lampgrid_scene_add_material(yard.scene, &grey, &yard.grey));
    LampgridMesh square = square_of(yard.grey);
    OK(lampgrid_scene_add_mesh(yard.scene, &square, &yard.square));

    LampgridInstance floor;
    OK(lampgrid_instance_defaults(&floor, sizeof floor));
    floor.mesh = yard.square;
    LampgridInstance plate = floor;
    floor.transform.x_axis.x = floor.transform.z_axis.z = 2 * HALF_VIEW;
    plate.transform.translation = PLATE;
    OK(lampgrid_scene_add_instance(yard.scene, &floor, &yard.floor));
    OK(lampgrid_scene_add_instance(yard.scene, &plate, &yard.plate));

    LampgridLight lamp = yard_lamp();
    OK(lampgrid_scene_add_light(yard.scene, &lamp, &yard.lamp));
    return yard;
}

#endif
