/* A guard process stands between the caller and the program. It holds one end of a socket, and the
 * caller the other. When the program ends, or the socket closes because the caller gave up or was
 * killed, the guard kills every process that the program started.
 *
 * Both have process groups of their own, so Ctrl-C does not reach them. A trial that it had cut
 * short would be stored as a failure, and the resumed run would differ. */
#include "tuning/program.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"

/* The guard's descriptors. The first three become the program's standard streams. */
enum { INPUT, OUTPUT, ERRORS, LIFELINE, DESCRIPTOR_COUNT };
enum { MOST_DESCRIPTORS = 1 << 16, LONGEST_WAIT_MS = 250 };

/* What the guard, or a program that could not start, sends to the caller. The first one counts. */
typedef struct {
    ProgramEnd end;
    int code;
} Ending;

/* ---- After the fork: only calls that are safe in a signal handler ---- */

static void send_ending(ProgramEnd end, int code) {
    send(LIFELINE, &(Ending){end, code}, sizeof(Ending), MSG_NOSIGNAL);
}

static _Noreturn void become_program(const ProgramRequest *request, char *const *environment) {
    setpgid(0, 0);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fcntl(LIFELINE, F_SETFD, FD_CLOEXEC);
    if (chdir(request->folder) == 0)
        execvpe(request->arguments[0], request->arguments, environment);
    send_ending(PROGRAM_NOT_STARTED, errno);
    _exit(EXIT_FAILURE);
}

/* As a "subreaper", the guard inherits the program's orphans, even those that left its group. */
static void kill_children(void) {
    const int file = open("/proc/thread-self/children", O_RDONLY);
    char list[4096];
    const ssize_t size = file < 0 ? 0 : read(file, list, sizeof list);
    pid_t child = 0;
    for (ssize_t i = 0; i < size; i++) {
        if (list[i] != ' ') {
            child = 10 * child + (list[i] - '0');
        } else if (child > 0) {
            kill(child, SIGKILL);
            child = 0;
        }
    }
    if (file >= 0) close(file);
}

/* Gives up on any that it cannot find or kill. */
static void end_descendants(void) {
    enum { MOST_ROUNDS = 2000 };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        pid_t reaped;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) continue;
        if (reaped < 0) return;
        kill_children();
        poll(NULL, 0, 1);
    }
}

static void keep_only(const int descriptors[DESCRIPTOR_COUNT]) {
    int moved[DESCRIPTOR_COUNT];
    for (int i = 0; i < DESCRIPTOR_COUNT; i++)
        moved[i] = fcntl(descriptors[i], F_DUPFD, DESCRIPTOR_COUNT);
    for (int i = 0; i < DESCRIPTOR_COUNT; i++) dup2(moved[i], i);
#ifdef CLOSE_RANGE_UNSHARE
    if (close_range(DESCRIPTOR_COUNT, ~0U, 0) == 0) return;
#endif
    const int most = getdtablesize();
    for (int i = DESCRIPTOR_COUNT; i < MOST_DESCRIPTORS && i < most; i++) close(i);
}

/* Leaves an ended program unreaped, so that its id cannot pass to another process meanwhile. */
static void await_program_or_caller(pid_t program) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd polls[] = {{.fd = LIFELINE, .events = POLLIN},
                             {.fd = signalfd(-1, &children, SFD_NONBLOCK), .events = POLLIN}};
    while (!polls[0].revents) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)program, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid)
            return;
        poll(polls, COUNT_OF(polls), LONGEST_WAIT_MS);
        struct signalfd_siginfo taken;
        while (read(polls[1].fd, &taken, sizeof taken) > 0) continue;
    }
}

static _Noreturn void guard(const ProgramRequest *request, char *const *environment,
                            const int descriptors[DESCRIPTOR_COUNT]) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_NAME, "trial-guard");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    keep_only(descriptors);
    const pid_t program = fork();
    if (program == 0) become_program(request, environment);
    if (program < 0) {
        send_ending(PROGRAM_NOT_STARTED, errno);
        _exit(EXIT_FAILURE);
    }
    await_program_or_caller(program);
    kill(program, SIGKILL);
    kill(-program, SIGKILL);
    int status = 0;
    waitpid(program, &status, 0);
    end_descendants();
    if (WIFEXITED(status))
        send_ending(PROGRAM_EXITED, WEXITSTATUS(status));
    else
        send_ending(PROGRAM_KILLED, WTERMSIG(status));
    _exit(EXIT_SUCCESS);
}

/* ---- The caller ---- */

/* Without what an MPI launcher set for this rank: a program that uses MPI would take it for its
 * own. The caller frees the list. */
