#!/usr/bin/env bash
# The Python package's own tests, on the copy in the build folder, and its worked analysis.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

python=$(python_with numpy pandas pytest matplotlib) || skip "no Python has numpy, pandas, pytest and matplotlib"
export PYTHONPATH=$BUILD_DIR/python PYTHONDONTWRITEBYTECODE=1 MPLBACKEND=agg
if [[ ${SANITIZED:-} == ON ]]; then
    # The library needs the sanitizer to be loaded first, and Python keeps its memory to the end.
    LD_PRELOAD="$(cc -print-file-name=libasan.so) $(cc -print-file-name=libstdc++.so)"
    export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0
fi
"$python" -m pytest -q -p no:cacheprovider "$SOURCE_DIR/tests/python"

if [[ ${SANITIZED:-} != ON ]]; then
    expect_status 0 "$python" "$SOURCE_DIR/examples/python/compare_methods.py" 1
    expect_contains "$OUT" "map-elites"
    expect_contains "$(file methods.png)" "PNG image data, 900 x 360"
fi
