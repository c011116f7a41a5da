# shellcheck shell=bash
# Inputs past each stated limit, for the test of the messages and the benchmark of time and memory.

repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { for (i = 0; i < count; i++) printf text, i }'
}

# with_oversized_inputs CHECK: calls CHECK TEXT COMMAND... for each; its message contains TEXT.
with_oversized_inputs() {
    local check=$1 snake=$SOURCE_DIR/genomes/starters/snake.json
    local tracks=(--unit m --fps 10)

    truncate -s 1G huge.yaml huge.json huge.csv
    $check "limit of 4 MiB" bestiary evolve huge.yaml
    $check "limit of 4 MiB" bestiary score huge.json
    $check "limit of 128 MiB" bestiary measure huge.csv "${tracks[@]}"
    ln -s /dev/zero endless.yaml
    $check "limit of 4 MiB" bestiary evolve endless.yaml

    { printf 'task: ' && repeat '[' 1000000; } >deep.yaml
    $check "32" bestiary evolve deep.yaml
    repeat '[' 1000000 >deep.json
    $check "32" bestiary score deep.json
    { printf 'task: [' && repeat '1,' 1500000 && echo '1]'; } >wide.yaml
    $check "100000" bestiary evolve wide.yaml
    { printf '{"nodes": [' && repeat '{},' 1300000 && echo '{}]}'; } >wide.json
    $check "100000" bestiary score wide.json
    {
        echo 'a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]'
        for i in {1..12}; do echo "a$i: &a$i [$(repeat "*a$((i - 1)), " 8)*a$((i - 1))]"; done
    } >aliases.yaml
    $check "100000" bestiary evolve aliases.yaml

    jq '.nodes = [range(33) as $i | .nodes[0]]' "$snake" >nodes.json
    $check "32" bestiary score nodes.json
    echo '{task: flock, groups: {birds: {count: 2000001}}}' >birds.yaml
    $check "count" bestiary score birds.yaml

    local case='{task: crowd, cases: [{name: a, exits: ["POLYGON((0 0, 1 0, 1 1, 0 0))"], start: {count: 1, area: "POLYGON((0 0, 1 0, 1 1, 0 0))"}, walkable: "'
    echo "${case}POLYGON(($(repeat '%d 0, ' 100000)0 1, 0 0))\"}]}" >points.yaml
    $check "20000" bestiary score points.yaml
    echo "$case$(repeat 'GEOMETRYCOLLECTION(' 100000)\"}]}" >nested.yaml
    $check "walkable" bestiary score nested.yaml
    echo "${case}POLYGON((0 0, 1e6 0, 1e6 1e6, 0 1e6, 0 0))\"}]}" >vast.yaml
    $check "2000" bestiary score vast.yaml

    head -c 10M /dev/zero | gzip >block.gz
    for i in {1..100}; do cat block.gz; done >bomb.csv.gz
    $check "128 MiB" bestiary measure bomb.csv.gz "${tracks[@]}"
    printf 'id,frame,x,y\n1,0,0,0\n1,2000000000,1,1\n' >long.csv
    $check "frame" bestiary measure long.csv "${tracks[@]}"
    { repeat '1,' 5000000 && echo 1; } >columns.csv
    $check "30001" bestiary measure columns.csv "${tracks[@]}"
    { echo id,frame,x,y && head -n 5000001 < <(yes 1,1,1,1); } >samples.csv
    $check "5000000" bestiary measure samples.csv "${tracks[@]}"
}
