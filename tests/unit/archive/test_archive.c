/* What goes into a run file comes out again. */
#include <stdio.h>
#include <unistd.h>

#include "archive/writer_thread.h"
#include "testing.h"

enum { GENERATIONS = 80, BIRTHS = 2 };

typedef struct {
    char path[32];
    Archive *archive;
    Arena arena;
} Fixture;

/* Both of each generation are children of both of the one before. */
static Individual individual_of(int64_t id) {
    const int generation = (int)(id - 1) / BIRTHS;
    const int64_t elder = generation ? BIRTHS * generation - 1 : 0;
    return (Individual){.id = id,
                        .parent_a = elder,
                        .parent_b = elder ? elder + 1 : 0,
                        .generation = generation,
                        .origin = generation ? ORIGIN_CROSSOVER : ORIGIN_RANDOM,
                        .genome = {(const uint8_t *)"a\0b", 3},
                        .trial_seed = (UINT64_C(1) << 53) - (uint64_t)id,
                        .stop_below = 1.0 / 3,
                        .confirmed = id % 2,
                        .score = {.status = id % 2 ? STATUS_OK : STATUS_STOPPED,
                                  .fitness = sqrt((double)id),
                                  .measure_count = 2,
                                  .measures = {0.1 + 0.2, NAN}}};
}

static const char *const measure_names[] = {"a \"b\"", "absent"};
static const Packing packing = {.measure_names = measure_names, .measure_count = 2};

static void add_generation(WriterThread *writer, int number) {
    const Individual born[BIRTHS] = {individual_of(BIRTHS * number + 1),
                                     individual_of(BIRTHS * number + 2)};
    const Member member = {.id = born[0].id, .fitness = born[0].score.fitness, .label = "it's"};
    const Generation generation = {.number = number,
                                   .born = born,
                                   .born_count = BIRTHS,
                                   .members = &member,
                                   .member_count = 1,
                                   .best_id = member.id,
                                   .best = member.fitness,
                                   .evaluations = 3,
                                   .state = {(const uint8_t *)&number, sizeof number}};
    Buffer packed = {0}, members = {0};
    pack_generation(&packing, &generation, &packed);
    pack_members(&generation, &members);
    writer_thread_add(
        writer, &(IslandUpdate){0, buffer_bytes(&packed), buffer_bytes(&members), generation.state},
        &(Launch){.started = "", .version = "", .workers = number});
    buffer_free(&members);
    buffer_free(&packed);
}

static int set_up(void **state) {
    Fixture *fixture = *state = NEW(Fixture, 1);
    snprintf(fixture->path, sizeof fixture->path, "/tmp/bestiary-run-XXXXXX");
    close(mkstemp(fixture->path));
    assert_ok(archive_open_writer(fixture->path, (BusyHandler){0}, &fixture->archive, &error));
    require(archive_is_new(fixture->archive));
    Document settings = document_of(json_pack("{s:{s:i}}", "search", "generations", 100), "");
    const RunHeader header = {.name = "'); DROP TABLE run; --",
                              .task = "swim",
                              .unit = "m/s",
                              .version = "0",
                              .settings = settings,
                              .written = settings,
                              .measure_names = packing.measure_names,
                              .measure_count = 2};
    assert_ok(archive_begin(fixture->archive, &header, &(Attachments){0}, (Starters){0}, &error));
    document_free(&settings);

    WriterThread *writer;
    int64_t committed;
    assert_ok(writer_thread_start(fixture->archive, &writer, &error));
    for (int i = 0; i < GENERATIONS; i++) add_generation(writer, i);
    assert_ok(writer_thread_finish(writer, &committed, &error));
    assert_int_equal(committed, GENERATIONS);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    archive_close(fixture->archive);
    arena_free(&fixture->arena);
    unlink(fixture->path);
    free(fixture);
    return 0;
}

