#!/usr/bin/env bash
# Usage: scripts/bench fish
# Fits fish-wide.yaml to the recorded sticklebacks on five seeds, and gives each figure's error on the
# audit's unseen seeds. It takes about 4 minutes of CPU time.
SEEDS=${SEEDS:-1 2 3 4 5}
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"
if [[ ! -f ${BESTIARY_DATA:-}/fish/sticklebacks.csv ]]; then
    echo "Skipped, since BESTIARY_DATA has no fish/sticklebacks.csv"
    exit
fi

echo "Target: every error within 10%, on every seed."
for seed in "${SEED_LIST[@]}"; do
    bestiary evolve "$ROOT/experiments/fish-wide.yaml" -o "$RUNS/fish-$seed.db" --seed "$seed" \
        -j "${JOBS:-$(nproc)}" --set trials.ranges=0 --json 2>"$RUNS/fish-$seed.log" |
        jq -r '"seed \(.seed), \(.cpu_seconds | round) s: " + ([.audit.goals[] |
            "\(.measure) \((.reached / .target - 1) * 1000 | round / 10)%"] | join(", "))'
done
