#!/usr/bin/env bash
# How much of their speed the gallery's walkers and swimmers keep in MuJoCo.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"

"$BUILD_DIR/tests/mujoco_race" "$SOURCE_DIR"/genomes/walk-*.json
echo
"$BUILD_DIR/tests/mujoco_race" "$SOURCE_DIR"/genomes/swim-*.json