static void an_individual_comes_back_bit_for_bit(void **state) {
    Fixture *fixture = *state;
    const Individual wanted = individual_of(7);
    Individual got;
    assert_ok(archive_individual(fixture->archive, 7, &fixture->arena, &got, &error));
    assert_true(got.parent_a == 5 && got.parent_b == 6 && got.generation == 3 && got.confirmed);
    assert_true(got.trial_seed == wanted.trial_seed && bytes_equal(got.genome, wanted.genome));
    assert_near(got.stop_below, wanted.stop_below, 0);
    assert_near(got.score.fitness, wanted.score.fitness, 0);
    assert_near(got.score.measures[0], 0.1 + 0.2, 0);
    assert_true(isnan(got.score.measures[1]));
    assert_string_equal(archive_header(fixture->archive)->name, "'); DROP TABLE run; --");
    assert_refused(archive_individual(fixture->archive, 999, &fixture->arena, &got, &error),
                   "no individual 999");
}

/* There are 2^79 paths to generation 0. */
static void each_ancestor_is_listed_once(void **state) {
    Fixture *fixture = *state;
    const int64_t last = GENERATIONS * BIRTHS;
    IndividualList list;
    assert_ok(archive_ancestry(fixture->archive, last, DETAIL_ROW, &fixture->arena, &list, &error));
    assert_int_equal(list.count, last - 1);
    assert_ok(archive_line(fixture->archive, last, DETAIL_ROW, &fixture->arena, &list, &error));
    assert_int_equal(list.count, GENERATIONS);
    assert_int_equal(list.items[0].id, 1);
    assert_ok(archive_page(fixture->archive, 10, 4, DETAIL_ROW, &fixture->arena, &list, &error));
    assert_true(list.count == 4 && list.items[0].id == 11 && !list.items[0].genome.data);
}

static void a_reader_sees_the_latest_generation_and_the_writer(void **state) {
    Fixture *fixture = *state;
    Archive *reader;
    RunSummary summary;
    Tally tally;
    LaunchList launches;
    Bytes saved;
    assert_ok(archive_open(fixture->path, &reader, &error));
    assert_ok(archive_summary(reader, &summary, &error));
    assert_ok(archive_tally(reader, &tally, &error));
    assert_ok(archive_launches(reader, &fixture->arena, &launches, &error));
    assert_ok(archive_state(reader, 0, &fixture->arena, &saved, &error));
    archive_close(reader);
    assert_true(summary.running && summary.generations == GENERATIONS && summary.planned == 100);
    assert_int_equal(summary.champion, GENERATIONS * BIRTHS - 1);
    assert_int_equal(summary.evaluations, 3 * GENERATIONS);
    assert_int_equal(tally.counts[ORIGIN_CROSSOVER][STATUS_STOPPED], GENERATIONS - 1);
    assert_true(launches.count == 1 && launches.items[0].workers == GENERATIONS - 1);
    assert_true(bytes_equal(saved, (Bytes){(const uint8_t *)&(int){GENERATIONS - 1}, sizeof(int)}));
}

static void a_failed_commit_leaves_nothing_behind(void **state) {
    Fixture *fixture = *state;
    const Individual born[] = {individual_of(GENERATIONS * BIRTHS + 1), individual_of(1)};
    const Generation clash = {.number = GENERATIONS, .born = born, .born_count = 2};
    Error failure = {0};
    Buffer packed = {0};
    pack_generation(&packing, &clash, &packed);
    const IslandUpdate update = {.generations = buffer_bytes(&packed)};
    assert_false(
        archive_commit(fixture->archive, &(Commit){.updates = &update, .count = 1}, &failure));
    buffer_free(&packed);
    RunSummary summary;
    Individual got;
    assert_ok(archive_summary(fixture->archive, &summary, &error));
    assert_int_equal(summary.generations, GENERATIONS);
    assert_refused(archive_individual(fixture->archive, born[0].id, &fixture->arena, &got, &error),
                   "no individual");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_individual_comes_back_bit_for_bit),
        cmocka_unit_test(each_ancestor_is_listed_once),
        cmocka_unit_test(a_reader_sees_the_latest_generation_and_the_writer),
        cmocka_unit_test(a_failed_commit_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
