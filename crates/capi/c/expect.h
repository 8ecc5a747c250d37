// Assertions for the C and the C++ program. The first that fails ends the program.

#ifndef EXPECT_H
#define EXPECT_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lampgrid.h>

#define EXPECT(holds) expect((holds), #holds, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == LAMPGRID_STATUS_OK)
// The call fails with this status, and a message that holds these words.
#define FAILS(status, words, call) EXPECT((call) == LAMPGRID_STATUS_##status && strstr(lampgrid_last_error(), words))

static inline void expect(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\nthe last error: %s\n", file, line, text, lampgrid_last_error());
        _Exit(EXIT_FAILURE);
    }
}

static inline bool is_near(double found, double expected) {
    return fabs(found - expected) <= 0.01 * fabs(expected) + 1e-4;
}

#endif
