#include "checks.h"

// The lights at (x, y, 1), as a bit each.
static unsigned lights_at(LampgridClusters clusters, double x, double y) {
    uint32_t lights[3];
    size_t count;
    OK(lampgrid_clusters_at(clusters, (LampgridPoint){x, y, 1}, lights, 3, &count));
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= 1u << lights[i];
    }
    return bits;
}

// Reads the tables that an engine would upload, along a row of cells of 2 m.
static void check_tables(LampgridClusters clusters) {
    LampgridCell first, last;
    OK(lampgrid_clusters_cell_at(clusters, (LampgridPoint){-11, 0, 1}, &first));
    OK(lampgrid_clusters_cell_at(clusters, (LampgridPoint){31, 0, 1}, &last));
    EXPECT(first.i == -6 && first.j == 0 && last.i == 15 && last.layer == 0);
    LampgridSpan spans[22];
    size_t cells, length;
    OK(lampgrid_clusters_spans(clusters, first, last, spans, 22, &cells));
    EXPECT(cells == 22);

    OK(lampgrid_clusters_lists(clusters, NULL, 0, &length));
    uint32_t *lists = malloc(length * sizeof *lists);
    FAILS(TOO_SMALL, "room", lampgrid_clusters_lists(clusters, lists, length - 1, &length));
    OK(lampgrid_clusters_lists(clusters, lists, length, &length));
    for (int cell = 0; cell < 22; cell++) {
        unsigned bits = 0;
        for (uint32_t i = 0; i < spans[cell].count; i++) {
            bits |= 1u << lists[spans[cell].offset + i];
        }
        EXPECT(bits == lights_at(clusters, 2 * cell - 11, 0));
    }
    free(lists);

    LampgridCell least = {INT32_MIN, INT32_MIN, INT32_MIN}, most = {INT32_MAX, INT32_MAX, INT32_MAX};
    FAILS(INVALID, "at most", lampgrid_clusters_spans(clusters, least, most, NULL, 0, &cells));
}

void check_clusters(void) {
    LampgridLight lights[2] = {yard_lamp(), yard_lamp()};
    lights[0].range = lights[1].range = 8;
    lights[1].position.x = 20;
    LampgridGrid grid;
    OK(lampgrid_grid_defaults(&grid, sizeof grid));
    grid.cell_size = 2;

    LampgridClusters clusters;
    OK(lampgrid_clusters_create(&grid, lights, 2, &clusters));
    EXPECT(lights_at(clusters, 1, 0) == 1 && lights_at(clusters, 18, 100) == 2 && lights_at(clusters, 50, 0) == 0);
    check_tables(clusters);

    lights[1].position.x = 4;
    OK(lampgrid_clusters_set_light(clusters, 1, &lights[1]));
    OK(lampgrid_clusters_set_light(clusters, 2, &lights[0]));
    FAILS(INVALID, "no light 4", lampgrid_clusters_set_light(clusters, 4, &lights[0]));
    EXPECT(lights_at(clusters, 1, 0) == 7 && lights_at(clusters, 18, 0) == 0);
    check_tables(clusters);
    OK(lampgrid_clusters_reassign(clusters, NULL, 0));
    EXPECT(lights_at(clusters, 1, 0) == 0);
    OK(lampgrid_clusters_destroy(clusters));

    grid.layered = true;
    grid.capacity = 1;
    OK(lampgrid_clusters_create(&grid, lights, 2, &clusters));
    EXPECT(lights_at(clusters, 1, 0) == 1 && lights_at(clusters, 5, 0) == 2 && lights_at(clusters, 1, 100) == 0);
    OK(lampgrid_clusters_destroy(clusters));

    lights[0].range = 0;
    FAILS(INVALID, "light 0 spans too many cells", lampgrid_clusters_create(&grid, lights, 1, &clusters));
    EXPECT(clusters.id == 0);
    grid.has_bounds = true;
    grid.bounds_max = (LampgridPoint){30, 4, 4};
    OK(lampgrid_clusters_create(&grid, lights, 1, &clusters));
    EXPECT(lights_at(clusters, 29, 0) == 1 && lights_at(clusters, 40, 0) == 0);
    OK(lampgrid_clusters_destroy(clusters));
}
