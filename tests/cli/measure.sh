#!/usr/bin/env bash
# `measure` gives the known figures of the real recordings, to three decimals.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

[[ -d ${BESTIARY_DATA:-}/pedestrians ]] || skip "BESTIARY_DATA does not name a folder with the recordings"

# expect_figures FILE "PEOPLE FLOW DENSITY SPEED" OPTION...
expect_figures() {
    local file=$1 figures=$2
    shift 2
    expect_status 0 bestiary measure "$BESTIARY_DATA/pedestrians/$file" "$@"
    expect_equal "$(awk 'NR <= 4 { print $2 }' <<<"$OUT" | xargs)" "$figures"
}

corridor=(--unit cm --fps 16 --line 'LINESTRING(0 0, 1.8 0)' --area 'POLYGON((0 -2, 1.8 -2, 1.8 0, 0 0, 0 -2))')
expect_figures uo-050-180-180.txt "61 1.278 0.516 1.357" "${corridor[@]}"
expect_figures uo-100-180-180.txt "121 2.440 1.121 1.215" "${corridor[@]}"
expect_figures uo-180-180-180.txt "220 2.915 1.645 0.989" "${corridor[@]}"
expect_figures uo-180-180-095.txt "159 1.914 2.385 0.470" "${corridor[@]}"
expect_figures uo-070-180-180.txt "111 1.598 0.668 1.343" "${corridor[@]}"
expect_figures uo-180-180-120.txt "170 2.481 2.011 0.695" "${corridor[@]}"
expect_figures 030_c_56_h0.txt "75 1.211 7.408 0.154" --line 'LINESTRING(-0.7 -0.5, 0.7 -0.5)' \
    --area 'POLYGON((-0.4 0.5, 0.4 0.5, 0.4 1.3, -0.4 1.3, -0.4 0.5))'
expect_figures bi_corr_400_b_03.txt "480 4.069 0.993 1.035" --line 'LINESTRING(0 -0.1, 0 4.3)' \
    --area 'POLYGON((-1 0, 1 0, 1 4, -1 4, -1 0))'

expect_status 0 bestiary measure "$BESTIARY_DATA/fish/sticklebacks.csv" --unit px --fps 15 --heading-frames 3 --json
expect_json "$OUT" '[.polarisation * 1000, .milling * 1000, .nearest_neighbour | round] == [879, 303, 69]'

# The default values still match the recordings that they were calibrated on.
expect_status 0 bestiary score "$SOURCE_DIR/experiments/calibrate.yaml" --set 'groups={people: {}}' \
    --set search.confirm=false --json
expect_json "$OUT" '.mean_error.fitted < 0.1 and .mean_error.held_out < 0.1
    and all(.cases[]; .simulated.remaining == 0) and (.speed_density | length) == 8'

# Other programs' files, with no option at all.
for entry in jupedsim.sqlite:30 juelich.h5:46 vadere.traj:20 pathfinder.csv:150 crowdit.csv.gz:20; do
    expect_status 0 bestiary measure "$BESTIARY_DATA/formats/${entry%:*}" --json
    expect_json "$OUT" ".individuals == ${entry#*:} and .speed > 0.2 and .speed < 2 and .warnings == []"
done
