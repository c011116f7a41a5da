# shellcheck shell=bash
# What is asked of a release and of every later build, in a folder with that release's files.

# What decides the last bits of a result, apart from Bestiary itself.
platform() {
    echo "$(uname -m) $(getconf GNU_LIBC_VERSION) ODE $(pkg-config --modversion ode)" \
        "$(grep -ow -m 1 'fma\|avx2' /proc/cpuinfo | sort -u | xargs)"
}

rows_of() {
    sqlite3 "$1" 'SELECT *, quote(fitness) FROM individuals; SELECT id, hex(genome) FROM genomes;
        SELECT generation, island, best_id, quote(best), quote(median), evaluations, steps
        FROM generations; SELECT * FROM members; SELECT * FROM tallies' | sha256sum | cut -c -64
}

# build_clients LIBRARY_FOLDER [CC_OPTION...]: plugins and hosts, on the release's own headers.
build_clients() {
    local library=$1 name
    shift
    for name in energy ring; do cc -shared -fPIC -I include "$name.c" -o "$name.so" -lm; done
    for name in ask_and_tell game_loop; do
        cc "$@" -I include "$name.c" -o "$name" -L "$library" -Wl,-rpath,"$library" -lbestiary -lm
    done
}

# Each of these prints one JSON object: {NAME: what the command gave}.
json_of() {
    local name=$1
    shift
    { bestiary "$@" --json || (($? == 1)); } | jq -c --arg name "$name" '{($name): .}'
}

text_of() {
    jq -cn --arg name "$1" --arg text "$2" '{($name): $text}'
}

exported() {
    bestiary export "$1" -o "export.$2"
    text_of "export $1 $2" "$(sha256sum <"export.$2")"
}

print_outputs() {
    local run name
    for run in *.db; do
        name=${run%.db}
        json_of "show $name" show "$run" --top 2
        json_of "score $name" score "$run"
        json_of "lineage $name" lineage "$run"
        exported "$run" csv
        json_of "evolve $name" evolve "$name.yaml" --set search.generations=4 -j 1 --no-audit
        text_of "rows $name" "$(rows_of "$run")"
    done
    json_of "audit swim" audit swim.json
    json_of "audit flock" audit flock.db
    json_of "audit crowd" audit crowd.db
    json_of "compare" show ga.db species.db
    json_of "score genome" score swim.json
    json_of "score creature plugin" score energy.json --plugin energy.so
    json_of "score flock plugin" score ring.json --plugin ring.so
    json_of "measure flock" measure tracks.csv
    json_of "measure people" measure tracks.txt --line 'LINESTRING(2.2 0, 2.2 2)' \
        --area 'POLYGON((0 0, 2 0, 2 2, 0 2, 0 0))'
    bestiary settings --json | jq -c '{settings: [.settings[] | {(.name): true}] | add}'
    bestiary gallery --json | jq -c '{gallery: [.champions, .starters, .experiments | .[] | {(.name): true}] | add}'
    for name in evolve show lineage score audit measure export report init gallery settings; do
        bestiary $name --help | grep -o -- '^ *\(-., \)\?--[a-z-]*' |
            jq -cRn --arg name "options $name" '{($name): [inputs | {(ltrimstr(" ") | gsub(" "; "")): true}] | add}'
    done
    text_of "host search" "$(./ask_and_tell)"
    text_of "host creature" "$(./game_loop swim.json)"
    text_of "host flock" "$(./game_loop flock.yaml)"
}
