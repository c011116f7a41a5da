#!/usr/bin/env bash
# evolve never changes a file that is not this run.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

# expect_untouched FILE TEXT COMMAND...
expect_untouched() {
    local file=$1
    shift
    cp "$file" before
    expect_refused "$@"
    cmp -s before "$file" || fail "$file was changed"
}

expect_status 0 bestiary evolve flock.yaml --no-audit
echo "my notes" >notes.db
sqlite3 foreign.db 'CREATE TABLE individuals (id); INSERT INTO individuals VALUES (1)'
cp flock.db newer.db
sqlite3 newer.db 'PRAGMA user_version = 99'
head -c 5000 flock.db >cut.db
for case in "notes.db not a Bestiary run" "foreign.db not a Bestiary run" "newer.db format 99" \
    "cut.db damaged"; do
    read -r file text <<<"$case"
    expect_untouched "$file" "$text" bestiary evolve flock.yaml -o "$file"
    for command in show lineage score; do
        expect_untouched "$file" "$text" bestiary "$command" "$file"
    done
done
expect_untouched flock.yaml "not a Bestiary run" bestiary evolve flock.yaml -o flock.yaml

expect_untouched flock.db "seed was 1, and is now 5" \
    bestiary evolve flock.yaml --seed 5 --set groups.birds.count=7
expect_contains "$ERR" "groups.birds.count was 6, and is now 7"
expect_untouched flock.db "task was flock, and is now swim" bestiary evolve swim.yaml -o flock.db
expect_untouched flock.db "need a folder" bestiary evolve flock.yaml --replicates 2 -o flock.db

# The order under `tune` is the order of the genes.
sed '/alignment.weight: \[/{h;d};/cohesion.weight: \[/G' flock.yaml >reordered.yaml
expect_untouched flock.db "tune was" bestiary evolve reordered.yaml -o flock.db

cp flock.db before
expect_status 0 bestiary evolve flock.yaml --no-audit --set search.generations=2
cmp -s before flock.db || fail "asking for fewer generations changed the run"

mkdir empty
cd empty
evolve=(bestiary evolve ../flock.yaml)
expect_refused "cannot write" "${evolve[@]}" -o missing/run.db
expect_refused "cannot write" "${evolve[@]}" -o .
expect_refused "expected a time" "${evolve[@]}" --time-limit soon
expect_refused "expected a time" "${evolve[@]}" --time-limit 1:30
expect_refused "KEY=A,B,C" "${evolve[@]}" --sweep search.method
expect_refused "is a value repeated" "${evolve[@]}" --sweep search.method=ga,ga
expect_refused "annealing" "${evolve[@]}" --sweep search.method=ga,annealing
expect_refused "more than 10000 runs" "${evolve[@]}" --sweep search.method=ga,random --replicates 9000
expect_refused "another MPI" env ASAN_OPTIONS=detect_leaks=0 PMI_SIZE=2 PMI_RANK=0 "${evolve[@]}"
expect_refused "no run files" bestiary show .
expect_refused "no individual 999" bestiary lineage ../flock.db:999
expect_refused "holds no ancestors" bestiary lineage ../flock.yaml
expect_equal "$(ls -A)" ""
