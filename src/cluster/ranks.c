#include "cluster/ranks.h"

#include <math.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "cluster/cores.h"

enum { TAG = 1, FIRST_CAPACITY = 16 };
static const double shortest_pause = 100e-6, longest_pause = 2e-3; /* s */
static const double pause_per_quiet = 0.1;

struct Ranks {
    int count, own, cores, idle_cores;
    MPI_Request *requests; /* the sends under way, */
    uint8_t **payloads;    /* and their bytes */
    int sending, capacity;
    uint8_t *received;
};

/* The number of processes that a launcher says it has started; 0 if it does not say. */
static int launcher_size(const char **variable) {
    static const char *const variables[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE",
                                            "SLURM_STEP_NUM_TASKS"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        *variable = variables[i];
        if (value) return (int)strtol(value, NULL, 10);
    }
    return 0;
}

pid_t ranks_launcher(void) {
    return getenv("OMPI_COMM_WORLD_SIZE") ? getppid() : 0;
}

bool ranks_in_interactive_shell(void) {
    const char *task = getenv("SLURM_TASK_PID"), *rank = getenv("SLURM_PROCID");
    return getenv("SLURM_PTY_PORT") && !getenv("OMPI_COMM_WORLD_SIZE") &&
           (!rank || strcmp(rank, "0") == 0) && (!task || strtol(task, NULL, 10) != getpid());
}

/* mpirun binds its ranks, but not itself, so its own cores are those that the job has. Slurm says
 * how many the job has; other launchers do not. */
static int idle_cores(const cpu_set_t *allowed, int count) {
    cpu_set_t granted;
    const char *from_slurm = getenv("SLURM_STEP_NUM_TASKS") ? getenv("SLURM_CPUS_ON_NODE") : NULL;
    int cores = from_slurm ? (int)strtol(from_slurm, NULL, 10) : 0;
    if (ranks_launcher() && sched_getaffinity(ranks_launcher(), sizeof granted, &granted) == 0)
        cores = CPU_COUNT(&granted);
    return cores_unused(allowed, count, cores < cores_quota() ? cores : cores_quota());
}

static void share_cores(Ranks *ranks) {
    MPI_Comm machine;
    int count, own;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &count);
    MPI_Comm_rank(machine, &own);
    cpu_set_t allowed = cores_allowed(), *all = NEW(cpu_set_t, count);
    MPI_Allgather(&allowed, sizeof allowed, MPI_BYTE, all, sizeof allowed, MPI_BYTE, machine);
    MPI_Comm_free(&machine);
    const int share = cores_share(all, count, own), quota = cores_quota() / count;
    ranks->cores = share <= quota ? share : quota ? quota : 1;
    ranks->idle_cores = own == 0 ? idle_cores(all, count) : 0;
    free(all);
}

static bool refuse_launcher(const char *variable, int launched, int seen, Error *error) {
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(library, &length);
    MPI_Finalize();
    return BAD_INPUT(error,
                     "the launcher started %d processes (%s), but MPI sees %d: it belongs to "
                     "another MPI than this program's, %.*s. Use that one's mpirun, or srun "
                     "--mpi=pmix. To run on this machine alone, add --local",
                     launched, variable, seen, (int)strcspn(library, ",\n"), library);
}

bool ranks_open(Ranks **opened, Error *error) {
    *opened = NULL;
    const char *variable;
    const int launched = launcher_size(&variable);
    if (launched == 1 || (launched < 1 && !getenv("PMIX_RANK"))) return true;

    /* Under a foreign launcher, Open MPI would otherwise look for ssh and start a daemon. */
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
    int provided, count;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided) != MPI_SUCCESS)
        return FAILURE(error, "MPI did not start");
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    if (launched > 1 && launched != count) return refuse_launcher(variable, launched, count, error);

    Ranks *ranks = *opened = NEW(Ranks, 1);
    ranks->count = count;
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks->own);
    share_cores(ranks);
    return true;
}

static void release_sent(Ranks *ranks) {
    int kept = 0;
    for (int i = 0; i < ranks->sending; i++) {
        int done;
        MPI_Test(&ranks->requests[i], &done, MPI_STATUS_IGNORE);
        if (done) {
            free(ranks->payloads[i]);
            continue;
        }
        ranks->requests[kept] = ranks->requests[i];
        ranks->payloads[kept++] = ranks->payloads[i];
    }
    ranks->sending = kept;
}

void ranks_close(Ranks *ranks) {
    if (!ranks) return;
    for (release_sent(ranks); ranks->sending; release_sent(ranks)) ranks_sleep(shortest_pause);
    MPI_Finalize();
    free(ranks->requests);
    free(ranks->payloads);
    free(ranks->received);
    free(ranks);
}

int ranks_count(const Ranks *ranks) {
    return ranks ? ranks->count : 1;
}

int ranks_own(const Ranks *ranks) {
    return ranks ? ranks->own : 0;
}

int ranks_cores(const Ranks *ranks) {
    if (ranks) return ranks->cores;
    const cpu_set_t allowed = cores_allowed();
    const int share = cores_share(&allowed, 1, 0), quota = cores_quota();
    return share < quota ? share : quota;
}

int ranks_idle_cores(const Ranks *ranks) {
    const cpu_set_t allowed = cores_allowed();
    return ranks ? ranks->idle_cores : idle_cores(&allowed, 1);
}

void ranks_send(Ranks *ranks, int to, Buffer *bytes) {
    if (!bytes->size) return;
    if (ranks->sending == ranks->capacity) {
        ranks->capacity = ranks->capacity ? 2 * ranks->capacity : FIRST_CAPACITY;
        ranks->requests = memory_resize(ranks->requests, ranks->capacity, sizeof(MPI_Request));
        ranks->payloads = memory_resize(ranks->payloads, ranks->capacity, sizeof(uint8_t *));
    }
    MPI_Isend(bytes->data, (int)bytes->size, MPI_BYTE, to, TAG, MPI_COMM_WORLD,
              &ranks->requests[ranks->sending]);
    ranks->payloads[ranks->sending++] = bytes->data;
    *bytes = (Buffer){0};
}

bool ranks_receive(Ranks *ranks, int *from, Bytes *bytes) {
    /* Open MPI looks at the network only after a probe has failed, so it takes two to be sure. */
    int arrived = 0, size;
    MPI_Status status;
    for (int i = 0; i < 2 && !arrived; i++)
        MPI_Iprobe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived) {
        release_sent(ranks);
        return false;
    }
    MPI_Get_count(&status, MPI_BYTE, &size);
    ranks->received = memory_resize(ranks->received, size, 1);
    MPI_Request request;
    MPI_Irecv(ranks->received, size, MPI_BYTE, status.MPI_SOURCE, TAG, MPI_COMM_WORLD, &request);
    /* A large message comes in pieces, and only while its sender too is inside MPI. */
    for (;; ranks_sleep(shortest_pause)) {
        MPI_Request_get_status(request, &arrived, MPI_STATUS_IGNORE);
        if (arrived) break;
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    *from = status.MPI_SOURCE;
    *bytes = (Bytes){ranks->received, (size_t)size};
    return true;
}

double ranks_pause(double quiet) {
    return fmax(shortest_pause, fmin(longest_pause, pause_per_quiet * quiet));
}

void ranks_sleep(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
}
