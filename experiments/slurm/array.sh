#!/usr/bin/env bash
# Replicates as a job array: each element runs one seed on one machine, and needs no MPI.
#
#     sbatch --array=1-10 array.sh walk.yaml --set search.generations=500
#     bestiary show walk-runs
#
# The arguments are those of `bestiary evolve`, with the experiment first. The run files are named as
# --replicates names them, so either can go on with the other's runs.
#
#SBATCH --job-name=bestiary
#SBATCH --array=1-10
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=300M
#SBATCH --time=4:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

readonly stopped=75
name=$(basename "${1:?usage: sbatch array.sh EXPERIMENT.yaml [OPTION...]}")
name=${name%.*}
folder=${BESTIARY_RUNS:-$name-runs}
mkdir -p "$folder"

# Load your modules here, if the program needs any.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" "${BESTIARY:-bestiary}" evolve "$@" \
    --seed "$SLURM_ARRAY_TASK_ID" -o "$folder/$name-seed=$SLURM_ARRAY_TASK_ID.db"
status=$?

if ((status == stopped)); then scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; fi
exit "$status"
