#!/usr/bin/env bash
# Usage: scripts/bench calibration [defaults|fit|rimea|joint|corridors|gate|counterflow]...
# Fits the pedestrian models to the real recordings, and prints the errors on unseen seeds.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"

[[ -d ${BESTIARY_DATA:-}/pedestrians ]] || {
    echo "Skipped: BESTIARY_DATA does not name a folder with the recordings"
    exit 0
}
calibrate=$SOURCE_DIR/experiments/calibrate.yaml

# errors TITLE TARGET CASE...: the mean and the largest error of those cases, from audit.json.
errors() {
    local title=$1 target=$2
    shift 2
    jq -r --arg title "$title" --arg target "$target" '
        def percent: . * 1000 | round / 10;
        [.cases[] | select(.name | IN($ARGS.positional[]))] as $cases | [$cases[].errors[] | fabs]
        | "  \($title): mean \(add / length | percent)%, largest \(max | percent)%,"
        + " \([$cases[].simulated.remaining] | add) left behind\($target)"' audit.json --args "$@"
}

# An audit that misses a tolerance still has its figures.
audit() {
    bestiary audit "$@" --json >audit.json 2>/dev/null || (($? == 1))
}

# fit NAME EXPERIMENT OPTION...
fit() {
    local name=$1
    shift
    bestiary evolve "$@" -o "$name.db" -j "${JOBS:-2}" >/dev/null 2>&1
    bestiary show "$name.db" --json >run.json
    jq -r --arg name "$name" '"\($name): \(.evaluations) evaluations, \(.cpu_seconds | round) s of CPU time"
        + " (target: at most 360, which is 3 minutes on two cores)"' run.json
    jq .audit run.json >audit.json
    jq -r '"  " + ([.values[] | "\(.path | sub("groups.people.(social_force.)?"; "")) \(.after)"] | join(", "))' audit.json
}

all_cases() {
    errors "fitted corridors" "" entrance-50 entrance-100 entrance-180 exit-95
    errors "held-out corridors" "$1" entrance-70 exit-120
    errors "gate" "$2" gate
    errors "counterflow" "" counterflow
}

joint() {
    fit joint "$calibrate"
    all_cases " (target: mean 10%)" " (target: mean 10%)"
}

corridors() {
    fit corridors "$calibrate" --set cases.gate.held_out=true --set cases.door.held_out=true \
        --set search.generations=7
    all_cases " (target: mean 6%, largest 15%)" ""
}

gate() {
    fit gate "$SOURCE_DIR/experiments/gate.yaml"
    errors gate " (target: 6% in flow, 10% in density and speed)" gate
}

# Each model with its default values, on all 13 recordings: the errors in flow, density and speed.
defaults() {
    local model
    for model in ${MODELS:-social-force hidac floor-field continuum}; do
        echo "$model"
        audit "$SOURCE_DIR/experiments/models.yaml" --set 'tune={}' --set "groups.people.model=$model" \
            --set "trials.audit=${SEEDS:-10}"
        jq -r 'def percent: . * 1000 | round / 10;
            def mean: map(.errors[] | fabs) | add / length | percent;
            (.cases[] | "  \(.name): \([.errors.flow, .errors.density, .errors.speed] | map(. * 100 | round)),"
                + " mean \([.] | mean)%, \(.simulated.remaining) left behind"),
            "  fitted \(.cases | map(select(.held_out | not)) | mean)%, held out \(.cases | map(select(.held_out)) | mean)%,"
            + " all \(.cases | mean)% (target for the default model: 7%, and no recording above 15%)"' audit.json
    done
}

rimea() {
    local model
    for model in ${MODELS:-social-force hidac floor-field continuum}; do
        echo "$model"
        MODEL=$model bash "$SOURCE_DIR/tests/cli/rimea.sh"
    done
}

counterflow() {
    local only groups
    groups=$(bestiary export "$SOURCE_DIR/experiments/pedestrians.yaml" -o fitted.json 2>/dev/null && jq -c .settings.groups fitted.json)
    only=$(bestiary export "$calibrate" -o whole.json 2>/dev/null && jq -c '[.settings.cases[-1] | .held_out = false]' whole.json)
    audit "$calibrate" --set 'tune={}' --set "groups=$groups" --set "cases=$only" --set trials.audit=20
    jq -r '"counterflow: locked up on \([.trials[] | select(.measures.remaining > 0)] | length) of 20 seeds (target: 0),"
        + " lanes \(.measures.lanes * 100 | round / 100)"' audit.json
    errors "counterflow" " (target: 25%)" counterflow
}

(($#)) || set -- defaults rimea joint corridors gate counterflow
for part in "$@"; do
    case $part in
    defaults) defaults ;; rimea) rimea ;; joint) joint ;; corridors) corridors ;; gate) gate ;; counterflow) counterflow ;;
    fit) fit models "$SOURCE_DIR/experiments/models.yaml" ;;
    *) fail "no part is called $part" ;;
    esac
done
