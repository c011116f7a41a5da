#!/usr/bin/env bash
# A Pareto front is the same in `show`, the CSV, the report and the viewer.
# shellcheck source=tests/report/pages.bash
source "$(dirname "$0")/../report/pages.bash"

expect_status 0 bestiary evolve swim.yaml -j 1 --no-audit --set search.method=nsga2 \
    --set 'search.objectives={speed: maximise, mass: minimise}'
front=$(bestiary show swim.db --json | jq -c .front)
ids=$(jq -c 'map(.id)' <<<"$front")
expect_json "$ids" 'length > 2'

expect_status 0 bestiary export swim.db -o front.csv --what front
expect_json "$(csv_rows front.csv)" "map([.id, .speed]) == ($front | map([.id, .measures.speed]))"
expect_status 0 bestiary report swim.db --no-audit
expect_json "$(data_of swim.html)" "[.front.points[].id] == $ids and $ids - [.replays.clips[].id] == [] and .niches == null"

expect_status 0 bestiary evolve flock.yaml -j 1 --no-audit
expect_refused nsga2 bestiary export flock.db -o none.csv --what front

[[ -x $BUILD_DIR/bestiary-view ]] || exit 0
expect_status 0 bestiary view swim.db --front 2 -o ends.png --size 160x90 --json
expect_json "$OUT" "[.subjects[].id] == ($ids | [first, last])"
expect_refused nsga2 bestiary view flock.db --front 2 -o none.png
