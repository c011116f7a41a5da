#!/usr/bin/env bash
# One long run on many cores, in as many allocations as it takes.
#
#     sbatch requeue.sh walk.yaml --set search.islands=24 --set search.generations=2000
#
# The arguments are those of `bestiary evolve`. Two minutes before the time is up, Slurm sends
# SIGUSR1, the run stops, and the job goes back into the queue. After a pre-emption or a node's
# failure, Slurm requeues it by itself. Either way, the same command resumes the run.
#
#SBATCH --job-name=bestiary
#SBATCH --ntasks=64
#SBATCH --mem-per-cpu=300M
#SBATCH --time=4:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

readonly stopped=75 killed=128 most_restarts_after_kills=100

# Load your modules here, if the program needs any.
srun --mpi=pmix --kill-on-bad-exit=1 "${BESTIARY:-bestiary}" evolve "$@"
status=$?

# srun gives its tasks' highest status, so a stop may also show as a kill of the other ranks.
if ((status == stopped)) ||
    ((status > killed && ${SLURM_RESTART_COUNT:-0} < most_restarts_after_kills)); then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
