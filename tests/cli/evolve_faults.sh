#!/usr/bin/env bash
# A plugin that crashes, exits, hangs or returns NaN costs that individual only.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

ulimit -c 0
export ASAN_OPTIONS=handle_segv=0
cp "$BUILD_DIR/tests/plugins/faulty_flock.so" faulty.so
sed 's|^task: flock|task: ./faulty.so|' flock.yaml >faulty.yaml
evolve=(bestiary evolve faulty.yaml --set search.generations=2 --set faulty.share=0.1 --json)

# expect_fault RUN.db STATUS: one warning, and the same individuals as where the plugin gives NaN.
expect_fault() {
    expect_json "$OUT" ".statuses[\"$2\"] > 0 and .statuses.ok > 0 and .champion > 0"
    expect_equal "$(grep -c "Warning.*status $2" <<<"$ERR")" 1
    local rows="SELECT id, parent_a, parent_b, fitness, status = 'ok' FROM individuals"
    expect_equal "$(query "$1" "$rows")" "$(query nan.db "$rows")"
}

expect_status 0 "${evolve[@]}" --no-audit --set faulty.fault=3 -o nan.db
expect_fault nan.db bad-fitness
expect_contains "$ERR" NaN

# The audit's many trials crash too, and that is no reason to fail the run.
expect_status 0 "${evolve[@]}" --set faulty.fault=1 -o crash.db
expect_fault crash.db crashed
expect_contains "$ERR" "could not be audited"
expect_status 0 "${evolve[@]}" --no-audit --set faulty.fault=4 -o exit.db
expect_fault exit.db crashed
expect_status 0 "${MPIRUN[@]}" -n 3 "${evolve[@]}" --no-audit --set faulty.fault=1 -o ranks.db
expect_same_run crash.db ranks.db

hanging=(--no-audit --set faulty.fault=2 --set trial_timeout=2 --set keep.tracks=none)
expect_status 0 "${MPIRUN[@]}" -n 2 "${evolve[@]}" "${hanging[@]}" -j 3 -o hang.db
expect_fault hang.db timed-out

# A stop does not wait for a hung trial.
: >log
"${evolve[@]}" "${hanging[@]}" --set trial_timeout=1000 -j 10 -o waiting.db >log.out 2>log &
PID=$!
await grep -q Evolving log
kill -INT "$PID"
expect_end 75

expect_status 0 "${evolve[@]}" --no-audit --set faulty.fault=5 -o chatty.db
expect_json "$OUT" '.champion > 0'
expect_contains "$ERR" "chatter from the plugin"

expect_status 1 "${evolve[@]}" --set faulty.fault=1 --set faulty.share=1 -o hopeless.db
expect_contains "$ERR" "every individual is void; mostly crashed"

# Without its plugin, a run can still be read.
expect_status 0 bestiary lineage nan.db
expect_status 0 bestiary export nan.db -o champion.json
expect_json "$(<champion.json)" '.settings.faulty == {fault: 3, share: 0.1}'
expect_refused "--plugin" bestiary score champion.json
expect_json "$(bestiary score champion.json --plugin faulty.so --json)" '.fitness == .stored_fitness'

# A resumed run needs the same plugin.
echo >>faulty.so
expect_refused "the plugin ./faulty.so has changed" "${evolve[@]}" --set faulty.fault=3 -o nan.db
