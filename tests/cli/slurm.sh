#!/usr/bin/env bash
# The Slurm scripts, with stand-ins for srun and scontrol.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

mkdir bin
cat >bin/srun <<'END'
#!/usr/bin/env bash
while [[ $1 == --* ]]; do shift; done
exec "$@"
END
cat >bin/scontrol <<'END'
#!/usr/bin/env bash
echo "$*" >>requests
END
chmod +x bin/*
export PATH=$SCRATCH/bin:$PATH SLURM_JOB_ID=41 SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_JOB_ID=40
scripts=$SOURCE_DIR/experiments/slurm
endless=(flock.yaml --set search.generations=1000000)

start log bash "$scripts/requeue.sh" "${endless[@]}" -j 1
kill -USR1 "$(descendants "$PID" bestiary)"
expect_end 75
expect_equal "$(<requests)" "requeue 41"
rm requests

expect_status 0 bash "$scripts/requeue.sh" flock.yaml --no-audit
expect_status 2 bash "$scripts/requeue.sh" missing.yaml
[[ ! -e requests ]] || fail "a job that has ended was requeued"

for seed in 1 2; do
    SLURM_ARRAY_TASK_ID=$seed expect_status 0 bash "$scripts/array.sh" flock.yaml --no-audit
done
expect_status 0 bestiary evolve flock.yaml --replicates 2 --no-audit
[[ $ERR != *generation* ]] || fail "--replicates did not find the array's runs"
SLURM_ARRAY_TASK_ID=3 expect_status 75 bash "$scripts/array.sh" "${endless[@]}" --time-limit 0.1
expect_equal "$(<requests)" "requeue 40_3"

# A job that is killed comes back, but not for ever. One that ran out of memory or crashed does not.
ending_with() {
    rm -f requests
    touch requests
    printf '#!/bin/sh\nexit %d\n' "$1" >bin/dying
    chmod +x bin/dying
    for ((i = 0; i < $2; i++)); do
        BESTIARY=dying expect_status "$1" bash "$scripts/requeue.sh" flock.yaml
    done
}
ending_with 253 1
expect_contains "$ERR" "--mem-per-cpu"
expect_equal "$(<requests)" ""
ending_with 134 1
expect_equal "$(<requests)" ""
ending_with 137 11
expect_equal "$(wc -l <requests)" 10

# A node dies, and the job goes on with the other.
cat >bin/srun <<'END'
#!/usr/bin/env bash
while [[ $1 == --* ]]; do
    if [[ $1 == --nodelist=* ]]; then nodes=${1#*=}; fi
    shift
done
if [[ $1 != true ]]; then echo "$nodes" >>launches; fi
if [[ $nodes == *two* && ($1 != true || -e dead) ]]; then touch dead && exit 137; fi
exec "$@"
END
printf '#!/bin/sh\necho one; echo two\n' >bin/scontrol
SLURM_JOB_NODELIST=x SLURM_NTASKS=2 SLURM_JOB_NUM_NODES=2 \
    expect_status 0 bash "$scripts/requeue.sh" flock.yaml --no-audit -o survivor.db
expect_equal "$(xargs <launches)" "one,two one"
expect_contains "$ERR" "two does not answer"
expect_equal "$(generations_in survivor.db)" 6
