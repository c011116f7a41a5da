"""The program's commands as functions.

Each gives what the command prints under --json. `settings` are as for --set, and further keywords
are the command's options: `time_limit=60` is `--time-limit 60`.
"""

from pathlib import Path
from typing import Any, Mapping, Optional, Sequence

from . import _program
from ._arguments import PathLike, Settings, as_yaml
from .errors import InputError
from .runs import Run


def evolve(experiment: PathLike, output: PathLike, settings: Settings = None, *,
           sweep: Optional[Mapping[str, Sequence[Any]]] = None, progress: bool = False,
           **options: Any) -> Run:
    """Runs or resumes a search, on all cores unless `jobs` says otherwise.

    `output` is a run file; or a folder, with `replicates` or `sweep`. A time limit raises Stopped.
    """
    sweeps = [f"{key}={','.join(_sweep_value(value) for value in values)}"
              for key, values in (sweep or {}).items()]
    _program.run("evolve", [experiment], settings, {**options, "output": output, "sweep": sweeps},
                 progress=progress)
    return Run(output)


def _sweep_value(value: Any) -> str:
    """Plain words go without quotes, so that run files get the names that the command gives."""
    is_word = isinstance(value, str) and value.replace("-", "").isalpha()
    return str(value) if is_word else as_yaml(value)


def audit(subject: PathLike, settings: Settings = None, **options: Any) -> dict[str, Any]:
    """Tests a subject under conditions that it was not selected under. Look at `passed`."""
    return _program.run("audit", [subject], settings, options)


def measure(recording: PathLike, **options: Any) -> dict[str, Any]:
    """The figures of recorded people or animals. Doubts about the file come as warnings."""
    return _program.run("measure", [recording], None, options)


def show(*runs: PathLike, **options: Any) -> dict[str, Any]:
    """One run's state; or the groups among several, with tests of their differences."""
    return _program.run("show", runs, None, options)


def export(subject: PathLike, output: PathLike, settings: Settings = None, **options: Any) -> Path:
    """Writes a subject in the format that the extension names."""
    _program.run("export", [subject], settings, {**options, "output": output})
    return Path(output)


def gallery(name: str) -> Path:
    """The file of a champion, a starter or an experiment that ships with Bestiary."""
    shipped = _program.run("gallery", [])
    paths = {entry["name"]: entry["path"] for kind in ("experiments", "starters", "champions")
             for entry in shipped[kind]}
    if name not in paths:
        raise InputError(f'the gallery has no "{name}"; it has {", ".join(sorted(paths))}')
    return Path(paths[name])
