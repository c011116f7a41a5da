#!/usr/bin/env bash
# The keys that every genome file has, and the files that a tuned genome carries with it.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

expect_status 0 bestiary evolve swim.yaml --no-audit --seed 3
expect_status 0 bestiary export swim.db -o evolved.json
champion=$(bestiary show swim.db --json | jq .champion)
expect_json "$(<evolved.json)" ".format == 1 and .task == \"swim\" and .experiment == \"swim\"
    and .seed == 3 and .id == $champion and .settings.world.duration == 0.5"
expect_status 0 bestiary export evolved.json -o again.json
cmp -s evolved.json again.json || fail "a genome file does not survive a round trip"

expect_status 0 bestiary export swim.db --set world.duration=1 -o changed.json
expect_json "$(<changed.json)" '(has("fitness") | not) and .settings.world.duration == 1'

jq 'del(.experiment, .seed, .generation, .id, .fitness, .trial_seed, .confirmed, .stop_below,
    .settings) | .name = "Ünder"' evolved.json >bare.json
expect_status 0 bestiary export bare.json -o filled.json
expect_json "$(<filled.json)" '.name == "Ünder" and .settings.world.duration > 1'

# expect_edit_refused TEXT FILTER
expect_edit_refused() {
    jq "$2" evolved.json >edited.json
    expect_refused "$1" bestiary score edited.json
    expect_contains "$ERR" edited.json
}
expect_edit_refused 'format 2' '.format = 2'
expect_edit_refused '"format" is missing' 'del(.format)'
expect_edit_refused '"task" must name a task' 'del(.task)'
expect_edit_refused 'did you mean "fitness"' '.fitnes = 1'
expect_edit_refused 'trial_seed' '.trial_seed = "soon"'
expect_edit_refused 'remove "settings"' '.task = "walk"'
expect_edit_refused 'world.duration' '.settings.world.duration = -1'
expect_contains "$ERR" "edited.json:$(grep -n '"duration": -1' edited.json | cut -d : -f 1):"
expect_edit_refused 'expected a genome' '[.]'
expect_refused "holds no creature" bestiary score swim.yaml
expect_refused "id after the colon" bestiary score swim.db:best

# A recording travels inside the run file, and inside the genome file if it is plain text.
expect_status 0 bestiary export flock.yaml -o tracks.csv
{ sed '/^goal:/,$d' flock.yaml && echo 'goal: {recording: {file: tracks.csv}}'; } >fit.yaml
expect_status 0 bestiary evolve fit.yaml --no-audit --json
fitness=$(jq .fitness <<<"$OUT")
iconv -t UTF-16 tracks.csv >wide.csv
mv wide.csv tracks.csv
expect_refused "the file tracks.csv has changed" bestiary evolve fit.yaml
expect_status 0 bestiary evolve fit.yaml --no-audit -o wide.db
for run in fit wide; do expect_status 0 bestiary export "$run.db" -o "$run.json"; done
expect_json "$(bestiary score wide.json --json)" ".fitness == $fitness"
echo >>tracks.csv
expect_refused "is not the file that this genome was tuned on" bestiary score wide.json
rm tracks.csv fit.yaml
for subject in fit.db fit.json wide.db; do
    expect_json "$(bestiary score "$subject" --json)" ".fitness == $fitness"
done
