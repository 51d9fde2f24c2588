"""An operation can stop in these ways without anything being broken."""

from collections.abc import Callable


class UserError(Exception):
    """The user can mend this. Its text is one translated line that names the cause."""


class Cancelled(Exception):
    """A `Progress` callback raises this to stop the work that called it."""


# Long work calls this often with the fraction done, from 0 to 1.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """Ignore the progress of work that nobody watches."""
