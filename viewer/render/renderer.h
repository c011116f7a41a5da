/* Draws scenes and panels into a picture, with the OpenGL context that is current.
 *
 * It is shaped by software rendering, where every pass over the picture costs milliseconds. Ground,
 * shadows and lines smooth their own edges, so only the solids are multisampled: in a layer of
 * their own, and only within the tiles that they cover. */
#pragma once

#include <cairo.h>

#include "viewer/scene/scene.h"

typedef struct Renderer Renderer;

Renderer *renderer_create(void);
void renderer_free(Renderer *renderer);

/* Starts a picture of this size: in the window's back buffer, or else for renderer_read. */
bool renderer_begin(Renderer *renderer, int width, int height, bool on_screen, Error *error);

/* Fills the area of the scene's camera. */
void renderer_draw_scene(Renderer *renderer, const RenderScene *scene);

/* Lays `region` of an ARGB32 image of the picture's size over it. */
void renderer_draw_image(Renderer *renderer, cairo_surface_t *image, const cairo_region_t *region);

/* Fails if anything went wrong since renderer_begin. */
bool renderer_end(Renderer *renderer, Error *error);

/* The picture as a new RGB24 image. */
cairo_surface_t *renderer_read(const Renderer *renderer);
