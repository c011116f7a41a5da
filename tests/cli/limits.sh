#!/usr/bin/env bash
# Input past a limit of size or nesting is refused, with a message that names the limit.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/fuzz/oversized.bash
source "$SOURCE_DIR/tests/fuzz/oversized.bash"

with_oversized_inputs expect_refused
