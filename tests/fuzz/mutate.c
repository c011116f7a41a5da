#include "fuzz/mutate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    json_t *container, *value;
    const char *key; /* NULL in a list */
    size_t index;
} Place;

double mutate_number(double old, Random *random) {
    static const double edges[] = {0,  1,  -1,  2,   3,      0.5,    1e-9, 1e-300,
                                   32, 33, 255, 1e6, 0x1p31, 0x1p62, 1e300};
    if (random_chance(random, 0.5)) return edges[random_below(random, COUNT_OF(edges))];
    double near = random_chance(random, 0.5) ? old + random_below(random, 5) - 2
                                             : old * exp(random_normal(random));
    return isfinite(near) ? near : 0;
}

/* Walks down from the root, and mostly on to a leaf. */
static Place pick(json_t *root, Random *random) {
    Place place = {.value = root};
    for (;;) {
        json_t *container = place.value;
        size_t count = json_array_size(container) + json_object_size(container);
        if (!count || (place.container && random_chance(random, 0.1))) return place;
        place = (Place){.container = container, .index = random_below(random, (int)count)};
        void *member = json_object_iter(container);
        for (size_t i = 0; member && i < place.index; i++)
            member = json_object_iter_next(container, member);
        place.key = json_object_iter_key(member);
        place.value =
            member ? json_object_iter_value(member) : json_array_get(container, place.index);
    }
}

static json_t *changed(const json_t *value, const json_t *donor, Random *random) {
    if (random_chance(random, 0.15)) return json_deep_copy(donor);
    if (json_is_boolean(value)) return json_boolean(json_is_false(value));
    if (json_is_string(value)) {
        char text[1024] = "";
        size_t size = (size_t)snprintf(text, sizeof text / 2, "%.500s", json_string_value(value));
        json_t *string = json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, size, sizeof text));
        if (string) return string;
    }
    double number = mutate_number(json_number_value(value), random);
    bool whole = number == floor(number) && fabs(number) <= 0x1p62;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

void mutate_tree(json_t *root, Random *random) {
    Place place = pick(root, random);
    if (!place.container) return;
    double choice = random_uniform(random);
    if (choice < 0.1 && place.key) {
        json_object_del(place.container, place.key);
    } else if (choice < 0.1) {
        json_array_remove(place.container, place.index);
    } else if (choice < 0.25 && !place.key) {
        json_array_append_new(place.container, json_deep_copy(place.value));
    } else {
        json_t *value = changed(place.value, pick(root, random).value, random);
        if (place.key)
            json_object_set_new(place.container, place.key, value);
        else
            json_array_set_new(place.container, place.index, value);
    }
}

size_t mutate_finish(Bytes result, uint8_t *data, size_t size, size_t max_size) {
    if (!result.size || result.size > max_size) return size;
    memcpy(data, result.data, result.size);
    return result.size;
}

size_t mutate_document(uint8_t *data, size_t size, size_t max_size, Random *random) {
    Document document;
    Error error = {0};
    if (random_chance(random, 0.5) ||
        !document_from_yaml((Bytes){data, size}, "", &document, &error))
        return LLVMFuzzerMutate(data, size, max_size);
    mutate_tree(document.root, random);
    char *text = json_dumps(document.root, JSON_ENCODE_ANY);
    size = mutate_finish(bytes_of_text(text ? text : ""), data, size, max_size);
    free(text);
    document_free(&document);
    return size;
}
