"""The course's questions and exercises, as far as half-written lessons let them be known."""

from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt

from coursekit.activities import Activity, Text
from coursekit.activities.question import ANY_OTHER_NUMBER, Question
from coursekit.lite.cache import Log
from coursekit.pipeline import Options, _draft
from coursekit.problems import Problem
from coursekit.read.inline import expressions, fill
from coursekit.read.lesson import Entry
from coursekit.render.document import Document

_NO_FIGURE = "(cifra sin calcular)"
_plain = MarkdownIt("commonmark", {"html": False}).disable("image")


def catalogue_so_far(options: Options, log: Log) -> tuple[dict[str, Any], list[Problem]]:
    """A lesson that may lack some of its activities is marked `partial`."""
    draft = _draft(replace(options, whole=True), log)
    prepared, course = draft.prepared, draft.prepared.course
    catalogue = prepared.catalogue()
    documents = [document.lesson.entry.path for document in prepared.lessons]
    read = dict(
        zip(documents, zip(prepared.lessons, catalogue["lessons"], strict=True), strict=True)
    )

    def lesson_at(entry: Entry) -> dict[str, Any]:
        lesson = {"slug": entry.slug, "number": entry.number, "title": entry.slug, "activities": []}
        if entry.path in read:
            document, lesson = read[entry.path]
            # After a cell that failed or could not be read, even a figure that runs may be wrong.
            trusted = entry.path not in draft.read_in_part | draft.failed_to_run
            lesson["activities"] = _specs(document, trusted)
        return lesson | {"partial": entry.path in draft.read_in_part}

    lessons = [lesson_at(entry) for entry in course.entries if entry.kind == "lesson"]
    return catalogue | {"lessons": lessons}, list(dict.fromkeys(draft.problems))


def _specs(document: Document, figures_hold: bool) -> list[dict[str, Any]]:
    published = {spec["id"]: spec for spec in document.specs}
    return [
        published[activity.id]
        if activity.id in published and (figures_hold or not _has_figures(activity))
        else _without_figures(activity)
        for activity in document.lesson.activities
    ]


def _has_figures(activity: Activity) -> bool:
    return any(True for text in activity.texts for _ in expressions(text))


def _without_figures(activity: Activity) -> dict[str, Any]:
    """Enough to count and show it: the student's browser has already said what was right."""
    spec = {"id": activity.id, "kind": activity.kind, "statement": _html(activity.statement)}
    if not isinstance(activity, Question):
        return spec | {"title": activity.title}
    options = [
        {"id": o.id, "right": o.right, "html": _html(o.text), "why": _html(o.why)}
        | ({"value": None} if o.text.source.strip().lower() == ANY_OTHER_NUMBER else {})
        for o in activity.options
    ]
    return spec | {"type": activity.type, "options": options}


def _html(text: Text) -> str:
    blanks = {expression.source: _NO_FIGURE for expression in expressions(text)}
    return str(_plain.render(fill(text.source, blanks)))
