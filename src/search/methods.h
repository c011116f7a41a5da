/* Every search method, in the order in which messages and `bestiary settings` list them. */
#pragma once

#include "search/method.h"

#define FOR_EACH_METHOD(METHOD) \
    METHOD(classic_method)      \
    METHOD(species_method)      \
    METHOD(elites_method)       \
    METHOD(random_method)       \
    METHOD(cma_es_method)       \
    METHOD(nsga2_method)

#define DECLARE_METHOD(name) extern const Method name;
FOR_EACH_METHOD(DECLARE_METHOD)

/* Ends with NULL. */
extern const Method *const search_methods[];
