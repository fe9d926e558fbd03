"""What the instructor is told: in English in the terminal, and in Spanish in the report."""

from dataclasses import dataclass
from pathlib import Path

from coursekit.problems import CourseError, Problem


@dataclass(frozen=True)
class Note:
    english: str
    spanish: str


class Refusal(CourseError):
    """Why a file is not counted."""

    def __init__(self, path: Path, english: str, spanish: str, line: int | None = None) -> None:
        super().__init__([Problem(path, line, english)])
        self.spanish = spanish


def one_line(text: str) -> str:
    """Without the control characters that a terminal or a spreadsheet would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
