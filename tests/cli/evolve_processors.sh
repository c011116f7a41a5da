#!/usr/bin/env bash
# Processors that compute other bits are noticed, and still show what the search saw.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

grep -qw fma /proc/cpuinfo || skip "glibc can imitate an older processor only on one with FMA"
older=(env "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4")
evolve=(bestiary evolve swim.yaml --no-audit --set keep.tracks=lineage)

expect_status 0 "${MPIRUN[@]}" -n 2 "${evolve[@]}" -o mixed.db : -n 1 "${older[@]}" "${evolve[@]}"
expect_contains "$ERR" "1 of 3 ranks, such as rank 2 on"
expect_json "$(bestiary show mixed.db --json)" '.launches[0].mixed'

expect_status 0 "${evolve[@]}"
[[ $ERR != *Warning* ]] || fail "a needless warning: $ERR"
expect_equal "$(query swim.db 'SELECT count(*) FROM tracks')" \
    "$(bestiary lineage swim.db --json | jq '.ancestors | length')"

# The stored track is rounded, so it is not the computed one, but it is within 0.1 mm of it.
expect_status 0 bestiary export swim.db -o computed.csv
expect_status 0 "${older[@]}" bestiary export swim.db -o stored.csv
if cmp -s computed.csv stored.csv; then fail "the stored track was not played"; fi
expect_equal "$(wc -l <stored.csv)" "$(wc -l <computed.csv)"
paste -d , computed.csv stored.csv | awk -F , 'NR > 1 {
    for (i = 1; i <= NF / 2; i++) if (($i - $(i + NF / 2)) ^ 2 > 2e-4 ^ 2) exit 1 }' ||
    fail "the stored track is not the trial"

expect_status 0 "${older[@]}" "${evolve[@]}" --set search.generations=5
expect_contains "$ERR" "computes other bits"
