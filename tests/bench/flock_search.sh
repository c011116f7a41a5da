#!/usr/bin/env bash
# Usage: scripts/bench flock_search [EXPERIMENT...]
# Tunes each ready flock experiment with five seeds, and gives random search at least as many
# evaluations. All figures are from the audit's unseen seeds. It takes about half an hour of CPU time.
# SEEDS, GENERATIONS, JOBS and RUNS (a folder that keeps the runs, so that they can be resumed)
# change the defaults.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
bestiary=${BUILD_DIR:-$root/build}/bestiary
read -ra seeds <<<"${SEEDS:-1 2 3 4 5}"
runs=${RUNS:-$(mktemp -d)}
[[ -n ${RUNS:-} ]] || trap 'rm -rf "$runs"' EXIT
mkdir -p "$runs"
(($#)) || set -- flock mill swarm predator obstacles leader door fish

# evolve NAME SEED METHOD [OPTION...]: leaves the result in NAME-METHOD-SEED.json.
evolve() {
    local run=$runs/$1-$3-$2
    "$bestiary" evolve "$root/experiments/$1.yaml" -o "$run.db" --seed "$2" -j "${JOBS:-$(nproc)}" \
        --set "search.method=$3" "${@:4}" --json >"$run.json" 2>"$run.log" ||
        { cat "$run.log" >&2 && exit 1; }
}

compare() {
    local name=$1 seed=$2 ga=$runs/$1-ga-$2 generations
    evolve "$name" "$seed" ga ${GENERATIONS:+--set "search.generations=$GENERATIONS"}
    generations=$(jq '.generations * .evaluations / .individuals | ceil' "$ga.json")
    evolve "$name" "$seed" random --set "search.generations=$generations"
    jq -rs --arg run "$name, seed $seed" 'def short: . * 1e4 | round / 1e4;
        "\($run): fitness \(.[0].audit.fitness | short) in \(.[0].evaluations) evaluations and " +
        "\(.[0].cpu_seconds | round) s of CPU time; random \(.[1].audit.fitness | short) in " +
        "\(.[1].evaluations)\n    audit \(if .[0].audit.passed then "passed" else "FAILED" end): " +
        ([.[0].audit.goals[] | "\(.measure) \(.reached | short)"] | join(", "))' \
        "$ga.json" "$runs/$name-random-$seed.json"
}

for name in "$@"; do
    if [[ $name == fish && ! -f ${BESTIARY_DATA:-}/fish/sticklebacks.csv ]]; then
        echo "fish: skipped, since BESTIARY_DATA has no fish/sticklebacks.csv"
        continue
    fi
    results=()
    for seed in "${seeds[@]}"; do
        compare "$name" "$seed"
        results+=("$runs/$name-ga-$seed.json" "$runs/$name-random-$seed.json")
    done
    jq -rs --arg name "$name" 'def mean: add / length * 100 | round / 100;
        [range(0; length; 2) as $i | .[$i:$i + 2] | map(.audit.fitness)] |
        "\($name): mean fitness \(map(.[0]) | mean) against \(map(.[1]) | mean) for random search " +
        "(target: higher); better with \(map(select(.[0] > .[1])) | length) of \(length) seeds\n"' \
        "${results[@]}"
done
