#!/usr/bin/env bash
# The fuzz targets keep their promises on the seeds, which include every input that once failed.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/fuzz/seed.bash
source "$SOURCE_DIR/tests/fuzz/seed.bash"

for target in experiment genome_json genome_binary recording run_file; do
    seed_corpus $target $target bestiary "$SOURCE_DIR"
    expect_status 0 "$BUILD_DIR/tests/fuzz_$target" $target/*
done
