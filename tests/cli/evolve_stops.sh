#!/usr/bin/env bash
# Signals, the time limit, a second writer and a long reader cost no work.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

endless=(bestiary evolve flock.yaml --set search.generations=1000000 -j 1)

for signal in INT TERM USR1; do
    start log "${endless[@]}" --json
    kill -s "$signal" "$PID"
    expect_end 75
    expect_contains "$(<log)" "Stopped by SIG$signal"
    expect_contains "$(<log)" "same command again"
    reported=$(grep '^generation' log | tail -n 1 | cut -d ' ' -f 2)
    expect_json "$(<log.out)" ".state == \"stopped\" and .generations == $reported + 1"
done
expect_status 75 "${endless[@]}" --time-limit 0.2s
expect_contains "$ERR" "Stopped at the time limit"

start log "${MPIRUN[@]}" -n 2 "${endless[@]}"
kill -USR1 "$PID"
expect_end 75
start log "${MPIRUN[@]}" -n 2 "${endless[@]}"
kill -TERM "$(descendants "$PID" bestiary | tail -n 1)"
expect_end 75

start log "${endless[@]}"
worker=$(descendants "$PID" bestiary-worker)
kill -STOP "$worker" # keeps the run short
expect_json "$(bestiary show flock.db --json)" '.state == "running"'
expect_refused "already writing" "${endless[@]}"

# The reader holds its transaction open until its input ends.
mkfifo statements
query flock.db <statements >reader.out &
exec 3>statements
echo 'BEGIN; SELECT count(*) FROM generations;' >&3
await test -s reader.out
inch_on_until() {
    kill -CONT "$worker"
    sleep 0.01
    kill -STOP "$worker"
    sleep 0.3
    "$@"
}
await inch_on_until grep -q "locked by another program" log
expect_equal "$(generations_in flock.db)" "$(<reader.out)"
exec 3>&-
await grep -q "^generation $(<reader.out) " log
kill -INT "$PID"
expect_end 75

expect_as_if_undisturbed flock.db flock.yaml
