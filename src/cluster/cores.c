#include "cluster/cores.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

cpu_set_t cores_allowed(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return allowed;
    CPU_ZERO(&allowed);
    for (long i = 0; i < CPU_SETSIZE && i < sysconf(_SC_NPROCESSORS_ONLN); i++)
        CPU_SET(i, &allowed);
    return allowed;
}

int cores_share(const cpu_set_t *allowed, int process_count, int own) {
    int *dealt = NEW(int, process_count);
    for (int core = 0; core < CPU_SETSIZE; core++) {
        int poorest = -1;
        for (int i = 0; i < process_count; i++)
            if (CPU_ISSET(core, &allowed[i]) && (poorest < 0 || dealt[i] < dealt[poorest]))
                poorest = i;
        if (poorest >= 0) dealt[poorest]++;
    }
    const int share = dealt[own];
    free(dealt);
    return share ? share : 1;
}

int cores_unused(const cpu_set_t *allowed, int process_count, int granted) {
    cpu_set_t used;
    CPU_ZERO(&used);
    for (int i = 0; i < process_count; i++) CPU_OR(&used, &used, &allowed[i]);
    const int unused = (granted < CPU_SETSIZE ? granted : CPU_SETSIZE) - CPU_COUNT(&used);
    return unused > 0 ? unused : 0;
}

int cores_quota(void) {
    char line[64] = "", *rest;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (!file) return INT_MAX;
    const bool got_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    const long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
    return got_line && quota > 0 && period > 0 ? (int)((quota + period - 1) / period) : INT_MAX;
}
