#!/usr/bin/env bash
# Both promises, against what each release wrote and printed: its runs open, score and resume to the
# same rows, its JSON keys, options and names are all there, and plugins and hosts that were built
# on its headers work.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/released/outputs.bash
source "$SOURCE_DIR/tests/released/outputs.bash"

# Lists the paths in $old whose values $new lacks. Timings are free, and so are the values of audits,
# which may grow stricter. On another platform the last bits differ, and only the keys are held.
# shellcheck disable=SC2016 # a jq program
lacking='$old[0] as $was | $new[0] as $now | $was | paths(type != "object" and type != "array") as $path
    | ($exact and ($path[0] | startswith("audit") | not)
       and ($path | any(IN("cpu_seconds", "wall_seconds", "coordinator_seconds", "busy", "version")) | not)) as $held
    | select(if $held then ($now | getpath($path)) != ($was | getpath($path))
             else ($path | all(type == "string")) and ($now | getpath($path[:-1]) | has($path[-1]) | not) end)
    | "\($path | join(".")) was \($was | getpath($path)), and is \($now | getpath($path))"'

sanitizers=()
if [[ ${SANITIZED:-} == ON ]]; then sanitizers=("-fsanitize=address,undefined"); fi

for archive in "$SOURCE_DIR"/tests/released/*.tar.gz; do
    cd "$(mktemp -d -p "$SCRATCH")"
    tar -xzf "$archive"
    exact=true
    if [[ $(platform) != "$(<platform.txt)" ]]; then
        exact=false
        echo "This is not $(<platform.txt), so keys are compared, and not values."
    fi
    build_clients "$BUILD_DIR" "${sanitizers[@]}"
    print_outputs >lines.json
    jq -cs add lines.json >now.json
    expect_equal "$(jq -rn --slurpfile old outputs.json --slurpfile new now.json --argjson exact $exact "$lacking")" ""

    # An old run can be made again from its own file, whatever the defaults have become.
    for name in walk flock crowd; do
        mkdir $name
        expect_status 0 bestiary export $name.db --what original -o $name/again.yaml
        expect_status 0 bestiary evolve $name/again.yaml -o $name/again.db -j 1 --no-audit
        if $exact; then expect_equal "$(rows_of $name/again.db)" "$(rows_of $name.db)"; fi
    done
done

# A host's search that the first release saved goes on to the champion that it found there.
cc "${sanitizers[@]}" -I include "$SOURCE_DIR/tests/released/saved_search.c" -o saved_search \
    -L "$BUILD_DIR" -Wl,-rpath,"$BUILD_DIR" -lbestiary
for entry in "ga:-0.05 0.21" "species:0 0.07"; do
    method=${entry%:*}
    expect_status 0 ./saved_search "$method" restore "$SOURCE_DIR/tests/released/0.1.0-$method.search"
    expect_equal "$OUT" "${entry#*:}"
done
