"""An author's mistakes, each with its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

_NOTICE = "Notice: "  # starts a line of the log that the author should read, though nothing stops


@dataclass(frozen=True)
class Problem:
    path: Path | None
    line: int | None
    message: str

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        inside = self.path.is_relative_to(Path.cwd())
        shown = self.path.relative_to(Path.cwd()) if inside else self.path
        return f"{shown}:{self.line}: {self.message}" if self.line else f"{shown}: {self.message}"


class CourseError(Exception):
    """Problems that the command line prints as they are, with no traceback."""

    def __init__(self, problems: Iterable[Problem] | str) -> None:
        found = [Problem(None, None, problems)] if isinstance(problems, str) else problems
        self.problems = list(dict.fromkeys(found))
        super().__init__("\n".join(map(str, self.problems)))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not known, and which known name is nearest."""
    names = sorted(known)
    if nearest := get_close_matches(name, names, n=1, cutoff=0.5):
        return f"unknown {what} '{name}'; did you mean '{nearest[0]}'?"
    return f"unknown {what} '{name}'; the known ones are {', '.join(names) or 'none'}"
