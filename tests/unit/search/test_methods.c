/* One suite that every search method must pass, on a toy problem: climb to the top of a hill whose
 * plain trial flatters some genomes. */
#include "testing.h"

#include "search/lookahead.h"
#include "search/methods.h"
#include "search/search.h"

enum { GENES = 4, POPULATION = 30, GENERATIONS = 25 };

static void read_genes(Bytes genome, double genes[GENES]) {
    Reader reader = {.rest = genome};
    for (int i = 0; i < GENES; i++) genes[i] = reader_double(&reader);
}

static void toy_random(const void *context, Random *random, Buffer *child) {
    (void)context;
    for (int i = 0; i < GENES; i++) buffer_put_double(child, random_uniform(random));
}

static void toy_mate(const void *context, Random *random, Bytes a, Bytes b, Buffer *child) {
    (void)context;
    double first[GENES], second[GENES];
    read_genes(a, first);
    read_genes(b.size ? b : a, second);
    for (int i = 0; i < GENES; i++) {
        double gene = random_chance(random, 0.5) ? first[i] : second[i];
        buffer_put_double(child, clamp(gene + 0.04 * random_normal(random), 0, 1));
    }
}

static void toy_mutate(const void *context, Random *random, Bytes parent, Buffer *child) {
    toy_mate(context, random, parent, parent, child);
}

static double toy_distance(const void *context, Bytes a, Bytes b) {
    (void)context;
    double first[GENES], second[GENES], sum = 0;
    read_genes(a, first);
    read_genes(b, second);
    for (int i = 0; i < GENES; i++) sum += fabs(first[i] - second[i]);
    return sum;
}

static bool toy_check(const void *context, Bytes genome, Error *error) {
    (void)context;
    return genome.size == GENES * sizeof(double) || BAD_INPUT(error, "damaged");
}

static Coordinates toy_coordinates(const void *context, Bytes genome) {
    (void)context;
    Coordinates coordinates = {.count = GENES};
    read_genes(genome, coordinates.at);
    return coordinates;
}

static void toy_from_coordinates(const void *context, Bytes pattern, const Coordinates *coordinates,
                                 Buffer *child) {
    (void)context, (void)pattern;
    for (int i = 0; i < GENES; i++) buffer_put_double(child, coordinates->at[i]);
}

static const char *const toy_measures[] = {"error"};

static const Task toy = {.seed = 3,
                         .genomes = {.random = toy_random,
                                     .mutate = toy_mutate,
                                     .cross = toy_mate,
                                     .graft = toy_mate,
                                     .coordinates = toy_coordinates,
                                     .from_coordinates = toy_from_coordinates,
                                     .first_step = 0.25,
                                     .distance = toy_distance,
                                     .check = toy_check},
                         .stops_early = true,
                         .measure_names = toy_measures,
                         .measure_count = 1,
                         .traits = {{"first", 5, NULL}},
                         .trait_count = 1};

static double true_fitness(Bytes genome) {
    double genes[GENES], fitness = 1;
    read_genes(genome, genes);
    for (int i = 0; i < GENES; i++) fitness -= fabs(genes[i] - 0.7) / GENES;
    return fitness;
}

static Score toy_score(const Task *task, const Job *job) {
    Score score = score_for(job);
    read_genes(job->genome, score.traits);
    score.fitness = true_fitness(job->genome) - (task->signed_fitness ? 10 : 0);
    score.measures[score.measure_count++] = fabs(score.traits[0] - 0.68);
    if (job->effort == EFFORT_PLAIN && job->trial_seed % 7 == 0) score.fitness += 1;
    if (job->effort == EFFORT_JUDGE && job->trial_seed % 3 == 0) score.fitness /= 2;
    if (job->trial_seed % 11 == 0) score.status = STATUS_OVERLAP;
    if (score.status != STATUS_OK) score.fitness = 0;
    return score;
}

static Arena options_arena;

static SearchOptions options_for(const Method *method) {
    Document document =
        document_of(json_pack("{s:{s:s, s:i, s:i, s:i}}", "search", "method", method->name,
                              "population", POPULATION, "generations", GENERATIONS, "species", 3),
                    "test");
    json_object_set_new(json_object_get(document.root, "search"), "objectives",
                        json_pack("{s:s, s:s}", "fitness", "maximise", "error", "minimise"));
    SearchOptions options;
    Task task = toy;
    assert_ok(settings_resolve(search_settings(&options_arena), &document, &error));
    assert_ok(search_options_read(&document, &task, &options_arena, &options, &error));
    document_free(&document);
    return options;
}

static const Generation *run_generation(Search *search, const Task *task, bool backwards) {
    for (;;) {
        Job jobs[POPULATION + 1];
        int count = 0;
        while (search_ask(search, &jobs[count])) require(++count <= POPULATION);
        require(count > 0);
        for (int i = 0; i < count; i++) {
            Score score = toy_score(task, &jobs[backwards ? count - 1 - i : i]);
            const Generation *done = search_tell(search, &score);
            if (done) return done;
            assert_null(search_tell(search, &score)); /* a second copy changes nothing */
        }
    }
}

