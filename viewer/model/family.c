#include "viewer/model/family.h"

#include <inttypes.h>

bool family_open(Family *family, const char *run_path, Error *error) {
    *family = (Family){0};
    if (!run_path) return true;
    return archive_reopen(run_path, &family->archive, error) && family_refresh(family, error);
}

void family_close(Family *family) {
    archive_close(family->archive);
    arena_free(&family->progress_arena);
    arena_free(&family->line_arena);
    *family = (Family){0};
}

bool family_refresh(Family *family, Error *error) {
    if (!family->archive) return true;
    RunSummary summary;
    TRY(archive_summary(family->archive, &summary, error));
    if (summary.generations != family->progress.count) {
        Arena arena = {0};
        GenerationList progress;
        Front front;
        if (!archive_progress(family->archive, &arena, &progress, error) ||
            !front_read(family->archive, &arena, &front, error)) {
            arena_free(&arena);
            return false;
        }
        arena_free(&family->progress_arena);
        family->progress_arena = arena;
        family->progress = progress;
        family->front = front;
    }
    family->summary = summary;
    return true;
}

static int place_in_line(const Family *family, int64_t id) {
    for (int i = 0; i < family->line.count; i++)
        if (family->line.items[i].id == id) return i;
    return -1;
}

void family_leave_line(Family *family) {
    arena_free(&family->line_arena);
    family->line_arena = (Arena){0};
    family->line = (IndividualList){0};
}

bool family_next_ancestor(Family *family, int64_t id, int step, int64_t *next, Error *error) {
    if (place_in_line(family, id) < 0) {
        family_leave_line(family);
        IndividualList line;
        TRY(archive_line(family->archive, id, DETAIL_ROW, &family->line_arena, &line, error));
        family->line = line;
    }
    int place = place_in_line(family, id) + step;
    *next = place >= 0 && place < family->line.count ? family->line.items[place].id : 0;
    return true;
}

/* The first and last generation whose best this is. False if there is none. */
static bool find_span_as_best(const Family *family, int64_t id, int *first, int *last) {
    bool found = false;
    for (int i = 0; i < family->progress.count; i++) {
        if (family->progress.items[i].best_id != id) continue;
        if (!found) *first = i;
        *last = i;
        found = true;
    }
    return found;
}

int64_t family_next_best(const Family *family, const Individual *from, int step) {
    int first = from->generation + 1, last = from->generation - 1;
    find_span_as_best(family, from->id, &first, &last);
    int generation = step < 0 ? first - 1 : last + 1;
    if (generation < 0 || generation >= family->progress.count) return 0;
    return family->progress.items[generation].best_id;
}

int family_place_on_front(const Family *family, int64_t id) {
    for (int i = 0; i < family->front.count; i++)
        if (family->front.points[i].individual.id == id) return i;
    return -1;
}

int64_t family_next_on_front(const Family *family, int64_t id, int step) {
    const Front *front = &family->front;
    int place = family_place_on_front(family, id);
    place = place >= 0 ? place + step : step > 0 ? 0 : front->count - 1;
    return place >= 0 && place < front->count ? front->points[place].individual.id : 0;
}

void family_describe(const Family *family, int64_t id, Buffer *text) {
    int place = place_in_line(family, id), first = 0, last = 0;
    int on_front = family_place_on_front(family, id);
    if (place >= 0 && place + 1 < family->line.count)
        buffer_print(text, "ancestor %d of %d of #%" PRId64, place + 1, family->line.count - 1,
                     family->line.items[family->line.count - 1].id);
    else if (on_front >= 0)
        buffer_print(text, "%d of %d on the front", on_front + 1, family->front.count);
    else if (id == family->summary.champion)
        buffer_print(text, family->summary.running ? "champion so far" : "champion");
    else if (!find_span_as_best(family, id, &first, &last))
        buffer_print(text, "individual");
    else if (first == last)
        buffer_print(text, "best of generation %d", first);
    else
        buffer_print(text, "best of generations %d to %d", first, last);
}
