#!/usr/bin/env bash
# Tuning a flock, from the experiment to its exports.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

cat >small.yaml <<'YAML'
task: flock
scene: {duration: 6, warmup: 4, step_rate: 20}
groups:
  birds:
    count: 16
    min_speed: 6
    alignment: {weight: 1, distance: 2, angle: 45}
    cohesion: {weight: 8, distance: 30, angle: 180}
tune:
  groups.birds.alignment.weight: [0, 30]
  groups.birds.alignment.distance: {bounds: [1, 30], scale: log}
  groups.birds.alignment.angle: [30, 180]
goal:
  polarisation: {target: 1, tolerance: 0.05}
search: {population: 12, generations: 4}
trials: {confirm: 2, audit: 5}
YAML

# The values as written fail, the tuned ones pass, and the run ends with both tables.
expect_status 1 bestiary audit small.yaml
expect_status 0 bestiary evolve small.yaml -j 1
expect_contains "$OUT" "groups.birds.alignment.angle"
expect_contains "$OUT" "Audit passed on 5 unseen seeds"
expect_status 0 bestiary audit small.db --json
expect_json "$OUT" '.passed and (.trials | length) == 5 and .goals[0].untuned < 0.7'
expect_json "$OUT" '[.values[].sensitivity | has("lower_change")] == [true, true, true]'
audited=$(jq -c .measures <<<"$OUT")

# The result does not depend on the workers, and repeats from the run and from a genome file.
fitness=$(bestiary show small.db --json | jq .fitness)
expect_equal "$(bestiary evolve small.yaml -j 2 -o two.db --json 2>/dev/null | jq .fitness)" "$fitness"
expect_equal "$(bestiary score small.db --json | jq .fitness)" "$fitness"
expect_status 0 bestiary export small.db -o genome.json
expect_equal "$(bestiary score genome.json --json | jq .fitness)" "$fitness"

# The tuned experiment stands for the champion, and the bare values are the genome's.
expect_status 0 bestiary export small.db -o tuned.yaml
expect_equal "$(bestiary audit tuned.yaml --json | jq -c .measures)" "$audited"
expect_status 0 bestiary export small.db --what values -o values.json
expect_equal "$(jq -c . values.json)" "$(jq -c .values genome.json)"
expect_refused "creature" bestiary export "$SOURCE_DIR"/genomes/starters/snake.json --what values -o snake.json

# --set overrules a tuned value, even with the one that the experiment started from.
for subject in small.db genome.json; do
    expect_status 0 bestiary export $subject --what values -o set.json \
        --set groups.birds.alignment.weight=1
    expect_equal "$(jq -c . set.json)" "$(jq -c '.["groups.birds.alignment.weight"] = 1' values.json)"
done

# A track, read back as a recording, has the measures that a fit to it finds in the same trial.
expect_status 0 bestiary export small.yaml -o track.csv
expect_equal "$(wc -l <track.csv)" $((1 + 16 * 41))
expect_status 0 bestiary score small.yaml --json --set 'goal={recording: {file: track.csv}}'
expect_json "$OUT" '(.goals | length) == 3 and .fitness > -0.01 and .cases[0].recorded.speed > 6'

refused_at() {
    sed "$2" small.yaml >bad.yaml
    expect_refused "bad.yaml:$1" bestiary evolve bad.yaml
    expect_contains "$ERR" "$3"
}
refused_at 10 's/alignment.weight:/alinement.weight:/' "did you mean"
refused_at 12 's/\[30, 180\]/[180, 30]/' "reversed"
refused_at 14 's/polarisation/polarization/' 'did you mean "polarisation"'
refused_at 5 's/count: 16/count: 100000000/' "count"
refused_at 2 's/count: 16/count: 2000000/; s/duration: 6/duration: 90000/' "agent steps"
expect_refused "nothing to tune" bestiary evolve small.yaml -o none.db --set 'tune={}'

# A plugin adds its fitness and its measures.
cp "$BUILD_DIR/tests/plugins/ring.so" "$SOURCE_DIR/examples/plugins/ring.yaml" .
expect_status 0 bestiary score ring.yaml --plugin ring.so --json --set 'goal={}'
expect_json "$OUT" '.fitness == -.measures.ring_error and .fitness < 0'
expect_status 0 bestiary score ring.yaml --plugin ring.so --json --set ring.radius=1000 \
    --set 'goal={ring_error: {at_most: 0, tolerance: 1}}'
expect_json "$OUT" '.fitness == -2 * .measures.ring_error and .measures.ring_error > 900'

for name in flock mill swarm predator obstacles leader door; do
    expect_status 0 bestiary score "$SOURCE_DIR/experiments/$name.yaml" --json --set scene.warmup=0 \
        --set scene.duration=1
    expect_json "$OUT" '.status == "ok" and all(.goals[]; .reached != null)'
done
