#!/usr/bin/env bash
# `score` gives the stored fitness exactly, from a run file and from an exported genome.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

# Asserts that both forms of an individual score what its row holds, to the last bit.
expect_exact() {
    local run=$1 id=$2 stored
    stored=$(sqlite3 "$run" "SELECT quote(fitness) FROM individuals WHERE id = $id")
    bestiary export "$run:$id" -o exported.json 2>/dev/null
    for subject in "$run:$id" exported.json; do
        expect_status 0 bestiary score "$subject" --json
        expect_json "$OUT" ".fitness == $stored and .stored_fitness == $stored"
        expect_equal "$ERR" ""
    done
}

for task in swim walk follow-water; do
    printf 'task: %s\nsearch: {population: 10, generations: 2}\nworld: {duration: 1}\n' $task >$task.yaml
    if [[ $task == follow-water ]]; then echo 'follow: {trials: 1}' >>$task.yaml; fi
    expect_status 0 bestiary evolve $task.yaml -j 1 --no-audit --json
    champion=$(jq .champion <<<"$OUT")
    # The last individual of each kind: confirmed or not, stopped early, void.
    for id in $champion $(sqlite3 $task.db 'SELECT max(id) FROM individuals GROUP BY status, confirmed'); do
        expect_exact $task.db "$id"
    done
done

expect_status 0 bestiary score swim.db --json
expect_json "$OUT" '.status == "ok" and .confirmed and .parts > 0 and .neurons >= 0
    and (.measures | length > 0) and .steps > 0 and .simulated_seconds > 0 and .cpu_seconds > 0'
confirmed=$OUT
expect_status 0 bestiary score swim.db --plain --json
expect_json "[$confirmed, $OUT]" '.[1].steps < .[0].steps and .[1].fitness >= .[0].fitness'

# Under other settings, and for a fitness that no longer holds, both figures are shown.
expect_status 0 bestiary score swim.db --set world.drag=0.2
expect_contains "$OUT" "stored fitness"
expect_equal "$ERR" ""
bestiary export swim.db -o champion.json 2>/dev/null
jq '.fitness = 12.5' champion.json >edited.json
expect_status 0 bestiary score edited.json
expect_contains "$ERR" "but 12.5 was stored"

# An audit that fails says so in its exit status.
expect_status 1 bestiary audit edited.json --json
expect_json "$OUT" '.passed == false and .retained < 0.5 and (.trials | length > 0)'
expect_status 0 bestiary audit "$SOURCE_DIR/genomes/starters/snake.json" --set world.duration=3 --json
expect_json "$OUT" '.passed and .retained > 0.85'
