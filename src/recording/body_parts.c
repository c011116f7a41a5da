#include "recording/body_parts.h"

#include <stdlib.h>

#include "recording/words.h"

enum { WHOLE_BODY = 0, ALL_PARTS = -1, MOST_NAMES_SHOWN = 12 };

static void list_parts(const RawTracks *tracks, Buffer *text) {
    const char *name;
    json_t *number;
    json_object_foreach(tracks->parts, name, number) {
        const json_int_t index = json_integer_value(number);
        if (index > WHOLE_BODY && index <= MOST_NAMES_SHOWN)
            buffer_print(text, "%s%.40s", index > 1 ? ", " : "", name);
    }
    if (json_object_size(tracks->parts) > MOST_NAMES_SHOWN + 1) buffer_print(text, ", ...");
}

/* ALL_PARTS if there is none of that name. */
static int find_part(const RawTracks *tracks, const char *name) {
    const Words words = words_of(span_of_text(name));
    const json_t *number = json_object_get(tracks->parts, words_joined(&words).text);
    return number ? (int)json_integer_value(number) : ALL_PARTS;
}

static bool refuse_point(const RawTracks *tracks, Error *error) {
    Buffer names = {0};
    list_parts(tracks, &names);
    error_set(error, ERROR_INPUT, "%s: no positions for the body part \"%s\"; the file %s%s",
              tracks->name, tracks->options->point, names.size ? "has " : "names no body parts",
              buffer_text(&names));
    buffer_free(&names);
    return false;
}

static bool has_part(const Observation *body, int count, int part) {
    for (int i = 0; i < count; i++)
        if (body[i].part == part) return true;
    return false;
}

static int by_frame(const void *first, const void *second) {
    const Observation *a = first, *b = second;
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame) : a->part - b->part;
}

static int parts_in_frame(const Observation *body, int count, int first) {
    int end = first;
    while (end < count && body[end].frame == body[first].frame) end++;
    return end - first;
}

/* The mean of the parts, each less its offset from the centre. */
static Vec3 centre_of(const Observation *parts, int count, const Vec3 *offsets) {
    Vec3 sum = {0};
    for (int i = 0; i < count; i++)
        sum = vec3_add(sum, offsets ? vec3_sub(parts[i].position, offsets[parts[i].part])
                                    : parts[i].position);
    return vec3_scale(sum, 1.0 / count);
}

static void note_offsets(const Observation *parts, int count, Vec3 *offsets) {
    const Vec3 centre = centre_of(parts, count, NULL);
    for (int i = 0; i < count; i++) offsets[parts[i].part] = vec3_sub(parts[i].position, centre);
}

/* A plain mean would jump whenever a part is hidden. So in such a frame, each visible part counts
 * from where it lay on the body in the latest frame that showed the most parts. */
static void average_parts(Observation *body, int count, Vec3 *offsets) {
    qsort(body, count, sizeof *body, by_frame);
    int most = 0, fullest = 0;
    for (int i = 0, seen; i < count; i += seen) {
        seen = parts_in_frame(body, count, i);
        if (seen > most) most = seen, fullest = i;
    }
    for (int i = 0; i < count; i++) offsets[body[i].part] = (Vec3){0};
    note_offsets(body + fullest, most, offsets);
    for (int i = 0, seen; i < count; i += seen) {
        seen = parts_in_frame(body, count, i);
        if (seen == most) note_offsets(body + i, seen, offsets);
        body[i].position = centre_of(body + i, seen, seen == most ? NULL : offsets);
        for (int k = 1; k < seen; k++) body[i + k].position.x = NAN;
    }
}

/* Beside plain x and y, other pairs are goals, bounding boxes and the like. But TRex's plain x and
 * y are the head, which sways, and its weighted centroid is the animal. */
static int default_part(const RawTracks *tracks, const Observation *body, int count) {
    if (!has_part(body, count, WHOLE_BODY)) return ALL_PARTS;
    const int centroid = find_part(tracks, "wcentroid");
    return has_part(body, count, centroid) ? centroid : WHOLE_BODY;
}

static void describe_choice(const RawTracks *tracks, int part, Buffer *choice) {
    if (part == WHOLE_BODY) {
        buffer_print(choice, "at its plain x and y, and not at ");
    } else if (part == ALL_PARTS) {
        buffer_print(choice, "at the mean of ");
    } else {
        const char *point = tracks->options->point;
        buffer_print(choice, "at its %s, out of ", point ? point : "wcentroid");
    }
    list_parts(tracks, choice);
}

bool body_parts_merge(RawTracks *tracks, Buffer *choice, Error *error) {
    const char *point = tracks->options->point;
    int part = point ? find_part(tracks, point) : ALL_PARTS;
    if (point && !has_part(tracks->items, tracks->count, part)) return refuse_point(tracks, error);
    if (json_object_size(tracks->parts) == 1) return true;

    Vec3 *offsets = NEW(Vec3, json_object_size(tracks->parts));
    for (int first = 0, count; first < tracks->count; first += count) {
        Observation *body = tracks->items + first;
        for (count = 1; first + count < tracks->count && body[count].id == body->id;) count++;
        if (!point) part = default_part(tracks, body, count);
        if (part == ALL_PARTS) average_parts(body, count, offsets);
        for (int i = 0; i < count; i++) {
            if (part != ALL_PARTS && body[i].part != part) body[i].position.x = NAN;
            body[i].part = WHOLE_BODY;
        }
    }
    free(offsets);
    raw_tracks_compact(tracks);
    describe_choice(tracks, part, choice);
    return true;
}
