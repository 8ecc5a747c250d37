// Checks the C interface against answers that are known by hand.

#include "checks.h"

const float *draw(LampgridRenderer renderer, LampgridScene scene, LampgridShow show) {
    static float pixels[4 * PIXELS];
    memset(pixels, 0xff, sizeof pixels);
    LampgridCamera camera = yard_camera();
    LampgridSettings settings = yard_settings(show);
    OK(lampgrid_render(renderer, scene, &camera, &settings, SIDE, SIDE, LAMPGRID_FORMAT_RGBA32F, pixels,
                       sizeof pixels));
    return pixels;
}

static LampgridRenderer start(LampgridBackend backend) {
    LampgridRenderer renderer;
    OK(lampgrid_renderer_create(backend, NULL, NULL, &renderer));
    char name[256];
    size_t size;
    OK(lampgrid_renderer_device_name(renderer, name, sizeof name, &size));
    EXPECT(size > 1 && size == strlen(name) + 1);
    printf("lampgrid %s on %s\n", lampgrid_version(), name);
    return renderer;
}

// As a C++ global's destructor does, this runs once the thread's own storage is gone.
static void fail_at_exit(void) {
    EXPECT(lampgrid_scene_create(NULL) == LAMPGRID_STATUS_BAD_POINTER && *lampgrid_last_error());
}

int main(void) {
    EXPECT(strcmp(lampgrid_last_error(), "") == 0);
    atexit(fail_at_exit);
    check_clusters();

    LampgridRenderer cpu = start(LAMPGRID_BACKEND_CPU);
    check_scenes(cpu);
    check_materials(cpu);
    check_files(cpu);
    check_misuse(cpu);
    check_threads(cpu);
    OK(lampgrid_renderer_destroy(cpu));

    LampgridRenderer vulkan = start(LAMPGRID_BACKEND_VULKAN);
    check_scenes(vulkan);
    OK(lampgrid_renderer_destroy(vulkan));
    return EXIT_SUCCESS;
}
