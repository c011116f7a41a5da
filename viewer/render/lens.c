#include "viewer/render/lens.h"

#include <string.h>

#include <cglm/affine.h>
#include <cglm/cam.h>
#include <cglm/mat4.h>

void lens_matrix(Lens lens, float columns[16]) {
    mat4 view, projection, both;
    /* From the origin first: far from it, eye + forward would lose the direction's digits. */
    glm_look((vec3){0, 0, 0}, lens.forward, (vec3){0, 0, 1}, view);
    glm_vec3_negate(lens.eye);
    glm_translate(view, lens.eye);
    glm_perspective(2 * atanf(lens.slope_y), lens.slope_x / lens.slope_y, lens.near, lens.far,
                    projection);
    glm_mat4_mul(projection, view, both);
    memcpy(columns, both, sizeof both);
}
