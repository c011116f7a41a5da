#!/usr/bin/env bash
# Experiments and genomes as editors save them, in awkward folders, score as the clean files do.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

cat >clean.yaml <<'END'
# Étourneaux
task: flock
scene: {duration: 1, warmup: 0}
groups:
  birds:
    count: 10
    max_force: 12.5
goal:
  polarisation: maximise
END
jq '.name = "Couleuvre à collier"' "$SOURCE_DIR/genomes/starters/snake.json" >clean.json

with_bom() { printf '\xef\xbb\xbf' && cat; }
with_crlf() { sed 's/$/\r/'; }
with_cr() { tr '\n' '\r'; }
with_blank_lines() { sed 's/$/  \n/'; }
as_utf16() { with_crlf | iconv -f UTF-8 -t UTF-16; }
as_utf16_without_bom() { iconv -f UTF-8 -t UTF-16BE; }
as_windows_1252() { iconv -f UTF-8 -t WINDOWS-1252; }

# result_of FILE: what it scores, and what it exports.
result_of() {
    local options=()
    if [[ $1 == *json ]]; then options=(--set world.duration=1); fi
    bestiary score "$1" "${options[@]}" --json | jq -c 'del(.cpu_seconds)'
    bestiary export "$1" -o "$folder/out put.json" 2>/dev/null
    cat "$folder/out put.json"
}

folder="Mes données (2): l'été"
mkdir "$folder"
for kind in yaml json; do
    clean=$(result_of clean.$kind)
    expect_contains "$clean" '"status":"ok"'
    for saved in with_bom with_crlf with_cr with_blank_lines as_utf16 as_utf16_without_bom as_windows_1252; do
        $saved <clean.$kind >"$folder/clean.$kind"
        [[ $(result_of "$folder/clean.$kind") == "$clean" ]] || fail "a $kind file $saved differs"
    done
done

sed 's/12.5/12,5/' clean.yaml >comma.yaml
expect_refused 'comma.yaml:7: "groups.birds.max_force" must be a number' bestiary score comma.yaml
