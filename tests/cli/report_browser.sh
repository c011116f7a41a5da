#!/usr/bin/env bash
# Reports in headless Chromium, at a desktop's size and a phone's, and the command that they give.
# shellcheck source=tests/report/pages.bash
source "$(dirname "$0")/../report/pages.bash"
[[ -d $SOURCE_DIR/node_modules/playwright-core ]] || skip "playwright-core is missing; run scripts/test"
browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) ||
    skip "chromium is missing; run scripts/test"

expect_status 0 bestiary evolve swim.yaml -j 1 -o creature.db --set search.method=map-elites \
    --set search.generations=6 --seed 3 # whose champion has ancestors
query creature.db "UPDATE run SET name = '$HOSTILE'"

expect_status 0 bestiary evolve flock.yaml -j 1 -o flocks --replicates 2 \
    --sweep search.population=8,10 --set search.method=species --set scene.duration=2
for run in flocks/*=8-*.db; do query "$run" 'UPDATE generations SET best = best - 30'; done

expect_status 0 bestiary export crowd.yaml -o recording.txt
cat >>crowd.yaml <<END
  - name: "$HOSTILE"
    walkable: POLYGON((0 0, 4 0, 4 2, 0 2, 0 0))
    exits: ["POLYGON((3.5 0, 4 0, 4 2, 3.5 2, 3.5 0))"]
    start: [{group: people, count: 5, area: "POLYGON((0 0, 2 0, 2 2, 0 2, 0 0))"}]
    area: POLYGON((2 0, 3 0, 3 2, 2 2, 2 0))
    figures: {speed: 1.1, density: 1}
END
sed -i '0,/^    start:.*/s//    recording: {file: recording.txt}/' crowd.yaml
expect_status 0 bestiary evolve crowd.yaml -j 1

cp "$BUILD_DIR/tests/plugins/faulty_flock.so" faulty.so
expect_status 0 bestiary evolve flock.yaml -j 1 --set task=./faulty.so -o plugin.db
cp plugin.db empty.db
query empty.db 'DELETE FROM individuals; DELETE FROM generations; DELETE FROM members;
    DELETE FROM tallies'

expect_status 0 bestiary evolve swim.yaml -j 1 -o front.db --no-audit --set search.method=nsga2 \
    --set 'search.objectives={speed: maximise, mass: minimise, parts: minimise}'
expect_status 0 bestiary evolve flock.yaml -j 1 -o map.db --no-audit --set search.method=map-elites \
    --set 'search.map={speed: {from: 0, to: 9}, spread: {from: 0, to: 5}, milling: {from: 0, to: 1}}'
expect_status 0 bestiary report crowd.yaml -o subject.html

cat >own.yaml <<'END'
task: command
command: [sed, 's/.*"x": *\([-0-9.e]*\).*/{"y": \1}/']
parameters: {x: 1}
tune: {parameters.x: [0, 2]}
goal: {y: {target: 1.5}}
search: {method: cma-es, population: 4, generations: 2}
END
expect_status 0 bestiary evolve own.yaml -j 1

for run in front.db map.db own.db; do expect_status 0 bestiary report "$run" --no-audit; done
for run in creature.db flocks crowd.db plugin.db empty.db; do
    expect_status 0 bestiary report "$run"
done
node "$SOURCE_DIR/tests/report/check_pages.mjs" "$browser" "$HOSTILE"

expect_status 0 bash -e flocks.command
expect_same_run "$(data_of flocks.html | jq -r .run.path)" flock*-repeat.db
