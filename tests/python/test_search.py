"""Ask and tell."""

import math
import pickle

import numpy as np
import pytest

from bestiary import InputError, Parameter, Search

PLANE = [Parameter("a", -5, 5), Parameter("b", -5, 5)]


def bowl(candidate):
    return -float(np.sum((candidate.x - [1, -2]) ** 2))


def test_cma_es_finds_the_bottom_of_a_bowl():
    with Search(PLANE, method="cma-es", generations=60, confirm=False) as search:
        for candidate in search:
            search.tell(candidate, bowl(candidate))
        assert search.finished
        assert search.best.x == pytest.approx([1, -2], abs=1e-3)
        assert search.best.fitness == bowl(search.best)


def test_whole_numbers_are_ints_and_failed_trials_lose():
    search = Search([Parameter("legs", 2, 8, whole=True)], population=10, generations=4)
    for candidate in search:
        assert isinstance(candidate["legs"], int)
        search.tell(candidate, math.nan if candidate["legs"] > 6 else candidate["legs"])
    assert search.best["legs"] == 6


def test_order_and_restoring_change_nothing():
    def finish(search, order):
        while not search.finished:
            for candidate in order(search.ask_all()):
                if search.tell(pickle.loads(pickle.dumps(candidate)), bowl(candidate)):
                    states.append(search.state)
        return search.members

    states = []
    first = finish(Search(PLANE, seed=3, generations=5), list)
    resumed = Search(PLANE, seed=3, generations=5)
    resumed.restore(states[1])
    assert resumed.generations == 2
    assert len(first) > 1
    assert finish(resumed, reversed) == first


def test_nsga2_gives_a_front_with_its_measures():
    search = Search([Parameter("x", -4, 4)], measures=["left", "right"], method="nsga2",
                    objectives={"left": "minimise", "right": "minimise"}, population=20,
                    generations=15, confirm=False)
    for candidate in search:
        x = candidate["x"]
        search.tell(candidate, measures={"right": (x - 2) ** 2, "left": x ** 2})
    xs = sorted(member["x"] for member in search.members)
    assert len(xs) >= 10 and -0.1 < xs[0] < 0.2 and 1.8 < xs[-1] < 2.1
    assert all(member.measures["left"] == member["x"] ** 2 for member in search.members)


def test_mistakes_are_named():
    with pytest.raises(InputError, match="population"):
        Search(PLANE, populaton=10)
    with pytest.raises(InputError, match="low below high"):
        Search([Parameter("a", 1, 0)])
    with pytest.raises(InputError, match="same name"):
        Search(PLANE * 2)
    with pytest.raises(InputError, match="call tell"):
        list(Search(PLANE))
    search = Search(PLANE, measures=["cost"])
    candidate = search.ask()
    with pytest.raises(InputError, match="cost"):
        search.tell(candidate, 1, {"costs": 1})
    search.tell(candidate, 1, {"cost": 1})
    with pytest.raises(InputError, match="does not wait"):
        search.tell(candidate, 2, {"cost": 1})
    search.close()
    with pytest.raises(ValueError, match="closed"):
        search.ask()
