# shellcheck shell=bash
# Shared by the viewer's tests and its benchmark: subjects, and a display of their own.
# shellcheck source=tests/cli/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

[[ -x $BUILD_DIR/bestiary-view ]] || skip "the viewer was not built"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
# shellcheck disable=SC2034 # read by the tests
STARTERS=$SOURCE_DIR/genomes/starters

need() {
    local program
    for program in "$@"; do command -v "$program" >/dev/null || skip "$program is missing"; done
}

# Sixteen parts: four segments, each with a pair of legs and a crest.
write_centipede() {
    cat >centipede.json <<'END'
{"format": 1, "task": "walk", "nodes": [
  {"size": [0.4, 0.25, 0.1], "recursive_limit": 4, "joint": "revolute", "limits": [[-20, 20]],
   "neurons": [{"function": "oscillate-wave", "inputs": [1.2, 0, 1]}],
   "effectors": [{"from": "neuron.0"}],
   "connections": [{"child": 0, "face": "+x"}, {"child": 2, "face": "+z"},
                   {"child": 1, "face": "+y", "reflection": "y", "twin": true}]},
  {"size": [0.35, 0.12, 0.1], "joint": "universal", "limits": [[-25, 25], [-30, 30]],
   "neurons": [{"function": "oscillate-wave", "inputs": [1.2, 0, 1]},
               {"function": "oscillate-wave", "inputs": [1.2, 1.57, 1]}],
   "effectors": [{"from": "neuron.0"}, {"from": "neuron.1"}]},
  {"size": [0.2, 0.1, 0.1], "joint": "rigid"}]}
END
}

# A small, quick flock.
write_flock() {
    cat >flock.yaml <<'END'
task: flock
scene: {dimensions: 2, duration: 2}
search: {population: 8, generations: 3}
groups: {birds: {count: 20, start: [8, 8], alignment: {weight: 0, distance: 7}}}
tune: {groups.birds.alignment.weight: [0, 20]}
goal: {polarisation: maximise}
END
}

# Twelve people walk down a corridor, in a recording and in its simulation.
write_crowd() {
    awk 'BEGIN { print "# framerate: 10 fps\n# id frame x/m y/m z/m"
        for (id = 0; id < 12; id++) for (f = 0; f <= 40; f++)
            print id + 1, f + 4 * id, 0.5 + f * 0.13, 0.7 + id % 3 * 0.7, 1.7 }' >walk.txt
    cat >crowd.yaml <<'END'
task: crowd
cases:
  - name: corridor
    walkable: POLYGON((0 0, 7 0, 7 3, 0 3, 0 0))
    exits: ["POLYGON((6 0, 7 0, 7 3, 6 3, 6 0))"]
    recording: {file: walk.txt}
    line: LINESTRING(3 0, 3 3)
    area: POLYGON((2 0, 4 0, 4 3, 2 3, 2 0))
END
}

# wait_for WHAT COMMAND...: until the command succeeds. The limit only ends a test that would hang.
wait_for() {
    local what=$1 limit=$((SECONDS + 180))
    shift
    until "$@"; do
        ((SECONDS < limit)) || fail "waited in vain for $what; the title is '$(title)'"
        sleep 0.05
    done
}

# start_display WIDTHxHEIGHT
start_display() {
    need Xvfb xdotool
    Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset 3>display.txt 2>xvfb.log &
    wait_for "Xvfb" test -s display.txt
    DISPLAY=:$(<display.txt)
    export DISPLAY
}

title() {
    if [[ -n ${WINDOW:-} ]]; then xdotool getwindowname "$WINDOW"; fi
}

title_has() {
    [[ $(title) == *"$1"* ]]
}

window_is_up() {
    kill -0 "$VIEWER" || fail "the viewer ended: $(<viewer.log)"
    WINDOW=$(xdotool search --onlyvisible --name ' - Bestiary$' 2>/dev/null)
}

# open_window ARGUMENT...: returns once the first frame is on the screen.
open_window() {
    bestiary view --json "$@" >state.json 2>viewer.log &
    VIEWER=$!
    wait_for "the window" window_is_up
    xdotool windowfocus --sync "$WINDOW"
}

# Quits with Q, and leaves what --json printed in $STATE.
close_window() {
    xdotool key q
    wait "$VIEWER" || fail "the viewer failed: $(<viewer.log)"
    WINDOW=
    # shellcheck disable=SC2034 # read by the tests
    STATE=$(<state.json)
}
