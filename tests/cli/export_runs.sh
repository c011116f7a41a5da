#!/usr/bin/env bash
# CSV of runs and of folders of runs: tuned values, the traits of bodies, and what was swept.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

expect_status 0 bestiary evolve flock.yaml -j 1 --no-audit -o runs --replicates 2 --set search.generations=2 \
    --sweep 'groups.birds.start=[6, 6],[9, 9]' --sweep groups.birds.cohesion.weight=8,9
expect_status 0 bestiary export runs -o all.csv
expect_json "$(csv_rows all.csv)" "length == $(bestiary show runs --json | jq '[.runs[].individuals] | add') and
    ([.[] | [.seed, .\"groups.birds.start\", .\"untuned.groups.birds.cohesion.weight\"]] | unique | length) == 8"

expect_status 0 bestiary export runs/ -o champions.csv --what champions
row=$(csv_rows champions.csv | jq 'select(length == 8) | last')
expect_status 0 bestiary export "runs/$(jq -r .run <<<"$row")" -o values.json --what values
expect_json "$row" "contains($(<values.json)) and .polarisation > 0"
expect_status 0 bestiary export runs -o generations.csv --what generations
expect_json "$(csv_rows generations.csv)" 'length == 16 and all(.[]; .run | endswith(".db"))'

# A chain of three parts of 0.4 m along x, from one node.
cat >chain.json <<'END'
{"format": 1, "task": "swim", "nodes": [{"size": [0.4, 0.2, 0.1], "recursive_limit": 3,
  "joint": "revolute", "limits": [[-20, 20]], "connections": [{"child": 0, "face": "+x"}]}]}
END
expect_status 0 bestiary evolve swim.yaml -j 1 --no-audit -o runs/swim.db --set search.generations=1 \
    --set 'search.start_from=[chain.json]'
expect_status 0 bestiary export runs/swim.db -o swim.csv --what individuals
expect_json "$(csv_rows swim.csv)" 'map(select(.origin == "seed"))[0] | (has("run") | not) and
    [."body.nodes", ."body.freedoms", ."body.tips", ."body.depth"] == [1, 2, 1, 2] and
    ([."body.length", ."body.width", ."body.height"] | map(. * 1000 | round)) == [1200, 200, 100]'

# Runs of different tasks share one table, with empty fields where a column does not apply.
expect_status 0 bestiary export runs -o mixed.csv --what champions
expect_json "$(csv_rows mixed.csv)" 'all(.[]; (.task == "swim") == (.polarisation == "") and
    (.task == "swim") == (."body.tips" != "") and (.task == "swim") == (."groups.birds.start" == ""))'

expect_refused "name one run" bestiary export runs -o all.json
mkdir empty
expect_refused "no run files" bestiary export empty -o none.csv
