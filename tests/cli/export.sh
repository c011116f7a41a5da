#!/usr/bin/env bash
# Tracks, tables and graphs hold what the run holds, and a hostile name stays text in each format.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

snake=$SOURCE_DIR/genomes/starters/snake.json
query_csv() {
    sqlite3 :memory: ".import --csv $1 t" "${@:2}"
}

parts=$(bestiary score "$snake" --set world.duration=0.1 --json | jq .parts)
expect_status 0 bestiary export "$snake" -o track.CSV --set world.duration=1 --json
expect_json "$OUT" '.what == "track" and .file == "track.CSV"'
expect_equal "$(head -n 1 track.CSV)" trial,time,part,x,y,z,qw,qx,qy,qz,size_x,size_y,size_z
expect_equal "$(query_csv track.CSV 'SELECT count(*), min(time + 0), max(time + 0),
    max(abs(qw * qw + qx * qx + qy * qy + qz * qz - 1)) < 1e-8 FROM t')" "$((61 * parts))|0|1|1"
expect_status 0 bestiary export "$snake" -o sparse.csv --set world.duration=1 --stride 30
expect_equal "$(<sparse.csv)" "$(grep -E '^(trial|0,(0|0.5|1),)' track.CSV)"
expect_status 0 bestiary export "$snake" -o channels.csv --what channels --set world.duration=1
expect_equal "$(query_csv channels.csv 'SELECT count(*), max("target.1.0" + 0) > 0.1 FROM t')" "61|1"

lights=(--set task=follow-water --set world.duration=0.1 --set 'follow.lights=[[4, 0, 0], [0, 4, 0]]')
expect_status 0 bestiary export "$snake" -o lights.csv "${lights[@]}"
expect_equal "$(query_csv lights.csv 'SELECT group_concat(DISTINCT trial) FROM t')" 0,1
expect_status 0 bestiary export "$snake" -o lights.csv "${lights[@]}" --case 1
expect_equal "$(query_csv lights.csv 'SELECT group_concat(DISTINCT trial) FROM t')" 1

printf 'task: swim\nsearch: {population: 20, generations: 6}\nworld: {duration: 1}\n' >swim.yaml
expect_status 0 bestiary evolve swim.yaml -j 1 --no-audit --json
champion=$(jq .champion <<<"$OUT")
for table in individuals generations members; do
    expect_status 0 bestiary export swim.db -o $table.csv --what $table
    expect_equal "$(query_csv $table.csv 'SELECT count(*) FROM t')" \
        "$(sqlite3 swim.db "SELECT count(*) FROM $table")"
done
expect_equal "$(query_csv individuals.csv 'ATTACH "swim.db" AS run' "SELECT count(*)
    FROM t JOIN run.individuals AS i ON i.id = t.id + 0
    WHERE abs(t.fitness - i.fitness) > 1e-15 OR t.origin != i.origin OR t.status != i.status
    OR t.parent_b + 0 != ifnull(i.parent_b, 0)
    OR abs(t.speed - json_extract(i.measures, '$.speed')) > 1e-15")" 0

# render FILE.dot: Graphviz has no complaint, and the picture is well-formed.
render() {
    expect_status 0 dot -Tsvg "$1" -o picture.svg
    expect_equal "$ERR" ""
    xmllint --noout --nonet picture.svg
}
for what in genome brain lineage ancestry; do
    expect_status 0 bestiary export swim.db -o $what.dot --what $what
    render $what.dot
done
expect_equal "$(grep -c 'class="node"' picture.svg)" "$(sqlite3 swim.db "
    WITH RECURSIVE family(id) AS (SELECT $champion UNION SELECT parent.id
        FROM family JOIN individuals AS child USING (id)
        JOIN individuals AS parent ON parent.id IN (child.parent_a, child.parent_b))
    SELECT count(*) FROM family")"
expect_status 0 bestiary export "$snake" -o snake.dot
grep -q 'node0 -> node0' snake.dot || fail "the snake's recursion is not drawn"

name='</script><b>"]; \N &amp; é'
jq --arg name "$name" '.name = $name' "$snake" >named.json
for format in json xml dot glb; do
    expect_status 0 bestiary export named.json -o "out.$format" --set world.duration=0.1
done
expect_equal "$(jq -r .name out.json)" "$name"
expect_equal "$(xmllint --xpath 'string(/mujoco/@model)' out.xml)" "$name"
expect_equal "$(dot -Tjson out.dot | jq -r '._ldraw_[] | .text // empty')" "$name"
expect_equal "$(tail -c +21 out.glb | head -c "$(od -An -tu4 -j12 -N4 out.glb | tr -d ' ')" |
    jq -r '.nodes[-1].name')" "$name"