static char **program_environment(void) {
    static const char *const prefixes[] = {"OMPI_COMM_",    "OMPI_MCA_ess", "OMPI_MCA_orte",
                                           "OMPI_MCA_pmix", "PMIX_",        "PMI_"};
    size_t count = 0, kept = 0;
    while (environ[count]) count++;
    char **list = NEW(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        bool of_launcher = false;
        for (int k = 0; k < COUNT_OF(prefixes); k++)
            of_launcher |= strncmp(environ[i], prefixes[k], strlen(prefixes[k])) == 0;
        if (!of_launcher) list[kept++] = environ[i];
    }
    return list;
}

/* The input is a file in memory, so a program that never reads it blocks nobody. */
static bool open_descriptors(Bytes input, int guards[DESCRIPTOR_COUNT], int own[DESCRIPTOR_COUNT]) {
    for (int i = 0; i < DESCRIPTOR_COUNT; i++) guards[i] = own[i] = -1;
    guards[INPUT] = memfd_create("trial", MFD_CLOEXEC);
    if (guards[INPUT] < 0 ||
        pwrite(guards[INPUT], input.data, input.size, 0) != (ssize_t)input.size)
        return false;
    for (int i = OUTPUT; i < DESCRIPTOR_COUNT; i++) {
        int pair[2];
        if (i == LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair)
                          : pipe2(pair, O_CLOEXEC))
            return false;
        own[i] = pair[0];
        guards[i] = pair[1];
    }
    return true;
}

static void close_descriptors(const int descriptors[DESCRIPTOR_COUNT]) {
    for (int i = 0; i < DESCRIPTOR_COUNT; i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
}

/* False at the end of the stream. */
static bool read_some(int descriptor, Buffer *tail) {
    char chunk[1 << 16];
    const ssize_t size = read(descriptor, chunk, sizeof chunk);
    if (size <= 0) return size < 0 && errno == EINTR;
    if (tail->size > 2 * MEBIBYTE) {
        memmove(tail->data, tail->data + tail->size - MEBIBYTE, MEBIBYTE);
        buffer_truncate(tail, MEBIBYTE);
    }
    buffer_append(tail, chunk, (size_t)size);
    return true;
}

/* Reads until the guard has gone and the pipes are empty. A long gap between two turns means that
 * the machine slept or the job was suspended, which is not held against the program. */
static void collect(const int own[DESCRIPTOR_COUNT], double timeout, ProgramResult *result) {
    Buffer endings = {0};
    Buffer *const buffers[DESCRIPTOR_COUNT] = {NULL, &result->output, &result->errors, &endings};
    struct pollfd polls[DESCRIPTOR_COUNT];
    for (int i = 0; i < DESCRIPTOR_COUNT; i++)
        polls[i] = (struct pollfd){.fd = own[i], .events = POLLIN};
    bool timed_out = false;
    for (double last = clock_wall_seconds();;) {
        const bool guarded = polls[LIFELINE].fd >= 0;
        const int wait =
            timed_out ? LONGEST_WAIT_MS : (int)fmin(LONGEST_WAIT_MS, 1000 * timeout + 1);
        const int ready = poll(polls, DESCRIPTOR_COUNT, guarded ? wait : 0);
        for (int i = OUTPUT; i < DESCRIPTOR_COUNT && ready > 0; i++)
            if (polls[i].revents && !read_some(polls[i].fd, buffers[i])) polls[i].fd = -1;
        if (!guarded && (ready == 0 || timed_out)) break;
        const double now = clock_wall_seconds();
        timeout -= fmin(now - last, 2e-3 * LONGEST_WAIT_MS);
        last = now;
        if (timeout > 0 || timed_out) continue;
        timed_out = true;
        shutdown(own[LIFELINE], SHUT_WR);
    }
    Ending ending = {PROGRAM_KILLED, SIGKILL}; /* if the guard itself was killed */
    if (endings.size >= sizeof ending) memcpy(&ending, endings.data, sizeof ending);
    result->end = timed_out && ending.end == PROGRAM_KILLED ? PROGRAM_TIMED_OUT : ending.end;
    result->code = ending.code;
    buffer_free(&endings);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

ProgramResult program_run(const ProgramRequest *request) {
    ProgramResult result = {.end = PROGRAM_NOT_STARTED};
    char **environment = program_environment();
    int guards[DESCRIPTOR_COUNT], own[DESCRIPTOR_COUNT];
    const pid_t process = open_descriptors(request->input, guards, own) ? fork() : -1;
    if (process == 0) guard(request, environment, guards);
    result.code = errno;
    close_descriptors(guards);
    if (process > 0) {
        collect(own, request->timeout, &result);
        struct rusage usage = {0};
        while (wait4(process, NULL, 0, &usage) < 0 && errno == EINTR) continue;
        result.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    }
    close_descriptors(own);
    free(environment);
    return result;
}

void program_result_free(ProgramResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
