/* `task: command`: tunes the user's own simulator, which is run as a program for each trial. */
#include <math.h>
#include <signal.h>
#include <string.h>

#include "base/text.h"
#include "base/vector.h"
#include "tuning/command_reply.h"
#include "tuning/tuning.h"

#define UNFINISHED "unfinished" /* a measure that every command may print */

enum { MOST_STARTS = 3, LISTED_NAMES = 20 };

typedef struct {
    SettingList command;    /* of const char * */
    SettingList parameters; /* of double; NaN for one that is no number */
    SettingList measures;   /* of const char * */
    TuningSettings tuning;
} CommandSettings;

static const Setting word_row = {.type = SETTING_TEXT};
static const Setting parameter_row = {
    .type = SETTING_REAL, .min = -1e308, .max = 1e308, .or_anything = true};

static const Setting command_rows[] = {
    {.name = "command",
     .type = SETTING_LIST,
     .offset = offsetof(CommandSettings, command),
     .item = &word_row,
     .size = sizeof(const char *),
     .least = 1,
     .most = 256,
     .help = "the program and its arguments, run without a shell in the experiment's folder"},
    {.name = "parameters",
     .type = SETTING_MAP,
     .offset = offsetof(CommandSettings, parameters),
     .item = &parameter_row,
     .size = sizeof(double),
     .help = "what the program gets on standard input; the numbers among them can be tuned"},
    {.name = "measures",
     .type = SETTING_LIST,
     .offset = offsetof(CommandSettings, measures),
     .item = &word_row,
     .size = sizeof(const char *),
     .most = MAX_MEASURES,
     .help = "the measures to keep beside those of the goals; by default, all of a first trial's"},
    TUNING_ROWS(CommandSettings),
    {0},
};

typedef struct {
    const Task *task;
    CommandSettings written;
    char **arguments;
    double timeout;
    const char *measures[MAX_MEASURES];
    int measure_count;
    int goal_count;  /* the first measures are those of the goals, which every trial must give */
    int named_count; /* the next are those that the search names */
    int unfinished;  /* that measure's index */
} CommandTask;

/* ---- One trial ---- */

/* Many generators take no seed of more than 31 bits. */
static void write_input(const CommandTask *command, const CommandSettings *settings, uint64_t seed,
                        Buffer *input) {
    const json_t *written = json_object_get(command->task->settings->root, "parameters");
    json_t *parameters = json_object();
    for (int i = 0; i < settings->parameters.count; i++) {
        const char *name = settings->parameters.names[i];
        const double value = ((const double *)settings->parameters.items)[i];
        const bool whole = value == floor(value) && fabs(value) <= 0x1p53;
        json_object_set_new(parameters, name,
                            isnan(value) ? json_deep_copy(json_object_get(written, name))
                            : whole      ? json_integer((json_int_t)value)
                                         : json_real(value));
    }
    json_t *object =
        json_pack("{s:o, s:I}", "parameters", parameters, "seed", (json_int_t)(seed & INT32_MAX));
    Buffer text = {0};
    document_write_json(object, &text);
    for (size_t i = 0; i < text.size; i++) /* one line: a string holds no raw line break */
        if (text.data[i] != '\n') buffer_append(input, text.data + i, 1);
    buffer_print(input, "\n");
    buffer_free(&text);
    json_decref(object);
}

/* A scheduler that stops a job signals all its processes. That is no fault of these values. */
static bool was_stopped_from_outside(const ProgramResult *result) {
    const int code = result->code;
    return result->end == PROGRAM_KILLED && (code == SIGTERM || code == SIGINT || code == SIGHUP ||
                                             code == SIGUSR1 || code == SIGKILL);
}

/* As command_reply_read. `started`, unless NULL, is whether the program was there to be run. */
static json_t *ask_command(const CommandTask *command, const CommandSettings *settings,
                           uint64_t seed, Score *outcome, bool *started) {
    Buffer input = {0};
    write_input(command, settings, seed, &input);
    const ProgramRequest request = {command->arguments, command->task->run_folder,
                                    buffer_bytes(&input), command->timeout};
    ProgramResult result = program_run(&request);
    for (int starts = 1; starts < MOST_STARTS && was_stopped_from_outside(&result); starts++) {
        program_result_free(&result);
        result = program_run(&request);
    }
    json_t *reply = command_reply_read(&result, &request, outcome);
    outcome->cpu_seconds = result.cpu_seconds;
    if (started) *started = result.end != PROGRAM_NOT_STARTED;
    program_result_free(&result);
    buffer_free(&input);
    return reply;
}

