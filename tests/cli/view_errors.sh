#!/usr/bin/env bash
# What `view` says when it cannot go on. It leaves nothing behind, and spoils no earlier file.
# shellcheck source=tests/cli/viewer.bash
source "$(dirname "$0")/viewer.bash"

write_flock
bestiary evolve flock.yaml -j 1 --no-audit >/dev/null 2>&1
mkdir out programs
echo precious >out/old.gif
small=(flock.yaml --size 64x64)

# expect_failure TEXT COMMAND...
expect_failure() {
    expect_status 1 "${@:2}"
    expect_contains "$ERR" "$1"
}

expect_failure "no display" bestiary view flock.db
expect_contains "$ERR" "-o FILE.png"
expect_failure "cannot start OpenGL 3.3" env SDL_VIDEO_EGL_DRIVER=/nowhere bestiary view "${small[@]}" -o out/x.png
expect_failure "need ffmpeg" env PATH=/nowhere "$BUILD_DIR/bestiary" view "${small[@]}" -o out/old.gif

printf '#!/bin/sh\necho "no such encoder" >&2\nexit 1\n' >programs/ffmpeg
chmod +x programs/ffmpeg
expect_failure "ffmpeg failed: no such encoder" env PATH="$PWD/programs:$PATH" bestiary view "${small[@]}" -o out/old.gif

printf '#!/bin/sh\necho " V....D mpeg4 MPEG-4 part 2"\necho " V....D libx264rgb libx264 H.264 RGB"\n' >programs/ffmpeg
expect_failure "browsers can play" env PATH="$PWD/programs:$PATH" bestiary view "${small[@]}" -o out/x.mp4

expect_refused 'did you mean "swim-eel"' bestiary view swim-ell -o out/x.png
expect_refused "99999" bestiary view flock.db:99999 -o out/x.png
expect_refused "missing.json" bestiary view missing.json -o out/x.png
expect_refused "nowhere/x.png" bestiary view "${small[@]}" -o out/nowhere/x.png
expect_refused "use .png, .gif or .mp4" bestiary view flock.db -o out/x.jpg
for size in 640 0x0 640x 640x480x2 -640x480 99999999999999999999x100; do
    expect_refused "--size expects" bestiary view flock.db -o out/x.png --size="$size"
done
expect_refused "must come after" bestiary view flock.db -o out/x.gif --from 1 --to 1
expect_refused "the trial lasts 2 s" bestiary view "${small[@]}" -o out/x.png --from 5
expect_refused "use fewer --frames" bestiary view flock.db -o out/x.png --frames 400 --size 4000x4000
expect_refused "add -o" bestiary view flock.db --frames 4
expect_refused "leave out -o" bestiary view flock.db --live -o out/x.png
expect_refused "no recording" bestiary view flock.db --recorded -o out/x.png
expect_refused "is for creatures" bestiary view flock.db --genome -o out/x.png
expect_refused "--case expects" bestiary view flock.db --case gate -o out/x.png
expect_refused "is a creature" bestiary view "$STARTERS/fish.json" --untuned -o out/x.png
expect_refused "cannot go live" bestiary view "$STARTERS/fish.json" --live
mapfile -t many < <(yes flock.yaml | head -17)
expect_refused "at most 16" bestiary view "${many[@]}" -o out/x.png

# Stopped in the middle of a clip.
printf '#!/bin/sh\nhead -c 1 >/dev/null\ntouch begun\nexec cat >/dev/null\n' >programs/ffmpeg
PATH="$PWD/programs:$PATH" bestiary view "${small[@]}" -o out/old.gif --frames 1000000 2>stopped.log &
wait_for "the first frame" test -e begun
kill $!
wait $! && fail "a stopped render claimed success"
expect_contains "$(<stopped.log)" "nothing was written"

expect_equal "$(ls -A out)" old.gif
expect_equal "$(<out/old.gif)" precious

# The main program runs where there is no graphics library.
if ldd "$BUILD_DIR/bestiary" | grep -E 'SDL|epoxy|cairo|libGL'; then fail "bestiary links a graphics library"; fi