static double final_best(SearchOptions options, const Task *task) {
    Search *search = search_create(&options, task, 0, 0);
    double best = -INFINITY;
    while (!search_finished(search)) {
        const Generation *generation = run_generation(search, task, false);
        assert_true(generation->best >= best);
        best = generation->best;
    }
    search_free(search);
    return best;
}

TEST(each_method_climbs_higher_than_random_search) {
    Task with_sign = toy;
    with_sign.signed_fitness = true;
    double baseline = final_best(options_for(&random_method), &toy);
    for (const Method *const *method = search_methods; *method; method++) {
        if (*method == &random_method) continue;
        assert_true(final_best(options_for(*method), &toy) > fmax(baseline, 0.98));
        assert_true(final_best(options_for(*method), &with_sign) + 10 > fmax(baseline, 0.98));
    }
}

TEST(only_confirmation_keeps_a_flattered_genome_from_winning) {
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        assert_true(final_best(options, &toy) <= 1);
        options.confirm = false;
        assert_true(final_best(options, &toy) > 1);
    }
}

TEST(neither_the_order_of_scores_nor_a_restart_changes_anything) {
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        Search *steady = search_create(&options, &toy, 0, 0);
        Search *restarted = search_create(&options, &toy, 0, 0);
        while (!search_finished(steady)) {
            const Generation *expected = run_generation(steady, &toy, false);
            const Generation *actual = run_generation(restarted, &toy, true);
            assert_true(bytes_equal(actual->state, expected->state));
            for (int i = 0; i < expected->born_count; i++) {
                assert_true(bytes_equal(actual->born[i].genome, expected->born[i].genome));
                assert_true(actual->born[i].stop_below == expected->born[i].stop_below);
            }
            search_free(restarted);
            restarted = search_create(&options, &toy, 0, 0);
            assert_ok(search_restore(restarted, expected->state, &error));
        }
        assert_true(search_finished(restarted));
        search_free(steady);
        search_free(restarted);
    }
}

TEST(nobody_is_champion_on_a_score_that_the_judge_did_not_give) {
    Task judged = toy;
    judged.has_judge = true;
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        Search *search = search_create(&options, &judged, 0, 0);
        int champions = 0;
        while (!search_finished(search)) {
            const Generation *generation = run_generation(search, &judged, false);
            for (int i = 0; i < generation->born_count; i++) {
                const Individual *born = &generation->born[i];
                if (born->id != generation->best_id) continue;
                assert_true(born->judged && born->trial_seed % 3 != 0);
                champions++;
            }
        }
        assert_true(champions > 1);
        search_free(search);
    }
}

enum { MOST_UNDER_WAY = 4 * POPULATION };

/* Workers that finish their jobs in any order, with a search that looks ahead. */
typedef struct {
    const Task *task;
    Search *search;
    Lookahead *lookahead;
    Score under_way[MOST_UNDER_WAY];
    int count, spared;
} ToyWorkers;

static void tell_and_reconsider(ToyWorkers *workers, const Score *score, Buffer *states) {
    lookahead_reconsider(workers->lookahead);
    const Generation *done = search_tell(workers->search, score);
    if (done) buffer_append(states, done->state.data, done->state.size);
}

static void hand_out_jobs(ToyWorkers *workers, Buffer *states) {
    Job job;
    Score score;
    while (search_ask(workers->search, &job)) {
        LookaheadMatch match = lookahead_claim(workers->lookahead, &job, &score);
        workers->spared += match != LOOKAHEAD_MISSED;
        if (match == LOOKAHEAD_SCORED) tell_and_reconsider(workers, &score, states);
        if (match == LOOKAHEAD_MISSED)
            workers->under_way[workers->count++] = toy_score(workers->task, &job);
    }
    while (workers->count < POPULATION / 3 && lookahead_ask(workers->lookahead, &job))
        workers->under_way[workers->count++] = toy_score(workers->task, &job);
}

TEST(looking_ahead_spares_jobs_and_changes_nothing) {
    Task judged = toy;
    judged.has_judge = true;
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        Buffer expected = {0}, actual = {0};
        Search *plain = search_create(&options, &judged, 0, 0);
        while (!search_finished(plain)) {
            Bytes saved = run_generation(plain, &judged, false)->state;
            buffer_append(&expected, saved.data, saved.size);
        }

        ToyWorkers workers = {.task = &judged, .search = search_create(&options, &judged, 0, 0)};
        workers.lookahead = lookahead_create(workers.search, &options);
        Random random = random_stream(1, "test", 0, 0);
        for (hand_out_jobs(&workers, &actual); workers.count; hand_out_jobs(&workers, &actual)) {
            Score *finished = &workers.under_way[random_below(&random, workers.count)],
                  score = *finished;
            *finished = workers.under_way[--workers.count];
            if (!lookahead_owns(&score) || lookahead_tell(workers.lookahead, &score))
                tell_and_reconsider(&workers, &score, &actual);
        }
        assert_true(bytes_equal(buffer_bytes(&actual), buffer_bytes(&expected)));
        assert_true(workers.spared > GENERATIONS);
        lookahead_free(workers.lookahead);
        search_free(workers.search);
        search_free(plain);
        buffer_free(&expected);
        buffer_free(&actual);
    }
}