static double number_of(const json_t *value) {
    if (json_is_boolean(value)) return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* A missing measure voids the trial, since any fixed cost for it could be better than a real one.
 */
static void run_trial(const void *context, const void *settings, const TrialRequest *request,
                      Score *outcome) {
    const CommandTask *command = context;
    if (command->task->cannot_score) {
        command_fail(outcome, "%s", command->task->cannot_score);
        return;
    }
    json_t *reply = ask_command(command, settings, request->trial_seed, outcome, NULL);
    outcome->steps = 1;
    for (int m = 0; reply && m < command->measure_count; m++) {
        outcome->measures[m] = number_of(json_object_get(reply, command->measures[m]));
        if (m < command->goal_count && isnan(outcome->measures[m]) && outcome->status == STATUS_OK)
            command_fail(outcome, "the command gave no finite number for \"%s\"",
                         command->measures[m]);
    }
    json_decref(reply);
}

static void qualify(const void *context, int case_index, const double *measures, Caveats *caveats) {
    (void)case_index;
    if (measures[((const CommandTask *)context)->unfinished] > 0)
        caveats->unfinished = "the command said \"" UNFINISHED "\"";
}

/* ---- The task ---- */

/* Gives its index, or -1 if there is no room. */
static int add_measure(CommandTask *command, const char *name) {
    for (int m = 0; m < command->measure_count; m++)
        if (strcmp(command->measures[m], name) == 0) return m;
    if (command->measure_count == MAX_MEASURES) return -1;
    command->measures[command->measure_count] = name;
    return command->measure_count++;
}

/* Only the program knows its measures, so any name that the experiment uses as one is taken for
 * one. */
static bool name_measures(Task *task, CommandTask *command, Error *error) {
    static const char *const search_keys[] = {"objectives", "map"};
    const json_t *root = task->settings->root;
    const CommandSettings *written = &command->written;
    for (int i = 0; i < written->tuning.goal.count; i++)
        add_measure(command, written->tuning.goal.names[i]);
    command->goal_count = command->measure_count;
    for (int i = 0; i < COUNT_OF(search_keys); i++) {
        const char *name;
        json_t *value;
        json_object_foreach(json_object_get(json_object_get(root, "search"), search_keys[i]), name,
                            value) {
            if (strcmp(name, "fitness") != 0 &&
                !json_object_get(json_object_get(root, "tune"), name))
                add_measure(command, arena_print(&task->arena, "%s", name));
        }
    }
    command->named_count = command->measure_count;
    for (int i = 0; i < written->measures.count; i++)
        add_measure(command, ((const char *const *)written->measures.items)[i]);
    command->unfinished = add_measure(command, UNFINISHED);
    return command->unfinished >= 0 ||
           BAD_VALUE(task->settings, "measures", error, "a run keeps at most %d measures",
                     MAX_MEASURES - 1);
}

static const char *why_unread(const void *context, const void *settings, const char *path) {
    (void)context, (void)settings;
    return strncmp(path, "parameters.", strlen("parameters.")) == 0
               ? NULL
               : "the command gets only what is under \"parameters\"";
}

static bool prepare(Task *task, Attachments *attachments, Error *error) {
    (void)attachments;
    CommandTask *command = ARENA_NEW(&task->arena, CommandTask, 1);
    const CommandSettings *written = &command->written;
    settings_bind(command_rows, task->settings->root, &command->written, &task->arena);
    command->task = task;
    command->timeout = json_number_value(json_object_get(task->settings->root, "trial_timeout"));
    command->arguments = ARENA_NEW(&task->arena, char *, written->command.count + 1);
    for (int i = 0; i < written->command.count; i++)
        command->arguments[i] = ((char **)written->command.items)[i];
    TRY(name_measures(task, command, error));
    const Simulator simulator = {.context = command,
                                 .rows = command_rows,
                                 .settings_size = sizeof(CommandSettings),
                                 .measure_names = command->measures,
                                 .measure_count = command->measure_count,
                                 .run = run_trial,
                                 .qualify = qualify,
                                 .why_unread = why_unread};
    TRY(tuning_prepare(task, &simulator, &written->tuning, error));
    task->times_own_trials = true;
    if (written->command.count == 0 || (!task->run_folder && !task->stored))
        task->cannot_evolve = task->cannot_score =
            "\"command\" is missing; expected a list such as [python3, model.py]";
    else if (!task->run_folder)
        task->cannot_score =
            "its task is a command, which is never run on the word of a run or genome "
            "file; name the experiment that has the command with --plugin FILE.yaml";
    return true;
}

/* ---- The first trial ---- */

static bool refuse_absent_measure(const CommandTask *command, const char *wanted, json_t *reply,
                                  Error *error) {
    Suggestion nearest = {.word = wanted};
    Buffer names = {0};
    const char *name;
    json_t *value;
    int count = 0;
    json_object_foreach(reply, name, value) {
        suggestion_offer(&nearest, name);
        if (count++ < LISTED_NAMES) buffer_print(&names, "%s%s", names.size ? ", " : "", name);
    }
    if (nearest.best) buffer_print(&names, "; did you mean \"%s\"?", nearest.best);
    document_blame(command->task->settings, "goal", error,
                   "the command prints no measure \"%s\", only %s", wanted, buffer_text(&names));
    buffer_free(&names);
    return false;
}

static json_t *printed_measures(const CommandTask *command, json_t *reply) {
    json_t *names = json_array(), *value;
    const char *name;
    json_object_foreach(reply, name, value) {
        if ((json_is_null(value) || !isnan(number_of(value))) &&
            (int)json_array_size(names) + command->named_count < MAX_MEASURES - 1)
            json_array_append_new(names, json_string(name));
    }
    return names;
}

static bool needs_probe(const CommandSettings *written) {
    const GoalSettings *goals = written->tuning.goal.items;
    for (int g = 0; g < written->tuning.goal.count; g++)
        if (goals[g].aim && isnan(goals[g].scale)) return true;
    return written->measures.count == 0;
}

/* One trial at the values as written shows the measures, and their sizes for the goals' scales.
 * Found once and stored, a scale is the same on every worker even if the program does not repeat
 * itself. */
static bool probe(const Task *task, json_t *defaults, Error *error) {
    const CommandTask *command = tuning_context(task);
    const CommandSettings *written = &command->written;
    if (task->cannot_score || !needs_probe(written)) return true;
    Score outcome = {0};
    bool started;
    json_t *reply = ask_command(command, written, 0, &outcome, &started);
    bool ok =
        started || BAD_VALUE(task->settings, "command", error, "%s%s", outcome.problem,
                             strchr(command->arguments[0], ' ')
                                 ? ". There is no shell: write a list, such as [python3, model.py]"
                                 : "");
    for (int m = 0; ok && json_object_size(reply) && m < command->named_count; m++)
        ok = json_object_get(reply, command->measures[m]) ||
             refuse_absent_measure(command, command->measures[m], reply, error);

    json_object_set_new(defaults, "measures", printed_measures(command, reply));
    Arena arena = {0};
    for (int g = 0; g < written->tuning.goal.count; g++) {
        const char *name = written->tuning.goal.names[g];
        const double size = fabs(number_of(json_object_get(reply, name)));
        if (((const GoalSettings *)written->tuning.goal.items)[g].aim)
            json_object_set_new(
                defaults, arena_print(&arena, "goal.%s.scale", name),
                json_real(size > 0 ? clamp(size, GOAL_LEAST_SCALE, GOAL_MOST_SCALE) : 1));
    }
    arena_free(&arena);
    json_decref(reply);
    return ok;
}

const TaskType command_task_type = {
    .name = "command",
    .help = "tunes your own simulator, which is run as a program for each trial",
    .offers = OFFERS_TUNED_VALUES | OFFERS_PROGRAM,
    .settings = command_rows,
    .defaults = "{search: {method: cma-es, population: 20, generations: 30}, trials: {audit: 10}}",
    .prepare = prepare,
    .probe = probe,
    .calibrate = tuning_calibrate,
    .score = tuning_score,
    .open = tuning_open,
    .audit = tuning_audit,
};
