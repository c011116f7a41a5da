#!/usr/bin/env bash
# Launchers that would waste cores or mislead, and set-ups that take too long or too much.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

short=(bestiary evolve flock.yaml --no-audit)
expect_status 0 "${short[@]}" -o plain.db

# A shell from `srun -n 4 --pty`, and any other launcher's leftovers.
export ASAN_OPTIONS=detect_leaks=0
SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=40000 SLURM_PROCID=0 expect_status 0 "${short[@]}" -o pty.db
expect_same_run plain.db pty.db
PMI_SIZE=4 expect_refused "--local" "${short[@]}" -o local.db
PMI_SIZE=4 expect_status 0 "${short[@]}" -o local.db --local

if (($(nproc) > 1)); then
    expect_status 0 mpirun -n 1 --bind-to hwthread "${short[@]}" -o bound.db
    expect_contains "$ERR" "--bind-to none"
    expect_status 0 "${MPIRUN[@]}" -n 1 "${short[@]}" -o free.db
    [[ $ERR != *idle* ]] || fail "a warning of idle cores without binding: $ERR"
fi
unset ASAN_OPTIONS

expect_refused "GB of memory" bestiary evolve swim.yaml --set search.islands=4096 --set search.population=100000
[[ ! -e swim.db ]] || fail "a refused run left a file"

# A set-up that never ends, since its recording is a pipe that nobody writes to.
mkfifo tracks.csv
sed '/^goal:/,$d' flock.yaml >fit.yaml
echo 'goal: {recording: {file: tracks.csv}}' >>fit.yaml
bestiary evolve fit.yaml --time-limit 0.1 2>limited &
limited=$!
bestiary evolve fit.yaml 2>signalled &
PID=$!
await pgrep --parent "$PID" >/dev/null # its handlers are in place once it has a child
kill -TERM "$PID"
expect_end 75
PID=$limited expect_end 75
expect_contains "$(<signalled)" "by a signal, while setting up"
expect_contains "$(<limited)" "at the time limit, while setting up"
