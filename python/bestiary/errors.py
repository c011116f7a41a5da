"""What a call raises. Each kind is one of the program's exit statuses."""

BAD_INPUT = 2
STOPPED = 75


class BestiaryError(Exception):
    """The machine or the program let you down."""


class InputError(BestiaryError, ValueError):
    """A file, a setting or an argument is wrong; the message says which."""


class Stopped(BestiaryError):
    """A run stopped at its time limit or on a signal. The same call resumes it."""


def error_for(status: int, message: str) -> BestiaryError:
    return {BAD_INPUT: InputError, STOPPED: Stopped}.get(status, BestiaryError)(message)
