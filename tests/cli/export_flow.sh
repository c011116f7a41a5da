#!/usr/bin/env bash
# N-t curves, density maps and the fundamental diagram agree with `measure`, in CSV and in the report.
# shellcheck source=tests/report/pages.bash
source "$(dirname "$0")/../report/pages.bash"

cat >corridor.yaml <<'END'
task: crowd
cases:
  - name: "=corridor, east"
    walkable: POLYGON((0 0, 10 0, 10 3, 0 3, 0 0))
    exits: ["POLYGON((9 0, 10 0, 10 3, 9 3, 9 0))"]
    start: [{count: 20, area: "POLYGON((0 0, 4 0, 4 3, 0 3, 0 0))"}]
    line: LINESTRING(6 0, 6 3)
    area: POLYGON((5 0, 7 0, 7 3, 5 3, 5 0))
END
for table in crossings density fundamental; do
    expect_status 0 bestiary export corridor.yaml -o $table.csv --what $table
done
expect_status 0 bestiary export corridor.yaml -o walk.txt
expect_status 0 bestiary measure walk.txt --line 'LINESTRING(6 0, 6 3)' --area 'POLYGON((5 0, 7 0, 7 3, 5 3, 5 0))' --json
measured=$OUT

# The flow is the slope of the N-t curve, without its first and last tenth.
expect_json "$(csv_rows crossings.csv)" "(map(select(.kind == \"exit\")) | map(.count) == [range(1; 21)]) and
    (map(select(.kind == \"line\")) | length == 20 and all(.[]; .direction == 1) and
     (15 / (.[17].time - .[2].time) / ($measured).flow - 1 | fabs) < 1e-4)"
expect_json "$(csv_rows fundamental.csv)" "(map(.specific_flow) | add) * 3 | . > 19 and . < 21.5"

# Summed over the plan, the mean density is the mean number of people inside.
expect_json "$(csv_rows density.csv)" "select(length == 120) | (map(.density * .cell * .cell) | add) /
    $(csv_rows crossings.csv | jq 'map(select(.kind == "exit").time) | add / max') | . > 0.999 and . < 1.001"

# A recording is measured beside its simulation, and the report needs no run.
sed -i 's/^    start:.*/    recording: {file: walk.txt}/' corridor.yaml
expect_status 0 bestiary export corridor.yaml -o both.csv --what crossings
expect_json "$(csv_rows both.csv)" "map(select(.source == \"recorded\" and .kind == \"line\").time) |
    [., $(csv_rows crossings.csv | jq -c 'map(select(.kind == "line").time)')] | transpose | all(.[0] - .[1] | fabs < 1e-3)"
expect_status 0 bestiary report corridor.yaml --no-audit
expect_json "$(data_of corridor.html)" '.run == null and .subject.task == "crowd" and
    (.flow[0] | [.simulated, .recorded] | map(.gauges[] | select(.kind == "line") | .y[-1]) == [20, 20])'

# A landing is no storey of its own.
building=$SOURCE_DIR/experiments/rimea/08-three-storeys.yaml
expect_status 0 bestiary export "$building" -o storeys.csv --what density
expect_json "$(csv_rows storeys.csv)" 'group_by(.z) | length == 3 and all(.[]; any(.[]; .density > 0.1))'

expect_refused "for pedestrians" bestiary export flock.yaml -o x.csv --what density
expect_refused "a measuring area" bestiary export crowd.yaml -o x.csv --what fundamental
