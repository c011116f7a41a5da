#!/usr/bin/env bash
# Usage: scripts/bench speedup [TASK...]
# Runs ready experiments under world.engine: ode and under auto, on the same seeds. Gives their CPU
# times, and the audited fitness that ode had reached after as much CPU time as auto took in all.
SEEDS=${SEEDS:-101 102 103 104 105}
JOBS=${JOBS:-1}
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"
(($#)) || set -- swim walk

# timed TASK ENGINE SEED: prints the CPU seconds of the whole command. RUNS keeps them with the run.
timed() {
    local run=$RUNS/$1-$2-$3.db TIMEFORMAT='%U %S'
    if [[ ! -s $run.time ]]; then
        rm -f "$run"
        { time evolve "$1" "$run" "$3" --set world.engine="$2"; } 2>"$run.partial"
        mv "$run.partial" "$run.time"
    fi
    awk '{ print $1 + $2 }' "$run.time"
}

audited() {
    { bestiary audit "$1" --json 2>/dev/null || (($? == 1)); } | jq .fitness
}

# The champion of the first generation that ended at or after this many CPU seconds.
champion_after() {
    sqlite3 "$1" "SELECT best_id FROM (SELECT generation, best_id,
            total(cpu_seconds) OVER (ORDER BY generation) - cpu_seconds AS begun FROM generations)
        WHERE begun < $2 ORDER BY generation DESC LIMIT 1"
}

for task; do
    echo "$task: seed; CPU s under ode and auto; audited fitness of ode at auto's CPU time, and of auto"
    for seed in "${SEED_LIST[@]}"; do
        slow=$(timed "$task" ode "$seed")
        fast=$(timed "$task" auto "$seed")
        ode=$RUNS/$task-ode-$seed.db
        echo "$seed $slow $fast $(audited "$ode:$(champion_after "$ode" "$fast")")" \
            "$(audited "$RUNS/$task-auto-$seed.db")"
    done | awk '{ printf "  %s %7.1f %6.1f %6.2f %6.2f\n", $1, $2, $3, $4, $5
                  slow += $2; fast += $3; before += $4; after += $5 }
        END { printf "  %.0f s against %.0f s: %.1f times as fast (target: 8)\n", fast, slow, slow / fast
              printf "  mean audited fitness for equal CPU time: %.2f against %.2f (target: higher)\n",
                  after / NR, before / NR }'
done
