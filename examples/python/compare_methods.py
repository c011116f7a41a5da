"""Does keeping bodies of every size help swimmers to evolve, and which bodies are fast?

    python3 compare_methods.py [GENERATIONS]

Runs Sims's algorithm and MAP-Elites on five seeds each, into swim-runs/, says whether they differ,
and draws methods.png. Run it again with more generations, and the runs go on where they ended.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import bestiary

COLOURS = {"ga": "tab:blue", "map-elites": "tab:orange"}


def draw_progress(axes: plt.Axes, generations: bestiary.Table) -> None:
    """Methods differ in their trials for each generation, so trials are the fair axis."""
    for method, colour in COLOURS.items():
        runs = generations.where(generations["search.method"] == method)
        for i, seed in enumerate(np.unique(runs["seed"])):
            run = runs.where(runs["seed"] == seed)
            axes.plot(np.cumsum(run["evaluations"]), run["best"], color=colour, alpha=0.8,
                      label=None if i else method)
    axes.set(xlabel="evaluations", ylabel="best speed so far, m/s", title="A line for each seed")
    axes.legend()


def draw_bodies(axes: plt.Axes, individuals: bestiary.Table) -> None:
    swimmers = individuals.where(individuals["status"] == "ok")
    for method, colour in COLOURS.items():
        bred = swimmers.where(swimmers["search.method"] == method)
        axes.scatter(bred["mass"], bred["fitness"], s=3, color=colour, alpha=0.3, linewidths=0)
    axes.set(xlabel="mass, kg", ylabel="speed, m/s", xscale="log", title="A dot for each swimmer")


def main() -> None:
    generations = int(sys.argv[1]) if len(sys.argv) > 1 else 25
    runs = bestiary.evolve(bestiary.gallery("swim"), "swim-runs",
                           {"search.population": 60, "search.generations": generations},
                           sweep={"search.method": list(COLOURS)}, replicates=5, no_audit=True)
    for comparison in runs.summary()["comparisons"]:
        print(comparison["sentence"])

    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    draw_progress(left, runs.generations())
    draw_bodies(right, runs.individuals())
    figure.savefig("methods.png", dpi=90)
    print("Wrote methods.png.")


if __name__ == "__main__":
    main()
