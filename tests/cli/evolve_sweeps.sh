#!/usr/bin/env bash
# Replicates and sweeps, and what show and lineage say about runs.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

sweep=(bestiary evolve flock.yaml --no-audit --replicates 3 --seed 4 -o "my runs/a"
    --sweep 'groups.birds.start=[6, 6],[9, 9]')
expect_status 0 "${sweep[@]}" --set search.generations=2
expect_status 0 "${MPIRUN[@]}" -n 2 "${sweep[@]}" --json
expect_json "$OUT" '(.runs | length) == 6 and all(.runs[]; .state == "finished")'

expect_status 0 bestiary evolve flock.yaml --seed 6 --set 'groups.birds.start=[9, 9]'
expect_contains "$OUT" "Audit"
expect_same_run flock.db "my runs/a/flock-groups.birds.start=_9__9_-seed=6.db"

expect_status 0 bestiary show "my runs/a" --json
expect_json "$OUT" '[.groups[].settings["groups.birds.start"]] == [[6, 6], [9, 9]]'
# shellcheck disable=SC2016 # a jq variable
expect_json "$OUT" '([.runs[:3][].fitness] | sort) as $sorted
    | .groups[0] | .runs == 3 and [.min, .median, .max] == $sorted'
expect_status 0 bestiary show "my runs/a" flock.db
expect_contains "$OUT" "quartiles"

expect_status 0 bestiary show flock.db --json
expect_json "$OUT" ".fitness == $(query flock.db 'SELECT quote(max(fitness)) FROM individuals')"
expect_json "$OUT" ".individuals == $(query flock.db 'SELECT count(*) FROM individuals')"
expect_json "$OUT" '.best[0].id == .champion and (.progress | length) == .generations
    and (.statuses | add) == .individuals and (.origins | add) == .individuals
    and .busy > 0 and .busy <= 1 and (.audit | has("passed"))'

expect_status 0 bestiary evolve swim.yaml --no-audit --set search.method=species
expect_status 0 bestiary show swim.db
expect_contains "$OUT" "Best of each species"
expect_json "$(bestiary show swim.db --json)" \
    "(.niches | length) == $(query swim.db 'SELECT count(DISTINCT niche) FROM members')"

youngest=$(query swim.db 'SELECT max(id) FROM individuals WHERE parent_b NOT NULL')
expect_status 0 bestiary lineage "swim.db:$youngest" --json
expect_json "$OUT" ".ancestors | .[-1].id == $youngest and .[0].parent_a == null
    and [.[1:][].parent_a] == [.[:-1][].id] and all(.[1:][]; .change != \"\")"
expect_status 0 bestiary lineage "swim.db:$youngest" --all --json
expect_json "$OUT" '.ancestors | [.[] | .parent_a, .parent_b | values] - [.[].id] == []'

# On a terminal there is a bar in place of the lines.
expect_status 0 env TERM=xterm script -qec "bestiary evolve flock.yaml --no-audit -o bar.db" /dev/null
expect_contains "$OUT" "] 0/6"
[[ $OUT != *"generation 1 "* ]] || fail "lines as well as a bar"

# The queries in the manual run, and find something.
awk '/^```/ { inside = /sql/; next } inside' "$SOURCE_DIR/docs/run-file.md" >manual.sql
expect_status 0 query -bail swim.db '.read manual.sql'
expect_contains "$OUT" "mutation|"
expect_contains "$OUT" $'\n40|'
