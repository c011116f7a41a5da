#!/usr/bin/env bash
# The real window, under Xvfb, with real key and mouse events.
# shellcheck source=tests/cli/viewer.bash
source "$(dirname "$0")/viewer.bash"
need sqlite3
start_display 640x480

# press KEYS TEXT: presses the keys, and waits for the title to show the text.
press() {
    # shellcheck disable=SC2086 # several keys
    xdotool key $1
    wait_for "'$2' after $1" title_has "$2"
}

# drag BUTTON X Y TO_X TO_Y
drag() {
    xdotool mousemove --window "$WINDOW" "$2" "$3" mousedown "$1" \
        mousemove --window "$WINDOW" "$4" "$5" mouseup "$1"
}

# Saves the next screenshot. It also waits for all events before it.
screenshot() {
    xdotool key s
    wait_for "screenshot $1" test -e "bestiary-00$1.png"
}

evolve() {
    bestiary evolve swim.yaml -j 1 --no-audit "$@" >/dev/null 2>&1
}

ask() {
    sqlite3 -readonly swim.db "$1"
}

size=(--size 400x240)
echo '{task: swim, world: {duration: 1}, search: {method: ga, population: 12, generations: 6}}' >swim.yaml
evolve
champion=$(bestiary show swim.db --json | jq .champion)
parent=$(ask "SELECT parent_a FROM individuals WHERE id = $champion")
earlier=$(ask "SELECT best_id FROM generations WHERE best_id != $champion ORDER BY generation DESC LIMIT 1")
[[ -n $parent && -n $earlier ]] || fail "this run is too short to have a history"

open_window swim.db "${size[@]}" --paused
press "Right Right Right Right Left" "paused at 0.05 s"
press "plus plus minus" "speed 2"
press "minus r" "paused at 0.00 s - "
drag 1 60 214 399 214
wait_for "the timeline's end" title_has "paused at 1.00 s"
press Up "swim.db:$parent,"
press Down "swim.db:$champion,"
press bracketleft "swim.db:$earlier,"
press bracketright "swim.db:$champion,"
press bracketleft "swim.db:$earlier,"
press End "swim.db:$champion,"
press space "swim.db:$champion - "
press "space r" "paused at 0.00 s"

# Panels come and go.
screenshot 1
xdotool key question
screenshot 2
xdotool key Escape g
screenshot 3
xdotool key g
screenshot 4
cmp bestiary-001.png bestiary-004.png
for other in 2 3; do
    if cmp -s bestiary-001.png bestiary-00$other.png; then fail "screenshot $other shows no panel"; fi
done
close_window
automatic=$(jq .panes[0].camera <<<"$STATE")

open_window swim.db "${size[@]}" --paused
drag 1 200 100 240 120
xdotool click 4 click 4
screenshot 5
close_window
expect_json "$STATE" "$automatic as \$was | .panes[0].camera | .target == \$was.target
    and .yaw < \$was.yaw - 20 and .pitch > \$was.pitch + 10 and .distance < 0.8 * \$was.distance"

open_window swim.db "${size[@]}" --paused
drag 3 200 100 300 100
screenshot 6
close_window
expect_json "$STATE" "$automatic as \$was | .panes[0].camera | .target != \$was.target and .yaw == \$was.yaw"

# The champion of a run that goes on takes over, and an individual named by its id does not.
open_window swim.db "swim.db:$champion" --size 160x160
evolve --set search.generations=25
newest=$(bestiary show swim.db --json | jq .champion)
((newest != champion)) || fail "this run found no new champion"
wait_for "the new champion" title_has "swim.db:$newest "
press Tab "swim.db:$champion "
close_window
expect_json "$STATE" "[.subjects[].id] == [$newest, $champion] and (.panes | length) == 1"

# Live, the light or the predator goes where the pointer is: 150 pixels right of the middle.
write_flock
# expect_marker SLOPE ARGUMENT...: SLOPE is the tangent of half the camera's field of view.
expect_marker() {
    open_window "${@:2}" "${size[@]}" --paused
    press l "live"
    xdotool mousemove --window "$WINDOW" 340 120 mousemove --window "$WINDOW" 350 120
    press "Right Right Right" "paused at 0.05 s"
    close_window
    # shellcheck disable=SC2016 # jq's variables
    expect_json "$STATE" "$1"' as $slope | .duration == null and (.panes[0] | .camera as $camera
        | ($camera.yaw / 57.2958) as $yaw | (.marker[0] - $camera.target[0]) * ($yaw | sin)
            - (.marker[1] - $camera.target[1]) * ($yaw | cos)
        | . / $camera.distance / $slope * 120 | . > 138 and . < 162)'
}
expect_marker 0.17 flock.yaml
expect_marker 0.34 "$STARTERS/fish.json" --set task=follow-water

# Along a Pareto front, by keys and by a click on its plot.
evolve -o front.db --set search.method=nsga2 --set 'search.objectives={speed: maximise, mass: minimise}'
bestiary export front.db -o front.csv --what front 2>/dev/null
mapfile -t front < <(tail -n +2 front.csv | cut -d, -f1)
open_window "front.db:${front[0]}" --size 640x480 --paused
press greater "front.db:${front[1]},"
press less "front.db:${front[0]},"
xdotool mousemove --window "$WINDOW" 461 394 click 1
wait_for "the slowest and lightest" title_has "front.db:${front[-1]},"
close_window
