#!/usr/bin/env bash
# No command replaces a user's input, leaves a stray file, or writes text in a broken encoding.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

# expect_kept FILE TEXT COMMAND...
expect_kept() {
    local file=$1 before
    shift
    before=$(sha256sum <"$file")
    expect_refused "$@"
    expect_equal "$(sha256sum <"$file")" "$before"
}

expect_status 0 bestiary export flock.yaml -o birds.csv
expect_status 0 bestiary export flock.yaml -o birds.csv # an earlier output is no input
sed '/^goal:/,$d' flock.yaml >fit.yaml
echo 'goal: {recording: {file: birds.csv}}' >>fit.yaml
mkdir runs
expect_status 0 bestiary evolve fit.yaml -o runs/one.db --set search.generations=1 --no-audit
expect_status 0 bestiary export runs/one.db -o tuned.json
ln -s birds.csv link.csv
for subject in fit.yaml runs/one.db runs/one.db:1 tuned.json; do
    expect_kept birds.csv "is an input of" bestiary export $subject -o birds.csv
    expect_kept birds.csv "--force" bestiary export $subject -o link.csv
done
expect_kept birds.csv "is an input of" bestiary export runs --what generations -o birds.csv
expect_kept fit.yaml "is the experiment of" bestiary export runs/one.db -o fit.yaml
expect_kept fit.yaml "is the experiment of" bestiary export tuned.json -o fit.yaml
expect_kept fit.yaml "the subject itself" bestiary export fit.yaml -o fit.yaml
cp fit.yaml renamed.yaml
expect_kept renamed.yaml "is the experiment of" bestiary export runs/one.db -o renamed.yaml
for _ in 1 2; do expect_status 0 bestiary export runs/one.db -o runs/fit.yaml; done
ln runs/one.db one.csv
expect_kept one.csv "the subject itself" bestiary export runs/one.db -o one.csv --force
expect_status 0 bestiary export runs/one.db -o renamed.yaml --force
expect_contains "$(head -n 1 renamed.yaml)" "The tuned values"

# A run can be repeated from its file alone, with its recording and the genomes that it started from.
cp "$SOURCE_DIR/genomes/starters/snake.json" .
expect_status 0 bestiary evolve swim.yaml --set search.start_from=snake.json --no-audit
expect_kept snake.json "is an input of" bestiary export swim.db -o snake.json
mkdir elsewhere
mv swim.db runs/one.db elsewhere
rm snake.json birds.csv
cd elsewhere
expect_status 0 bestiary export swim.db -o swim-again.yaml
expect_status 0 bestiary export one.db --what original -o one-again.yaml
for name in swim one; do
    expect_status 0 bestiary evolve $name-again.yaml --no-audit
    expect_same_run $name.db $name-again.db
done
expect_status 0 bestiary show swim.db --json
expect_equal "$(jq -r '.launches[0].commit // empty' <<<"$OUT")" "$(bestiary --version 2>&1 | sed -n 's/^commit //p')"

# A limit on file sizes is a failed write.
ls -A >../before
expect_status 1 bash -c 'ulimit -f 1 && exec bestiary export swim.db -o large.csv'
expect_contains "$ERR" "large.csv: cannot write it"
expect_status 1 bash -c 'ulimit -f 1 && exec bestiary report swim.db -o large.html --replays 0 --no-audit'
expect_status 1 bash -c 'ulimit -f 1 && exec bestiary copy swim.db -o large.db'
expect_equal "$(ls -A)" "$(<../before)"

# Names in Latin-1.
latin=$'b\xe4r'
cp ../swim.yaml "$latin.yaml"
expect_status 0 bestiary evolve "$latin.yaml" --no-audit --json
expect_json "$OUT" '.run == "bär.db" and .experiment == "bär"'
expect_status 0 bestiary export "$latin.db" -o "$latin.xml" --json
expect_json "$OUT" '.file == "bär.xml"'
xmllint --noout "$latin.xml" || fail "the XML is not valid"
for format in json dot yaml; do
    expect_status 0 bestiary export "$latin.db" -o out.$format
    iconv -f UTF-8 -t UTF-8 out.$format >/dev/null || fail "out.$format is not UTF-8"
done
expect_json "$(<out.json)" '.experiment == "bär"'
expect_kept "$latin.yaml" "is the experiment of" bestiary export "$latin.db" -o "$latin.yaml"
