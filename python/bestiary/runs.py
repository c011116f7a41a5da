"""Runs as tables."""

import contextlib
import csv
import os
import sqlite3
import tempfile
from pathlib import Path
from typing import Any, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _program
from ._arguments import PathLike
from .errors import InputError

LOCK_TIMEOUT = 30  # s that a query waits for a live run's commit


def _column(cells: Sequence[Any]) -> NDArray[Any]:
    """Whole numbers if all are; else reals, with NaN for empty cells; else text."""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if not any(isinstance(cell, float) for cell in cells):
            return np.array([int(cell) for cell in cells], dtype=np.int64)
    with contextlib.suppress(TypeError, ValueError):
        return np.array([np.nan if cell in (None, "") else float(cell) for cell in cells])
    return np.array(cells, dtype=object)


class Table(dict[str, NDArray[Any]]):
    """Columns of equal length, by name. `pandas.DataFrame(table)` makes a data frame of it."""

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> "Table":
        columns = list(zip(*rows)) or [()] * len(names)
        return cls(zip(names, map(_column, columns)))

    def where(self, mask: NDArray[np.bool_]) -> "Table":
        """The rows that a condition picks: table.where(table["status"] == "ok")."""
        return Table((name, column[mask]) for name, column in self.items())

    def to_pandas(self) -> Any:
        import pandas
        return pandas.DataFrame(self)


class Run(os.PathLike[str]):
    """A run file, or a folder of them. It can stand wherever a subject or a path is wanted."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).absolute()
        if not self.path.exists():
            raise InputError(f"{os.fspath(path)}: there is no such run")

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        return f"Run({os.fspath(self)!r})"

    def summary(self) -> dict[str, Any]:
        """What `bestiary show --json` gives."""
        return _program.run("show", [self])

    def table(self, what: str) -> Table:
        """Any table of `bestiary export --what`. A folder's has a column for what differs."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            _program.run("export", [self], None, {"what": what, "output": path})
            with path.open(newline="", encoding="utf-8") as file:
                rows = csv.reader(file)
                return Table.from_rows(next(rows), rows)

    def individuals(self) -> Table:
        """Each one's parents, fitness and measures, and its tuned values or its body's traits."""
        return self.table("individuals")

    def generations(self) -> Table:
        return self.table("generations")

    def champions(self) -> Table:
        return self.table("champions")

    def front(self) -> Table:
        """The trade-off that an nsga2 run has found."""
        return self.table("front")

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> Table:
        """Any query on one run file, which it cannot change. The run may be live."""
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder; query one of its run files")
        self.summary()  # refuses a file that is no run, or is torn, and undoes a killed commit
        connection = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", LOCK_TIMEOUT, uri=True)
        with contextlib.closing(connection):
            cursor = connection.execute(sql, parameters)
            return Table.from_rows([column[0] for column in cursor.description], cursor)
