#!/usr/bin/env bash
# Usage: scripts/bench champions [TASK...]
# Runs the ready creature experiments on three seeds, and audits their champions.
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"

declare -A targets=([swim]="1.0 m/s" [walk]="1.5 m/s" [jump]="0.3 m"
    [follow-water]="14 lights, 4 blind" [follow-land]="14 lights, 4 blind")
(($#)) || set -- swim walk jump follow-water follow-land

# Prints the audit as JSON, whether it passes or not.
audit() {
    bestiary audit "$@" --json 2>/dev/null || (($? == 1))
}

for task; do
    echo "$task (target: ${targets[$task]}, every audit passed, a median of 95% kept, 3 times generation 0, within 900 CPU s)"
    for seed in "${SEED_LIST[@]}"; do
        run=$RUNS/$task-$seed.db
        evolve "$task" "$run" "$seed"
        audit "$run" >"$run.audit"
        blind=null
        [[ $task != follow-* ]] || blind=$(audit "$run" --set follow.blind=true | jq .reached)
        read -r first cpu < <(sqlite3 -separator ' ' "$run" \
            'SELECT max(best * (generation = 0)), total(cpu_seconds) FROM generations')
        jq -r --argjson first "$first" --argjson cpu "$cpu" --argjson blind "$blind" --arg seed "$seed" '
            def short: . * 100 | round / 100;
            "  seed \($seed): \(if .passed then "passed" else "FAILED" end), \(.fitness | short) audited, \(.retained * 100 | round)% kept, " +
            "\(.stored_fitness / ([$first, 1e-9] | max) | short) x generation 0, " +
            "\(.parts_that_matter) of \(.parts) parts matter, \($cpu | round) CPU s" +
            if $blind then ", \(.reached) lights, \($blind) blind" else "" end' "$run.audit"
    done
    echo "  audited: $(for seed in "${SEED_LIST[@]}"; do jq .fitness "$RUNS/$task-$seed.db.audit"; done | spread)"
    echo "  kept: $(for seed in "${SEED_LIST[@]}"; do jq .retained "$RUNS/$task-$seed.db.audit"; done | spread)"
done
