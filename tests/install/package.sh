#!/usr/bin/env bash
# The Debian package of the build in build/ holds a whole installation.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/../cli/common.bash"
# shellcheck source=tests/install/check.bash
source "$SOURCE_DIR/tests/install/check.bash"

cpack --config "$BUILD_DIR/CPackConfig.cmake" -B "$SCRATCH" >/dev/null
expect_contains "$(dpkg-deb --field bestiary_*.deb Depends)" libode
dpkg-deb --extract bestiary_*.deb root
check_programs "$PWD/root/usr"
check_library "$PWD/root/usr"
check_python "$PWD/root/usr"
