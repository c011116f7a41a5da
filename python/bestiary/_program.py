"""Running the program `bestiary`, without a shell."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from typing import Any, Iterable, Mapping

from . import _locations
from ._arguments import PathLike, Settings, assignments
from .errors import error_for


def _words(options: Mapping[str, Any]) -> Iterable[str]:
    """time_limit=60 gives --time-limit=60. True gives a flag, and a list repeats the option."""
    for name, given in options.items():
        for value in given if isinstance(given, (list, tuple)) else [given]:
            option = "--" + name.replace("_", "-")
            if value is True:
                yield option
            elif value is not None and value is not False:
                yield f"{option}={os.fspath(value) if isinstance(value, os.PathLike) else value}"


def run(command: str, operands: Iterable[PathLike], settings: Settings = None,
        options: Mapping[str, Any] = {}, *, progress: bool = False) -> dict[str, Any]:
    """The command's JSON. An audit that was not passed is a result, and no error."""
    words = [os.fspath(_locations.program()), command, "--json",
             *_words({**options, "set": assignments(settings)}), "--",
             *(os.fspath(operand) for operand in operands)]
    messages = []
    with tempfile.TemporaryFile() as output, subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, text=True,
            errors="replace") as process:
        try:
            for line in process.stderr or ():
                messages.append(line)
                if progress:
                    sys.stderr.write(line)
        except KeyboardInterrupt:  # a notebook interrupts only Python, so pass it on
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
        status = process.wait()
        output.seek(0)
        text = output.read()
    if status != 0 and not (command == "audit" and status == 1 and text):
        raise error_for(status, "".join(messages[-12:]).strip() or f"ended with status {status}")
    result: dict[str, Any] = json.loads(text)
    said = [line.strip() for line in messages if line.lower().startswith("warning")]
    for warning in result.get("warnings", []) + ([] if progress else said):
        warnings.warn(warning, stacklevel=3)
    return result
