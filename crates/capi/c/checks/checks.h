#ifndef CHECKS_H
#define CHECKS_H

#include "../yard.h"

void check_clusters(void);
void check_scenes(LampgridRenderer renderer);
void check_materials(LampgridRenderer renderer);
// It reads the files beside this one, from the current folder.
void check_files(LampgridRenderer renderer);
void check_misuse(LampgridRenderer renderer);
void check_threads(LampgridRenderer renderer);

// Draws the yard's view. The floats last until the next call.
const float *draw(LampgridRenderer renderer, LampgridScene scene, LampgridShow show);

#endif
