#!/usr/bin/env bash
# `view -o`: stills, filmstrips and clips, with no display.
# shellcheck source=tests/cli/viewer.bash
source "$(dirname "$0")/viewer.bash"
need ffmpeg ffprobe sqlite3

# Width, height and number of frames.
probe() {
    ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 "file:$1"
}

# The poses drawn are those of the exported track.
write_centipede
short=(--set world.duration=2)
bestiary export centipede.json "${short[@]}" -o track.csv 2>/dev/null
expect_status 0 bestiary view centipede.json "${short[@]}" -o still.png --from 1.5 --size 320x200 --genome --json
expect_equal "$(probe still.png)" 320,200,1
exported=$(awk -F, 'NR > 1 && $2 > 1.499 && $2 < 1.501' track.csv | cut -d, -f4- | sed 's/.*/[&]/' | jq -s flatten)
expect_json "$OUT" "$exported as \$track | [.panes[0].parts[] | .position, .rotation, .size] | flatten
    | length == 160 and ([., \$track] | transpose | all(.[0] - .[1] | fabs < 1e-5))"

# A jumper is pictured at the top of its leap, and a name from the gallery needs no path.
expect_status 0 bestiary view jump-frog --set world.duration=3 -o frog.png --size 160x90 --panels none --json
# shellcheck disable=SC2016 # a jq variable
expect_json "$OUT" '.subjects[0].replay_fitness as $height | $height > 0.5 and all(.panes[0].parts[]; .position[2] > $height)'

# Under other settings a replay is not stopped early, whatever it had to beat in its run.
echo '{task: swim, world: {duration: 1}, search: {population: 16, generations: 3}}' >swim.yaml
bestiary evolve swim.yaml -j 1 --no-audit >/dev/null 2>&1
stopped=swim.db:$(sqlite3 swim.db "SELECT min(id) FROM individuals WHERE status = 'stopped' AND fitness > 0")
expect_status 0 bestiary view "$stopped" --set world.duration=0.9 -o other.png --size 64x64 --json
expect_json "$OUT" ".subjects[0].replay_fitness == $(bestiary score "$stopped" --set world.duration=0.9 --json | jq .fitness)"

# A PNG needs no ffmpeg, and the same command gives the same file.
strip=("$STARTERS/snake.json" "${short[@]}" --frames 4 --size 100x80 --from 0.5 --to 1 --panels none)
expect_status 0 env PATH=/nowhere "$BUILD_DIR/bestiary" view "${strip[@]}" -o strip.png
expect_equal "$(probe strip.png)" 400,80,1
expect_contains "$ERR" "rendering strip.png: 100%"
expect_status 0 bestiary view "${strip[@]}" -o again.PNG
cmp strip.png again.PNG

# Under another name, Mesa gets the shaders that a graphics card would.
# Mesa never frees its copy of that name.
expect_status 0 env ASAN_OPTIONS=detect_leaks=0 force_gl_renderer=card bestiary view "${strip[@]}" -o card.png
cmp strip.png card.png

# Clips last from --from to --to, and move. Names reach ffmpeg and the labels as they are.
name="-it's \$(touch x) a:b %d"
expect_status 0 bestiary view "$STARTERS"/{snake,fish}.json "${short[@]}" --output="$name.gif" \
    --size 160x90 --from 1 --to 1.4 --label $'caf\xe9' --label "$(printf 'long%.0s' {1..500})"
expect_equal "$(probe "$name.gif")" 160,90,10
expect_equal "$(ffmpeg -v error -i "file:$name.gif" -f framemd5 - | grep -v '^#' | cut -d, -f6 | sort -u | wc -l)" 10
[[ ! -e x ]] || fail "a file's name was run as a command"

write_flock
expect_status 0 bestiary view flock.yaml --untuned -o flock.mp4 --size 161x91 --to 1 --speed 2 --fps 12 --json
expect_equal "$(probe flock.mp4)" 162,92,6
expect_equal "$(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 flock.mp4)" h264
expect_json "$OUT" '[.panes[] | .role, .shapes] == ["untuned", 20, "subject", 20]'

write_crowd
expect_status 0 bestiary view crowd.yaml --recorded --case corridor --colour density -o crowd.png --size 320x180 --json
expect_json "$OUT" '[.panes[] | .role, .shapes > 4, .colour] == ["recorded", true, "density", "subject", true, "density"]'

# A replay is compared with the stored fitness.
bestiary evolve flock.yaml -j 1 --no-audit >/dev/null 2>&1
expect_status 0 bestiary view flock.db -o true.png --size 320x180 --json
expect_json "$OUT" '.subjects[0] | .replay_matches and .replay_fitness == .fitness'
[[ $ERR != *"does not match"* ]] || fail "a true replay was doubted"
bestiary export flock.db -o champion.json 2>/dev/null
jq '.fitness += 0.25' champion.json >false.json
expect_status 0 bestiary view false.json -o false.png --size 320x180 --json
expect_json "$OUT" '.subjects[0].replay_matches == false'
expect_contains "$ERR" "does not match the stored fitness"

# Without its plugin, a run shows the champion's stored track.
echo "{task: $BUILD_DIR/tests/plugins/energy.so, world: {duration: 0.5}, search: {population: 10, generations: 1}}" >own.yaml
bestiary evolve own.yaml -j 1 --no-audit >/dev/null 2>&1
expect_status 0 bestiary view own.db --genome -o own.png --size 320x180 --json
expect_json "$OUT" '.subjects[0].replay_matches == null and (.panes[0].parts | length) > 0'
