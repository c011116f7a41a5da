#!/usr/bin/env bash
# Usage: tests/released/make.sh CHECKOUT ARCHIVE.tar.gz
# Saves what a release wrote and printed, for tests/cli/released.sh. CHECKOUT is that release, built
# in its build/. An archive is made once, and never again.
set -euo pipefail
# shellcheck source=tests/released/outputs.bash
source "$(dirname "$0")/outputs.bash"
checkout=$(realpath "$1") archive=$(realpath "$2")
export PATH=$checkout/build:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/files"
cd "$scratch/files"

cp -r "$checkout"/src/include "$checkout"/examples/*.c "$checkout"/examples/plugins/*.c .
build_clients "$checkout/build"

small='world: {duration: 0.5}, creature: {max_parts: 4}'
for task in swim walk jump follow-water follow-land; do
    echo "{task: $task, $small, search: {method: map-elites, population: 8, generations: 2}}" >$task.yaml
done
for method in ga species random; do
    echo "{task: swim, $small, search: {method: $method, population: 8, generations: 2, islands: 2,
        migration: {interval: 1}}}" >$method.yaml
done
birds='search: {population: 8, generations: 2}, scene: {dimensions: 2, duration: 0.5},
    groups: {birds: {count: 6, start: [6, 6], separation: {weight: 4}, alignment: {weight: 1}}},
    tune: {groups.birds.alignment.weight: [0, 30], groups.birds.cohesion.weight: [0, 1000]}'
echo "{task: flock, $birds, goal: {polarisation: {target: 1}}}" >flock.yaml
for entry in crowd:social-force hidac:hidac; do
    cat >"${entry%:*}.yaml" <<END
{task: crowd, search: {population: 5, generations: 2}, groups: {people: {model: ${entry#*:}}},
 tune: {groups.people.desired_speed.mean: [0.8, 1.8]}, goal: {evacuation_time: minimise},
 cases: [{name: room, walkable: "POLYGON((0 0, 3 0, 3 2, 0 2, 0 0))",
          exits: ["POLYGON((2.5 0, 3 0, 3 2, 2.5 2, 2.5 0))"],
          start: [{group: people, count: 5, area: "POLYGON((0 0, 2 0, 2 2, 0 2, 0 0))"}]}]}
END
done
for experiment in *.yaml; do bestiary evolve "$experiment" -j 1 --no-audit; done >/dev/null
bestiary export swim.db -o swim.json
bestiary export flock.db -o tracks.csv
bestiary export crowd.db -o tracks.txt

# A run belongs to one build of its plugin, but a genome does not.
echo "{task: ./energy.so, $small, search: {population: 8, generations: 2}}" >energy.yml
echo "{task: ./ring.so, $birds}" >ring.yml
for name in energy ring; do
    bestiary evolve $name.yml -j 1 --no-audit -o ../$name.db >/dev/null
    bestiary export ../$name.db -o $name.json
done

cp -r . ../trial
(cd ../trial && print_outputs) | jq -cs add >outputs.json
platform >platform.txt
rm ./*.so ./*.yml ask_and_tell game_loop
tar --owner=0 --group=0 --sort=name -czf "$archive" .
