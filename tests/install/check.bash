# shellcheck shell=bash
# What an installation has to do, wherever it came from. Source tests/cli/common.bash first.

start_afresh() {
    PATH="$1/bin:/usr/bin:/bin"
    cd "$(mktemp -d "$SCRATCH/new usér.XXXX")" || exit
}

# check_programs PREFIX: a new user's first commands, in an empty folder.
check_programs() (
    start_afresh "$1"
    expect_status 0 bestiary gallery --json
    expect_json "$OUT" ".folder == \"$1/share/bestiary\" and (.starters | length > 0)"
    expect_status 0 bestiary init swim
    expect_status 0 bestiary evolve swim.yaml -j 1 --set search.population=10 \
        --set search.generations=2 --set world.duration=1
    expect_status 0 bestiary report swim.db -o swim.html
    expect_contains "$(head -c 200 swim.html)" "<html"
    if [[ -x $1/bin/bestiary-view ]]; then
        expect_status 0 bestiary view swim.db -o swim.png --size 160x90
        expect_contains "$(file swim.png)" "PNG image data, 160 x 90"
    fi
    [[ -s $1/share/man/man1/bestiary.1 ]] || fail "there is no manual page"
    [[ -s $1/share/bash-completion/completions/bestiary ]] || fail "there is no completion"
)

# check_library PREFIX: the examples and the plugin, from their installed sources.
check_library() (
    start_afresh "$1"
    local examples=$1/share/doc/bestiary/examples flags
    PKG_CONFIG_PATH=$(dirname "$(find "$1" -name bestiary.pc)")
    export PKG_CONFIG_PATH
    read -ra flags < <(pkg-config --cflags --libs bestiary)

    cc "$examples/ask_and_tell.c" "${flags[@]}" -o ask_and_tell
    ./ask_and_tell | awk '/before/ { before = $3 } /after/ { after = $3 }
        END { exit !(after > 0 && after < before / 4) }' || fail "ask_and_tell gained too little"
    cc "$examples/game_loop.c" "${flags[@]}" -o game_loop
    expect_status 0 ./game_loop "$(bestiary gallery flock)"
    expect_contains "$OUT" "4.00 s: 100 shapes"
    cc -shared -fPIC "$examples/plugins/energy.c" "${flags[@]}" -o energy.so
    expect_status 0 bestiary settings ./energy.so

    local header
    for header in "$1"/include/bestiary/*.h; do
        cc -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "${flags[0]}" -x c "$header"
        c++ -Wall -Wextra -Werror -fsyntax-only "${flags[0]}" -x c++ "$header"
    done
    expect_equal "$(nm -D --defined-only "$PKG_CONFIG_PATH/../libbestiary.so" | grep -v ' bestiary_')" ""

    cmake -S "$examples" -B build -DCMAKE_PREFIX_PATH="$1" >/dev/null
    cmake --build build --target game_loop >/dev/null
    expect_status 0 build/game_loop "$(bestiary gallery snake)"
)

# check_python PREFIX: the installed package, and the wheel, which finds the program on the PATH.
check_python() (
    start_afresh "$1"
    local python try='import bestiary as b; print(b.Simulation(b.gallery("flock")).positions.shape)'
    python=$(python_with numpy build)
    PYTHONPATH=$1/lib/python3/dist-packages PATH=/usr/bin:/bin expect_status 0 "$python" -c "$try"
    expect_equal "$OUT" "(100, 3)"
    cp -r "$SOURCE_DIR/python" source
    expect_status 0 "$python" -m build --wheel --no-isolation --outdir . source
    "$python" -m zipfile --extract bestiary-*.whl wheel
    [[ -f wheel/bestiary/py.typed ]] || fail "the wheel does not say that it is typed"
    PYTHONPATH=wheel expect_status 0 "$python" -c "$try"
    expect_equal "$OUT" "(100, 3)"
)
