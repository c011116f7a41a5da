#!/usr/bin/env bash
# Every command that takes a subject finds it in the gallery, unless a file has that very name.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

expect_status 0 bestiary score swim-eel --set world.duration=0.2 --json
expect_json "$OUT" '.measures.distance > 0 and .stored_fitness > 0'
expect_status 0 bestiary export snake -o swim-eel.json
expect_status 0 bestiary export swim-eel -o eel.json
expect_contains "$ERR" "not your swim-eel.json"
mv swim-eel.json swim-eel
expect_status 0 bestiary export swim-eel -o mine.json
cmp -s eel.json mine.json && fail "the gallery hid a file of the same name"
expect_refused 'did you mean eel.json' bestiary audit eel
