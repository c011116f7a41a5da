#!/usr/bin/env bash
# `show` on groups of runs: their names, and the tests of their differences.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

# A group goes by what was swept, not by the defaults that follow from it.
expect_status 0 bestiary evolve crowd.yaml -j 1 --no-audit --set search.generations=1 -o models \
    --sweep groups.people.model=social-force,hidac
expect_json "$(bestiary show models --json)" \
    '[.groups[].varied] | sort == [{"groups.people.model": "hidac"}, {"groups.people.model": "social-force"}]'

# Under a goal to minimise, fitness counts from each model's own untuned time, so the times are tested.
expect_json "$(bestiary show models --json)" '[.comparisons[] | .measure, .unit] == ["evacuation_time", "s"]'

# Runs with known results: in generation g, each has spent g + 1 times its cost, and its best is g
# times its gain.
expect_status 0 bestiary evolve flock.yaml -j 1 --no-audit -o runs --replicates 5 --sweep search.population=8,10
for seed in 1 2 3 4 5; do
    query runs/*=8-seed=$seed.db "UPDATE generations SET best = generation * (1 + $seed / 100.0), evaluations = 10, cpu_seconds = 4"
    query runs/*=10-seed=$seed.db "UPDATE generations SET best = generation * (1.5 + $seed / 100.0), evaluations = 20, cpu_seconds = 1"
done
compared() {
    bestiary show runs --json "$@" | jq '.comparisons[0]'
}
near() {
    echo "([$1, $2] | transpose | all(.[0] - .[1] | fabs < 1e-9))"
}
expect_json "$(compared)" ".at == \"evaluations\" and .budget == 60 and .groups == [0, 1] and
    $(near .medians '[5.15, 3.06]') and .effect_size == 1 and $(near '[.p]' '[2 / 252]') and
    .significant and .interval[0] > 1.95 and .interval[1] < 2.2 and
    (.sentence | startswith(\"After 60 evaluations, search.population=8 gives a higher fitness than search.population=10\"))"
expect_json "$(compared --at cpu)" ".budget == 6 and $(near .medians '[0, 7.65]') and .effect_size == 0"
expect_json "$(compared --at end)" ".budget == null and $(near .medians '[5.15, 7.65]')"
expect_json "$(compared --budget 45)" "$(near .medians '[3.09, 1.53]')"
expect_json "$(compared --budget 100)" '.runs == [0, 5] and .p == null and (.significant | not) and
    (.sentence | contains("no run of search.population=8 has a result"))'
expect_json "$(compared --at end --measure speed)" ".unit == \"m/s\" and .medians[0] ==
    $(for run in runs/*=8-*.db; do bestiary show "$run" --json; done | jq -s '[.[].measures.speed] | sort[2]')"
expect_status 0 bestiary show runs
expect_contains "$OUT" "gives a higher fitness"

# A copy of a run is no further evidence, and three runs cannot show anything.
expect_json "$(bestiary show runs runs --json)" '.comparisons[0].runs == [5, 5]'
expect_json "$(bestiary show runs/*seed=[123].db --json)" '.comparisons[0] | (.significant | not) and
    (.sentence | contains("too few runs") and contains("at least 4"))'

# More groups make each test stricter, and another task is not compared at all.
expect_status 0 bestiary evolve flock.yaml -j 1 --no-audit --set search.population=12 -o third.db
expect_json "$(bestiary show runs third.db models --json)" "[.comparisons[].groups] == [[0, 1], [0, 2], [1, 2], [3, 4]] and
    (.comparisons[0] | $(near '[.p_corrected, .confidence]' '[4 * .p, 1 - 0.05 / 4]'))"

expect_refused "it has: polarisation" bestiary show runs --measure polarization
expect_refused "--budget" bestiary show runs --at end --budget 5
expect_refused "several runs" bestiary show third.db --at cpu

# Measures come with their units.
expect_json "$(bestiary show runs --json)" '.units.speed == "m/s"'
expect_json "$(bestiary show "$(find runs -name '*.db' -print -quit)" --json)" '.units.speed == "m/s"'
expect_contains "$(bestiary show models)" "evacuation_time (s)"

# A setting that the model reads may be tuned, even where one plan makes no use of it.
expect_status 0 bestiary evolve "$(bestiary gallery room)" --set 'tune={groups.people.patience: [10, 10.1]}' \
    --set 'goal={evacuation_time: minimise}' --set cases.0.start.0.count=4 \
    --set 'search={population: 2, generations: 1}' --no-audit -o patience.db
