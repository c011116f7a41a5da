#!/usr/bin/env bash
# A genome on another task than its own, and requests that would otherwise come to nothing.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

genomes=$SOURCE_DIR/genomes energy=$BUILD_DIR/tests/plugins/energy.so

# settings_after SUBJECT OPTION...
settings_after() {
    expect_status 0 bestiary export "$@" -o moved.json
    jq .settings moved.json
}

expect_json "$(settings_after "$genomes/follow-land-waddler.json" --set task=walk)" \
    '.task == "walk" and (has("follow") | not)'
expect_json "$(settings_after "$genomes/swim-eel.json" --set task=walk)" '.world.gravity == 9.81'
expect_json "$(settings_after "$genomes/walk-bounder.json" --set task=swim)" '.world.gravity == 0'
expect_json "$(settings_after "$genomes/swim-eel.json" --set task=walk --set world.gravity=1.6)" \
    '.world.gravity == 1.6'
expect_refused "made for swim" bestiary score "$genomes/swim-eel.json" --set task=flock

expect_refused "--set task=$energy" bestiary score "$genomes/swim-eel.json" --plugin "$energy"
expect_refused "no effect" bestiary evolve swim.yaml --plugin "$energy"
expect_status 0 bestiary export "$genomes/starters/snake.json" --plugin "$energy" --set "task=$energy" -o thrifty.json
expect_status 0 bestiary score thrifty.json --set task=swim --plain --json
expect_json "$OUT" '.unit == "m/s" and .fitness > 0'

# Genomes to start from that cannot live here.
eel=$genomes/swim-rower.json fish=$genomes/starters/fish.json
limit=$(bestiary score "$eel" --plain --json | jq '.parts - 1')
expect_refused "too-many-parts" bestiary evolve swim.yaml --set "creature.max_parts=$limit" --set "search.start_from=$eel"
expect_status 0 bestiary evolve swim.yaml --set "creature.max_parts=$limit" --no-audit \
    --set "search.start_from=[$eel, $fish]"
expect_contains "$ERR" "swim-rower.json, of search.start_from, is void"
[[ $ERR != *fish.json* ]] || fail "a living genome was called void: $ERR"

# A run that took a default goes on with it after the default has changed. It is made to look so.
expect_status 0 bestiary evolve swim.yaml --set world.drag=2 --no-audit -o old.db
query old.db "UPDATE run SET written = json_remove(written, '\$.world.drag')"
expect_refused "world.drag was 2" bestiary evolve swim.yaml --set world.drag=1 -o old.db
expect_status 0 bestiary evolve swim.yaml --set search.generations=6 --no-audit -o old.db
expect_status 0 bestiary evolve swim.yaml --set search.generations=6 --set world.drag=2 --no-audit -o new.db
expect_same_run new.db old.db
expect_refused "world.drag was 2" bestiary evolve swim.yaml -o new.db # there, the user chose it
