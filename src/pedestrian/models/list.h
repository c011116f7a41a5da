/* Every pedestrian model. For X(name, "as users write it"), a file in this folder defines
 * `name_rows` and `name_model`; see pedestrian/model.h. The first is the default. */
#pragma once

// clang-format off
#define PEDESTRIAN_MODELS(X) \
    X(social_force, "social-force") \
    X(hidac, "hidac") \
    X(floor_field, "floor-field") \
    X(continuum, "continuum")
// clang-format on
