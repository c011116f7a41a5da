/* The keys of the window and what they do. One table drives the keys and their help. */
#pragma once

#include "viewer/model/viewer.h"

/* A key is its character, in lower case, or one of these. */
enum {
    KEY_LEFT = 0x100,
    KEY_RIGHT,
    KEY_SHIFT_LEFT,
    KEY_SHIFT_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END
};

typedef struct {
    const char *section; /* set on the first row of each */
    const char *names, *help;
    int back[2], forth[2]; /* the keys that give `step` -1 and +1 */
    /* NULL for what the window does itself. A failure is a notice, and playback goes on. */
    bool (*act)(Viewer *viewer, int step, Error *error);
} KeyRow;

/* Ends with a zeroed row. */
extern const KeyRow KEYS[];

/* A key without a meaning does nothing. */
bool keys_press(Viewer *viewer, int key, Error *error);
