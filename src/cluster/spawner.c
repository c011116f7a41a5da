#include "cluster/spawner.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cluster/worker.h"

/* A request is SPAWN, or the id of a worker to reap. The answer is the new worker's id, with its
 * socket, or minus errno; or whether the reaped worker was at fault. */
enum { SPAWN = 0, OWN_SOCKET = 3, MOST_DESCRIPTORS = 1 << 16 };

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(sizeof(int))];
} DescriptorSlot;

/* `descriptor` goes along unless it is negative. */
static bool send_number(int socket, int number, int descriptor) {
    DescriptorSlot slot = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&number, sizeof number}, .msg_iovlen = 1};
    if (descriptor >= 0) {
        slot.header = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&slot.header), &descriptor, sizeof descriptor);
        message.msg_control = &slot;
        message.msg_controllen = sizeof slot;
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) == sizeof number;
}

static bool receive_number(int socket, int *number, int *descriptor) {
    DescriptorSlot slot = {0};
    int received = 0;
    struct msghdr message = {.msg_iov = &(struct iovec){&received, sizeof received},
                             .msg_iovlen = 1,
                             .msg_control = &slot,
                             .msg_controllen = sizeof slot};
    TRY(TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) == sizeof received);
    *number = received;
    *descriptor = -1;
    if (CMSG_FIRSTHDR(&message)) memcpy(descriptor, CMSG_DATA(&slot.header), sizeof *descriptor);
    return true;
}

/* Leaves the child with one socket, as OWN_SOCKET, and none of its parent's files and locks. What
 * a plugin prints goes to standard error, since standard output may be JSON. */
static void become_child(pid_t parent, int socket, const char *name) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(0);
    prctl(PR_SET_NAME, name);
    dup2(socket, OWN_SOCKET);
    dup2(STDERR_FILENO, STDOUT_FILENO);
#ifdef CLOSE_RANGE_UNSHARE
    if (close_range(OWN_SOCKET + 1, ~0U, 0) == 0) return;
#endif
    for (int i = OWN_SOCKET + 1; i < MOST_DESCRIPTORS && i < getdtablesize(); i++) close(i);
}

/* Gives the child's id in the parent, with a socket to it; 0 in the child; or minus errno. */
static pid_t fork_child(const char *name, int *socket) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return -errno;
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        if (ends[0] < OWN_SOCKET) close(ends[0]);
        become_child(parent, ends[1], name);
        return 0;
    }
    const int cause = errno;
    close(ends[1]);
    if (child < 0) close(ends[0]);
    *socket = child < 0 ? -1 : ends[0];
    return child < 0 ? -cause : child;
}

static bool reap(pid_t worker) {
    int status = 0;
    const pid_t ended = waitpid(worker, &status, WNOHANG);
    if (ended < 0) return false; /* the child of an earlier spawner, and gone with it */
    if (ended == 0) {
        kill(worker, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(worker, &status, 0));
    }
    if (!WIFSIGNALED(status)) return true;
    return WTERMSIG(status) != SIGKILL && WTERMSIG(status) != SIGHUP;
}

/* Requests to stop go to whole groups of processes, and are the coordinator's to act on. */
static _Noreturn void serve_requests(const Scorer *scorer) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGUSR1, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    int request, socket;
    while (receive_number(OWN_SOCKET, &request, &socket)) {
        int answer = request == SPAWN ? fork_child("bestiary-worker", &socket) : reap(request);
        if (request == SPAWN && answer == 0) {
            setvbuf(stdout, NULL, _IOLBF, 0);
            worker_serve(scorer, OWN_SOCKET);
            break;
        }
        send_number(OWN_SOCKET, answer, socket);
        if (socket >= 0) close(socket);
    }
    _exit(0);
}

bool spawner_start(Spawner *spawner, const Scorer *scorer, Error *error) {
    *spawner = (Spawner){.scorer = scorer};
    fflush(NULL);
    pid_t process = fork_child("bestiary-spawn", &spawner->socket);
    if (process == 0) serve_requests(scorer);
    if (process < 0) return FAILURE(error, "cannot start a process: %s", strerror(-process));
    spawner->process = process;
    return true;
}

void spawner_stop(Spawner *spawner) {
    if (!spawner->process) return;
    close(spawner->socket);
    reap(spawner->process);
    spawner->process = 0;
}

static bool ask(const Spawner *spawner, int request, int *answer, int *descriptor) {
    return spawner->process && send_number(spawner->socket, request, -1) &&
           receive_number(spawner->socket, answer, descriptor);
}

bool spawner_spawn(Spawner *spawner, pid_t *worker, int *socket, Error *error) {
    /* If it has been killed, forking late is a better chance than giving up. */
    for (int restarts = 0; !ask(spawner, SPAWN, worker, socket); restarts++) {
        if (restarts == 3) return FAILURE(error, "the process that starts workers keeps dying");
        spawner_stop(spawner);
        TRY(spawner_start(spawner, spawner->scorer, error));
    }
    if (*worker < 0 || *socket < 0)
        return FAILURE(error, "cannot start a worker: %s; try fewer, with -j",
                       strerror(*worker < 0 ? -*worker : EMFILE));
    fcntl(*socket, F_SETFL, O_NONBLOCK);
    return true;
}

bool spawner_reap(Spawner *spawner, pid_t worker) {
    int at_fault, unused;
    return ask(spawner, worker, &at_fault, &unused) && at_fault;
}
