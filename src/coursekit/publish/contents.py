"""Tells the instructor what a build makes public besides the pages, and what it keeps back."""

from collections.abc import Iterable, Iterator

from coursekit.digest import files_under
from coursekit.pipeline import Prepared
from coursekit.run.private import CODE

_NAMED_IN_A_FOLDER = 8


def contents(prepared: Prepared) -> Iterator[str]:
    course, request = prepared.course, prepared.request
    if course.unreleased:
        lessons = [entry for entry in course.released if entry.kind == "lesson"]
        reach = f"up to {lessons[-1].path.name}" if lessons else "no lesson yet"
        yield f"Releasing {reach}; 'publicar_hasta' holds back {len(course.unreleased)} more."
    if data := files_under(request.data):
        yield f"Publishing from datos/: {_listed(data)}"
    if others := [name for name in files_under(request.library) if not name.endswith(CODE)]:
        yield f"Publishing from the library, besides its code: {_listed(others)}"
    if prepared.withheld:
        yield f"Keeping private: {_listed(prepared.withheld)}"


def _listed(names: Iterable[str]) -> str:
    folders: dict[str, list[str]] = {}
    for name in names:
        folders.setdefault(name.rpartition("/")[0], []).append(name)
    return ", ".join(
        f"{folder}/ ({len(its)} files)"
        if folder and len(its) > _NAMED_IN_A_FOLDER
        else ", ".join(its)
        for folder, its in folders.items()
    )
