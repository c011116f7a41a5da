#!/usr/bin/env bash
# Usage: scripts/bench viewer [SECONDS]
# The real window at 1280 x 720, with software rendering on two cores, which Xvfb shares.
# shellcheck source=tests/cli/viewer.bash
source "$(dirname "$0")/../cli/viewer.bash"

seconds=${1:-5}
export LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=2
if (($(nproc) > 2)); then taskset -cp 0,1 $$ >/dev/null; fi
start_display 1280x720

cpu_milliseconds() {
    awk -v hertz="$(getconf CLK_TCK)" '{ print ($14 + $15) * 1000 / hertz }' "/proc/$VIEWER/stat"
}

rate() {
    open_window "${@:2}"
    local before after
    before=$(cpu_milliseconds)
    sleep "$seconds"
    after=$(cpu_milliseconds)
    close_window
    printf '%-34s %5.1f %7.0f\n' "$1" "$(jq .frames_per_second <<<"$STATE")" \
        "$(jq "($after - $before) / (.frames - 1)" <<<"$STATE")"
}

write_centipede
echo 'task: crowd' >room.yaml
echo "Frames a second (target: at least 30), and milliseconds of CPU for each"
rate "5 parts on land" "$STARTERS/quadruped.json"
rate "16 parts on land" centipede.json
rate "16 parts, with genome and brain" centipede.json --genome
rate "7 parts in water" "$STARTERS/snake.json"
rate "a race of three" centipede.json centipede.json "$STARTERS/quadruped.json"
rate "100 boids with trails" "$SOURCE_DIR/experiments/flock.yaml"
rate "50 people" room.yaml

# Short trials make the run quickly. It is watched with trials of the usual length.
echo '{task: swim, world: {duration: 0.1}, search: {method: ga, confirm: false, generations: 125}}' >big.yaml
bestiary evolve big.yaml --no-audit >/dev/null 2>&1
individuals=$(bestiary show big.db --json | jq .individuals)
first_frame() {
    open_window big.db --set world.duration=10
    close_window
    printf '%-34s %5.2f\n' "$1" "$(jq .first_frame_seconds <<<"$STATE")"
}
echo "Seconds to the first frame, for a run of $individuals individuals (target: at most 1)"
export MESA_SHADER_CACHE_DIR=$SCRATCH/shaders
first_frame "the first time, compiling shaders"
first_frame "after that"
