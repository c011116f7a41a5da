#include "recording/table/columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NO_AXIS = -1 };

static const char *const axis_words[] = {" x posx xpos coordcentx ", " y posy ypos coordcenty ",
                                         " z posz zpos coordcentz "};
/* These have axes too, and are no positions. */
static const char other_vectors[] =
    " v vel velocity speed acc acceleration size heading direction dir force ori orientation delta "
    "offset error err std sd var min max ";
static const char filler_words[] = " pos position coord coords coordinate coordinates cent in of ";
/* Followed by a number, these name an individual. */
static const char individual_words[] = " id ind individual animal subject track agent person ped "
                                       "pedestrian object fish bird mouse rat "
                                       "fly ant bee ";
static const char body_words[] =
    " head nose snout mouth beak eye ear neck nape thorax abdomen body trunk torso chest spine "
    "back "
    "hip shoulder elbow wrist hand knee ankle foot leg paw forepaw hindpaw forelimb hindlimb wing "
    "fin dorsal tail tailbase tailtip base tip left right front rear mid middle centre center "
    "centroid wcentroid pcentroid pose bodypart keypoint node ";

PointColumns columns_point(int x, int y, int z) {
    return (PointColumns){.axes = {x, y, z}, .trial = EVERY_TRIAL, .part = ""};
}

TableColumns columns_unknown(int count, int points, Arena *arena) {
    return (TableColumns){.count = count,
                          .id = NO_COLUMN,
                          .frame = NO_COLUMN,
                          .time = NO_COLUMN,
                          .end_time = NO_COLUMN,
                          .trial = NO_COLUMN,
                          .part = NO_COLUMN,
                          .active = NO_COLUMN,
                          .missing = NO_COLUMN,
                          .seconds = 1,
                          .points = ARENA_NEW(arena, PointColumns, points + 1),
                          .individual_count = 1,
                          .unpaired = NO_COLUMN,
                          .unused = NO_COLUMN};
}

double columns_time_unit(const Words *words) {
    return words_have(words, " ms milliseconds ") ? 1e-3 : 1;
}

static bool is_number(const char *word) {
    return isdigit((unsigned char)word[0]);
}

/* Without Viswalk's "$PEDESTRIAN:" before the first name, and Vadere's "-PID1" after each. */
static Words words_of_name(TextSpan name) {
    const char *colon = memchr(name.start, ':', span_length(name));
    if (span_starts_with(name, "$") && colon) name.start = colon + 1;
    Words words = words_of(name);
    if (words.count > 2 && strcmp(words.text[words.count - 2], "pid") == 0) words.count -= 2;
    return words;
}

/* ---- Columns other than coordinates ---- */

static void claim(int *column, int index) {
    if (*column == NO_COLUMN) *column = index;
}

static bool is_frame(const Words *words) {
    return (words_have_only(words, " frame frames fr frameid id number num no nr index idx ") &&
            words_have(words, " frame frames fr frameid ")) ||
           strcmp(words_joined(words).text, "time_step") == 0;
}

static bool is_time(const Words *words) {
    return words_have_only(words, " time t timestamp stamp sim simtime simsec s sec seconds ms "
                                  "milliseconds in ") &&
           words_have(words, " time t timestamp simtime simsec sim seconds ");
}

static bool is_id(const Words *words) {
    return words_have_only(words, " id part persid pers pedid trackid agentid pedestrianid person "
                                  "ped pedestrian agent track trajectory individual ind animal "
                                  "fish bird particle object ");
}

static void read_key_column(const Words *words, int index, TableColumns *columns) {
    const JoinedWords name = words_joined(words);
    if (is_frame(words)) {
        claim(&columns->frame, index);
    } else if (is_time(words)) {
        if (columns->time == NO_COLUMN) columns->seconds = columns_time_unit(words);
        claim(&columns->time, index);
    } else if (is_id(words)) {
        if (columns->id == NO_COLUMN) columns->id_optional = strcmp(name.text, "track") == 0;
        claim(&columns->id, index);
    } else if (word_is_among(name.text, " end_time endtime ")) {
        claim(&columns->end_time, index);
    } else if (word_is_among(name.text, " trial arena ")) {
        claim(&columns->trial, index);
    } else if (word_is_among(name.text, " bodypart bodyparts body_part keypoint node ")) {
        claim(&columns->part, index);
    } else if (strcmp(name.text, "active") == 0) {
        claim(&columns->active, index);
    } else if (strcmp(name.text, "missing") == 0) {
        claim(&columns->missing, index);
    }
}

