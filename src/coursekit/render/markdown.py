"""A page's Markdown, with the site's links, maths as MathML, and no raw HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from itertools import pairwise
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from markdown_it.token import Token

from aula._maths import mathml, tidied
from coursekit.activities import Text
from coursekit.read._directives import parser
from coursekit.read.lesson import slugify
from coursekit.render import _leftovers, _references
from coursekit.render._faces import for_jupyter, for_page
from coursekit.render._footnotes import Footnotes
from coursekit.render._labels import Labels, Outline
from coursekit.render._roles import role_html
from coursekit.render.links import GLOSSARY_PAGE, BrokenLink, Links, NotReleased
from coursekit.render.notebook_markdown import for_notebook

_ROW_ON_A_PHONE = 60  # characters
_VIDEOS = (".mp4", ".m4v", ".webm", ".ogv")
_NO_BROWSER_SHOWS = ".pdf .eps .ps .tif .tiff .heic .mov .avi .mkv .wmv .mp3 .wav .ogg .html .*"


@dataclass
class Section:
    anchor: str
    title: str
    level: int
    text: list[str] = field(default_factory=list)


@lru_cache(maxsize=4096)
def plain_text(source: str) -> str:
    return " ".join(_words(token) for token in parser.parse(source) if token.type == "inline")


def _words(inline: Token) -> str:
    return "".join(
        " " if child.type.endswith("break") else child.meta.get("words", child.content)
        for child in inline.children or []
        if child.type != "html_inline" or "words" in child.meta
    )


class Markdown:
    """Renders the fragments of one page, and keeps what it meets on the way."""

    def __init__(
        self,
        links: Links,
        definitions: dict[str, str],
        outline: Outline | None = None,
        listings: dict[str, str] | None = None,
    ) -> None:
        self.links = links
        self._definitions = definitions
        self._outline = outline or Outline()
        self._labels = Labels(links.course, self._outline)
        self._references = _references.References(links, self._labels)
        self._listings = {} if listings is None else {"listings": listings}
        self._footnotes = Footnotes()
        self.sections = [Section("", "", 1)]
        self.words = 0
        self.targets: list[tuple[int, str]] = []
        self.faults: list[tuple[int, str]] = list(self._outline.faults)
        self.notices: list[tuple[int, str]] = []

    def html(self, text: Text, page: str = "", searchable: bool = True) -> str:
        """`page` is where the HTML will be shown, if not on the fragment's own page."""
        tokens = self._read(text, searchable)
        if self.links.page == GLOSSARY_PAGE and self._footnotes.in_order():
            self.faults.append((text.line, "the glossary has no footnotes"))
            self._footnotes = Footnotes()
        return for_page(tokens, page or self.links.page)

    def _faces(self, text: Text, page: str = "", searchable: bool = True) -> tuple[str, str]:
        """Its HTML, and its Markdown for a notebook."""
        tokens = self._read(text, searchable)
        return for_page(tokens, page or self.links.page), self._for_jupyter(tokens)

    def _notes(self) -> tuple[str, str] | None:
        """The footnotes' two faces, once every fragment has been rendered."""
        self.faults += self._footnotes.faults()
        items, paragraphs = [], []
        for number, tokens in enumerate(self._footnotes.in_order(), 1):
            back = f'<a href="#Llamada-{number}" aria-label="Volver al texto">↑</a>'
            html = for_page(tokens, self.links.page).rstrip()
            html = f"{html[:-4]} {back}</p>" if html.endswith("</p>") else html + back
            items.append(f'<li id="Nota-{number}">{html}</li>')
            paragraphs.append(f"**Nota {number}**\n\n{self._for_jupyter(tokens)}")
        page = f'<section class="notes" aria-label="Notas"><ol>{"".join(items)}</ol></section>'
        return (page, "\n\n".join(["---", *paragraphs])) if items else None

    def _for_jupyter(self, tokens: list[Token]) -> str:
        return for_jupyter(tokens, lambda source: for_notebook(source, self.links))

    def _read(self, text: Text, searchable: bool) -> list[Token]:
        tokens = parser.parse(
            text.source, {"references": dict(self._outline.addresses), **self._listings}
        )
        line = text.line
        for index, token in enumerate(tokens):
            line = text.line + token.map[0] if token.map else line
            if token.type == "th_open" and tokens[index + 1].type == "inline":
                if not tokens[index + 1].content:
                    token.tag = tokens[index + 2].tag = "td"  # an empty corner heads nothing
            elif token.type == "inline":
                self._inline(token, line)
                self.words += len(_words(token).split())
                if tokens[index - 1].type == "heading_open":
                    self._open_section(tokens, index - 1)
                elif searchable:
                    self.sections[-1].text.append(_words(token))
            else:
                self._resolve(token, [], line)
        _label_tables(tokens)
        return self._footnotes.take(tokens, text.line)

    def _inline(self, inline: Token, line: int) -> None:
        for at, written in enumerate(_leftovers.lines_of(inline), line):
            self.faults += [(at, fault) for fault in _leftovers.raw_markup(written)]
            for name in re.findall(r"(?<![\w\[])@(\w[\w:-]*\w)", written):
                if slugify(name) in self._outline.labels:
                    self.faults.append((at, f"'@{name}' is not rendered: write {{ref}}`{name}`"))
            if tag := _leftovers.html_tag(written):
                self.notices.append((at, f"<{tag}> is shown as text, as all HTML is"))
        children: list[Token] = []
        if label := self._outline.labels.get(slugify(inline.meta.get("numbered", ""))):
            words = f"{label.kind}\u00a0{label.number}."
            children.append(_html(f"<strong>{words}</strong> ", f"{words} "))
        for at, group in _with_lines(inline, line):
            children += self._resolve(group[0], group[1:], at)
        inline.children = children

    def _open_section(self, tokens: list[Token], index: int) -> None:
        heading, title = tokens[index], _words(tokens[index + 1])
        anchor = base = slugify(title) or "seccion"
        before = tokens[index - 1].meta if index else {}
        own = before.pop("anchor") if before.get("anchor") == anchor else None
        taken = {section.anchor for section in self.sections}
        while anchor in taken or (anchor in self._outline.labels and anchor != own):
            anchor = f"{base}-{len(taken)}" if anchor == base else f"{anchor}-1"
        if own and own != anchor:
            before["anchor"] = own
        heading.attrSet("id", anchor)
        self.sections.append(Section(anchor, title, int(heading.tag[1])))

    def _resolve(self, token: Token, linked: list[Token], line: int) -> list[Token]:
        """What stands for `token`. If it opens a link, `linked` is the rest of that link."""
        try:
            match token.type:
                case "fault":
                    raise ValueError(token.content)
                case "link_open":
                    inside = [new for one in linked[:-1] for new in self._resolve(one, [], line)]
                    return self._link(token, inside, line) if inside or not linked[:-1] else []
                case "myst_role":
                    return self._role(token, line)
                case "image" | "media":
                    self._media(token, line)
                case "math_inline" | "math_inline_double" | "math_block":
                    self._formula(token)
                case "myst_target":
                    token.meta["anchor"] = slugify(token.content)
                case "footnote_ref":
                    self._footnotes.call(token, line, self.links.page)
        except (BrokenLink, ValueError) as error:
            self.faults.append((line, str(error)))
            return []
        return [token]

    def _link(self, opening: Token, inside: list[Token], line: int) -> list[Token]:
        written = address = str(opening.attrs["href"])
        parts = urlsplit(address)
        if parts.scheme in ("project", "path"):
            address = address.partition(":")[2]
            inside = [] if opening.markup == "autolink" else inside
        elif parts.scheme in ("inv", "xref", "doi", "wiki"):
            raise BrokenLink(f"'{parts.scheme}:' links are not supported: write the whole address")
        elif (parts.scheme or parts.netloc) and not self._references.is_label(address):
            if not inside:
                raise BrokenLink(f"the link to {address[:80]} has no words")
            return [opening, *inside, Token("link_close", "a", -1)]
        target, words = self._references.link(address, bool(inside))
        is_simple = inside and not any("]" in one.content or one.type == "image" for one in inside)
        is_ordinary = is_simple and address == written and "label" not in opening.meta
        opening.meta["changed"] = not (is_ordinary and self._is_plain(address, target))
        return self._linked(opening, target, inside or self._title(words), line)

    def _is_plain(self, address: str, target: str | None) -> bool:
        try:
            return self.links.page_target(address) == target
        except NotReleased:
            return True
        except BrokenLink:
            return False

    def _role(self, token: Token, line: int) -> list[Token]:
        name, content = token.meta["name"], token.content
        if name == "math":
            formula = Token("math_inline", "", 0, content=content, meta={"changed": True})
            return self._resolve(formula, [], line)
        if name not in _references.ROLES:
            return [_html(role_html(name, content), content.partition(" <")[0])]
        if name == "download" and (
            web := re.fullmatch(r"(?:(.*?) *<)?(https?://[^>\s]+)>?", content)
        ):
            link = f'<a href="{escape(web[2])}">{escape(web[1] or web[2])}</a>'
            return [_html(link, web[1] or web[2])]
        target, words = self._references.role(name, content)
        opening = Token("link_open", "a", 1, meta={"changed": True})
        return self._linked(opening, target, self._title(words), line)

    def _title(self, source: str) -> list[Token]:
        """Words for a link, which may be a title from elsewhere with links and notes of its own."""
        tokens = parser.parseInline(source)[0].children or []
        for token in tokens:
            if token.type == "myst_role":
                token.type, token.content = "text", token.content.partition(" <")[0]
        kept = (t for t in tokens if not t.type.startswith(("link", "footnote", "image")))
        return [new for token in kept for new in self._resolve(token, [], 1)]

    def _linked(
        self, opening: Token, target: str | None, inside: list[Token], line: int
    ) -> list[Token]:
        if target is None:
            return [_html("", ""), *inside] if opening.meta["changed"] else inside
        self.targets.append((line, target))
        opening.meta["target"] = opening.attrs["href"] = target
        path, _, anchor = target.partition("#")
        if path == GLOSSARY_PAGE and anchor in self._definitions:
            opening.attrs.update({"class": "term", "data-definition": self._definitions[anchor]})
        return [opening, *inside, Token("link_close", "a", -1)]

    def _media(self, token: Token, line: int) -> None:
        written = str(token.attrs["src"])
        address, token.content = self._references.located(written), plain_text(token.content)
        suffix = PurePosixPath(urlsplit(address).path).suffix.lower()
        if not token.content.strip():
            self.faults.append((line, "this image has no alt text: ![what it shows](…)"))
        if suffix in _NO_BROWSER_SHOWS.split():
            formats = "an image is a PNG, JPEG, GIF, WebP or SVG, and a video an MP4 or WebM"
            raise BrokenLink(f"browsers cannot show '{written}' in a page: {formats}")
        token.meta["target"] = self.links.image_target(address)
        token.meta["video"] = suffix in _VIDEOS
        token.meta["changed"] = suffix in _VIDEOS or address != written

    def _formula(self, token: Token) -> None:
        display = "inline" if token.type == "math_inline" else "block"
        try:
            token.meta |= {"mathml": mathml(token.content, display), "latex": tidied(token.content)}
        except ValueError as error:
            start = " ".join(token.content.split())
            start = start if len(start) <= 60 else f"{start[:60]}…"
            raise ValueError(f"cannot read the formula ({error}): {start}") from error
        for name in token.meta.get("labels", ()):
            if label := self._outline.labels.get(slugify(name)):
                token.meta["number"] = label.number


def _html(content: str, words: str) -> Token:
    return Token("html_inline", "", 0, content=content, meta={"words": words})


def _label_tables(tokens: list[Token]) -> None:
    """Gives each cell its column's heading, and marks the tables too wordy for a phone."""
    headings: list[str] = []
    row: list[str] = []
    table: dict[str, bool] = {}
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            headings, table = [], token.meta
        elif token.type == "th_open":
            headings.append(_words(following))
        elif token.type == "tr_open":
            row = []
        elif token.type == "td_open" and len(row) < len(headings):
            if heading := headings[len(row)]:
                token.attrSet("data-heading", heading)
            row.append(_words(following))
            if len(row) > 2 and sum(map(len, row)) > _ROW_ON_A_PHONE:
                table["wordy"] = True


def _with_lines(inline: Token, line: int) -> Iterator[tuple[int, list[Token]]]:
    """Each child alone, or a whole link."""
    group: list[Token] = []
    for child in inline.children or []:
        group.append(child)
        if group[0].type != "link_open" or child.type == "link_close":
            yield line, group
            line += sum(token.type.endswith("break") for token in group)
            group = []
