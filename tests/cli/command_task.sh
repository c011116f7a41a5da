#!/usr/bin/env bash
# `task: command`: a user's own simulator, well behaved and not.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

rows() {
    sqlite3 "$1" 'SELECT * FROM individuals; SELECT id, hex(genome) FROM genomes'
}

# Every process that the simulator starts writes its id to pids.
expect_none_left() {
    local pid
    for pid in $(<sim/pids); do
        for _ in {1..100}; do
            [[ $(ps -o stat= -p "$pid") == [^Z]* ]] || continue 2
            sleep 0.05
        done
        fail "process $pid is still there"
    done
}

mkdir sim
cat >sim/model.awk <<'END'
function field(name, text) { text = $0; sub(".*\"" name "\": *", "", text); return text + 0 }
{
    x = field("x"); n = field("n")
    print "some chatter first"
    printf "{\"error\": %.17g, \"total\": %.17g, \"half\": %s, \"spare\": NaN, \"note\": \"x\"}\r\n\n",
        (x - 3.14159) ^ 2 + (n - 4) ^ 2, x + n, n / 2
}
END
cat >sim/model.yaml <<'END'
task: command
command: [awk, -f, model.awk]
parameters: {x: 8, n: 1, idle: 1, mode: fast}
tune: {parameters.x: [0, 1000], parameters.n: {bounds: [0, 9], whole: true}}
goal: {error: minimise}
trials: {confirm: 1, audit: 2}
search: {evaluations: 300}
END

expect_status 0 bestiary evolve sim/model.yaml -j 2 --json
expect_json "$OUT" '.audit.passed and .audit.measures.error < 1e-3 and .measures.half == 2'
expect_status 0 bestiary evolve sim/model.yaml -j 1 -o parts.db --set search.evaluations=40
expect_status 0 bestiary evolve sim/model.yaml -j 2 -o parts.db --set search.evaluations=100
expect_status 0 bestiary evolve sim/model.yaml -j 1 -o whole.db --set search.evaluations=100
expect_equal "$(rows parts.db)" "$(rows whole.db)"
if command -v mpirun >/dev/null; then
    ASAN_OPTIONS=detect_leaks=0 expect_status 0 mpirun --oversubscribe -n 2 bestiary evolve sim/model.yaml -j 1 \
        -o ranks.db --set search.evaluations=100
    expect_equal "$(rows ranks.db)" "$(rows whole.db)"
fi
expect_status 0 bestiary report model.db -o model.html
expect_refused "no motion" bestiary export model.db -o model.glb

# What it gets: one line, with whole numbers as such and other values as written.
expect_status 0 bestiary score sim/model.yaml --set 'command=[sh, -c, "cat >got; echo {\\\"error\\\": 1}"]'
expect_equal "$(jq -c . sim/got)" '{"parameters":{"x":8,"n":1,"idle":1,"mode":"fast"},"seed":1}'
expect_equal "$(wc -l <sim/got)" 1

# A run or genome file cannot make it run anything.
expect_status 0 bestiary export model.db -o genome.json
jq '.settings.command = ["touch", "ran"]' genome.json >foreign.json
sqlite3 whole.db "UPDATE run SET settings = json_set(settings, '$.command', json('[\"touch\", \"ran\"]'))"
for subject in foreign.json whole.db; do
    expect_refused "--plugin" bestiary score "$subject"
    expect_refused "--plugin" bestiary audit "$subject" --set seed=2 --set command.1=ran
    expect_status 0 bestiary score "$subject" --plugin sim/model.yaml --json
    expect_json "$OUT" '.fitness == .stored_fitness'
done
expect_status 0 bestiary report whole.db -o whole.html
[[ ! -e ran && ! -e sim/ran ]] || fail "a stored command has been run"

# Mistakes in the experiment are caught before the search.
expect_status 0 bestiary settings command
expect_refused '"command" is missing' bestiary evolve sim/model.yaml -o no.db --set command=null
expect_refused '"command" is missing' bestiary score sim/model.yaml --set command=null
expect_refused "could not be started" bestiary evolve sim/model.yaml -o no.db --set command=./absent
expect_refused 'did you mean "error"' bestiary evolve sim/model.yaml -o no.db --set 'goal={eror: minimise}'
[[ ! -e no.db ]] || fail "a refused run has left a file"

# A fit: only the sum of x and idle is determined, and n is.
expect_status 0 bestiary evolve sim/model.yaml -o fit.db --json --set search.evaluations=200 \
    --set 'tune={parameters.x: [0, 10], parameters.n: [0, 9], parameters.idle: [0, 5]}' \
    --set 'goal={total: {target: 7, tolerance: 0.5}, half: {target: 2, tolerance: 0.1}}'
expect_json "$OUT" '.audit.values | map(.plausible) | map(.pinned) == [true, true, false] and
    (.[0] | .low > 2 and .low <= 2.4 and .high >= 3.6 and .high < 4) and
    (.[1] | .low > 3.7 and .low <= 3.81 and .high >= 4.19 and .high < 4.3) and .[2].high == 5'

# A trade-off needs no goal.
expect_status 0 bestiary evolve sim/model.yaml -o front.db --json --set goal=null --set search.evaluations=60 \
    --set search.method=nsga2 --set 'search.objectives={error: minimise, total: maximise}'
expect_json "$OUT" '.front | length > 3'

# Each fault costs one trial, leaves nothing behind, and is shown once.
cat >sim/faulty.sh <<'END'
x=$(sed 's/.*"x": *//; s/[,}].*//')
setsid sleep 600 &
echo $$ $! >>pids
case $x in
1) echo "the mesh is inside out" >&2 && exit 3 ;;
2) echo "all is well, honestly" ;;
3) exec sleep 600 ;;
4) echo '{"error": null}' ;;
*) echo "{\"error\": $x}" ;;
esac
END
faulty=(bestiary evolve sim/model.yaml --set 'command=[sh, faulty.sh]' --set search.method=random
    --set 'tune={parameters.x: {bounds: [0, 5], whole: true}}' --set search.evaluations=30)
expect_status 0 "${faulty[@]}" -o faulty.db -j 4 --set trial_timeout=1 --json
expect_json "$OUT" '.measures.error == 0 and .statuses.failed > 3 and .statuses["timed-out"] > 0'
for message in "status 3: the mesh is inside out" "all is well, honestly" "past trial_timeout" 'number for "error"'; do
    expect_equal "$(grep -c "$message" <<<"$ERR")" 1
done
expect_none_left
expect_status 1 bestiary score sim/model.yaml --set 'command=[sh, faulty.sh]' --set parameters.x=1
expect_contains "$ERR" "inside out"

: >sim/pids
"${faulty[@]}" -o killed.db -j 2 --set 'tune.parameters.x={bounds: [2, 4], whole: true}' 2>/dev/null &
until [[ $(wc -l <sim/pids) -gt 2 ]]; do sleep 0.05; done
kill -KILL $!
wait $! 2>/dev/null || true
expect_none_left
