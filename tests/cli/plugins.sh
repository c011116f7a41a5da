#!/usr/bin/env bash
# Users' own creature tasks: the example, the interface, and what can go wrong.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

compile() {
    cc -shared -fPIC -I "$SOURCE_DIR/src/include" "$@" -lm
}
small=(-j 1 --no-audit --set search.population=12 --set search.generations=2 --set world.duration=1)
quadruped=$SOURCE_DIR/genomes/starters/quadruped.json

compile "$SOURCE_DIR/examples/plugins/energy.c" -o energy.so
cp "$SOURCE_DIR/examples/plugins/energy.yaml" .
expect_status 0 bestiary evolve energy.yaml "${small[@]}" --set energy.idle_power=50
expect_status 0 bestiary score energy.db --plugin energy.so --json
expect_json "$OUT" '.fitness == .stored_fitness and .fitness > 0
    and (.measures.kilojoules - (.measures.energy + 50) / 1000 | fabs) < 1e-9
    and (.fitness - .measures.distance / .measures.kilojoules | fabs) < 1e-9'

# A path inside a run or a genome is never loaded, but what needs no trial works without it.
expect_refused "--plugin" bestiary score energy.db
expect_status 0 bestiary lineage energy.db
expect_status 0 bestiary export energy.db -o champion.json
expect_refused "--plugin" bestiary score champion.json
expect_status 0 bestiary score champion.json --plugin energy.so --json
expect_json "$OUT" '.fitness == .stored_fitness'
expect_refused 'did you mean "energy.idle_power"' bestiary evolve energy.yaml -o x.db --set energy.idle_powr=1

cp "$BUILD_DIR/tests/plugins/probe.so" .
probe=(bestiary score "$quadruped" --set task=./probe.so --plugin probe.so --set world.duration=1)
expect_status 0 "${probe[@]}" --set probe.light_height=7 --set creature.strength=0 --json
expect_json "$OUT" '.measures | (.part_mass - .mass | fabs) < 1e-9 and .grounded >= 3
    and .height == 7 and .draw > 0 and .draw < 1 and .energy == 0'
expect_status 0 "${probe[@]}" --json
expect_json "$OUT" '.fitness < 0 and (.fitness + .measures.energy | fabs) < 1e-6'
"${probe[@]}" --set probe.nan=1 >nan.txt 2>&1 || true
expect_contains "$(<nan.txt)" NaN

# A plugin's measure may have a common one's name, and a unit.
sed 's/"part_mass"/"energy [kg]"/' "$SOURCE_DIR/tests/plugins/probe.c" >clash.c
compile clash.c -o clash.so
expect_status 0 bestiary score "$quadruped" --set task=./clash.so --plugin clash.so --set world.duration=1 --json
expect_json "$OUT" '(.measures.energy - .measures.mass | fabs) < 1e-9
    and (.fitness + .measures.builtin_energy | fabs) < 1e-6'

echo "task: ./absent.so" >absent.yaml
expect_refused 'absent.yaml:1: missing plugin: cannot find "./absent.so"' bestiary evolve absent.yaml
compile "$SOURCE_DIR/tests/plugins/probe.c" -DVERSION=99 -o future.so
expect_refused "interface version 99" bestiary evolve absent.yaml --set task=./future.so
compile -x c /dev/null -o empty.so
expect_refused "not a Bestiary plugin" bestiary evolve absent.yaml --set task=./empty.so
echo text >text.so
expect_refused "cannot load the plugin" bestiary evolve absent.yaml --set task=./text.so
[[ ! -e absent.db && ! -e x.db ]] || fail "a refused experiment left a run file"
