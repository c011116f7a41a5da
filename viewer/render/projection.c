#include "viewer/render/projection.h"

#include <string.h>

#include <cglm/affine.h>
#include <cglm/cam.h>
#include <cglm/mat4.h>

void projection_matrix(Projection projection, float columns[16]) {
    mat4 view, perspective, both;
    /* From the origin first: far from it, eye + forward would lose the direction's digits. */
    glm_look((vec3){0, 0, 0}, projection.forward, (vec3){0, 0, 1}, view);
    glm_vec3_negate(projection.eye);
    glm_translate(view, projection.eye);
    glm_perspective(2 * atanf(projection.slope_y), projection.slope_x / projection.slope_y,
                    projection.near, projection.far, perspective);
    glm_mat4_mul(perspective, view, both);
    memcpy(columns, both, sizeof both);
}
