"""The figures of optimisers.c, from pycma and pymoo: python3 optimisers.py [FIRST_SEED [SEEDS]]."""
import sys

import cma
import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.indicators.hv import HV
from pymoo.optimize import minimize
from pymoo.problems import get_problem

SIZE = 10
HALVES = np.arange(SIZE) + 0.5
ROTATION = np.sqrt(2 / SIZE) * np.cos(np.pi * np.outer(HALVES, HALVES) / SIZE)


def rotated_ellipsoid(x):
    return float(np.logspace(0, 6, SIZE) @ (ROTATION @ x) ** 2)


def evaluations(cost, seed):
    options = {"bounds": [-5, 5], "ftarget": 1e-6, "seed": seed, "verbose": -9, "verb_log": 0}
    _, strategy = cma.fmin2(cost, [-2] * SIZE, 2.5, options, restarts=9, eval_initial_x=False)
    return strategy.countevals


def hypervolume(name, seed):
    result = minimize(get_problem(name), NSGA2(pop_size=100), ("n_eval", 20000), seed=seed)
    return HV(ref_point=np.array([1.1, 1.1]))(result.F)


def main(first=1, count=5):
    for name, measure, problem in [
        ("Rosenbrock, evaluations to 1e-6", evaluations, cma.ff.rosen),
        ("rotated ellipsoid, evaluations to 1e-6", evaluations, rotated_ellipsoid),
        ("ZDT1, hypervolume after 20,000 evaluations", hypervolume, "zdt1"),
        ("ZDT3, hypervolume after 20,000 evaluations", hypervolume, "zdt3"),
    ]:
        figures = [measure(problem, seed) for seed in range(first, first + count)]
        print(f"{name:44} {np.median(figures):.5g} ({min(figures):.5g} to {max(figures):.5g})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
