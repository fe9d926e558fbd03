"""Finds a course on disk: its settings, its glossary and the names of its lessons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.digest import files_under
from coursekit.problems import CourseError, Problem, unknown
from coursekit.read.glossary import Term, read_glossary
from coursekit.read.lesson import Entry, Kind, slugify
from coursekit.read.settings import Settings, read_settings
from coursekit.textfile import read_text

SETTINGS = Path("lessons", "course.toml")
GLOSSARY = "glosario.md"
_NOT_LESSONS = ("glosario", "portada", "readme")
_NUMBERED = re.compile(r"(\d+)-(.+)")


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings
    entries: list[Entry]
    terms: list[Term]
    problems: list[Problem]
    former: dict[str, Entry] = field(default_factory=dict)

    @property
    def lessons_folder(self) -> Path:
        return self.root / SETTINGS.parent

    @property
    def library(self) -> Path:
        return self.root / self.settings.biblioteca

    @property
    def library_url(self) -> str:
        return f"courses/{self.library.name}"

    @property
    def downloads(self) -> list[str]:
        """The addresses of what the site offers to take home."""
        wheels = [wheel.file_name] if (wheel := self.settings.wheel) else []
        return [f"descargas/{Path(name).name}" for name in (*self.settings.descargas, *wheels)]

    def former_slugs(self, slug: str) -> list[str]:
        return [name for name, entry in self.former.items() if entry.slug == slug]

    @property
    def data(self) -> Path | None:
        folder = self.lessons_folder / "datos"
        return folder if folder.is_dir() else None


def bundled_root() -> Path:
    """The course that comes with coursekit: inside the package, or in its checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def find_root(start: Path) -> Path | None:
    return next((f for f in (start, *start.parents) if (f / SETTINGS).is_file()), None)


def name_of(path: Path) -> tuple[int | None, str]:
    """«06 Estado y memoria.md» gives (6, "estado-y-memoria")."""
    slug = slugify(path.stem)
    numbered = _NUMBERED.fullmatch(slug)
    return (int(numbered[1]), numbered[2]) if numbered else (None, slug)


def read_course(root: Path) -> Course:
    path = root / SETTINGS
    settings, problems = read_settings(path)
    if not (root / settings.biblioteca).is_dir():
        message = f"'biblioteca' names no folder: {root / settings.biblioteca}"
        raise CourseError([*problems, Problem(path, _line_with(path, "biblioteca"), message)])
    entries = list(_entries(path.parent))
    terms, glossary_problems = read_glossary(path.parent / GLOSSARY)
    problems += [*_clashes(entries), *glossary_problems]
    slugs = [entry.slug for entry in entries]
    problems += [
        Problem(path, _line_with(path, f'"{name}"'), f"'descargas': the library has no '{name}'")
        for name in settings.descargas
        if name not in files_under(root / settings.biblioteca)
    ]
    for route in settings.rutas:
        problems += [
            Problem(path, _line_with(path, f'"{slug}"'), unknown("lesson", slug, slugs))
            for slug in route.lecciones
            if slug not in slugs
        ]
    problems += [
        Problem(path.parent / GLOSSARY, term.definition.line, unknown("lesson", slug, slugs))
        for term in terms
        for slug in (term.lesson, *(term.linked_in or ()))
        if slug and slug not in slugs
    ]
    return Course(root, settings, entries, terms, problems)


def _sources(folder: Path) -> list[Path]:
    # Editors leave files like «._06-x.md» and «~$06-x.md» beside the real ones.
    files = (path for path in folder.glob("*") if not path.name.startswith((".", "_", "~")))
    return sorted(path for path in files if path.suffix.lower() in (".md", ".ipynb"))


def _entries(folder: Path) -> Iterator[Entry]:
    names = {path: name_of(path) for path in _sources(folder)}
    lessons = {p: name for p, name in names.items() if slugify(p.stem) not in _NOT_LESSONS}
    last = 0
    for path in sorted(lessons, key=lambda p: (lessons[p][0] is None, lessons[p])):
        number, slug = lessons[path]
        last = last + 1 if number is None else number
        yield Entry(path, "lesson", slug, last)
    others: list[tuple[Path, Kind]] = [(path, "page") for path in _sources(folder / "paginas")]
    others += [(path, "home") for path in names if slugify(path.stem) == "portada"]
    for path, kind in others:
        yield Entry(path, kind, name_of(path)[1])


def _clashes(entries: list[Entry]) -> Iterator[Problem]:
    owners: dict[str, Entry] = {}
    for entry in entries:
        if not entry.slug:
            yield Problem(entry.path, 1, "the file's name needs a Latin letter, for its address")
        numbers = [f"number {entry.number}"] if entry.kind == "lesson" else []
        for claim in [f"name '{entry.slug}'", *numbers]:
            if (owner := owners.setdefault(claim, entry)) is not entry:
                yield Problem(entry.path, 1, f"duplicate {claim}: {owner.path.name} already has it")


def _line_with(path: Path, fragment: str) -> int:
    text = read_text(path)
    return text.count("\n", 0, max(text.find(fragment), 0)) + 1
