#!/usr/bin/env bash
# A clone of the last commit, built and installed, works after its source is gone.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"
# shellcheck source=tests/install/check.bash
source "$SOURCE_DIR/tests/install/check.bash"

git clone --quiet --depth 1 "file://$SOURCE_DIR" clone
(
    # shellcheck source=scripts/common.bash
    source clone/scripts/common.bash
    configure build -DBESTIARY_STRICT=ON -DBESTIARY_TESTS=OFF
    build build
    cmake --install build --prefix "$SCRATCH/prefix"
) >log || fail "$(<log)"
rm -rf clone

check_programs "$PWD/prefix"
check_library "$PWD/prefix"
