#include <pthread.h>

#include "checks.h"

// Edits the scene until another thread destroys it.
static void *edit(void *scene) {
    LampgridLight lamp = yard_lamp();
    LampgridLightId id;
    LampgridStatus status = LAMPGRID_STATUS_OK;
    while (status == LAMPGRID_STATUS_OK) {
        status = lampgrid_scene_add_light(*(LampgridScene *)scene, &lamp, &id);
        if (status == LAMPGRID_STATUS_OK) {
            status = lampgrid_scene_remove_light(*(LampgridScene *)scene, id);
        }
    }
    FAILS(BAD_HANDLE, "has been destroyed", status);
    return NULL;
}

// Each frame sees the scene between two edits: with one lamp, or with two in one place.
void check_threads(LampgridRenderer renderer) {
    Yard yard = make_yard();
    const double first_centre = HALF_VIEW * (1.0 / SIDE - 1);
    const double corner = floor_lux(first_centre, first_centre, LAMP, NULL);
    pthread_t editor;
    EXPECT(pthread_create(&editor, NULL, edit, &yard.scene) == 0);
    for (int frame = 0; frame < 20; frame++) {
        const float *pixels = draw(renderer, yard.scene, LAMPGRID_SHOW_IRRADIANCE);
        EXPECT(shows_floor(pixels, is_near(pixels[0], corner) ? 1 : 2, LAMP, &PLATE));
    }
    OK(lampgrid_scene_destroy(yard.scene));
    EXPECT(pthread_join(editor, NULL) == 0);
}
