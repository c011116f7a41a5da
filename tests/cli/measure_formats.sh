#!/usr/bin/env bash
# `measure` reads what trackers and simulators write, and says so when a file makes no sense.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/fuzz/seed.bash
source "$SOURCE_DIR/tests/fuzz/seed.bash"

seed_corpus recording . bestiary "$SOURCE_DIR"

# expect_measured FILTER FILE OPTION...: in the filter, `near(x)` allows for rounding.
expect_measured() {
    local filter=$1
    shift
    expect_status 0 bestiary measure "$@" --json
    expect_json "$OUT" "def near(\$x): . - \$x | fabs < 1e-3 * (1 + \$x); $filter"
}

# Each sample has two individuals, 50 apart, who move by 2 in each of five frames, at 10 a second.
pair='.individuals == 2 and .frames == 5 and (.nearest_neighbour | near(50)) and (.speed | near(20))'
for file in jupedsim.sqlite jupedsim.sqlite.gz juelich.h5 viswalk.pp viswalk-packed.pp pathfinder.csv \
    crowdit.csv crowdit.csv.gz; do
    expect_measured "$pair and .warnings == [] and .units.speed == \"m/s\"" $file
    expect_contains "$ERR" "$file: 2 individuals in 5 frames, at 10 a second"
done
expect_measured "$pair and .warnings == []" vadere.traj --fps 10
expect_measured "$pair and .warnings == []" eth.txt --fps 10
expect_measured "$pair and .units.speed == \"px/s\"" trex.csv
expect_measured "$pair" deeplabcut.csv --fps 10
expect_contains "$ERR" "the mean of nose, tail_base"
expect_measured "$pair" sleap.csv --fps 10 # a hidden tail does not move the fish
expect_contains "$ERR" "belong to no track"
for file in parts.csv flat-parts.csv animalta.csv; do expect_measured "$pair" $file --unit px --fps 10; done
expect_contains "$ERR" "several trials or arenas"
expect_measured '.individuals == 1 and (.speed | near(10))' animalta.csv --unit px --trial 1

expect_measured '.speed > 22' trex.csv --columns 'x=X (px),y=Y (px)' # the head sways
expect_measured '.people == 2' deeplabcut.csv --fps 10 --scale 1 --point Nose --line 'LINESTRING(110 0, 110 200)'
expect_refused "nobody crosses" bestiary measure deeplabcut.csv --fps 10 --scale 1 --point tailBase \
    --line 'LINESTRING(110 0, 110 200)'
expect_refused "has nose, tail_base" bestiary measure deeplabcut.csv --fps 10 --point ear
head -c 60 crowdit.csv.gz >short.gz
expect_refused "cut short" bestiary measure short.gz
head -c 1500 juelich.h5 >short.h5
expect_refused "damaged" bestiary measure short.h5

# Columns pair up by name.
printf '%s\n' frame,x1,x2,x3,y3,y2,y1 0,100,130,400,500,140,100 1,102,132,402,500,140,100 >order.csv
expect_measured '.nearest_neighbour | near(183.33)' order.csv --unit px --fps 30
printf '%s\n' frame,x1,y1,x2,y3 0,1,2,3,4 >odd.csv
expect_refused "column 4 is a coordinate" bestiary measure odd.csv --unit px --fps 30

# Twelve people, 2 s apart, walk along x at 1 m/s. The statement prints each one's row.
walk() {
    awk "BEGIN { for (k = 0; k < 81; k++) for (id = 1; id <= 12; id++) {
        t = 0.4 * k; x = 0.013 + t - 2 * (id - 1); y = 0.5 + (id + 1) % 2; if (x > 0 && x < 10.1) $1 } }"
}
line=(--line 'LINESTRING(5 -1, 5 3)') area=(--area 'POLYGON((4 0, 6 0, 6 2, 4 2, 4 0))')
stream='.people == 12 and (.flow | near(0.5)) and (.speed | near(1))'
walk 'print 10 * k, id, x, y' >ucy.txt
expect_measured "$stream and (.density | near(0.25))" ucy.txt --unit m --fps 25 "${line[@]}" "${area[@]}"
expect_refused "step by 10" bestiary measure ucy.txt --unit m
for gauge in "${line[*]}" "${area[*]}"; do
    expect_refused 'every gap is 4 s' bestiary measure ucy.txt --unit m --fps 2.5 "${gauge%% *}" "${gauge#* }"
    expect_contains "$ERR" "should be 25"
done
{ echo 'wann;wer;links;oben' && walk 'print t ";P" id ";" y ";" x'; } >named.csv
expect_refused "--columns" bestiary measure named.csv --unit m
[[ $ERR != *layout* ]] || fail "a hint that would misread the file: $ERR"
for columns in time=wann,id=Wer,x=oben,y=links time=1,id=2,x=4,y=3; do
    expect_measured "$stream" named.csv --unit m --columns $columns "${line[@]}" "${area[@]}"
done
expect_refused '"when"' bestiary measure named.csv --unit m --columns time=when,id=2,x=4,y=3
expect_refused "only 4" bestiary measure named.csv --unit m --columns time=1,id=2,x=4,y=5
expect_refused "cannot be both" bestiary measure named.csv --unit m --columns time=1,id=1,x=4,y=3

expect_measured '[.measurements[].people] == [12, 6] and .people == 6' ucy.txt --unit m --fps 25 \
    "${line[@]}" --line 'LINESTRING(8 0, 8 1)'
expect_measured '.warnings | any(contains("100 m/s"))' ucy.txt --unit m --fps 2500 "${line[@]}"

# Clocks.
awk 'BEGIN { print "id,time,x,y"; for (k = 0; k < 3000; k++) printf "1,%.3f,%g,0\n", k / 30.01, k + 1 }' >rate.csv
expect_measured '.frames == 3000 and (.fps - 30.01 | fabs < 1e-3)' rate.csv --unit m
{ echo id,frame,time,x,y && walk 'print id "," k "," t - 2 * id "," x "," y'; } >clocks.csv
expect_refused "times and frames disagree" bestiary measure clocks.csv --unit m
expect_measured "$stream" clocks.csv --unit m --fps 2.5 --columns frame=frame "${line[@]}" "${area[@]}"

# Lost and swapped individuals.
school() {
    awk "BEGIN { print \"frame,x1,y1,x2,y2\"; for (k = 0; k < 40; k++) { x = 100 + 2 * k; y = 150; $1
        print k \",\" 100 + 2 * k \",100,\" x \",\" y } }"
}
school 'if (k % 10 == 5) x = y = 0' >zeros.csv
expect_measured '(.speed | near(60)) and (.warnings[0] | contains("exactly (0, 0)"))' zeros.csv --unit px --fps 30
school 'x -= 110; y = 0' >origin.csv # passing through the origin is no fault
expect_measured '.warnings == []' origin.csv --unit px --fps 30
school 'if (k > 20) y = 400' >jump.csv
expect_measured '.warnings[0] | contains("1 impossible jump, such as on line 23")' jump.csv --unit px --fps 30

# An experiment takes the same options, and passes on what was found.
cat >fit.yaml <<'END'
task: flock
scene: {dimensions: 2, duration: 0.5}
groups: {fish: {count: 2}}
goal: {recording: {file: deeplabcut.csv, fps: 10, point: nose}}
END
expect_status 0 bestiary score fit.yaml --json
expect_json "$OUT" '.cases[0].recorded.nearest_neighbour == 50'
expect_contains "$ERR" "2 individuals in 5 frames, at 10 a second, in px; each is at its nose"
