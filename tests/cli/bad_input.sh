#!/usr/bin/env bash
# Each kind of bad input gives exit status 2 and one line that names the cause, and changes no file.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

snake=$SOURCE_DIR/genomes/starters/snake.json
printf 'task: swim\nseed: 3\nsearch:\n  populaton: 20\n' >key.yaml
printf 'task: swim\nsearch:\n  population: many\n' >type.yaml
printf 'task: swim\nworld:\n  substeps: 0\n' >range.yaml
printf 'task: swim\nsearch:\n\tpopulation: 20\n' >tab.yaml
printf 'task: swim\nseed: 1\nseed: 2\n' >twice.yaml
printf 'task: swim\nsearch: {population: 8, generations: 1}\n' >good.yaml
head -c 200 "$snake" >cut.json
jq '.nodes = []' "$snake" >empty.json
jq '.format = 99' "$snake" >future.json
cp "$snake" snake.json
echo "my notes" >notes.db
sqlite3 other.db 'CREATE TABLE individuals (id); INSERT INTO individuals VALUES (1)'
echo "an earlier export" >kept.csv

state() {
    find . -type f ! -name .out ! -name .err -exec sha256sum {} + | sort
}
before=$(state)
refused() {
    expect_refused "$@"
    expect_equal "$(wc -l <<<"$ERR")" 1
    expect_equal "$OUT" ""
    expect_equal "$(state)" "$before"
}

refused 'key.yaml:4: unknown setting "search.populaton"; did you mean "search.population"?' \
    bestiary evolve key.yaml
refused 'type.yaml:3: "search.population" must be a whole number' bestiary evolve type.yaml
refused 'range.yaml:3: "world.substeps" must be' bestiary evolve range.yaml --json
refused 'tab.yaml:3' bestiary evolve tab.yaml
refused 'twice.yaml:3' bestiary evolve twice.yaml
refused 'did you mean "world.duration"?' bestiary evolve good.yaml --set world.duraton=1
refused 'absent.yaml' bestiary evolve absent.yaml

for file in notes.db other.db; do
    refused 'not a Bestiary run file' bestiary evolve good.yaml -o $file
    for command in show score audit lineage; do
        refused 'not a Bestiary run file' bestiary $command $file
    done
    refused 'not a Bestiary run file' bestiary export $file -o kept.csv --what generations
done

for file in cut.json empty.json future.json absent.json absent.db; do
    refused $file bestiary score $file --json
    refused $file bestiary export $file -o kept.csv
done

refused 'expected a name that ends in one of' bestiary export snake.json -o snake.obj
refused 'bestiary view -o' bestiary export snake.json -o snake.gif
refused '--what expects one of' bestiary export snake.json -o kept.csv --what trak
refused '--case expects' bestiary export snake.json -o kept.csv --case 1
refused 'is the subject itself' bestiary export snake.json -o ./snake.json
refused 'has no family tree' bestiary export snake.json -o tree.dot --what lineage
refused 'absent/snake.csv' bestiary export snake.json -o absent/snake.csv
refused 'holds no creature' bestiary score good.yaml
