#!/usr/bin/env bash
# Run files of format 1 open, replay and resume for ever. The fixture is never made again: a new
# format gets a fixture of its own.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

sqlite3 old.db <"$SOURCE_DIR/tests/cli/run_format_1.sql"
read -r champion fitness < <(sqlite3 -separator ' ' old.db \
    'SELECT id, quote(fitness) FROM individuals ORDER BY fitness DESC LIMIT 1')

expect_status 0 bestiary show old.db --json
expect_json "$OUT" ".champion == $champion and .fitness == $fitness and .generations == 2
    and .islands == 2 and .state == \"finished\" and (.audit | has(\"passed\"))"
expect_status 0 bestiary lineage old.db:20 --all --json
expect_json "$OUT" '.ancestors | length > 1 and .[-1].change != ""'
expect_status 0 bestiary score old.db --json
expect_json "$OUT" ".status == \"ok\" and .stored_fitness == $fitness
    and .parts == $(sqlite3 old.db "SELECT parts FROM individuals WHERE id = $champion")"

# With a fingerprint that no machine has, the stored track is played.
sqlite3 old.db 'UPDATE tracks SET fingerprint = 0'
expect_status 0 bestiary export old.db -o track.csv
(($(wc -l <track.csv) > 10)) || fail "the stored track is empty"

# Its settings as they were resolved, since defaults may change.
sqlite3 old.db 'SELECT settings FROM run' >old.yaml
expect_status 0 bestiary evolve old.yaml --set search.generations=3 --no-audit --json
expect_contains "$ERR" "Resuming old.db at generation 2"
expect_json "$OUT" ".generations == 3 and .fitness >= $fitness"
