/* `bestiary score`: runs a subject's trials again, and says how it did. */
#include <inttypes.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/print.h"
#include "creature/creature.h"
#include "experiment/subject.h"
#include "genome/sizes.h"

typedef struct {
    const Subject *subject;
    Score score;
    bool confirmed;
    bool repeated;   /* under the very conditions that gave the stored fitness */
    json_t *details; /* the task's own keys */
} Rescoring;

static Rescoring rescore(const Subject *subject, const Arguments *arguments) {
    const Experiment *experiment = subject->experiment;
    Individual individual = subject->individual;
    individual.trial_seed =
        arguments_integer(arguments, "trial-seed", (int64_t)individual.trial_seed);
    if (arguments_has(arguments, "plain") || !experiment->search.confirm)
        individual.confirmed = false;
    bool as_played = arguments_has(arguments, "plain") && individual.judged;
    bool unchanged = !subject->overridden && !as_played &&
                     individual.confirmed == subject->individual.confirmed &&
                     individual.trial_seed == subject->individual.trial_seed;
    /* The threshold of an early stop means nothing under other conditions. */
    if (!unchanged || arguments_has(arguments, "plain")) individual.stop_below = 0;

    Rescoring result = {.subject = subject,
                        .confirmed = individual.confirmed,
                        .repeated = subject->has_fitness && unchanged &&
                                    individual.stop_below == subject->individual.stop_below,
                        .details = json_object()};
    Job played = {.effort = task_played_effort(&experiment->task, individual.judged),
                  .genome = individual.genome,
                  .trial_seed = individual.trial_seed};
    result.score = as_played ? task_score(&experiment->task, &played, result.details)
                             : task_rescore(&experiment->task, &individual, result.details);
    return result;
}

static json_t *rescoring_json(const Rescoring *result) {
    const Subject *subject = result->subject;
    const Task *task = &subject->experiment->task;
    const Score *score = &result->score;
    json_t *object =
        json_pack("{s:f, s:s, s:s, s:b, s:o, s:I, s:f, s:f}", "fitness", score->fitness, "unit",
                  task->unit, "status", status_name(score->status), "confirmed", result->confirmed,
                  "measures", task_measures_json(task, score), "steps", (json_int_t)score->steps,
                  "simulated_seconds", score->simulated_seconds, "cpu_seconds", score->cpu_seconds);
    if (subject->has_fitness)
        json_object_set_new(object, "stored_fitness", json_real(subject->individual.score.fitness));
    if (creature_model(task)) {
        json_object_set_new(object, "parts", json_integer(score->sizes[SIZE_PARTS]));
        json_object_set_new(object, "neurons", json_integer(score->sizes[SIZE_NEURONS]));
    }
    json_object_update_missing(object, result->details);
    return object;
}

static void print_cases(const json_t *cases) {
    Buffer rows = {0};
    buffer_print(&rows, "case\tmeasure\tsimulated\trecorded\n");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i);
        const char *name = json_string_value(json_object_get(item, "name")), *measure = NULL;
        const json_t *simulated = NULL;
        json_object_foreach(json_object_get(item, "simulated"), measure, simulated) {
            if (!json_is_number(simulated)) continue;
            buffer_print(&rows, "%s\t%s\t%.3f", name ? name : "", measure,
                         json_number_value(simulated));
            const json_t *recorded = json_object_get(json_object_get(item, "recorded"), measure);
            if (json_is_number(recorded))
                buffer_print(&rows, "\t%.3f", json_number_value(recorded));
            buffer_print(&rows, "\n");
            name = NULL;
        }
    }
    putchar('\n');
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