TEST(ids_have_no_gaps_and_parents_come_first) {
    SearchOptions options = options_for(&classic_method);
    options.islands = 2;
    Search *islands[] = {search_create(&options, &toy, 0, 0), search_create(&options, &toy, 0, 1)};
    int64_t next = 1;
    int origins[ORIGIN_GRAFT + 1] = {0};
    for (int turn = 0; turn < 2 * GENERATIONS; turn++) {
        const Generation *generation = run_generation(islands[turn % 2], &toy, false);
        assert_int_equal(generation->born_count, turn < 2 ? POPULATION : POPULATION * 4 / 5);
        assert_int_equal(generation->member_count, POPULATION / 5);
        for (int i = 0; i < generation->born_count; i++) {
            const Individual *born = &generation->born[i];
            assert_int_equal(born->id, next++);
            assert_true(born->parent_a < generation->born[0].id);
            assert_int_equal(born->parent_a > 0, born->origin >= ORIGIN_MUTATION);
            assert_int_equal(born->parent_b > 0, born->origin >= ORIGIN_CROSSOVER);
            origins[born->origin]++;
        }
    }
    double bred = (double)next - 1 - origins[ORIGIN_RANDOM];
    assert_near(origins[ORIGIN_MUTATION] / bred, 0.4, 0.04);
    assert_near(origins[ORIGIN_CROSSOVER] / bred, 0.3, 0.04);
    search_free(islands[0]);
    search_free(islands[1]);
}

TEST(niches_keep_weaker_kinds_alive) {
    const Method *const methods[] = {&classic_method, &species_method, &elites_method};
    const int niches[] = {1, 3, 5};
    for (int method = 0; method < COUNT_OF(methods); method++) {
        SearchOptions options = options_for(methods[method]);
        Search *search = search_create(&options, &toy, 0, 0);
        const Generation *last = run_generation(search, &toy, false);
        while (!search_finished(search)) last = run_generation(search, &toy, false);
        int distinct = 0;
        for (int i = 0; i < last->member_count; i++) {
            int first = 0;
            while (last->members[first].niche != last->members[i].niche) first++;
            distinct += first == i;
        }
        assert_int_equal(distinct, niches[method]);
        search_free(search);
    }
}

TEST(a_migrant_and_a_starter_can_be_champion) {
    Buffer summit = {0};
    for (int i = 0; i < GENES; i++) buffer_put_double(&summit, 0.7);
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        options.islands = 2;
        Search *home = search_create(&options, &toy, 0, 0),
               *away = search_create(&options, &toy, 0, 1);
        search_start_from(home, buffer_bytes(&summit));
        const Generation *first = run_generation(home, &toy, false);
        assert_true(first->best_id == 1 && first->born[0].origin == ORIGIN_SEED);
        assert_true(run_generation(away, &toy, false)->best < 1);
        Buffer packet = {0};
        search_emigrants(home, 1, &packet);
        assert_ok(search_immigrate(away, buffer_bytes(&packet), &error));
        assert_int_equal(run_generation(away, &toy, false)->best_id, 1);
        buffer_free(&packet);
        search_free(home);
        search_free(away);
    }
    buffer_free(&summit);
}

TEST(a_state_that_is_cut_short_is_refused) {
    for (const Method *const *method = search_methods; *method; method++) {
        SearchOptions options = options_for(*method);
        Search *search = search_create(&options, &toy, 0, 0);
        const Bytes saved = run_generation(search, &toy, false)->state;
        for (size_t size = 0; size < saved.size; size += 7) {
            Search *other = search_create(&options, &toy, 0, 0);
            assert_refused(search_restore(other, (Bytes){saved.data, size}, &error), "damaged");
            search_free(other);
        }
        search_free(search);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_climbs_higher_than_random_search),
        cmocka_unit_test(only_confirmation_keeps_a_flattered_genome_from_winning),
        cmocka_unit_test(neither_the_order_of_scores_nor_a_restart_changes_anything),
        cmocka_unit_test(nobody_is_champion_on_a_score_that_the_judge_did_not_give),
        cmocka_unit_test(looking_ahead_spares_jobs_and_changes_nothing),
        cmocka_unit_test(ids_have_no_gaps_and_parents_come_first),
        cmocka_unit_test(niches_keep_weaker_kinds_alive),
        cmocka_unit_test(a_migrant_and_a_starter_can_be_champion),
        cmocka_unit_test(a_state_that_is_cut_short_is_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&options_arena);
    return failed;
}
