# shellcheck shell=bash
# Shared by the command tests: a scratch folder, the programs on PATH, and assertions.
set -euo pipefail

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD_DIR=$(cd "${BUILD_DIR:-$SOURCE_DIR/build}" && pwd)
export PATH="$BUILD_DIR:$PATH"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

SCRATCH=$(mktemp -d)
clean_up() {
    local children
    mapfile -t children < <(jobs -p)
    if ((${#children[@]})); then kill "${children[@]}" 2>/dev/null || true; fi
    rm -rf "$SCRATCH"
}
trap clean_up EXIT
cd "$SCRATCH"

fail() {
    echo "FAIL ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

# expect_status STATUS COMMAND...: runs it, leaving its output in $OUT and $ERR.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >"$SCRATCH/.out" 2>"$SCRATCH/.err" || status=$?
    # shellcheck disable=SC2034 # read by the tests
    OUT=$(<"$SCRATCH/.out")
    ERR=$(<"$SCRATCH/.err")
    ((status == wanted)) || fail "'$*' ended with $status, not $wanted: $ERR"
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', wanted '$2'"
}

expect_contains() {
    [[ $1 == *"$2"* ]] || fail "'$2' is missing from: $1"
}

# expect_refused TEXT COMMAND...: exit status 2, and a message with TEXT in it.
expect_refused() {
    local text=$1
    shift
    expect_status 2 "$@"
    expect_contains "$ERR" "$text"
}

# expect_json JSON FILTER: the jq filter holds.
expect_json() {
    [[ -n $1 ]] || fail "no JSON to test '$2' on"
    jq -e "$2" <<<"$1" >/dev/null || fail "'$2' does not hold for: $1"
}

# python_with MODULE...: prints a Python that has them. Debian's packages are for Debian's Python,
# which need not be the first on the PATH.
python_with() {
    local python IFS=,
    for python in python3 /usr/bin/python3; do
        if "$python" -c "import $*" 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    return 1
}
