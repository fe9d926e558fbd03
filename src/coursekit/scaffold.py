"""Starting points for an instructor: a new lesson, an empty course, and a copy of ours."""

import json
import re
import shutil
from datetime import date
from pathlib import Path

from coursekit.problems import CourseError, Problem
from coursekit.read.course import GLOSSARY, SETTINGS, Course, bundled_root, name_of, read_course
from coursekit.read.lesson import slugify
from coursekit.run.library import copy_files

_TEMPLATE = Path(__file__).with_name("new_lesson.md")
_SETTINGS = """\
formato = 1
# Los ficheros de progreso llevan este nombre: no lo cambies cuando empiecen las clases.
id = "{id}"
titulo = {title}
resumen = "Di en una o dos frases de qué trata el curso y para quién es."

# Para publicar solo hasta una lección, quita la almohadilla:
# publicar_hasta = "primeros-pasos"

# Si tus lecciones importan módulos tuyos, di en qué carpeta están:
# biblioteca = "codigo"
"""
_GLOSSARY = """\
## celda
:formas: celdas

Un trozo de código que puedes cambiar y ejecutar sin salir de la lección.
"""


def new_lesson(course: Course, title: str) -> Path:
    """The title may start with the lesson's number, as in «17 Subagentes»."""
    number, slug = name_of(Path(title.replace("/", " ").replace("\\", " ") + ".md"))
    if not slug:
        raise CourseError(f"cannot make a file name from '{title}': it needs a Latin letter")
    if number is None:
        number = 1 + max((entry.number for entry in course.entries), default=0)
    else:
        title = title.lstrip("0123456789").lstrip(" .-_")
    for entry in course.entries:
        if course.by_name.get(slug) is entry or (entry.kind == "lesson" and entry.number == number):
            raise CourseError([Problem(entry.path, None, "it already has that name or number")])
    path = course.lessons_folder / f"{number:02}-{slug}.md"
    text = _TEMPLATE.read_text("utf-8").replace("TÍTULO", json.dumps(title, ensure_ascii=False))
    path.write_text(text, "utf-8")
    return path


def _empty_course(destination: Path) -> None:
    """One lesson and no library. The course takes its title from the folder."""
    _start(destination)
    name = destination.resolve().name
    title = " ".join(re.split(r"[\s_-]+", name)).strip() or "Mi curso"
    title = title[0].upper() + title[1:]
    files = {
        SETTINGS: _SETTINGS.format(
            id=slugify(name) or "curso", title=json.dumps(title, ensure_ascii=False)
        ),
        SETTINGS.with_name(GLOSSARY): _GLOSSARY,
        Path("LICENSE"): f"Todos los derechos reservados\n\n© {date.today().year} {title}\n",
    }
    (destination / SETTINGS.parent).mkdir()
    for path, text in files.items():
        (destination / path).write_text(text, "utf-8")
    new_lesson(read_course(destination), "Primeros pasos")


def copy_course(destination: Path) -> None:
    _start(destination)
    source = bundled_root()
    for folder in ("lessons", "courses"):
        copy_files(source / folder, destination / folder)
    for name in ("jupyter_lite_config.json", "LICENSE"):
        shutil.copyfile(source / name, destination / name)


def _start(destination: Path) -> None:
    if destination.is_file() or any(not p.name.startswith(".") for p in destination.glob("*")):
        raise CourseError([Problem(destination, None, "it is not empty; name a new folder")])
    destination.mkdir(parents=True, exist_ok=True)
    if not (destination / ".gitignore").exists():
        (destination / ".gitignore").write_text("__pycache__/\n_site/\n_docente/\n*.zip\n", "utf-8")
