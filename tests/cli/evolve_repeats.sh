#!/usr/bin/env bash
# A run is a function of its experiment and seed, whoever scores it and in how many steps.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

for task in swim flock crowd; do
    evolve=(bestiary evolve "$task.yaml" --no-audit)
    expect_status 0 "${evolve[@]}" -j 1 --json
    expect_json "$OUT" '.champion > 0 and .state == "finished" and .evaluations >= .individuals
        and .steps > 0 and .simulated_seconds > 0 and .cpu_seconds > 0'
    fitness=$(jq .fitness <<<"$OUT")
    expect_equal "$(grep -c '^generation' <<<"$ERR")" "$(jq .generations <<<"$OUT")"

    expect_status 0 "${evolve[@]}" -j 2 -o two.db
    expect_same_run "$task.db" two.db
    expect_status 0 "${MPIRUN[@]}" -n 3 "${evolve[@]}" -o ranks.db --json
    expect_json "$OUT" ".fitness == $fitness"
    expect_contains "$ERR" "on 3 ranks"
    expect_same_run "$task.db" ranks.db

    expect_status 0 "${evolve[@]}" --set search.generations=2 -o extended.db
    expect_status 0 "${evolve[@]}" -o extended.db
    expect_contains "$ERR" "Resuming extended.db at generation 2"
    expect_same_run "$task.db" extended.db

    expect_status 0 bestiary export "$task.db" -o champion.json
    for subject in "$task.db" champion.json; do
        expect_json "$(bestiary score "$subject" --json)" ".fitness == $fitness"
    done
    rm two.db ranks.db extended.db
done

expect_status 0 bestiary evolve flock.yaml --seed 2 --no-audit -o other.db
if cmp -s <(results flock.db) <(results other.db); then fail "the seed changes nothing"; fi

# Islands: the same under any number of workers, with parents from other islands.
for method in ga species map-elites random; do
    evolve=(bestiary evolve flock.yaml --no-audit --set "search.method=$method"
        --set search.islands=3 --set search.migration.interval=2)
    expect_status 0 "${evolve[@]}" -j 1 -o "$method.db"
    expect_status 0 "${evolve[@]}" -j 3 -o steps.db --set search.generations=2
    expect_status 0 "${evolve[@]}" -j 4 -o steps.db
    expect_same_run "$method.db" steps.db
    rm steps.db
done
crossings='SELECT count(*) FROM individuals child JOIN individuals parent
    ON parent.id = child.parent_a WHERE parent.island != child.island'
(($(query ga.db "$crossings") > 0)) || fail "no lineage crosses islands"

# Pruning keeps every row, and the genomes of the champion's ancestors, also when the run goes on.
evolve=(bestiary evolve flock.yaml --no-audit --set search.method=ga --set search.islands=3
    --set search.migration.interval=2 --set keep.genomes=ancestors -o pruned.db)
expect_status 0 "${evolve[@]}" --set search.generations=4
expect_status 0 "${evolve[@]}"
rows='SELECT * FROM individuals'
expect_equal "$(query pruned.db "$rows")" "$(query ga.db "$rows")"
expect_equal "$(bestiary lineage pruned.db --all)" "$(bestiary lineage ga.db --all)"
lost=$(query pruned.db 'SELECT min(id) FROM individuals WHERE id NOT IN (SELECT id FROM genomes)')
expect_refused "was not kept" bestiary score "pruned.db:$lost"

# A run keeps the subjects that it starts from.
cp swim.db parent.db
evolve=(bestiary evolve swim.yaml --no-audit --set 'search.start_from=[parent.db]' -o child.db)
expect_status 0 "${evolve[@]}" --set search.generations=1
champion=$(bestiary show parent.db --json | jq .champion)
expect_equal "$(query child.db "SELECT hex(genome) FROM individuals JOIN genomes USING (id)
    WHERE origin = 'seed'")" "$(query parent.db "SELECT hex(genome) FROM genomes WHERE id = $champion")"
rm parent.db
expect_status 0 "${evolve[@]}"
expect_refused "cannot start from" bestiary evolve swim.yaml --set search.start_from=flock.db -o no.db
expect_refused "parent.db" bestiary evolve swim.yaml --set search.start_from=parent.db -o no.db
[[ ! -e no.db ]] || fail "a refused run left a file"
