#!/usr/bin/env bash
# Usage: scripts/bench report [INDIVIDUALS]
# The size of a report, and the CPU time to write it, for very large runs. Their rows are made up.
# shellcheck source=tests/report/pages.bash
source "$(dirname "$0")/../report/pages.bash"

# measure NAME RUN.db
measure() {
    local TIMEFORMAT=%1U seconds
    seconds=$({ time bestiary report "$2" --no-audit -o page.html 2>/dev/null; } 2>&1)
    printf '%-36s %5.2f MB (target: under 5) %6s s\n' "$1" "$(jq -n "$(wc -c <page.html) / 1e6")" "$seconds"
}

individuals=${1:-1000000}
bestiary evolve flock.yaml --no-audit >/dev/null 2>&1
inflate flock.db $((individuals / 250)) 250
measure "$individuals flocks of 6" flock.db
crowd_the_flock flock.db 1500
measure "$individuals flocks of 1,500" flock.db
