#include "viewer/model/rescore.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Relative. Another processor's last bit is no news unless it has grown into another motion. */
static const double TOLERANCE = 1e-9;

enum { BACKGROUND_NICENESS = 5 }; /* the picture comes first */

/* What the child sends. It is small enough for a pipe to pass it whole. */
typedef struct {
    double fitness;
    Status status;
    char cause[sizeof((Rescore *)0)->cause];
} RescoreMessage;

static _Noreturn void score_in_child(const Subject *subject, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
    Individual individual = subject->individual;
    /* The threshold of an early stop means nothing under other settings. */
    if (subject->overridden) individual.stop_below = 0;
    json_t *details = json_object();
    Score score = task_rescore(&subject->experiment->task, &individual, details);
    RescoreMessage message = {.fitness = score.fitness, .status = score.status};
    const char *cause = json_string_value(json_object_get(details, "cause"));
    snprintf(message.cause, sizeof message.cause, "%s",
             cause ? cause : status_meaning(score.status));
    _exit(write(pipe, &message, sizeof message) != sizeof message);
}

void rescore_start(Rescore *rescore, const Subject *subject) {
    rescore_cancel(rescore);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return;
    pid_t child = fork();
    if (child == 0) score_in_child(subject, ends[1]);
    close(ends[1]);
    if (child < 0)
        close(ends[0]);
    else
        *rescore = (Rescore){.state = RESCORE_PENDING, .child = child, .pipe = ends[0]};
}

bool rescore_poll(Rescore *rescore, const Subject *subject, int milliseconds) {
    if (rescore->state != RESCORE_PENDING) return false;
    struct pollfd watch = {.fd = rescore->pipe, .events = POLLIN};
    if (poll(&watch, 1, milliseconds) <= 0) return false;
    RescoreMessage score;
    bool whole = read(rescore->pipe, &score, sizeof score) == sizeof score;
    rescore_cancel(rescore);
    if (!whole) return true;

    double stored = subject->individual.score.fitness;
    bool same = fabs(score.fitness - stored) <= TOLERANCE * fabs(stored);
    rescore->fitness = score.fitness;
    rescore->status = score.status;
    memcpy(rescore->cause, score.cause, sizeof score.cause);
    rescore->state = same ? RESCORE_MATCHES : RESCORE_DIFFERS;
    if (!subject->has_fitness || subject->overridden) rescore->state = RESCORE_FRESH;
    return true;
}

void rescore_cancel(Rescore *rescore) {
    if (rescore->state == RESCORE_PENDING) {
        kill(rescore->child, SIGKILL);
        waitpid(rescore->child, NULL, 0);
        close(rescore->pipe);
    }
    *rescore = (Rescore){0};
}
