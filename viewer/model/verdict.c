#include "viewer/model/verdict.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Relative. Another processor's last bit is no news unless it has grown into another motion. */
static const double TOLERANCE = 1e-9;

enum { BACKGROUND_NICENESS = 5 }; /* the picture comes first */

static _Noreturn void score_in_child(const Subject *subject, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
    Score score = task_rescore(&subject->experiment->task, &subject->individual, NULL);
    _exit(write(pipe, &score, sizeof score) != sizeof score);
}

void verdict_start(Verdict *verdict, const Subject *subject) {
    verdict_cancel(verdict);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return;
    pid_t child = fork();
    if (child == 0) score_in_child(subject, ends[1]);
    close(ends[1]);
    if (child < 0)
        close(ends[0]);
    else
        *verdict = (Verdict){.state = VERDICT_PENDING, .child = child, .pipe = ends[0]};
}

bool verdict_poll(Verdict *verdict, const Subject *subject, int milliseconds) {
    if (verdict->state != VERDICT_PENDING) return false;
    struct pollfd watch = {.fd = verdict->pipe, .events = POLLIN};
    if (poll(&watch, 1, milliseconds) <= 0) return false;
    Score score;
    bool whole = read(verdict->pipe, &score, sizeof score) == sizeof score;
    verdict_cancel(verdict);
    if (!whole) return true;

    double stored = subject->individual.score.fitness;
    bool same = fabs(score.fitness - stored) <= TOLERANCE * fabs(stored);
    verdict->fitness = score.fitness;
    verdict->status = score.status;
    verdict->state = same ? VERDICT_MATCHES : VERDICT_DIFFERS;
    if (!subject->has_fitness || subject->overridden) verdict->state = VERDICT_FRESH;
    return true;
}

void verdict_cancel(Verdict *verdict) {
    if (verdict->state == VERDICT_PENDING) {
        kill(verdict->child, SIGKILL);
        waitpid(verdict->child, NULL, 0);
        close(verdict->pipe);
    }
    *verdict = (Verdict){0};
}
