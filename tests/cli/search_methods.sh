#!/usr/bin/env bash
# cma-es, nsga2, search.map and search.evaluations, through the commands.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

rows() {
    sqlite3 "$1" 'SELECT * FROM individuals; SELECT id, hex(genome) FROM genomes; SELECT * FROM members'
}

cat >birds.yaml <<'END'
task: flock
scene: {duration: 1}
groups: {birds: {count: 6, start: [4, 4, 4], cohesion: {}, separation: {}}}
tune: {groups.birds.max_speed: [1, 9], groups.birds.cohesion.weight: [0, 20]}
trials: {confirm: 2, audit: 2}
search: {method: nsga2, population: 8, objectives: {speed: maximise, spread: minimise}}
END

# A budget ends a run, and a larger one extends it as if it had never stopped.
for method in nsga2 cma-es; do
    run=(bestiary evolve birds.yaml --set "search.method=$method" --set search.islands=2
        --set search.migration.interval=2 --no-audit --json)
    expect_status 0 "${run[@]}" -o "$method.db" -j 2 --set search.evaluations=150
    expect_json "$OUT" '.state == "finished" and .evaluations >= 150 and .evaluations < 150 + 32'
    expect_status 0 "${run[@]}" -o "$method-parts.db" -j 1 --set search.evaluations=60
    expect_status 0 "${run[@]}" -o "$method-parts.db" -j 1 --set search.evaluations=150
    expect_equal "$(rows "$method-parts.db")" "$(rows "$method.db")"
done

# Along the front, over both islands, each gain in one objective costs some of the other.
expect_status 0 bestiary show nsga2.db --json
expect_json "$OUT" '.front | length > 2 and
    (map(.measures.speed) | . == (unique | reverse)) and (map(.measures.spread) | . == (unique | reverse))'
expect_equal "$(sqlite3 nsga2.db "SELECT min(confirmed) FROM individuals
    WHERE id IN ($(jq -r '[.front[].id] | join(",")' <<<"$OUT"))")" 1
expect_status 0 bestiary show nsga2.db
expect_contains "$OUT" "The front"

# A target under `goal` is a condition for the front, and a tuned value may be an objective.
expect_status 0 bestiary evolve birds.yaml -o capped.db -j 1 --json --set search.generations=5 \
    --set 'goal={speed: {at_most: 3, tolerance: 0.01}}' \
    --set 'search.objectives={speed: maximise, groups.birds.max_speed: minimise}'
expect_json "$OUT" '.front | length > 1 and all(.measures.speed <= 3.01)'

expect_refused 'did you mean "speed"' bestiary evolve birds.yaml --set search.objectives.sped=maximise
expect_refused "2 to 4 entries" bestiary evolve birds.yaml --set 'search.objectives={speed: maximise}'
expect_refused "needs search.objectives" bestiary evolve birds.yaml --set search.objectives=null
sed 's/method: nsga2, //' birds.yaml >forgot.yaml
expect_refused "search.objectives is for search.method: nsga2" bestiary evolve forgot.yaml

# Each cell of a chosen map holds an individual whose measure lies in it.
map=(bestiary evolve birds.yaml -j 1 --no-audit --set search.method=map-elites --set search.generations=4)
expect_status 0 "${map[@]}" -o map.db --set 'search.map={speed: {from: 0, to: 10, bins: 10}}'
expect_equal "$(sqlite3 map.db "SELECT count(*) > 2,
    min(cell_0 = CAST(json_extract(measures, '$.speed') AS INTEGER)) FROM members JOIN individuals USING (id)")" "1|1"
expect_refused '"from" below "to"' "${map[@]}" --set 'search.map={speed: {from: 1, to: 1}}'

# Creatures: a front, and a polished brain in an unchanged body.
swim=(bestiary evolve "$SOURCE_DIR/experiments/swim.yaml" -j 1 --no-audit --json --set world.duration=1
    --set search.population=8 --set search.generations=3)
expect_status 0 "${swim[@]}" -o thrift.db --set creature.max_parts=4 --set search.method=nsga2 \
    --set 'search.objectives={fitness: maximise, energy: minimise}'
expect_json "$OUT" '.front | length > 0 and (map(.measures.energy) | . == (sort | reverse))'

eel=$SOURCE_DIR/genomes/swim-eel.json
expect_status 0 "${swim[@]}" -o polished.db --set search.method=cma-es --set "search.start_from=$eel"
expect_status 0 bestiary export polished.db:1 -o first.json
expect_status 0 bestiary export polished.db:24 -o last.json
body='[.nodes[] | {size, joint, limits, connections}]'
expect_equal "$(jq -c "$body" last.json)" "$(jq -c "$body" first.json)"
[[ $(jq -c .nodes last.json) != "$(jq -c .nodes first.json)" ]] || fail "no weight has changed"

# A front over a plugin's own measure can be read without the plugin.
expect_status 0 bestiary evolve "$SOURCE_DIR/examples/plugins/ring.yaml" -j 1 --no-audit \
    --plugin "$BUILD_DIR/tests/plugins/ring.so" --set goal=null --set 'scene={dimensions: 2, duration: 1}' \
    --set 'search={method: nsga2, population: 4, generations: 2, objectives: {ring_error: minimise, speed: maximise}}'
expect_status 0 bestiary show ring.db --json
expect_json "$OUT" '.front[0].objectives.ring_error > 0'
