# shellcheck shell=bash
# The fuzzers' first inputs: the files in seeds/, what ships, and small runs made on the spot.

# make_seed_run PROGRAM SOURCE_DIR TASK RUN.db
make_seed_run() {
    local small=(--set world.duration=0.2)
    if [[ $3 == flock ]]; then
        small=(--set scene.duration=0.2 --set scene.warmup=0 --set groups.birds.count=4
            --set 'tune={groups.birds.max_force: [1, 50]}')
    fi
    "$1" evolve "$2/experiments/$3.yaml" -o "$4" -j 1 --set search.population=8 \
        --set search.generations=2 "${small[@]}" >/dev/null 2>&1 || [[ -s $4 ]]
}

# seed_corpus TARGET FOLDER PROGRAM SOURCE_DIR
seed_corpus() {
    local target=$1 folder=$2 program=$3 source=$4 task run
    mkdir -p "$folder"
    if [[ -d $source/tests/fuzz/seeds/$target ]]; then
        cp "$source/tests/fuzz/seeds/$target"/* "$folder"
    fi
    case $target in
    experiment)
        cp "$source"/experiments/*.yaml "$folder"
        return
        ;;
    recording)
        rm -f "$folder/jupedsim.sqlite"
        sqlite3 -cmd 'PRAGMA page_size = 512' "$folder/jupedsim.sqlite" <"$folder/jupedsim.sql"
        gzip -kf "$folder/crowdit.csv" "$folder/jupedsim.sqlite"
        return
        ;;
    genome_json) find "$source/genomes" -name '*.json' -exec cp {} "$folder" \; ;;
    genome_binary | run_file) ;;
    *) return ;;
    esac
    for task in swim flock; do
        run=$folder/$task.db
        rm -f "$run"
        make_seed_run "$program" "$source" $task "$run"
        case $target in
        run_file) sqlite3 "$run" 'DELETE FROM tracks; PRAGMA page_size = 512; VACUUM' ;;
        genome_json) "$program" export "$run" -o "$folder/$task.json" 2>/dev/null ;;
        genome_binary)
            (cd "$folder" &&
                sqlite3 $task.db "SELECT writefile('$task-' || id, genome) FROM genomes" >/dev/null)
            ;;
        esac
        if [[ $target != run_file ]]; then rm "$run"; fi
    done
}
