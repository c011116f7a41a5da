#!/usr/bin/env bash
# SIGKILL at random moments changes no result. KILLS is the number for each search method.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

KILLS=${KILLS:-3}
RANDOM=${KILL_SEED:-1}
victims=(coordinator worker rank coordinator spawner mpirun)
declare -A killed=()
turn=0
in_a_commit=0

pick() {
    local all
    mapfile -t all < <(descendants "$PID" "$1")
    ((${#all[@]})) && echo "${all[RANDOM % ${#all[@]}]}"
}

has_gone() {
    [[ ! -e /proc/$1 || $(cut -d ' ' -f 3 "/proc/$1/stat" 2>/dev/null) == Z ]]
}

# A run goes on without a worker or its spawner; see it do so, then kill it too.
kill_helper() {
    local target lines
    await pick "$1" >target
    target=$(<target)
    kill -KILL "$target"
    await has_gone "$target"
    lines=$(wc -l <log)
    await awk "END { exit NR < $lines + 2 }" log
    kill -KILL "$PID"
}

kill_once() {
    local victim=$1 launcher=() processes process
    shift
    if [[ $victim == rank || $victim == mpirun ]]; then
        launcher=("${MPIRUN[@]}" --mca odls_base_sigkill_timeout 0 -n $((2 + RANDOM % 2)))
    fi
    local command=("${launcher[@]}" bestiary evolve "$@" --set search.generations=1000000
        -j $((1 + RANDOM % 3)) -o killed.db)
    if [[ $victim == coordinator ]] && ((turn % 12 == 0)); then
        "${command[@]}" >log.out 2>log & # not even the run file may be there yet
        PID=$!
    else
        start log "${command[@]}"
    fi
    sleep "0.0$((RANDOM % 3))$((RANDOM % 10))"
    processes=$(descendants "$PID" 'bestiary.*')
    case $victim in
    coordinator | mpirun) kill -KILL "$PID" ;;
    rank) kill -KILL "$(pick bestiary)" ;;
    worker) kill_helper bestiary-worker ;;
    spawner) kill_helper bestiary-spawn ;;
    esac
    if wait "$PID" 2>/dev/null; then fail "the run outlived the kill of its $victim"; fi
    for process in $processes; do await has_gone "$process"; done
    killed[$victim]=$((${killed[$victim]:-0} + 1))
    if [[ -s killed.db-journal ]]; then in_a_commit=$((in_a_commit + 1)); fi
}

for case in "swim ga 1" "flock species 3" "swim map-elites 2" "crowd random 1"; do
    read -r task method islands <<<"$case"
    experiment=("$task.yaml" --set "search.method=$method" --set "search.islands=$islands"
        --set search.migration.interval=2)
    rm -f killed.db*
    for ((i = 0; i < KILLS; i++, turn++)); do
        kill_once "${victims[turn % ${#victims[@]}]}" "${experiment[@]}"
        reported=$(grep '^generation' log | tail -n 1 | cut -d ' ' -f 2) || continue
        # Every other time, it is evolve that finds the file as the kill left it.
        if ((turn % 2)) && (($(generations_in killed.db) <= reported)); then
            fail "generation $reported was reported, and then lost"
        fi
    done
    # An island may be ahead of the rest.
    ahead=$(query killed.db 'SELECT max(generation) + 1 FROM generations')
    expect_status 0 bestiary evolve "${experiment[@]}" --set "search.generations=$ahead" \
        --no-audit -o killed.db
    expect_as_if_undisturbed killed.db "${experiment[@]}"
    echo "$task, $method, $islands island(s): $KILLS kills, and the same rows as an undisturbed run"
done
for victim in "${!killed[@]}"; do echo "$victim: ${killed[$victim]}"; done | sort
echo "$turn kills, $in_a_commit of them in the middle of a commit"
