#!/usr/bin/env bash
# Two hosts that share no experiment and no run file give the same run. The hosts are namespaces
# that the test makes, joined by a virtual cable and cut off from every other network.
if [[ ${1:-} != --inside ]]; then
    isolate=(unshare --map-root-user --net --mount --uts)
    if ! "${isolate[@]}" ip link add name one type veth peer name other 2>/dev/null; then
        echo "SKIP: cannot make network namespaces here"
        exit 77
    fi
    exec "${isolate[@]}" bash "$0" --inside
fi
# shellcheck source=tests/cli/runs.bash
source "$(dirname "$0")/runs.bash"

# A flock that is fitted to a recording, so that a second file has to travel.
mkdir private
expect_status 0 bestiary export flock.yaml -o private/tracks.csv
sed '/^goal:/,$d' flock.yaml >private/fit.yaml
echo 'goal: {recording: {file: tracks.csv}}' >>private/fit.yaml
cp swim.yaml private/

hostname near
unshare --net --mount --uts sleep infinity &
far=$!
await grep -qx sleep "/proc/$far/comm"
on_far=(nsenter --target "$far" --net --mount --uts --wd=/)
ip link add name cable type veth peer name cable netns "$far"
plug_in() {
    printf '%s\n' "link set lo up" "address add $1/24 dev cable" "link set cable up"
}
plug_in 192.0.2.1 | ip -batch -
plug_in 192.0.2.2 | "${on_far[@]}" ip -batch -
"${on_far[@]}" hostname far
"${on_far[@]}" mount -t tmpfs tmpfs "$SCRATCH/private"
if "${on_far[@]}" test -e "$SCRATCH/private/fit.yaml"; then fail "the far host sees the files"; fi

# Stands in for ssh.
cat >enter <<END
#!/bin/sh
shift
exec ${on_far[*]} sh -c "\$*"
END
chmod +x enter

across=("${MPIRUN[@]}" --mca plm_rsh_agent "$SCRATCH/enter" --mca btl "tcp,self"
    --host "192.0.2.1:1,192.0.2.2:2" -n 3)
expect_equal "$("${across[@]}" hostname | sort | xargs)" "far far near"

sent() { awk '$1 == "cable:" { print $10 }' /proc/net/dev; }
for name in fit swim; do
    evolve=("$BUILD_DIR/bestiary" evolve "private/$name.yaml" --no-audit -j 1
        --set search.islands=2 --set search.migration.interval=2)
    expect_status 0 "${evolve[@]}" -o alone.db
    before=$(sent)
    expect_status 0 "${across[@]}" "${evolve[@]}" -o private/across.db
    expect_same_run alone.db private/across.db
    if [[ $name == fit ]]; then
        (($(sent) - before > 2 * $(wc -c <private/tracks.csv))) || fail "no recording crossed"
    fi
    rm alone.db private/across.db
done

# The far host has another file under the plugin's name.
cp "$BUILD_DIR/tests/plugins/faulty_flock.so" private/plugin.so
"${on_far[@]}" sh -c "{ cat '$BUILD_DIR/tests/plugins/faulty_flock.so'; echo; } >'$PWD/private/plugin.so'"
expect_refused "every machine needs the same file" "${across[@]}" "$BUILD_DIR/bestiary" evolve \
    private/fit.yaml --set task=./plugin.so -o private/plugin.db

# The cable is cut for good. The far host is reported, and the run goes on without it.
evolve=(private/swim.yaml --no-audit -j 1 --set search.islands=4 --set search.migration.interval=2
    --set search.generations=1000000 -o private/cut.db)
cat >enter <<END
#!/bin/sh
[ ! -e "$SCRATCH/cut" ] || exit 255
shift
exec ${on_far[*]} sh -c "\$*"
END
ASAN_OPTIONS=detect_leaks=0 BESTIARY=$BUILD_DIR/bestiary \
    MPIRUN_OPTIONS="--oversubscribe --mca plm_rsh_agent $SCRATCH/enter --mca btl tcp,self" \
    start log bash "$SOURCE_DIR/experiments/slurm/relaunch.sh" 192.0.2.1,192.0.2.2 "${evolve[@]}" --stall-time 2
"${on_far[@]}" ip address flush dev cable
touch cut
await grep -q '^Resuming' log
for stranded in $(pgrep -x 'orted|bestiary'); do
    if [[ /proc/$stranded/ns/net -ef /proc/$far/ns/net ]]; then kill -KILL "$stranded" || true; fi
done
expect_contains "$(<log)" "Warning: rank 1 on far has been silent"
expect_contains "$(<log)" "Going on with 192.0.2.1."
kill -USR1 "$PID"
expect_end 75
ahead=$(query private/cut.db 'SELECT max(generation) + 1 FROM generations')
expect_status 0 bestiary evolve "${evolve[@]}" --set "search.generations=$ahead"
expect_as_if_undisturbed private/cut.db "${evolve[@]:0:8}"
