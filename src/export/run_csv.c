/* A run's tables as CSV, with numbers that read back exactly. */
#include <inttypes.h>
#include <math.h>

#include "archive/archive.h"
#include "base/text.h"
#include "export/escape.h"
#include "export/exporter.h"
#include "genome/sizes.h"

enum { PAGE_ROWS = 2000 };

/* An empty field for NaN, and for the id of nobody. */
static void put_real(FILE *out, double value) {
    fprintf(out, ",%s", isnan(value) ? "" : text_of_number(value).text);
}

static void put_id(FILE *out, int64_t id) {
    fputc(',', out);
    if (id) fprintf(out, "%" PRId64, id);
}

static void put_individual(FILE *out, const Individual *individual, int measure_count) {
    const Score *score = &individual->score;
    fprintf(out, "%" PRId64 ",%d,%d", individual->id, individual->generation, individual->island);
    put_id(out, individual->parent_a);
    put_id(out, individual->parent_b);
    fprintf(out, ",%s", origin_name(individual->origin));
    put_real(out, score->fitness);
    fprintf(out, ",%s,%d,%d,%" PRIu64 ",%d,%" PRId64, status_name(score->status),
            score->sizes[SIZE_PARTS], score->sizes[SIZE_NEURONS], individual->trial_seed,
            individual->confirmed, score->steps);
    put_real(out, score->simulated_seconds);
    for (int i = 0; i < measure_count; i++)
        put_real(out, i < score->measure_count ? score->measures[i] : NAN);
    fputc('\n', out);
}

static bool write_individuals(Archive *archive, FILE *out, Error *error) {
    const RunHeader *header = archive_header(archive);
    fputs("id,generation,island,parent_a,parent_b,origin,fitness,status,parts,neurons,trial_seed,"
          "confirmed,steps,simulated_seconds",
          out);
    for (int i = 0; i < header->measure_count; i++) {
        fputc(',', out);
        escape_csv(out, header->measure_names[i]);
    }
    fputc('\n', out);

    bool ok = true;
    for (int64_t after = 0, before = -1; ok && after > before;) {
        Arena arena = {0};
        IndividualList page = {0};
        before = after;
        ok = archive_page(archive, after, PAGE_ROWS, DETAIL_WHOLE, &arena, &page, error);
        for (int i = 0; ok && i < page.count; i++) {
            put_individual(out, &page.items[i], header->measure_count);
            after = page.items[i].id;
        }
        arena_free(&arena);
    }
    return ok;
}

static bool write_generations(Archive *archive, FILE *out, Error *error) {
    Arena arena = {0};
    GenerationList list = {0};
    bool ok = archive_generations(archive, &arena, &list, error);
    fputs("generation,island,best_id,best,median,evaluations,cpu_seconds,births,steps,"
          "simulated_seconds\n",
          out);
    for (int i = 0; ok && i < list.count; i++) {
        const GenerationRow *row = &list.items[i];
        fprintf(out, "%d,%d", row->number, row->island);
        put_id(out, row->best_id);
        put_real(out, row->best);
        put_real(out, row->median);
        fprintf(out, ",%" PRId64, row->evaluations);
        put_real(out, row->cpu_seconds);
        fprintf(out, ",%" PRId64 ",%" PRId64, row->births, row->steps);
        put_real(out, row->simulated_seconds);
        fputc('\n', out);
    }
    arena_free(&arena);
    return ok;
}

static bool write_members(Archive *archive, FILE *out, Error *error) {
    Arena arena = {0};
    MemberList list = {0};
    bool ok = archive_members(archive, &arena, &list, error);
    fputs("id,island,fitness,niche,label\n", out);
    for (int i = 0; ok && i < list.count; i++) {
        const Member *member = &list.items[i].member;
        fprintf(out, "%" PRId64 ",%d", member->id, list.items[i].island);
        put_real(out, member->fitness);
        fprintf(out, ",%d,", member->niche);
        escape_csv(out, member->label);
        fputc('\n', out);
    }
    arena_free(&arena);
    return ok;
}

static bool export_table(bool (*write)(Archive *, FILE *, Error *), const ExportRequest *request,
                         FILE *out, Error *error) {
    Archive *archive = NULL;
    TRY(archive_open(request->run_path, &archive, error));
    bool ok = write(archive, out, error);
    archive_close(archive);
    return ok;
}

static bool export_individuals(const ExportRequest *request, FILE *out, Error *error) {
    return export_table(write_individuals, request, out, error);
}

static bool export_generations(const ExportRequest *request, FILE *out, Error *error) {
    return export_table(write_generations, request, out, error);
}

static bool export_members(const ExportRequest *request, FILE *out, Error *error) {
    return export_table(write_members, request, out, error);
}

const Exporter individuals_exporter = {
    .extension = ".csv",
    .what = "individuals",
    .help = "a run's individuals, with parents and measures",
    .source = EXPORT_RUN,
    .write = export_individuals,
};

const Exporter generations_exporter = {
    .extension = ".csv",
    .what = "generations",
    .help = "a run's best and median fitness in each generation",
    .source = EXPORT_RUN,
    .write = export_generations,
};

const Exporter members_exporter = {
    .extension = ".csv",
    .what = "members",
    .help = "a run's breeding stock, with species or cells",
    .source = EXPORT_RUN,
    .write = export_members,
};
