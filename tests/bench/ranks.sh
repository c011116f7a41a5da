#!/usr/bin/env bash
# Usage: scripts/bench ranks [GENERATIONS]
# The same walkers on one rank and on two, each rank with one core.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/../cli/runs.bash"

echo "{task: walk, search: {method: ga, population: 300, generations: ${1:-12}}}" >walk.yaml

# measure NAME COMMAND...: prints a row, and leaves the elapsed time in $seconds.
measure() {
    local name=$1 begun=$EPOCHREALTIME
    shift
    "$@" walk.yaml --no-audit -j "${JOBS:-1}" -o "$name.db" >/dev/null 2>&1
    seconds=$(jq -n "$EPOCHREALTIME - $begun")
    bestiary show "$name.db" --json | jq -r --arg name "$name" --argjson seconds "$seconds" \
        '[$name, $seconds, 100 * .busy, 1e6 * .launches[0].coordinator_seconds / .individuals,
          1e3 * .cpu_seconds / .individuals, .cpu_seconds / $seconds] | @tsv' |
        awk -F '\t' '{ printf "%-10s %7.1f %7.0f%% %18.0f %11.1f %16.2f\n", $1, $2, $3, $4, $5, $6 }'
}

echo "            time, s    busy  coordinator, us*  trials, ms*  cores in trials"
measure "1 rank" mpirun -n 1 bestiary evolve
alone=$seconds
measure "2 ranks" mpirun -n 2 bestiary evolve
together=$seconds
JOBS=2 measure "2 workers" bestiary evolve
expect_same_run "1 rank.db" "2 ranks.db"
echo "* CPU time for each individual (target for the coordinator: at most 100)"
printf 'Two ranks are %.2f times as fast as one (target: at least 1.85)\n' "$(jq -n "$alone / $together")"
printf 'A row with its genome takes %d bytes (target: at most 2000)\n' \
    $(($(wc -c <"1 rank.db") / $(query "1 rank.db" 'SELECT count(*) FROM individuals')))
