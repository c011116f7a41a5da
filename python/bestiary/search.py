"""The search as ask and tell, for a simulator of your own."""

import ctypes
import math
from dataclasses import dataclass, field
from typing import Any, Iterator, Mapping, Optional, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import as_yaml
from .errors import InputError


@dataclass(frozen=True)
class Parameter:
    """A number to tune. It starts half-way between its bounds, unless `start` is given."""

    name: str
    low: float
    high: float
    start: Optional[float] = None
    logarithmic: bool = False
    whole: bool = False

    def _as_struct(self) -> _native.Parameter:
        start = self.start
        if start is None:
            by_factors = self.logarithmic and self.low > 0 and self.high > 0
            start = math.sqrt(self.low * self.high) if by_factors else (self.low + self.high) / 2
        return _native.Parameter(self.name.encode(), self.low, self.high, start, self.logarithmic,
                                 self.whole)


@dataclass(frozen=True)
class Candidate:
    """One set of values. `candidate["name"]` is one of them, and `x` all, as an array."""

    id: int
    values: dict[str, float]
    trial_seed: int = 0
    confirming: bool = False  # a would-be survivor, asked again: score it with more care
    fitness: float = math.nan  # these two are set for `best` and `members`
    measures: dict[str, float] = field(default_factory=dict)

    def __getitem__(self, name: str) -> float:
        return self.values[name]

    @property
    def x(self) -> NDArray[np.float64]:
        return np.array(list(self.values.values()), dtype=np.float64)


class Search(_native.Handle):
    """Higher fitness is better. The keywords are those of an experiment's `search` section.

    >>> search = Search([Parameter("x", -5, 5)], method="cma-es", confirm=False)
    >>> for candidate in search:
    ...     search.tell(candidate, -(candidate["x"] - 1) ** 2)

    `measures` names further numbers that `tell` takes, for `objectives` and `map`.
    """

    _destructor = "search_free"

    def __init__(self, parameters: Sequence[Parameter], *, seed: int = 1,
                 measures: Sequence[str] = (), **settings: Any) -> None:
        self._parameters, self._measures = list(parameters), list(measures)
        if len({parameter.name for parameter in self._parameters}) < len(self._parameters):
            raise InputError("two parameters have the same name")
        if not 0 <= seed < 2**64:
            raise InputError("the seed must be from 0 to 2^64 - 1")
        self._waiting: set[tuple[int, bool]] = set()
        structs = (_native.Parameter * len(parameters))(*(p._as_struct() for p in parameters))
        self._pointer = _native.checked("search_create_measured", structs, len(parameters),
                                        _native.texts(self._measures), seed,
                                        as_yaml(settings).encode())

    def __enter__(self) -> "Search":
        return self

    def _values(self, struct: _native.Candidate) -> dict[str, float]:
        return {parameter.name: int(struct.values[i]) if parameter.whole else struct.values[i]
                for i, parameter in enumerate(self._parameters)}

    def ask(self) -> Optional[Candidate]:
        """The next candidate; None while the search waits for fitnesses, and once it is over."""
        struct = _native.Candidate()
        with _native.LOCK:
            if not _native.call("search_ask", self._open, struct):
                return None
            self._waiting.add((struct.id, struct.confirming))
            return Candidate(struct.id, self._values(struct), struct.trial_seed, struct.confirming)

    def ask_all(self) -> list[Candidate]:
        """All that can be scored now, in parallel. Tell them in any order."""
        return list(iter(self.ask, None))

    def __iter__(self) -> Iterator[Candidate]:
        """Each candidate in turn, to the end of the search. Tell each before taking the next."""
        yield from iter(self.ask, None)
        if not self.finished:
            raise InputError(f"the search waits for {len(self._waiting)} fitnesses; call tell")

    def tell(self, candidate: Candidate, fitness: float = 0.0,
             measures: Optional[Mapping[str, float]] = None) -> bool:
        """NaN marks a failed trial, which needs no measures. True if a generation is complete."""
        given = measures or {}
        if set(given) != set(self._measures) and (given or math.isfinite(fitness)):
            raise InputError(f"expected the measures {self._measures}, not {list(given)}")
        values = (ctypes.c_double * len(self._measures))(
            *(given.get(name, math.nan) for name in self._measures))
        struct = _native.Candidate(id=candidate.id, confirming=candidate.confirming)
        with _native.LOCK:
            if (candidate.id, candidate.confirming) not in self._waiting:
                raise InputError(f"the search does not wait for candidate {candidate.id}")
            complete = _native.call("search_tell_measured", self._open, struct, float(fitness),
                                    values)
            self._waiting.remove((candidate.id, candidate.confirming))
        return bool(complete)

    @property
    def generations(self) -> int:
        """How many are complete."""
        return int(_native.call("search_generations", self._open))

    @property
    def finished(self) -> bool:
        return bool(_native.call("search_finished", self._open))

    @property
    def members(self) -> list[Candidate]:
        """Those that it keeps, best first: under nsga2 the front, and else the survivors."""
        found: list[Candidate] = []
        struct, values = _native.Candidate(), (ctypes.c_double * len(self._measures))()
        with _native.LOCK:
            while _native.call("search_member", self._open, len(found), struct, values):
                found.append(Candidate(struct.id, self._values(struct), fitness=struct.fitness,
                                       measures=dict(zip(self._measures, values))))
        return found

    @property
    def best(self) -> Optional[Candidate]:
        """The champion of the complete generations."""
        struct = _native.Candidate()
        with _native.LOCK:
            if not _native.call("search_best", self._open, struct):
                return None
            best = Candidate(struct.id, self._values(struct), fitness=struct.fitness)
        return next((member for member in self.members if member.id == best.id), best)

    @property
    def state(self) -> bytes:
        """As of the last complete generation, for `restore`; empty before the first."""
        size = ctypes.c_size_t()
        with _native.LOCK:
            pointer = _native.call("search_state", self._open, ctypes.byref(size))
            return ctypes.string_at(pointer, size.value) if pointer else b""

    def restore(self, state: bytes) -> None:
        """On a new search with the same arguments: goes on exactly where that one was."""
        _native.checked("search_restore", self._open, state, len(state))
