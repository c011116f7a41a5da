"""Evolving, and runs as tables."""

import sqlite3

import numpy as np
import pytest

import bestiary

TINY = {"search.population": 6, "search.generations": 2, "groups.birds.count": 5,
        "scene.duration": 0.3, "scene.warmup": 0, "trials.confirm": 1, "trials.audit": 2}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return bestiary.evolve(bestiary.gallery("mill"), tmp_path_factory.mktemp("r") / "my run?.db",
                           TINY, jobs=1, no_audit=True)


def test_tables_agree_with_the_run(run):
    individuals, summary = run.individuals(), run.summary()
    champion = individuals.where(individuals["id"] == summary["champion"])
    assert len(individuals["id"]) == summary["individuals"]
    assert champion["fitness"].tolist() == [summary["fitness"]] == [bestiary.score(run)["fitness"]]
    assert 10 <= champion["groups.birds.separation.weight"][0] <= 30
    assert np.isnan(individuals["parent_a"][0])
    assert run.generations().to_pandas()["best"].max() == summary["fitness"]
    counted = run.query("SELECT count(*) AS n, max(fitness) AS top FROM individuals WHERE id > ?",
                        [1])
    assert counted["n"].tolist() == [summary["individuals"] - 1] and counted["top"].dtype == float
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        run.query("DELETE FROM individuals")


def test_a_failed_audit_is_a_result(run):
    assert bestiary.audit(run)["passed"] is False


def test_a_sweep_is_one_table(tmp_path):
    runs = bestiary.evolve(bestiary.gallery("mill"), tmp_path / "runs", TINY, replicates=2,
                           sweep={"scene.dimensions": [3], "search.method": ["ga", "random"]},
                           no_audit=True)
    assert sorted(runs.champions()["search.method"]) == ["ga", "ga", "random", "random"]


def test_an_exported_track_can_be_measured(run, tmp_path):
    assert bestiary.measure(bestiary.export(run, tmp_path / "track.csv"))["individuals"] == 5
    rows = [f"{k},{0 if k == 3 else 100 + k},{0 if k == 3 else 50}" for k in range(9)]
    (tmp_path / "lost.csv").write_text("\n".join(["frame,x,y", *rows]))
    with pytest.warns(UserWarning, match="taken as missing"):
        assert bestiary.measure(tmp_path / "lost.csv", unit="px", fps=10)["speed"] == 10


def test_errors_have_their_kinds(tmp_path):
    with pytest.raises(bestiary.InputError, match="search.population"):
        bestiary.evolve(bestiary.gallery("swim"), tmp_path / "a.db", {"search.population": -1})
    with pytest.raises(bestiary.Stopped):
        bestiary.evolve(bestiary.gallery("mill"), tmp_path / "b.db",
                        {**TINY, "search.generations": 100000}, time_limit=0.2, jobs=1)
    with pytest.raises(bestiary.InputError, match="no such run"):
        bestiary.Run(tmp_path / "c.db")
