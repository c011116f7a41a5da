#!/usr/bin/env bash
# As on a cluster: pkg-config knows no graphics library, and all but the viewer builds and works.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"
# shellcheck source=tests/install/check.bash
source "$SOURCE_DIR/tests/install/check.bash"

mkdir packages
IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
for folder in "${folders[@]}"; do
    [[ ! -d $folder ]] || find "$folder" -name '*.pc' -exec ln -sft packages {} +
done
rm -f packages/{sdl2,epoxy,cglm,cairo*,gl,egl}.pc

(
    export PKG_CONFIG_LIBDIR=$SCRATCH/packages
    # shellcheck source=scripts/common.bash
    source "$SOURCE_DIR/scripts/common.bash"
    rm -rf build-headless
    configure build-headless -DBESTIARY_STRICT=ON -DBESTIARY_TESTS=OFF
    build build-headless
    cmake --install build-headless --prefix "$SCRATCH/prefix"
) >log || fail "$(<log)"

expect_contains "$(<log)" "Leaving out the viewer"
if ldd prefix/bin/bestiary | grep -E 'SDL|epoxy|cairo|libGL|libX11'; then
    fail "the program needs a graphics library"
fi
check_programs "$PWD/prefix"
expect_status 1 prefix/bin/bestiary view run.db
expect_contains "$ERR" "apt install libsdl2-dev"