static void print_rescoring(const Rescoring *result) {
    const Subject *subject = result->subject;
    const Task *task = &subject->experiment->task;
    const Score *score = &result->score;
    printf("%s: fitness %s%s%s%s\n", subject->label, text_of_number(score->fitness).text,
           *task->unit ? " " : "", task->unit, result->confirmed ? ", confirmed" : "");

    Buffer rows = {0};
    const char *cause = json_string_value(json_object_get(result->details, "cause"));
    const char *engine = json_string_value(json_object_get(result->details, "engine"));
    if (score->status != STATUS_OK)
        buffer_print(&rows, "  status\t%s: %s\n", status_name(score->status),
                     cause ? cause : status_meaning(score->status));
    if (engine) buffer_print(&rows, "  engine\t%s\n", engine);
    if (subject->has_fitness && subject->individual.score.fitness != score->fitness)
        buffer_print(&rows, "  stored fitness\t%s\n",
                     text_of_number(subject->individual.score.fitness).text);
    if (creature_model(task))
        buffer_print(&rows, "  body\t%d parts, %d neurons\n", score->sizes[SIZE_PARTS],
                     score->sizes[SIZE_NEURONS]);
    for (int i = 0; i < score->measure_count; i++)
        if (!isnan(score->measures[i]))
            buffer_print(&rows, "  %s\t%.4g\n", task->measure_names[i], score->measures[i]);
    buffer_print(&rows, "  simulated\t%.4g s, in %" PRId64 " steps and %.2g s of CPU time\n",
                 score->simulated_seconds, score->steps, score->cpu_seconds);
    print_table(buffer_text(&rows));
    buffer_free(&rows);

    const json_t *cases = json_object_get(result->details, "cases");
    /* A lone scene with no recording has nothing to add to the measures. */
    const json_t *first = json_array_get(cases, 0);
    if (json_is_string(json_object_get(first, "name")) ||
        json_object_size(json_object_get(first, "recorded")))
        print_cases(cases);
}

static bool report(const Rescoring *result, bool as_json, Error *error) {
    const Subject *subject = result->subject;
    if (as_json)
        print_json(rescoring_json(result));
    else
        print_rescoring(result);
    fflush(stdout);
    if (result->score.problem[0])
        return FAILURE(error, "%s: %s", subject->label, result->score.problem);
    if (result->score.status == STATUS_BAD_FITNESS)
        return FAILURE(error,
                       "%s: the task \"%s\" returned NaN or infinity as the fitness; "
                       "look for a division by zero in it",
                       subject->label, experiment_task_name(subject->experiment));
    if (result->repeated && subject->individual.score.fitness != result->score.fitness)
        fprintf(stderr,
                "The replay gives %s, but %s was stored. Trials repeat exactly only for an "
                "unchanged genome, one build and one kind of processor.\n",
                text_of_number(result->score.fitness).text,
                text_of_number(subject->individual.score.fitness).text);
    return true;
}

static bool run_score(const Arguments *arguments, Error *error) {
    Subject subject;
    Overrides overrides = arguments->overrides;
    overrides.will_score = true;
    TRY(subject_load(arguments->operands[0], &overrides, &subject, error));
    print_notes(buffer_text(&subject.experiment->attachments.notes));
    Rescoring result = rescore(&subject, arguments);
    bool ok = report(&result, arguments->json, error);
    json_decref(result.details);
    subject_free(&subject);
    return ok;
}

static const Option options[] = {
    {.name = "plain", .help = "only the trial that is played, without confirmation or early stop"},
    {.name = "trial-seed",
     .type = OPTION_INTEGER,
     .value = "N",
     .max = 0x1p53,
     .help = "another seed for the trials"},
    {0},
};

const Command score_command = {
    .usage = {.name = "score",
              .operands = "SUBJECT",
              .least = 1,
              .most = 1,
              .summary = "score it again as the search did, or under other settings",
              .details = SUBJECT_HELP,
              .examples = "bestiary score swim.db\n"
                          "bestiary score champion.json --plain --set world.substeps=8 --json\n",
              .shared = TAKES_SET | TAKES_PLUGIN | TAKES_JSON,
              .options = options},
    .group = GROUP_STUDY,
    .run = run_score,
};
