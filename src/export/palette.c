#include "export/palette.h"

unsigned palette_hex(int group) {
    static const unsigned colours[PALETTE_SIZE] = {0xff6b4a, 0xffc23d, 0x1fc2ae, 0x5b7cfa,
                                                   0xf25ca2, 0x9bd649, 0xa56ef5, 0x45c3f5,
                                                   0xff9838, 0xf2ede4, 0xd6374f, 0x2f9e63};
    return colours[(unsigned)group % PALETTE_SIZE];
}

Vec3 palette_channels(unsigned hex) {
    return vec3_scale(vec3(hex >> 16 & 0xff, hex >> 8 & 0xff, hex & 0xff), 1.0 / 0xff);
}
