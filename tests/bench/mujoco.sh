#!/usr/bin/env bash
# How much of their speed the walkers and swimmers that ship keep in MuJoCo.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"

shopt -s nullglob
cd "$SOURCE_DIR/genomes" || exit
"$BUILD_DIR/tests/mujoco_race" walk-*.json starters/quadruped.json
echo
"$BUILD_DIR/tests/mujoco_race" swim-*.json starters/{fish,snake}.json
