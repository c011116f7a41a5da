#!/usr/bin/env bash
# Audits, champions and sweeps of tuned tasks say nothing that is not so.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

cat >room.yaml <<'END'
task: crowd
trials: {audit: 2}
cases:
  - walkable: POLYGON((0 0, 8 0, 8 8, 0 8, 0 0))
    exits: [{area: "POLYGON((0 3, 0.3 3, 0.3 4, 0 4, 0 3))"}]
    start: {count: 6}
END

# Without goals, the audit gives the measures and their spread.
expect_status 0 bestiary audit room.yaml
expect_contains "$OUT" evacuation_time
expect_contains "$OUT" highest

# People who are trapped fail it, unless the experiment expects them.
trapped=(--set cases.0.exits.0.closes=1 --set scene.duration=5)
expect_status 1 bestiary audit room.yaml "${trapped[@]}" --set 'goal={evacuation_time: minimise}'
expect_contains "$OUT" remaining
expect_status 0 bestiary audit room.yaml "${trapped[@]}" --set 'goal={remaining: {at_most: 6}}'

# The time limit is not the evacuation time.
expect_status 1 bestiary audit room.yaml --set scene.duration=2 --json \
    --set 'goal={evacuation_time: {at_most: 3}, remaining: {at_most: 6}}'
expect_json "$OUT" '[.goals[].met] == [false, true] and .bounds.evacuation_time == "at least"'

cat >birds.yaml <<'END'
task: flock
scene: {duration: 1}
groups: {birds: {count: 5, cohesion: {}}}
tune: {groups.birds.max_speed: [1, 5]}
goal: {speed: maximise}
search: {population: 6, generations: 2}
END
expect_status 1 bestiary audit birds.yaml --set 'goal={arrival_time: minimise}' \
    --set 'groups.birds.destination={centre: [500, 0, 0], radius: 1}'
expect_contains "$OUT" "had not arrived"

# The value as written, 9 by default, lies outside the bounds and may not win.
expect_status 0 bestiary evolve birds.yaml -j 1 --json
expect_json "$OUT" '.audit.values[0] | .before == 9 and .after <= 5'

# A sweep needs nothing to tune, and shows the measures.
expect_refused "nothing to tune" bestiary evolve room.yaml
expect_status 0 bestiary evolve room.yaml -j 1 --set goal.evacuation_time=minimise -o runs \
    --sweep cases.0.start.0.count=2,20
expect_contains "$OUT" evacuation_time
expect_status 0 bestiary show runs --json
expect_json "$OUT" '[.groups[].measures | [.evacuated, .evacuation_time]] | sort |
    map(.[0]) == [2, 20] and .[1][1] > .[0][1] + 1'
expect_json "$OUT" '.comparisons[0].left_out == [0, 0]'

# A name with dots leaves the settings of a goal within reach.
expect_status 0 bestiary score birds.yaml --set goal.speed.scale=2 --json
expect_json "$OUT" '(.fitness - .measures.speed / 2 | fabs) < 1e-9'
