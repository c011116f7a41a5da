#!/usr/bin/env bash
# Usage: scripts/bench ranges [crowd|flock]...
# Simulates tracks from known values, fits the model to them from another start, and counts how often
# the plausible ranges hold all of the known values. Ten trials of each take about 3 minutes of CPU time.
SEEDS=${SEEDS:-1 2 3 4 5 6 7 8 9 10}
# shellcheck source=tests/bench/runs.bash
source "$(dirname "$0")/runs.bash"
(($#)) || set -- crowd flock
cd "$RUNS"

cat >crowd.yaml <<'END'
task: crowd
search: {method: cma-es, evaluations: 120}
tune:
  groups.people.desired_speed.mean: [0.6, 2]
  groups.people.social_force.time_gap: [0.1, 1.2]
  groups.people.social_force.strength: [0.5, 6]
cases:
  - name: door
    walkable: POLYGON((0 0, 6 0, 6 2.5, 7 2.5, 7 0, 9 0, 9 6, 7 6, 7 3.5, 6 3.5, 6 6, 0 6, 0 0))
    exits: ["POLYGON((8.5 0, 9 0, 9 6, 8.5 6, 8.5 0))"]
    start: {count: 30, area: "POLYGON((0 0, 4 0, 4 6, 0 6, 0 0))"}
    line: LINESTRING(6.5 2.4, 6.5 3.6)
    area: POLYGON((4.5 2, 6 2, 6 4, 4.5 4, 4.5 2))
  - name: hall
    walkable: POLYGON((0 0, 14 0, 14 30, 0 30, 0 0))
    exits: ["POLYGON((13.5 0, 14 0, 14 30, 13.5 30, 13.5 0))"]
    start: {count: 30, area: "POLYGON((0 0, 4 0, 4 30, 0 30, 0 0))"}
    area: POLYGON((6 0, 12 0, 12 30, 6 30, 6 0))
END

cat >flock.yaml <<'END'
task: flock
search: {method: cma-es, evaluations: 120}
scene: {dimensions: 2, duration: 15, step_rate: 20}
groups:
  birds:
    count: 30
    start: [10, 10]
    heading: [1, 0]
    min_speed: 3
    separation: {weight: 30, distance: 2, angle: 180}
    alignment: {weight: 10, distance: 30, angle: 180}
    cohesion: {weight: 4, distance: 30, angle: 180}
    wander: {weight: 6}
tune:
  groups.birds.separation.distance: [1, 6]
  groups.birds.wander.weight: [0, 15]
END

# truth MODEL SEED: {path: value}, spread over the middle of the bounds by multiples of square roots.
truth() {
    jq -c --argjson seed "$2" '[.settings.tune | to_entries | to_entries[] |
        ($seed * ([2, 3, 5][.key] | sqrt) | . - floor) as $share | .value |
        .value = (.value.bounds | .[0] + (0.15 + 0.7 * $share) * (.[1] - .[0]))] | from_entries' "$1.json"
}

# fit MODEL SEED: prints a line of JSON for each value.
fit() {
    local known sets name data=()
    known=$(truth "$1" "$2")
    mapfile -t sets < <(jq -r 'to_entries[] | "--set", "\(.key)=\(.value)"' <<<"$known")
    local simulate=(bestiary export "$1.yaml" "${sets[@]}" --set "seed=$((1000 + $2))" --force)
    if [[ $1 == flock ]]; then
        "${simulate[@]}" -o "flock-$2.csv" 2>/dev/null
        data=(--set "goal.recording={file: flock-$2.csv}")
    else
        for name in door hall; do
            "${simulate[@]}" --case "$name" -o "$name-$2.txt" 2>/dev/null
            data+=(--set "cases.$name.recording=$name-$2.txt" --set "cases.$name.start=null")
        done
    fi
    bestiary evolve "$1.yaml" "${data[@]}" --seed "$2" -o "$1-$2.db" -j "${JOBS:-$(nproc)}" --json 2>"$1.log" |
        jq -c --argjson known "$known" --argjson seed "$2" '.audit.values[] | $known[.path] as $true |
            {seed: $seed, path, held: (.plausible | .low <= $true and $true <= .high),
             width: ((.plausible.high - .plausible.low) / (.bounds[1] - .bounds[0]))}'
}

for model in "$@"; do
    bestiary export "$model.yaml" -o "$model.json" --force 2>/dev/null
    for seed in "${SEED_LIST[@]}"; do fit "$model" "$seed"; done | jq -rs --arg model "$model" '
        (group_by(.seed) | "\($model): every value is in its range in \(map(select(all(.held))) | length) " +
            "of \(length) trials (target: 8 of 10)"),
        (group_by(.path)[] | "  \(.[0].path): held \(map(select(.held)) | length) times; the range covers " +
            "\(map(.width) | add / length * 100 | round)% of the bounds on average")'
done
