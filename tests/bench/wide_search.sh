#!/usr/bin/env bash
# Usage: scripts/bench wide_search [EXPERIMENT...]
# Tunes each ready flock within wide bounds, by cma-es and by random search, on five seeds. Each gets
# as many evaluations as half of the ready experiment's births, so less than half of its evaluations.
# Fitnesses are from the audit's unseen seeds. It takes about 20 minutes of CPU time.
# METHOD, SEEDS, JOBS and RUNS (a folder that keeps the runs) change the defaults.
SEEDS=${SEEDS:-1 2 3 4 5}
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"
method=${METHOD:-cma-es}
(($#)) || set -- flock mill swarm predator obstacles leader door fish

# Angles are left free, weights go from 0 to twice their limit, and all else from half to twice.
widen='.settings.tune | with_entries(.value.bounds =
    if .key | endswith("angle") then [([10, .value.bounds[0]] | min), 180]
    elif .key | endswith("weight") then [0, 2 * .value.bounds[1]]
    else [.value.bounds[0] / 2, 2 * .value.bounds[1]] end)'
half='.settings.search | .population * (1 + (.generations - 1) * (1 - .survival)) / 2 | floor'

# search NAME SEED METHOD: prints the audited fitness.
search() {
    local population=()
    [[ $3 != cma-es ]] || population=(--set search.population=null)
    bestiary evolve "$ROOT/experiments/$1.yaml" -o "$RUNS/$1-$3-$2.db" --seed "$2" -j "${JOBS:-$(nproc)}" \
        --set "search.method=$3" "${population[@]}" --set search.generations=null \
        --set "search.evaluations=$(jq "$half" "$RUNS/$1.json")" --set "tune=$(jq -c "$widen" "$RUNS/$1.json")" \
        --set trials.ranges=0 --set keep.tracks=none --json 2>"$RUNS/$1.log" | jq .audit.fitness
}

for name in "$@"; do
    if [[ $name == fish && ! -f ${BESTIARY_DATA:-}/fish/sticklebacks.csv ]]; then
        echo "fish: skipped, since BESTIARY_DATA has no fish/sticklebacks.csv"
        continue
    fi
    bestiary export "$ROOT/experiments/$name.yaml" -o "$RUNS/$name.json" --force 2>/dev/null
    for seed in "${SEED_LIST[@]}"; do
        echo "$(search "$name" "$seed" "$method") $(search "$name" "$seed" random)"
    done | awk -v name="$name" -v method="$method" -v budget="$(jq "$half" "$RUNS/$name.json")" '
        { ours = ours sprintf(" %.2f", $1); random = random sprintf(" %.2f", $2); wins += $1 > $2 }
        END { printf "%s, %d evaluations: %s%s; random%s; better on %d of %d seeds (target: all)\n",
              name, budget, method, ours, random, wins, NR }'
done
