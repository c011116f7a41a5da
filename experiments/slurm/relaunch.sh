#!/usr/bin/env bash
# One run on several machines, which goes on with those that are left when one dies.
#
#     relaunch.sh HOST,HOST,... walk.yaml --set search.islands=auto
#
# The other arguments are those of `bestiary evolve`. The first host that answers writes the run file.
# Each host gets one rank, with a worker for each of its cores. Inside a Slurm job this uses srun, and
# otherwise mpirun, with any options in $MPIRUN_OPTIONS. $BESTIARY names the program, if it is not on
# the PATH, and $PROBE_SECONDS is how long a host may take to answer.
#
# The exit status is that of the last launch.

readonly finished=0 bad_input=2 stopped=75
IFS=, read -ra hosts <<<"${1:?usage: relaunch.sh HOST,HOST,... EXPERIMENT.yaml [OPTION...]}"
shift
read -ra options <<<"${MPIRUN_OPTIONS:-}"

# choose_launcher HOST...: sets $launcher to a command that starts one process on each.
choose_launcher() {
    local IFS=,
    if [[ -n ${SLURM_JOB_ID:-} ]]; then
        launcher=(srun --mpi=pmix --kill-on-bad-exit=1 "--nodelist=$*" "--nodes=$#" "--ntasks=$#"
            --ntasks-per-node=1 "--cpus-per-task=${SLURM_CPUS_PER_TASK:-1}")
    else
        launcher=(mpirun "${options[@]}" --host "$*" -n $# --map-by node --bind-to none)
    fi
}

# Keeps the hosts that can still start a process. All are asked at once.
drop_dead_hosts() {
    local host probes=() alive=() i
    for host in "${hosts[@]}"; do
        choose_launcher "$host"
        timeout --kill-after=5 "${PROBE_SECONDS:-30}" "${launcher[@]}" true </dev/null &>/dev/null &
        probes+=($!)
    done
    for i in "${!hosts[@]}"; do
        if wait "${probes[i]}"; then alive+=("${hosts[i]}"); else echo "${hosts[i]} does not answer." >&2; fi
    done
    hosts=("${alive[@]}")
}

# end_after_loss PID: passes a launcher's messages on. Once the run has given a rank up, it ends the
# launcher, which would wait for ever for a machine that is cut off.
end_after_loss() {
    local line
    trap '' USR1 TERM INT
    while IFS= read -r line; do
        printf '%s\n' "$line"
        if [[ $line == *"has been silent for"*"so the job ends"* ]]; then
            sleep 2
            kill -KILL "$1" 2>/dev/null
            return
        fi
    done >&2
}

launch() {
    local launcher_pid=$BASHPID
    exec "${launcher[@]}" "${BESTIARY:-bestiary}" evolve "$@" </dev/null 2> >(end_after_loss "$launcher_pid")
}

# Only SIGUSR1 reaches the ranks in time for an orderly stop.
child='' asked_to_stop=false
trap 'asked_to_stop=true; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1 TERM INT

drop_dead_hosts
status=1
while ((${#hosts[@]})); do
    if $asked_to_stop; then exit $stopped; fi
    choose_launcher "${hosts[@]}"
    launch "$@" &
    child=$!
    # A signal ends the wait, but not the child.
    while wait "$child"; status=$?; kill -0 "$child" 2>/dev/null; do :; done
    child=''
    if ((status == finished || status == bad_input || status == stopped)); then break; fi

    # A failure that cost no machine would only happen again.
    before=${#hosts[@]}
    drop_dead_hosts
    if ((${#hosts[@]} == before)); then break; fi
    if ((${#hosts[@]})); then echo "Going on with ${hosts[*]}." >&2; fi
done
exit "$status"
