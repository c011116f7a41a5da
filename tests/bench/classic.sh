#!/usr/bin/env bash
# The classic search, 300 swimmers for 100 generations, on two cores.
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"

echo "task: swim" >"$RUNS/classic.yaml"
rm -f "$RUNS/classic.db"
/usr/bin/time -o "$RUNS/classic.cost" -f '%e %M' \
    bestiary evolve "$RUNS/classic.yaml" -o "$RUNS/classic.db" --seed "${SEED_LIST[0]}" -j 2 --json \
    2>/dev/null | jq -r '"fitness \(.fitness), \(.evaluations) evaluations, \(.cpu_seconds | round) CPU s"'
awk '{ printf "%.0f s (target: 30), %.0f MB in the largest process (target: 200)\n", $1, $2 / 1000 }' \
    "$RUNS/classic.cost"
sqlite3 "$RUNS/classic.db" "SELECT printf('workers %.0f%% busy (target: 92%%)',
    100 * busy_seconds / wall_seconds / workers) FROM launches"
