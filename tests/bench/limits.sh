#!/usr/bin/env bash
# The time and memory that it takes to refuse input past each limit.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"
# shellcheck source=tests/fuzz/oversized.bash
source "$SOURCE_DIR/tests/fuzz/oversized.bash"

measure() {
    expect_refused "$1" /usr/bin/time -o cost -f '%e %U %S %M' "${@:2}"
    tail -n 1 cost | awk -v name="$4" '{ printf "%-14s %7.2f %7.2f %7.0f\n", name, $1, $2 + $3, $4 / 1000 }'
}
printf '%-14s %7s %7s %7s\n' input "wall s" "CPU s" MB target 1 "" 200
with_oversized_inputs measure
