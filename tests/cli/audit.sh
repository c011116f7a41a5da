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
creature: {effector: torque}
search: {confirm: false, population: 4, generations: 1, start_from: ["$cheat"]}
END
expect_status 0 bestiary evolve cheat.yaml -j 1
expect_contains "$OUT$ERR" "FAILED its audit"

expect_status 0 bestiary audit "$SOURCE_DIR/genomes/starters/snake.json" --json
expect_json "$OUT" '.passed and (.retained - 1 | fabs) < 0.05 and .parts_that_matter >= 5'
