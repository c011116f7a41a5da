"""Finding the program and the library that belong to this package."""

import json
import os
import shutil
from pathlib import Path
from typing import Optional

from .errors import BestiaryError

SONAME = "libbestiary.so.0"
PACKAGE = Path(__file__).resolve().parent


def _installed(what: str) -> Optional[Path]:
    """CMake leaves the relative paths beside the package, so that an installation can move."""
    record = PACKAGE / "locations.json"
    return PACKAGE / json.loads(record.read_text())[what] if record.is_file() else None


def program() -> Path:
    on_path = shutil.which("bestiary")
    found = os.environ.get("BESTIARY_PROGRAM") or _installed("program") or on_path
    if not found:
        raise BestiaryError("cannot find the program bestiary: put it on the PATH, or name it in "
                            "$BESTIARY_PROGRAM")
    return Path(found).resolve()


def library() -> str:
    """A wheel holds no binaries, and takes the library that goes with the program."""
    named = os.environ.get("BESTIARY_LIBRARY") or _installed("library")
    if named:
        return str(named)
    folder = program().parent
    prefix = folder.parent
    for place in (folder, prefix / "lib", prefix / "lib64", *sorted(prefix.glob("lib/*-linux-*"))):
        if (place / SONAME).is_file():
            return str(place / SONAME)
    return SONAME
