// Draws a glTF file to a PPM picture.

#include <stdio.h>
#include <stdlib.h>

#include <lampgrid.h>

enum { WIDTH = 640, HEIGHT = 360 };

static uint8_t pixels[WIDTH * HEIGHT][4];

static void check(LampgridStatus status) {
    if (status != LAMPGRID_STATUS_OK) {
        fprintf(stderr, "error: %s\n", lampgrid_last_error());
        exit(EXIT_FAILURE);
    }
}

static int save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return EOF;
    }
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        fwrite(pixels[i], 3, 1, file);
    }
    int failed = ferror(file);
    return fclose(file) != 0 || failed ? EOF : 0;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: render LEVEL.glb PICTURE.ppm\n");
        return EXIT_FAILURE;
    }

    LampgridScene scene;
    LampgridCamera camera;
    LampgridSettings settings;
    LampgridRenderer renderer;
    check(lampgrid_scene_open(arguments[1], LAMPGRID_ANY_CAMERA, &scene));
    check(lampgrid_scene_camera(scene, WIDTH, HEIGHT, &camera, sizeof camera));
    check(lampgrid_scene_settings(scene, &settings, sizeof settings));
    check(lampgrid_renderer_create(LAMPGRID_BACKEND_AUTO, NULL, &settings, &renderer));
    check(lampgrid_render(renderer, scene, &camera, &settings, WIDTH, HEIGHT, LAMPGRID_FORMAT_RGBA8, pixels,
                          sizeof pixels));
    check(lampgrid_renderer_destroy(renderer));
    check(lampgrid_scene_destroy(scene));

    if (save(arguments[2]) != 0) {
        perror(arguments[2]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
