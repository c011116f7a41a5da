/* All that is asked of MPI: bytes between ranks, without ever blocking in it. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"

typedef struct Ranks Ranks;

/* Gives NULL, and leaves MPI alone, unless a launcher has started several processes. */
bool ranks_open(Ranks **ranks, Error *error);

/* Whether this process was typed into a shell that `srun --pty` started. The environment then tells
 * of several tasks, though this is the only process. */
bool ranks_in_interactive_shell(void);

/* The process id of mpirun or its daemon, if that started this process; else 0. */
pid_t ranks_launcher(void);

/* Waits until all that was sent has gone. Takes NULL. */
void ranks_close(Ranks *ranks);

/* These take NULL too, for a process on its own. */
int ranks_count(const Ranks *ranks);
int ranks_own(const Ranks *ranks);
int ranks_cores(const Ranks *ranks); /* this rank's share of its machine's */

/* The cores of this machine that the job has, but on which none of its ranks may run. Only the
 * machine's first rank counts them. Takes NULL. */
int ranks_idle_cores(const Ranks *ranks);

/* Takes the buffer's contents, and leaves it empty. Does nothing if it is empty already. */
void ranks_send(Ranks *ranks, int to, Buffer *bytes);

/* False if nothing has arrived. The bytes last until the next call. */
bool ranks_receive(Ranks *ranks, int *from, Bytes *bytes);

/* How long to sleep before looking again, after `quiet` seconds without a message. A blocking
 * receive would spin instead, on a core that a worker needs. */
double ranks_pause(double quiet);
void ranks_sleep(double seconds); /* less than 1 */
