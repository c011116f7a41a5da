#!/usr/bin/env bash
# The fuzz targets keep their promises on the seeds, which include every input that once failed.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/fuzz/seed.bash
source "$SOURCE_DIR/tests/fuzz/seed.bash"

for file in "$SOURCE_DIR"/tests/fuzz/fuzz_*.c; do
    program=$(basename "$file" .c)
    seed_corpus "${program#fuzz_}" "$program" bestiary "$SOURCE_DIR"
    expect_status 0 "$BUILD_DIR/tests/$program" "$program"/*
done
