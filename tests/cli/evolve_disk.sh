#!/usr/bin/env bash
# A full disk and a read-only folder: a clear message, and no committed generation lost.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

endless=(bestiary evolve "$SCRATCH/flock.yaml" --set search.generations=1000000)

expect_nothing_lost() {
    expect_contains "$ERR" "Every committed generation is safe"
    expect_equal "$(generations_in "$1")" "$(grep -c '^generation' <<<"$ERR")"
    expect_as_if_undisturbed "$1" flock.yaml
}

# As a quota does, this limits the size of the file. The log goes through a pipe, past the limit.
expect_status 1 bash -c 'set -o pipefail; (ulimit -f 200; exec "$@") 2>&1 | cat >&2' - \
    "${endless[@]}" -o quota.db
expect_nothing_lost quota.db

mkdir small
if unshare --map-root-user --mount mount -t tmpfs tmpfs small 2>/dev/null; then
    # shellcheck disable=SC2016 # for the inner shell
    expect_status 1 unshare --map-root-user --mount bash -c \
        'mount -t tmpfs -o size=200k tmpfs small; "$@"; status=$?; cp small/* .; exit $status' - \
        "${endless[@]}" -o small/full.db
    expect_contains "$ERR" "the disk is full"
    expect_nothing_lost full.db
else
    echo "No mount namespace here, so only the quota stands in for a full disk."
fi

# Permissions bind root only once it has given up the right to ignore them.
bound=()
if ((EUID == 0)); then bound=(setpriv --bounding-set -dac_override --inh-caps -dac_override); fi
"${bound[@]}" true || skip "cannot give up root's right to write everywhere"

mkdir locked
expect_status 0 bestiary evolve flock.yaml --no-audit -o locked/run.db
# What a killed writer leaves: changed pages, and the journal to undo them.
query locked/run.db 'PRAGMA cache_size = 1' 'BEGIN' 'DELETE FROM generations' \
    'UPDATE genomes SET genome = zeroblob(9000)' \
    '.system cp locked/run.db locked/killed.db; cp locked/run.db-journal locked/killed.db-journal' \
    'ROLLBACK'
cp locked/run.db before.db
chmod a-w locked locked/killed.db*
trap 'chmod u+w "$SCRATCH/locked"; clean_up' EXIT

expect_refused "cannot write" "${bound[@]}" "${endless[@]}" -o locked/new.db
expect_refused "read-only" "${bound[@]}" "${endless[@]}" -o locked/run.db
cmp -s before.db locked/run.db || fail "the run in the read-only folder was changed"
for run in run killed; do
    expect_status 0 "${bound[@]}" bestiary show "locked/$run.db" --json
    expect_json "$OUT" '.generations == 6'
    expect_status 0 "${bound[@]}" bestiary score "locked/$run.db"
done
[[ -s locked/killed.db-journal ]] || fail "the journal was not read-only"

chmod u+w locked locked/killed.db*
expect_equal "$(generations_in locked/killed.db)" 6
expect_same_run before.db locked/killed.db
