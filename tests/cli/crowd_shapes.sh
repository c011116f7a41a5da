#!/usr/bin/env bash
# Floor plans as GIS and CAD programs write them, and the tracks of a looped corridor.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

room='POLYGON((0 0, 10 0, 10 4, 0 4, 0 0), (6 0, 7 0, 7 2, 6 2, 6 0))'
cat >plan.yaml <<END
task: crowd
search: {population: 2, generations: 1}
trials: {confirm: 1, audit: 1}
tune: {groups.people.desired_speed.mean: [1.2, 1.6]}
goal: {evacuation_time: minimise}
scene: {cell: 0.2}
cases:
  - name: plan
    walkable: POLYGON((0 0, 6 0, 6 2, 7 2, 7 0, 10 0, 10 4, 0 4, 0 0))
    exits: ["POLYGON((9.5 0, 10 0, 10 4, 9.5 4, 9.5 0))"]
    start: [{count: 4, area: "POLYGON((0 0, 5 0, 5 2, 0 2, 0 0))"}]
END
score() { bestiary score plan.yaml --plain --json --set "cases.plan.walkable='$1'" "${@:2}"; }
expect_same_room() {
    expect_status 0 score "$1"
    expect_json "$OUT" ".measures | .evacuated == 4 and (.evacuation_time - $clean | fabs < 0.05)"
}
expect_status 0 bestiary score plan.yaml --plain --json
clean=$(jq .measures.evacuation_time <<<"$OUT")

# One room, with a cupboard against its wall, in every form.
rings='[[[0,0],[10,0],[10,4],[0,4],[0,0]], [[6,0],[7,0],[7,2],[6,2],[6,0]]]'
printf '\xef\xbb\xbf%s\r\n' "$room" >room.wkt
cat >room.geojson <<END
{"type": "FeatureCollection", "features": [
  {"type": "Feature", "properties": {"name": "floor"}, "geometry": {"type": "Polygon", "coordinates": $rings}},
  {"type": "Feature", "properties": {"name": "door"}, "geometry": {"type": "LineString", "coordinates": [[8,0],[8,4]]}}]}
END
for form in "$room" room.wkt "SRID=25832;$room" "{\"type\": \"Polygon\", \"coordinates\": $rings}" \
    'room.geojson#floor' 'LINESTRING(0 0, 6 0, 6 2, 7 2, 7 0, 10 0, 10 4, 0 4, 0 0)' \
    'POLYGON Z((0 0 3, 10 0 3, 10 4 3, 0 4 3, 0 0 3), (6 -1 3, 7 -1 3, 7 1 3, 6 1 3, 6 -1 3), (6 1 3, 7 1 3, 7 2 3, 6 2 3, 6 1 3))'; do
    expect_same_room "$form"
done

expect_refused 'it has floor, door' score 'room.geojson#roof'
expect_refused 'both polygons and lines' score room.geojson
expect_refused 'cannot find "gone.wkt"' score gone.wkt
expect_refused 'neither a shape nor a file' score room.pdf
expect_refused 'bound no area' score 'MULTILINESTRING((0 0, 10 0, 10 4, 0 4, 0 0), (6 0, 6 2))'
expect_refused 'outside the outline' score 'POLYGON((0 0, 10 0, 10 4, 0 4, 0 0), (20 0, 21 0, 21 1, 20 0))'
expect_refused 'spans 0.0005 by 0.0003 m; are these degrees?' score \
    'POLYGON((11.5 48.1, 11.5005 48.1, 11.5005 48.1003, 11.5 48.1))'
expect_refused 'in degrees' score "SRID=4326;$room"
expect_refused 'Mercator' score "SRID=3857;$room"
expect_refused 'two heights, z = 0 and 3' score \
    'MULTIPOLYGON Z(((0 0 0, 10 0 0, 10 4 0, 0 0 0)), ((0 0 3, 10 0 3, 10 4 3, 0 0 3)))'
expect_refused 'z = 3 m and its floor at 0' score 'POLYGON Z((0 0 0, 10 0 0, 10 4 0, 0 4 0, 0 0 0))' \
    --set 'cases.plan.start.0.area=POLYGON Z((0 0 3, 5 0 3, 5 2 3, 0 0 3))'
expect_refused 'model is hidac' bestiary evolve plan.yaml -o unread.db --set groups.people.model=hidac \
    --set 'tune={groups.people.social_force.strength: [1, 5]}'

expect_status 0 bestiary export plan.yaml -o plan.txt
expect_status 0 bestiary measure plan.txt --line 'room.geojson#door' --area room.wkt --json
expect_json "$OUT" '.people == 4'
expect_refused degrees bestiary measure plan.txt --line 'LINESTRING(11.5 48.1, 11.5 48.1001)'

# A run keeps its shapes, and needs neither the file nor ogr2ogr again.
file=room.wkt
if command -v ogr2ogr >/dev/null; then
    ogr2ogr -where "name = 'floor'" -nln floor room.gpkg room.geojson
    ogr2ogr -update -where "name = 'door'" -nln door room.gpkg room.geojson
    expect_same_room 'room.gpkg#floor'
    expect_refused 'FILE#LAYER' score room.gpkg
    # shellcheck disable=SC2016 # a file name that a shell would expand
    file='$(a b).dxf'
    ogr2ogr "$file" room.gpkg floor 2>/dev/null
    expect_same_room "$file"
fi
touch other.shp
expect_refused gdal-bin env PATH="$BUILD_DIR" bestiary score plan.yaml --set cases.plan.walkable=other.shp
expect_status 0 bestiary evolve plan.yaml -o run.db -j 1 --set "cases.plan.walkable=$file"
rm "$file"
expect_status 0 env PATH="$BUILD_DIR" bestiary score run.db --json
expect_json "$OUT" '.measures.evacuated == 4'

# Each lap of a loop is exported as a new individual, so no track jumps back.
cat >loop.yaml <<END
task: crowd
scene: {duration: 20}
cases: [{walkable: "POLYGON((0 0, 8 0, 8 2, 0 2, 0 0))", loop: true, start: {count: 8}}]
END
expect_status 0 bestiary score loop.yaml --plain --json
speed=$(jq .measures.speed <<<"$OUT")
for tracks in loop.txt loop.csv; do
    expect_status 0 bestiary export loop.yaml -o $tracks
    expect_status 0 bestiary measure $tracks --area 'POLYGON((0 0, 8 0, 8 2, 0 2, 0 0))' --json
    expect_json "$OUT" ".speed - $speed | fabs < 0.03"
done
