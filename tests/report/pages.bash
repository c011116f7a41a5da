# shellcheck shell=bash
# Shared by the report's tests and benchmark.
# shellcheck source=tests/cli/runs.bash
source "$(dirname "${BASH_SOURCE[0]}")/../cli/runs.bash"

# shellcheck disable=SC2034 # used by the tests
HOSTILE='</script><b>' MOST_BYTES=5000000

# data_of PAGE.html: the JSON in the page.
data_of() {
    sed -n 's|^<script id="data" type="application/json">\(.*\)</script>$|\1|p' "$1"
}

# inflate RUN.db GENERATIONS POPULATION: makes a finished run of one island as large as that. Its
# genomes are used over and over, and every generation has a new champion.
inflate() {
    query "$1" "
        CREATE TEMP TABLE kept AS SELECT row_number() OVER () - 1 AS turn, genome FROM genomes;
        CREATE INDEX turns ON kept (turn);
        DELETE FROM individuals; DELETE FROM genomes; DELETE FROM generations; DELETE FROM audits;
        DELETE FROM tracks; UPDATE members SET id = $2 * $3 - place;
        WITH RECURSIVE ids(id) AS (VALUES (1) UNION ALL SELECT id + 1 FROM ids WHERE id < $2 * $3)
        INSERT INTO individuals SELECT id, (id - 1) / $3, 0, iif(id > $3, id - $3, NULL),
            iif(id > $3 + 1, id - $3 - 1, NULL), iif(id > $3, 'crossover', 'random'), id * 1e-3,
            'ok', 0, 0, id, 0, 0, 1, 1, '{}' FROM ids;
        INSERT INTO genomes SELECT id, genome FROM individuals
            CROSS JOIN kept ON turn = id % (SELECT count(*) FROM kept);
        INSERT INTO generations SELECT generation, 0, id, fitness, fitness / 2, $3, 1, $3, $3, $3
            FROM individuals WHERE id % $3 = 0;
        DELETE FROM tallies;
        INSERT INTO tallies (origin, status, count) SELECT origin, status, count(*) FROM individuals GROUP BY origin;
        UPDATE run SET settings = json_set(settings, '$.search.generations', $2)"
}

# crowd_the_flock RUN.db COUNT: its replays now have that many birds, for a minute.
crowd_the_flock() {
    query "$1" "UPDATE run SET settings = json_set(settings, '$.groups.birds.count', $2,
        '$.groups.birds.start', json('[400, 400]'), '$.scene.duration', 60, '$.scene.step_rate', 10)"
}
