"""Stepping and scoring a creature, a flock or a crowd, in this process."""

import ctypes
import itertools
import os
from typing import Any, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import PathLike, Settings, assignments
from .errors import InputError

_SHAPE: "np.dtype[Any]" = np.dtype(_native.Shape)


def _encoded(path: Optional[PathLike]) -> Optional[bytes]:
    return None if path is None else os.fsencode(path)


def score(subject: PathLike, settings: Settings = None, *, plugin: Optional[PathLike] = None,
          plain: bool = False, trial_seed: Optional[int] = None) -> dict[str, Any]:
    """What `bestiary score --json` gives: `fitness`, `status`, `measures`, `units` and more.

    A subject is "run.db", "run.db:ID", a genome file, or a flock or crowd experiment. `settings`
    are as for --set: {"world.gravity": 1.6}.
    """
    if trial_seed is not None and not 0 <= trial_seed < 2**63:
        raise InputError("the trial seed must be from 0 to 2^63 - 1")
    seed = None if trial_seed is None else ctypes.pointer(ctypes.c_uint64(trial_seed))
    options = _native.ScoreOptions(_native.texts(assignments(settings)), _encoded(plugin), plain,
                                   seed)
    return _native.take_json(_native.checked("score", _encoded(subject), options))


class Simulation(_native.Handle):
    """One trial of a subject. Each array is a copy, with a row for each part or agent, in SI units.

    >>> with Simulation("flock.db", {"groups.birds.count": 500}) as flock:
    ...     while flock.step():
    ...         centre = flock.positions.mean(axis=0)
    """

    _destructor = "simulation_close"

    def __init__(self, subject: PathLike, settings: Settings = None, *,
                 plugin: Optional[PathLike] = None, trial: int = 0, endless: bool = False) -> None:
        options = _native.SimulationOptions(_native.texts(assignments(settings)), _encoded(plugin),
                                            trial, endless)
        self._pointer = _native.checked("simulation_open", _encoded(subject), options)
        names = (_native.call("simulation_channel_name", self._open, i) for i in itertools.count())
        self._channel_names = [name.decode() for name in itertools.takewhile(bool, names)]

    def __enter__(self) -> "Simulation":
        return self

    def step(self, ticks: int = 1) -> bool:
        """False if the trial ended before that many ticks."""
        return all(_native.call("simulation_step", self._open) for _ in range(ticks))

    @property
    def tick(self) -> float:
        """Seconds in a step."""
        return float(_native.call("simulation_tick", self._open))

    @property
    def time(self) -> float:
        return float(_native.call("simulation_time", self._open))

    @property
    def shapes(self) -> NDArray[np.void]:
        """Records of id, group, position, rotation, size and velocity, in order of id."""
        count = ctypes.c_int()
        with _native.LOCK:
            first = _native.call("simulation_shapes", self._open, ctypes.byref(count))
            data = ctypes.string_at(first, count.value * _SHAPE.itemsize) if count.value else b""
        return np.frombuffer(data, dtype=_SHAPE).copy()

    @property
    def ids(self) -> NDArray[np.int32]:
        return np.array(self.shapes["id"])

    @property
    def positions(self) -> NDArray[np.float64]:
        return np.array(self.shapes["position"])

    @property
    def velocities(self) -> NDArray[np.float64]:
        return np.array(self.shapes["velocity"])

    @property
    def rotations(self) -> NDArray[np.float64]:
        """Quaternions, with w first."""
        return np.array(self.shapes["rotation"])

    @property
    def channels(self) -> dict[str, float]:
        """A creature's neuron values, joint targets and joint angles."""
        return {name: _native.call("simulation_channel", self._open, i)
                for i, name in enumerate(self._channel_names)}

    def place_marker(self, position: Optional[ArrayLike]) -> None:
        """Moves a follower's light, or places a predator for a flock; None takes that away."""
        point = None
        if position is not None:
            numbers = np.asarray(position, dtype=np.float64)
            if numbers.shape not in ((2,), (3,)):
                raise InputError("a position has two or three numbers")
            point = (ctypes.c_double * 3)(*numbers)
        if not _native.call("simulation_place_marker", self._open, point):
            raise InputError("the task has no light or predator, or the position is not finite")

    def finish(self) -> dict[str, Any]:
        """Closes the simulation, and gives the trial's `status`, `measures` and `units` so far."""
        pointer, self._pointer = self._open, None
        return _native.take_json(_native.call("simulation_finish", pointer))