/* ---- Pairing coordinates ---- */

/* Coordinates with the same label belong together. The label is what remains of a name without its
 * axis and unit. Where labels repeat, as in "x,y,x,y", the n-th x goes with the n-th y. */
typedef struct {
    TableColumns *columns;
    Arena *arena;
    const char **labels; /* of each point */
    json_t *known;       /* for each label: how many x, y and z it has had, and then its points */
    int found[3], first[3];
} Pairing;

static Pairing pairing_open(TableColumns *columns, Arena *arena) {
    return (Pairing){.columns = columns,
                     .arena = arena,
                     .labels = ARENA_NEW(arena, const char *, columns->count + 1),
                     .known = json_object(),
                     .first = {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
}

static PointColumns *pair_coordinate(Pairing *pairing, const char *label, int axis, int column) {
    TableColumns *columns = pairing->columns;
    if (!json_object_get(pairing->known, label))
        json_object_set_new_nocheck(pairing->known, label, json_pack("[iii]", 0, 0, 0));
    json_t *entry = json_object_get(pairing->known, label), *seen = json_array_get(entry, axis);
    const size_t slot = 3 + (size_t)json_integer_value(seen);
    json_integer_set(seen, json_integer_value(seen) + 1);
    if (slot == json_array_size(entry)) {
        json_array_append_new(entry, json_integer(columns->point_count));
        pairing->labels[columns->point_count] = arena_print(pairing->arena, "%s", label);
        columns->points[columns->point_count++] = columns_point(NO_COLUMN, NO_COLUMN, NO_COLUMN);
    }
    PointColumns *point = &columns->points[json_integer_value(json_array_get(entry, slot))];
    point->axes[axis] = column;
    if (pairing->found[axis]++ == 0) pairing->first[axis] = column;
    return point;
}

/* Keeps the points that have both an x and a y. A lone x and a lone y pair up whatever their names.
 */
static void pairing_close(Pairing *pairing) {
    TableColumns *columns = pairing->columns;
    json_decref(pairing->known);
    if (pairing->found[0] == 1 && pairing->found[1] == 1 && columns->point_count > 1) {
        columns->points[0] = columns_point(pairing->first[0], pairing->first[1], pairing->first[2]);
        pairing->labels[0] = "";
        columns->point_count = 1;
    }
    int kept = 0;
    for (int i = 0; i < columns->point_count; i++) {
        const int x = columns->points[i].axes[0], y = columns->points[i].axes[1];
        if ((x == NO_COLUMN) != (y == NO_COLUMN)) claim(&columns->unpaired, x > y ? x : y);
        if (x == NO_COLUMN || y == NO_COLUMN) continue;
        pairing->labels[kept] = pairing->labels[i];
        columns->points[kept++] = columns->points[i];
    }
    columns->point_count = kept;
}

static int axis_of(const Words *words) {
    if (words_have(words, other_vectors)) return NO_AXIS;
    for (int axis = 0; axis < COUNT_OF(axis_words); axis++)
        if (words_have(words, axis_words[axis])) return axis;
    return NO_AXIS;
}

static void read_coordinate(const Words *words, int axis, int column, Pairing *pairing) {
    Words label = {0};
    const int axis_at = words_find(words, axis_words[axis]);
    for (int i = 0; i < words->count; i++)
        if (i != axis_at && !word_is_among(words->text[i], filler_words) &&
            word_unit(words->text[i]) == UNIT_FROM_FILE)
            words_add(&label, words->text[i]);
    pair_coordinate(pairing, words_joined(&label).text, axis, column);

    TableColumns *columns = pairing->columns;
    const LengthUnit stated = words_unit(words);
    if (stated == UNIT_FROM_FILE || axis == 2) return;
    if (columns->unit != UNIT_FROM_FILE && columns->unit != stated) columns->units_differ = true;
    columns->unit = stated;
}

/* ---- Telling individuals from their parts ---- */

typedef struct {
    Words individual, part;
    bool numbered; /* "fish1", "Ind0" or a bare number: certainly an individual */
    int trial;
} SplitLabel;

/* "fish1_dorsal" is a part of fish 1, whatever "dorsal" may be. Without such a number, only known
 * names of body parts are taken for parts: "alice_head", but "alice" and "predator". */
static SplitLabel split_label(const char *label) {
    const Words words = words_of(span_of_text(label));
    SplitLabel split = {.trial = EVERY_TRIAL};
    Words rest = {0};
    for (int i = 0; i < words.count; i++) {
        const bool counted = i + 1 < words.count && is_number(words.text[i + 1]);
        if (counted && strcmp(words.text[i], "arena") == 0) {
            split.trial = (int)fmin(strtod(words.text[++i], NULL), INT32_MAX);
        } else if (counted && word_is_among(words.text[i], individual_words)) {
            words_add(&split.individual, words.text[i]);
            words_add(&split.individual, words.text[++i]);
            split.numbered = true;
        } else {
            words_add(&rest, words.text[i]);
        }
    }
    for (int i = 0; i < rest.count; i++) {
        const bool of_part = split.numbered || word_is_among(rest.text[i], body_words);
        words_add(of_part ? &split.part : &split.individual, rest.text[i]);
    }
    split.numbered |= words.count == 1 && is_number(words.text[0]);
    return split;
}

/* "nose, whisker, spine1, tail": some name is a part and nothing else, and at least half are parts.
 */
static bool are_parts_of_one_body(const char *const *labels, int count) {
    int bare = 0, parts = 0;
    for (int i = 0; i < count; i++) {
        const SplitLabel split = split_label(labels[i]);
        if (split.numbered) return false;
        bare += split.part.count > 0 && split.individual.count == 0;
        parts += split.part.count > 0 || split.individual.count == 0;
    }
    return bare > 0 && 2 * parts >= count;
}

/* Numbers individuals in the order in which they come. */
static int number_individual(json_t *numbers, const char *name) {
    if (!json_object_get(numbers, name))
        json_object_set_new_nocheck(numbers, name,
                                    json_integer((json_int_t)json_object_size(numbers)));
    return (int)json_integer_value(json_object_get(numbers, name));
}

static void assign_individuals(TableColumns *columns, const char *const *labels, Arena *arena) {
    json_t *numbers = json_object(), *taken = json_object();
    int kept = 0;
    for (int i = 0; i < columns->point_count; i++) {
        PointColumns point = columns->points[i];
        const SplitLabel split = split_label(labels[i]);
        if (split.part.count > 0 && split.individual.count == 0) { /* the group's centroid, say */
            claim(&columns->unused, point.axes[0]);
            continue;
        }
        const char *name = arena_print(arena, "%s", words_joined(&split.individual).text);
        if (json_object_get(taken, labels[i])) name = arena_print(arena, "%s %d", name, i);
        json_object_set_new_nocheck(taken, labels[i], json_null());
        point.individual = number_individual(numbers, name);
        point.part = arena_print(arena, "%s", words_joined(&split.part).text);
        point.trial = split.trial;
        columns->points[kept++] = point;
    }
    columns->point_count = kept;
    columns->individual_count = (int)json_object_size(numbers);
    json_decref(taken);
    json_decref(numbers);
}

/* Vadere's rows are footsteps, from a start to an end. */
static bool assign_footsteps(TableColumns *columns, const char *const *labels) {
    if (columns->end_time == NO_COLUMN || columns->time == NO_COLUMN || columns->point_count != 2)
        return false;
    const int end = strcmp(labels[1], "end") == 0;
    if (strcmp(labels[end], "end") != 0 || strcmp(labels[!end], "start") != 0) return false;
    columns->points[end].at_end = true;
    columns->frame = NO_COLUMN;
    columns->usual_unit = UNIT_M;
    return true;
}

static void assign_points(TableColumns *columns, const char *const *labels, Arena *arena) {
    if (assign_footsteps(columns, labels)) return;
    columns->end_time = NO_COLUMN;
    const bool one_body =
        columns->id != NO_COLUMN || are_parts_of_one_body(labels, columns->point_count);
    if (!one_body) {
        assign_individuals(columns, labels, arena);
        return;
    }
    for (int i = 0; i < columns->point_count; i++)
        if (columns->point_count > 1 || split_label(labels[i]).part.count)
            columns->points[i].part = labels[i];
}

/* ---- Whole headers ---- */

/* Programs that always write one unit, and do not say so. */
static void note_program(const TextSpan *names, int count, TableColumns *columns) {
    bool ped_id = false, pos_x = false;
    for (int i = 0; i < count; i++) {
        const Words words = words_of_name(names[i]);
        const JoinedWords name = words_joined(&words);
        ped_id |= word_is_among(name.text, " ped_id pedid ");
        pos_x |= word_is_among(name.text, " pos_x posx ");
        if (strcmp(name.text, "qw") == 0 && columns->trial != NO_COLUMN)
            columns->unit = UNIT_M; /* Bestiary's own tracks */
        if (strcmp(name.text, "frame_idx") == 0 && columns->id_optional)
            columns->usual_unit = UNIT_PX; /* SLEAP */
        if (word_is_among(name.text, " simsec sim_sec "))
            columns->usual_unit = UNIT_M; /* Viswalk */
    }
    if (ped_id && pos_x && columns->time != NO_COLUMN) columns->usual_unit = UNIT_M; /* crowd:it */
}

TableColumns columns_named(const TextSpan *names, int count, Arena *arena) {
    TableColumns columns = columns_unknown(count, count, arena);
    Pairing pairing = pairing_open(&columns, arena);
    int number = NO_COLUMN, packed = NO_COLUMN; /* Viswalk's NO and COORDCENT */
    for (int i = 0; i < count; i++) {
        const Words words = words_of_name(names[i]);
        const int axis = axis_of(&words);
        if (axis != NO_AXIS) read_coordinate(&words, axis, i, &pairing);
        if (axis == NO_AXIS) read_key_column(&words, i, &columns);
        if (words_have_only(&words, " no ")) claim(&number, i);
        if (word_is_among(words_joined(&words).text, " coordcent coord_cent ")) claim(&packed, i);
    }
    pairing_close(&pairing);
    if (columns.point_count == 0 && packed != NO_COLUMN) {
        columns.points[0] = columns_point(packed, packed, packed);
        columns.points[0].packed = true;
        pairing.labels[columns.point_count++] = "";
    }
    if (columns.point_count == 0) return columns;
    note_program(names, count, &columns);
    if (columns.usual_unit == UNIT_M) claim(&columns.id, number);
    assign_points(&columns, pairing.labels, arena);
    return columns;
}

TableColumns columns_of_poses(const TextSpan *individuals, const TextSpan *parts,
                              const TextSpan *coordinates, int count, Arena *arena) {
    TableColumns columns = columns_unknown(count, count, arena);
    Pairing pairing = pairing_open(&columns, arena);
    json_t *numbers = json_object();
    for (int i = 1; i < count; i++) {
        const Words coordinate = words_of(coordinates[i]), part = words_of(parts[i]);
        const int axis = axis_of(&coordinate);
        const char *individual =
            individuals ? arena_print(arena, "%.*s", SPAN_SHOWN(individuals[i])) : "";
        /* "single" holds landmarks, such as the corners of the tank. */
        if (axis == NO_AXIS || strcmp(individual, "single") == 0) continue;
        const char *name = arena_print(arena, "%s", words_joined(&part).text);
        PointColumns *point =
            pair_coordinate(&pairing, arena_print(arena, "%s %s", name, individual), axis, i);
        point->individual = number_individual(numbers, individual);
        point->part = name;
    }
    columns.individual_count = (int)json_object_size(numbers);
    json_decref(numbers);
    pairing_close(&pairing);
    columns.frame = 0;
    if (pairing.found[2] == 0) columns.usual_unit = UNIT_PX;
    return columns;
}
