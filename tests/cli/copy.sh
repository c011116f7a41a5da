#!/usr/bin/env bash
# `copy` is safe on a live run, and a run that was torn in some other way is noticed.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

start log bestiary evolve flock.yaml --set search.generations=1000000 -j 1
for _ in 1 2 3 4 5; do
    expect_status 0 bestiary copy flock.db -o copy.db --json # each replaces the one before
    expect_json "$OUT" ".file == \"copy.db\" and .generations == $(generations_in copy.db)"
    expect_equal "$(query copy.db 'PRAGMA integrity_check')" ok
done
expect_refused "being written" bestiary copy copy.db -o flock.db --force
kill "$PID"
expect_end 75
expect_as_if_undisturbed copy.db flock.yaml

expect_refused "no earlier copy" bestiary copy flock.db -o undisturbed.db
expect_refused "no earlier copy" bestiary copy flock.db -o swim.yaml
expect_refused "the run itself" bestiary copy flock.db -o ./flock.db --force
expect_status 0 bestiary copy flock.db -o undisturbed.db --force
expect_same_run flock.db undisturbed.db

# Every way to tear a commit: the first pages from before it and the rest from after, and the other
# way round. What is accepted has to be one of the two runs.
evolve=(bestiary evolve swim.yaml --no-audit --set keep.tracks=none -j 1)
expect_status 0 "${evolve[@]}" --set search.generations=3
cp swim.db before.db
expect_status 0 "${evolve[@]}"
cp swim.db after.db
size=$(query after.db 'PRAGMA page_size') refused=0
for ((bytes = size; bytes < $(stat -c %s after.db); bytes += size)); do
    for order in before:after after:before; do
        { head -c $bytes "${order%:*}.db" && tail -c +$((bytes + 1)) "${order#*:}.db"; } >torn.db
        if bestiary show torn.db >/dev/null 2>message; then
            cmp -s <(results torn.db) <(results before.db) || expect_same_run after.db torn.db
        else
            expect_contains "$(<message)" "bestiary copy"
            expect_contains "$(<message)" "torn.db-journal"
            cp torn.db example.db
            refused=$((refused + 1))
        fi
    done
done
((refused > 0)) || fail "no copy was torn"
expect_refused "damaged" "${evolve[@]}" -o example.db
expect_refused "damaged" bestiary copy example.db -o saved.db
[[ ! -e saved.db ]] || fail "a torn run was copied"
