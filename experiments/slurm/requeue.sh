#!/usr/bin/env bash
# One long run on many cores, in as many allocations as it takes.
#
#     sbatch requeue.sh walk.yaml --set search.islands=24 --set search.generations=2000
#
# The arguments are those of `bestiary evolve`. Two minutes before the time is up, Slurm sends
# SIGUSR1, the run stops, and the job goes back into the queue. After a pre-emption, Slurm requeues it
# by itself. Either way, the same command resumes the run. If a node dies, relaunch.sh goes on with
# the others; keep it in the folder that you submit from, or on the PATH, or name it in $RELAUNCH.
#
#SBATCH --job-name=bestiary
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --no-kill
#SBATCH --mem-per-cpu=300M
#SBATCH --time=4:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

# srun's statuses. A job that ran out of memory, or that crashed, would only do so again.
readonly stopped=75 out_of_memory=253 most_restarts_after_kills=10
readonly kills=" 129 137 138 143 " # 128 and SIGHUP, SIGKILL, SIGUSR1 or SIGTERM

# Load your modules here, if the program needs any.

# Slurm runs a copy of this script, so its neighbour is looked for where the job was submitted too.
relaunch=${RELAUNCH:-$(PATH=$(dirname "$0"):${SLURM_SUBMIT_DIR:-.}:$PATH command -v relaunch.sh)}
if [[ -n $relaunch && -n ${SLURM_JOB_NODELIST:-} && ${SLURM_NTASKS:-} == "${SLURM_JOB_NUM_NODES:-1}" ]]; then
    bash "$relaunch" "$(scontrol show hostnames "$SLURM_JOB_NODELIST" | paste -sd ,)" "$@"
else
    echo "Without relaunch.sh and one task for each node, a dead node ends this job." >&2
    srun --mpi=pmix --kill-on-bad-exit=1 "${BESTIARY:-bestiary}" evolve "$@"
fi
status=$?

# srun gives its tasks' highest status, so a stop may also show as a kill of the other ranks. Kills
# are counted in a file, since Slurm's own count includes the stops.
tally=.bestiary-kills-$SLURM_JOB_ID
if ((status == stopped)); then
    rm -f "$tally"
    scontrol requeue "$SLURM_JOB_ID"
elif [[ $kills == *" $status "* ]] && echo "$status" >>"$tally" &&
    (($(wc -l <"$tally") <= most_restarts_after_kills)); then
    scontrol requeue "$SLURM_JOB_ID"
else
    rm -f "$tally"
    if ((status == out_of_memory)); then
        echo "The job ran out of memory. Submit it again with a higher --mem-per-cpu." >&2
    fi
fi
exit "$status"
