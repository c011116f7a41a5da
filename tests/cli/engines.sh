#!/usr/bin/env bash
# Under world.engine: auto, ODE judges every champion, and looking ahead changes no row.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

rows() {
    sqlite3 "$1" 'SELECT * FROM individuals; SELECT * FROM judged; SELECT hex(genome) FROM genomes;
        SELECT generation, best_id, best, median, evaluations, steps FROM generations'
}
count() {
    sqlite3 "$1" "SELECT count(*) FROM $2"
}

echo "{task: walk, world: {duration: 1}, creature: {max_parts: 5}, search: {population: 20, generations: 8}}" >walk.yaml
for method in ga species map-elites; do
    small=(walk.yaml --no-audit --set search.method="$method")
    expect_status 0 bestiary evolve "${small[@]}" -j 1 -o one.db
    expect_status 0 bestiary evolve "${small[@]}" -j 5 -o five.db
    [[ $(rows one.db) == "$(rows five.db)" ]] || fail "$method: the rows depend on the workers"
    (($(count one.db 'generations WHERE best_id NOT IN (SELECT id FROM judged)') == 0)) || fail "$method: a champion was not judged"
    (($(count one.db judged) > 1 && $(count one.db judged) < $(count one.db 'individuals WHERE confirmed'))) ||
        fail "$method: the judge should see only would-be champions"
    mv one.db "$method.db"
    rm five.db
done

# The champion repeats its score, also as a genome file, and is played as its judge saw it.
expect_status 0 bestiary export ga.db -o champion.json
for subject in ga.db champion.json; do
    expect_status 0 bestiary score "$subject" --json
    expect_json "$OUT" '.engine == "ode" and .fitness == .stored_fitness'
    expect_status 0 bestiary score "$subject" --plain --json
    expect_json "$OUT" '.engine == "ode" and .fitness >= .stored_fitness'
done
for id in $(sqlite3 ga.db 'SELECT id FROM judged'); do
    expect_status 0 bestiary score "ga.db:$id" --json
    expect_json "$OUT" '.fitness == .stored_fitness'
done
other=$(sqlite3 ga.db "SELECT max(id) FROM individuals WHERE status = 'ok' AND id NOT IN (SELECT id FROM judged)")
expect_status 0 bestiary score "ga.db:$other" --json
expect_json "$OUT" '.engine == "joint-space" and .fitness == .stored_fitness'

for engine in ode joint-space; do
    expect_status 0 bestiary evolve walk.yaml --no-audit --set search.generations=2 --set world.engine=$engine -o $engine.db
    (($(count $engine.db judged) == 0)) || fail "$engine has no judge"
    expect_status 0 bestiary score $engine.db --json
    expect_json "$OUT" ".engine == \"$engine\" and .fitness == .stored_fitness"
done

# Without confirmation there is still a judge.
expect_status 0 bestiary evolve walk.yaml --no-audit --set search.confirm=false -o hasty.db
(($(count hasty.db 'generations WHERE best_id NOT IN (SELECT id FROM judged)') == 0)) || fail "a champion was not judged"
expect_status 0 bestiary score hasty.db --json
expect_json "$OUT" '.fitness == .stored_fitness'

# Evolution wires in only the kinds of sensor that it is given.
expect_status 0 bestiary evolve walk.yaml --no-audit --set search.generations=1 --set 'creature.sensors=[contact]' -o touch.db
for id in {1..20}; do bestiary export "touch.db:$id" -o "touch$id.json" 2>/dev/null; done
if ! grep -q 'contact\.' touch*.json || grep -q 'angle\.' touch*.json; then fail "creature.sensors was not heeded"; fi
