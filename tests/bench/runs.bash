# shellcheck shell=bash
# Shared by the benchmarks that evolve creatures. SEEDS and JOBS change their defaults, and RUNS
# names a folder that keeps the run files, so that they can be resumed and shared.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=${BUILD_DIR:-$ROOT/build}:$PATH
# shellcheck disable=SC2034 # read by the benchmarks
read -ra SEED_LIST <<<"${SEEDS:-1 2 3}"
if [[ -z ${RUNS:-} ]]; then
    RUNS=$(mktemp -d)
    trap 'rm -rf "$RUNS"' EXIT
fi
mkdir -p "$RUNS"

# evolve TASK RUN_FILE SEED [OPTION...]: runs the task's ready experiment.
evolve() {
    bestiary evolve "$ROOT/experiments/$1.yaml" -o "$2" --seed "$3" -j "${JOBS:-$(nproc)}" \
        --no-audit "${@:4}" >/dev/null 2>"$2.log" || { cat "$2.log" >&2 && exit 1; }
}

# Prints "median (least to most)" of the numbers on standard input.
spread() {
    sort -g | awk '{ v[NR] = $1 }
        END { printf "%.2f (%.2f to %.2f)", (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2, v[1], v[NR] }'
}
