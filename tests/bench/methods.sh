#!/usr/bin/env bash
# Usage: scripts/bench methods [TASK...]
# Gives each search method the same CPU time in trials (BUDGET seconds), on three seeds. Prints the
# best stored fitness along the way, and the audited fitness at the end. METHODS picks the methods.
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"

budget=${BUDGET:-120}
read -ra methods <<<"${METHODS:-ga species map-elites}"
(($#)) || set -- swim walk

# at_time RUN SECONDS COLUMN: that column of the last generation that was complete by then.
at_time() {
    sqlite3 "$1" "SELECT $3 FROM (SELECT *, sum(cpu_seconds) OVER (ORDER BY generation) AS spent
                                  FROM generations)
                  WHERE spent <= $2 OR generation = 0 ORDER BY generation DESC LIMIT 1"
}

# Extends a run, a generation at a time, until it has used the budget.
spend() {
    local task=$1 run=$2 seed=$3 method=$4 options=() finished=0 spent=0
    options=(--set "search.method=$method")
    [[ $method != ga ]] || options+=(--set search.population=300)
    while true; do
        [[ ! -f $run ]] || read -r finished spent < <(sqlite3 -separator ' ' "$run" \
            'SELECT count(*), CAST(total(cpu_seconds) AS INTEGER) FROM generations')
        ((spent < budget)) || break
        evolve "$task" "$run" "$seed" "${options[@]}" --set "search.generations=$((finished + 1))"
    done
}

for task; do
    echo "$task (target: the best method's audited median is 1.5 times that of ga)"
    for method in "${methods[@]}"; do
        runs=()
        for seed in "${SEED_LIST[@]}"; do
            runs+=("$RUNS/$task-$method-$seed.db")
            spend "$task" "${runs[-1]}" "$seed" "$method"
        done
        for seconds in $((budget / 8)) $((budget / 4)) $((budget / 2)) "$budget"; do
            echo "  $method, $seconds s: $(for run in "${runs[@]}"; do at_time "$run" "$seconds" best; done | spread)"
        done
        echo "  $method, audited: $(for run in "${runs[@]}"; do
            { bestiary audit "$run:$(at_time "$run" "$budget" best_id)" --json || (($? == 1)); } 2>/dev/null | jq .fitness
        done | spread)"
    done
done
