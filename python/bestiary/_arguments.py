"""Python values as the text that settings and options take."""

import json
import os
from typing import Any, Mapping, Optional, Union

import numpy as np

PathLike = Union[str, "os.PathLike[str]"]
Settings = Optional[Mapping[str, Any]]


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a setting cannot be a {type(value).__name__}")


def as_yaml(value: Any) -> str:
    """JSON is YAML too, and leaves no doubt about what is text."""
    return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)


def assignments(settings: Settings) -> list[str]:
    """{"world.gravity": 1.6} as the KEY=VALUE of --set."""
    return [f"{key}={as_yaml(value)}" for key, value in (settings or {}).items()]
