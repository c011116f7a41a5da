#include "export/gltf/meshes.h"

#include "base/memory.h"

enum { MODE_LINE_STRIP = 3, ROUND_SIDES = 16, BALL_RINGS = 9 };

enum { SCENERY_HEX = 0x9a9aa0, MARKER_HEX = 0xffb627 };

static const double display_gamma = 2.2; /* glTF's colours are linear */

/* A solid is a profile turned about an axis. */
typedef struct {
    double height, radius;
} LatheRing;

typedef struct {
    Buffer positions, normals;
} Triangles;

void put_vector(Buffer *floats, Vec3 vector) {
    for (int axis = 0; axis < 3; axis++) buffer_put_float(floats, (float)vec3_at(vector, axis));
}

static void add_triangle(Triangles *triangles, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    const Vec3 corners[] = {a, b, c};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        put_vector(&triangles->positions, corners[i]);
        put_vector(&triangles->normals, normal);
    }
}

static Vec3 ring_point(LatheRing ring, int side, int sides, bool about_x) {
    double angle = 2 * M_PI * (side % sides + 0.5) / sides;
    double across = ring.radius * cos(angle), along = ring.radius * sin(angle);
    return about_x ? vec3(ring.height, across, along) : vec3(across, along, ring.height);
}

static Triangles lathe(const LatheRing *rings, int count, int sides, bool about_x) {
    Triangles triangles = {0};
    for (int i = 0; i + 1 < count; i++) {
        for (int side = 0; side < sides; side++) {
            Vec3 low = ring_point(rings[i], side, sides, about_x);
            Vec3 low_next = ring_point(rings[i], side + 1, sides, about_x);
            Vec3 high = ring_point(rings[i + 1], side, sides, about_x);
            Vec3 high_next = ring_point(rings[i + 1], side + 1, sides, about_x);
            if (rings[i].radius > 0) add_triangle(&triangles, low, low_next, high_next);
            if (rings[i + 1].radius > 0) add_triangle(&triangles, low, high_next, high);
        }
    }
    return triangles;
}

static Triangles triangles_of(GltfSolid solid) {
    static const LatheRing box[] = {{-0.5, 0}, {-0.5, M_SQRT1_2}, {0.5, M_SQRT1_2}, {0.5, 0}};
    static const LatheRing dart[] = {{-0.35, 0}, {-0.5, 0.4}, {0.5, 0}};
    static const LatheRing person[] = {{0, 0},      {0, 0.35},    {0.78, 0.5}, {0.84, 0.14},
                                       {0.9, 0.26}, {0.97, 0.22}, {1, 0}};
    switch (solid) {
    case SOLID_BOX: return lathe(box, COUNT_OF(box), 4, false);
    case SOLID_BOID: return lathe(dart, COUNT_OF(dart), 4, true);
    case SOLID_PERSON: return lathe(person, COUNT_OF(person), ROUND_SIDES, false);
    default: break;
    }
    LatheRing ball[BALL_RINGS];
    for (int i = 0; i < BALL_RINGS; i++) {
        double angle = M_PI * i / (BALL_RINGS - 1);
        ball[i] = (LatheRing){-cos(angle) / 2, i + 1 < BALL_RINGS ? sin(angle) / 2 : 0};
    }
    return lathe(ball, BALL_RINGS, ROUND_SIDES, false);
}

static int material_of(Meshes *meshes, int colour) {
    if (!meshes->materials[colour]) {
        Vec3 rgb = palette_channels(colour == COLOUR_SCENERY  ? SCENERY_HEX
                                    : colour == COLOUR_MARKER ? MARKER_HEX
                                                              : palette_hex(colour));
        json_t *material = json_pack("{s:{s:[ffff], s:f, s:f}}", "pbrMetallicRoughness",
                                     "baseColorFactor", pow(rgb.x, display_gamma),
                                     pow(rgb.y, display_gamma), pow(rgb.z, display_gamma), 1.0,
                                     "metallicFactor", 0.0, "roughnessFactor", 0.6);
        meshes->materials[colour] = 1 + glb_add(meshes->glb, "materials", material);
    }
    return meshes->materials[colour] - 1;
}

static int add_vertices(Glb *glb, Buffer *floats) {
    int accessor = glb_add_accessor(glb, GLB_VERTICES, buffer_bytes(floats));
    buffer_free(floats);
    return accessor;
}

int mesh_of_solid(Meshes *meshes, GltfSolid solid, int colour) {
    if (!meshes->solids[solid][colour]) {
        Triangles triangles = triangles_of(solid);
        int positions = add_vertices(meshes->glb, &triangles.positions);
        int normals = add_vertices(meshes->glb, &triangles.normals);
        json_t *mesh =
            json_pack("{s:[{s:{s:i, s:i}, s:i}]}", "primitives", "attributes", "POSITION",
                      positions, "NORMAL", normals, "material", material_of(meshes, colour));
        meshes->solids[solid][colour] = 1 + glb_add(meshes->glb, "meshes", mesh);
    }
    return meshes->solids[solid][colour] - 1;
}

int mesh_of_line(Meshes *meshes, const Vec3 *points, int count) {
    Buffer floats = {0};
    for (int i = 0; i < count; i++) put_vector(&floats, points[i]);
    json_t *mesh = json_pack("{s:[{s:{s:i}, s:i, s:i}]}", "primitives", "attributes", "POSITION",
                             add_vertices(meshes->glb, &floats), "mode", MODE_LINE_STRIP,
                             "material", material_of(meshes, COLOUR_SCENERY));
    return glb_add(meshes->glb, "meshes", mesh);
}
