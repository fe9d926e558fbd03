"""The text that the search page looks through."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

import snowballstemmer

from coursekit.read.glossary import Term
from coursekit.render.document import Document
from coursekit.render.links import GLOSSARY_PAGE
from coursekit.render.markdown import plain_text


def search_index(documents: list[Document], terms: list[Term]) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = [
        {
            "url": f"{GLOSSARY_PAGE}#{term.anchor}",
            "where": "Glosario",
            "title": term.name,
            "names": [*term.forms, *term.english],
            "text": plain_text(term.definition.source)
            + (f" En inglés: {', '.join(term.english)}." if term.english else ""),
        }
        for term in terms
    ]
    for document in documents:
        entry, front = document.lesson.entry, document.lesson.front
        where = f"Lección {entry.number} · {front.titulo}" if entry.number else front.titulo
        entries += [
            {
                "url": entry.page + (f"#{section.anchor}" if section.anchor else ""),
                "where": where,
                "title": section.title or front.titulo,
                "text": " ".join(
                    section.text if section.anchor else [front.resumen, *section.text]
                ),
            }
            for section in document.sections
            if section.text or not section.anchor
        ]
    return entries


def word_families(entries: list[dict[str, Any]]) -> dict[str, list[str]]:
    """Each stem of the entries' words, with its endings, all without accents.

    With these the page also stems a word that the course never uses, and needs no stemmer.
    """
    texts = (" ".join([e["title"], e["text"], *e.get("names", [])]) for e in entries)
    words = {word for text in texts for word in re.findall(r"[^\W_]+", text.lower())}
    families: dict[str, set[str]] = {}
    for word in words:
        stem, folded = _stem_and_word(word)
        if folded.startswith(stem):
            families.setdefault(stem, set()).add(folded.removeprefix(stem))
    return {stem: sorted(endings) for stem, endings in sorted(families.items())}


@lru_cache(maxsize=100_000)  # a rebuild meets the same words again
def _stem_and_word(word: str) -> tuple[str, str]:
    # Snowball leaves the plural of a borrowed word, such as «tokens».
    singular = re.sub(r"(?<=\w\w[^aeiouáéíóús\d])s$", "", word)
    return _fold(snowballstemmer.stemmer("spanish").stemWord(singular)), _fold(word)


def _fold(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)
