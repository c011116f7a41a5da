#!/usr/bin/env bash
# The audit fails a walker that exploits the step, and passes an honest swimmer.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

# Bred with raw torques at one substep, and no confirmation.
cheat=$SOURCE_DIR/tests/cli/cheat-walker.json
expect_status 1 bestiary audit "$cheat" --json
expect_json "$OUT" '(.passed | not) and .stored_fitness > 1 and .retained < 0.6
    and ([.trials[].heading] | unique | length) == 8 and .substeps == 11'

# The end of a run says so too.
cat >cheat.yaml <<END
task: walk
world: {engine: ode}
creature: {effector: torque}
search: {confirm: false, population: 4, generations: 1, start_from: ["$cheat"]}
END
expect_status 0 bestiary evolve cheat.yaml -j 1
expect_contains "$OUT$ERR" "FAILED its audit"

expect_status 0 bestiary audit "$SOURCE_DIR/genomes/starters/snake.json" --json
expect_json "$OUT" '.passed and (.retained - 1 | fabs) < 0.05 and .parts_that_matter >= 5'

# ODE opens the serpent's joints at one substep, though not at the audit's eleven.
serpent=$SOURCE_DIR/genomes/follow-water-serpent.json
expect_status 1 bestiary audit "$serpent" --set world.engine=ode --json
expect_json "$OUT" '.retained > 0.85 and .played.engine == "ode" and .played.substeps == 1
    and .played.void > 0 and (.played.statuses | index("joint-opened"))'

# A follower's lights are as far away as those that it was bred on.
fish=(bestiary audit "$SOURCE_DIR/genomes/starters/fish.json" --set task=follow-water --json
    --set world.duration=0.1 --set creature.strength=0)
for lights in follow.distance=1.5 'follow.lights=[[1, 0, 0], [0, 0, -2]]'; do
    expect_status 1 "${fish[@]}" --set creature.max_parts=16 --set "$lights"
    expect_json "$OUT" '.light_distance == 1.5 and .reach == 0.75 and .reached == 0
        and all(.trials[].light | map(. * .) | add - 2.25 | fabs; . < 1e-9)'
done

# Sinking is not swimming. A stored genome that sank still does, and fails its audit for it.
limp=(--set creature.strength=0 --set world.duration=2 --json)
expect_status 0 bestiary score "$SOURCE_DIR/genomes/starters/fish.json" --set world.gravity=9.81 "${limp[@]}"
expect_json "$OUT" '.fitness < 1e-9'
jq '.settings = {world: {gravity: 9.81}}' "$SOURCE_DIR/genomes/starters/fish.json" >sinker.json
expect_status 1 bestiary audit sinker.json "${limp[@]}"
expect_json "$OUT" '.stored_fitness > 1 and .fitness < 1e-9'

# Where less is better, a void trial must not count as 0. This one is void for its number of parts.
jq '.task = "./probe.so" | .fitness = -5 | .settings = {creature: {max_parts: 2}}' \
    "$SOURCE_DIR/genomes/starters/quadruped.json" >dead.json
expect_status 1 bestiary audit dead.json --plugin "$BUILD_DIR/tests/plugins/probe.so" --json
expect_json "$OUT" '.retained == 0'
# This one grows, but its parts cannot come apart.
cat >tangle.json <<END
{"format": 1, "task": "./probe.so", "fitness": -5, "nodes": [
  {"size": [0.3, 0.3, 0.3], "connections": [{"child": 1}, {"child": 1}]},
  {"size": [0.2, 0.2, 0.2], "joint": "rigid"}]}
END
expect_status 1 bestiary audit tangle.json --plugin "$BUILD_DIR/tests/plugins/probe.so" --json
expect_json "$OUT" '.retained == 0 and all(.trials[]; .status == "overlap")'
bestiary score tangle.json --set task=swim >tangle.txt
expect_contains "$(<tangle.txt)" "part 1 (of node 1) and part 2 (of node 1) stay 200 mm inside"
