"""Turns each directive inside prose into the tokens of what it shows.

Besides markdown-it's own, it makes `fault`, `box_open` and `box_title_open` (each
with its closing token), `media`, and `myst_target`, whose meta says what kind of thing it labels.
"""

import csv
import io
import re
from collections.abc import Callable
from typing import Any

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursekit.problems import CourseError, unknown
from coursekit.read._fences import (
    CELL_CAPTION,
    CODE,
    DEEPEST,
    EVERY_BOX,
    HEADING_ID,
    INCLUDES,
    QUOTES,
    RUNNABLE,
    TITLED_BOXES,
    UNSEEN,
    Fence,
    fence_of,
    listed_name,
    shifted,
)
from coursekit.read._grammar import myst_markdown
from coursekit.read._includes import line_numbers

# The theme decides the look, so these are read and change nothing.
_LOOKS = ("class", "align", "figclass", "figwidth", "widths", "width", "color", "icon", "animate")
_OF_MEDIA = ("alt", "height", "scale", "loop", "muted")
_OF_CODE = ("caption", "linenos", "lineno-start", "number-lines", "emphasize-lines", "force")
_MARKDOWN_ITS_DEEPEST = 19  # it drops, without a word, whatever is deeper
_LATEX_LABEL = re.compile(r"\\label\{([^}]*)\}")
_LENGTH = re.compile(r"(\d+(?:\.\d+)?) *(px|%|em|rem|cm|mm|in|pt)?")


class _Expander:
    def __init__(self, state: StateCore) -> None:
        self._state, self._depth = state, 0

    def expanded(self, tokens: list[Token], source: str, first: int) -> list[Token]:
        """Each outermost block keeps its own text, which is what a notebook shows if it can."""
        lines = source.split("\n")
        result: list[Token] = []
        for token in tokens:
            if token.level == 0 and token.map:
                token.meta["source"] = "\n".join(lines[token.map[0] : token.map[1]])
        outer: dict[str, Any] = {}
        for token in shifted(tokens, first):
            outer = token.meta if token.level == 0 else outer
            if (fence := fence_of(token)) and (fence.name or fence.fault):
                outer.pop("source", None)
                result += self._directive(fence)
            elif token.nesting > 0 and token.level == _MARKDOWN_ITS_DEEPEST:
                message = "lists and quotations are nested too deep: the limit is 9"
                result += [_token("fault", (token.map or [0])[0], message), token]
            elif token.type in ("math_block", "math_block_label", "amsmath"):
                result += _formula(token.content, token.info, token.map)
            elif token.type == "inline" and (named := HEADING_ID.search(token.content)):
                result += _with_id(token, named, result.pop()) if result else [token]
            else:
                result.append(token)
        return result

    def parse(self, source: str, line: int) -> list[Token]:
        tokens: list[Token] = []
        self._state.md.block.parse(source, self._state.md, self._state.env, tokens)
        self._depth += 1
        try:
            return self.expanded(tokens, source, line)
        finally:
            self._depth -= 1

    def _directive(self, fence: Fence) -> list[Token]:
        try:
            if fence.fault:
                raise ValueError(fence.fault)
            if fence.name == "codigo" and "listings" in self._state.env:
                return _listing(fence, self._state.env["listings"])
            if fence.name in (*RUNNABLE, *INCLUDES):
                outside = (
                    "here" if fence.name in INCLUDES else "inside a box, a list or a quotation"
                )
                raise ValueError(f"{{{fence.name}}} cannot stand {outside}")
            if self._depth >= DEEPEST:
                raise ValueError(f"directives are nested past the limit of {DEEPEST}")
            return [] if fence.name in UNSEEN else _Directive(fence, self).tokens()
        except CourseError as error:
            return [_token("fault", fence.start, error.problems[0].message)]
        except (ValueError, csv.Error) as error:
            return [_token("fault", fence.start, str(error))]


class _Directive:
    def __init__(self, fence: Fence, expander: _Expander) -> None:
        self.name, self.argument, self.line = fence.name, fence.argument, fence.start
        options, self.body, self.body_line = fence.split()
        self.options = {name: str(value) for name, value in options.items()}
        self.label = self.options.get("name") or self.options.get("label", "")
        self.parse = expander.parse

    def tokens(self) -> list[Token]:
        makers: list[tuple[Any, Callable[[], list[Token]], tuple[str, ...]]] = [
            (EVERY_BOX, self._box, ("open", "nonumber")),
            (CODE, self._code, _OF_CODE),
            (("figure", "image", "video"), self._media, _OF_MEDIA),
            (("table", "list-table", "csv-table"), self._table, ("header-rows", "header", "delim")),
            (("math",), self._math, ("nowrap",)),
            ((*QUOTES, "rubric"), self._quotation, ()),
            ((CELL_CAPTION,), self._cell_caption, ()),
        ]
        make, own = next((make, own) for names, make, own in makers if self.name in names)
        known = ("name", "label", *own, *_LOOKS)
        if stray := [name for name in self.options if name not in known]:
            raise ValueError(unknown(f"{{{self.name}}} option", stray[0], known))
        return make()

    def _target(self, kind: str, title: str) -> list[Token]:
        meta = {"kind": kind, "title": title}
        return [_token("myst_target", self.line, self.label, **meta)] if self.label else []

    def _box(self) -> list[Token]:
        style, title = EVERY_BOX[self.name]
        body, line = self.body, self.body_line
        if self.name == "exercise" and self.argument:
            title = f"{title}: {self.argument}"
        elif self.name == "solution":
            pass  # its argument is its exercise's label
        elif self.name not in TITLED_BOXES:
            title = self.argument or title
        elif self.argument:
            body, line = f"{self.argument}\n{body}", line - 1
        classes = self.options.get("class", "").replace(",", " ").split()
        style = next((TITLED_BOXES[name][0] for name in classes if name in TITLED_BOXES), style)
        folded = style == "desplegable" or bool({"dropdown", "toggle"} & set(classes))
        folded |= "open" in self.options
        shown = self.options.get("open", "false") != "false" or "toggle-shown" in classes
        meta = {"style": style, "folded": folded, "open": shown}
        heading = self._wrap("box_title", [_token("inline", self.line, title)], **meta)
        box = self._wrap("box", [*heading, *self.parse(body, line)], **meta)
        return [*self._target("", title), *box]

    def _code(self) -> list[Token]:
        code = self.body.strip("\n") + "\n"
        start = self.options.get("lineno-start") or self.options.get("number-lines") or "1"
        if not start.isdecimal():
            raise ValueError(f"the first line's number must be a number, not '{start}'")
        numbered = {"linenos", "lineno-start", "number-lines"} & set(self.options)
        marked = self.options.get("emphasize-lines")
        block = _token("fence", self.line, code, first=int(start) if numbered else None)
        block.meta["marked"] = tuple(line_numbers(marked, code.count("\n")) if marked else ())
        block.info = self.argument
        return self._captioned("Código", self.options.get("caption", ""), [block])

    def _media(self) -> list[Token]:
        if not self.argument:
            raise ValueError(f"{{{self.name}}} needs a file's name after it")
        if self.name == "image" and self.body.strip():
            raise ValueError("{image} takes no text; for a caption, use {figure}")
        caption = self.parse(self.body, self.body_line)
        title = next((token.content for token in caption if token.type == "inline"), "")
        alt = self.options.get("alt") or title
        if not alt:
            raise ValueError(f"this {self.name} has no alt text: add ':alt: what it shows'")
        image = _token("media", self.line, alt, style=self._size(), loop="loop" in self.options)
        image.attrs = {"src": self.argument}
        kind = "" if self.name == "image" else "Figura"
        inside = [image, *self._caption(kind, caption)]
        return [*self._target(kind, title), *self._wrap("figure", inside)]

    def _cell_caption(self) -> list[Token]:
        caption = self._caption("Figura", self.parse(self.body, self.body_line))
        return [*self._target("Figura", self.body.strip()), *caption[1:-1]]

    def _size(self) -> str:
        rules = []
        for name, rule in (("width", "width"), ("height", "max-height"), ("scale", "zoom")):
            if written := self.options.get(name):
                if not (length := _LENGTH.fullmatch(written)):
                    raise ValueError(f":{name}: takes a size such as 300px or 50%, not '{written}'")
                unit = "%" if name == "scale" else length[2] or "px"
                rules.append(f"{rule}: {length[1]}{unit}")
        return "; ".join(rules)

    def _table(self) -> list[Token]:
        if self.name == "table":
            return self._captioned("Tabla", self.argument, self.parse(self.body, self.body_line))
        headers = self.options.get("header-rows", "0")
        if headers not in ("0", "1"):
            raise ValueError(f":header-rows: may be 0 or 1, not '{headers}'")
        rows = self._list_rows() if self.name == "list-table" else self._csv_rows()
        if not rows:
            raise ValueError(f"this {{{self.name}}} has no rows")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                cells = f"{len(row)} cells, and the first has {len(rows[0])}"
                raise ValueError(f"row {number} of this {{{self.name}}} has {cells}")
        heads = int(headers == "1" or "header" in self.options)
        table: list[Token] = []
        for part, cell, its_rows in (("thead", "th", rows[:heads]), ("tbody", "td", rows[heads:])):
            lines = [[t for one in row for t in self._wrap(cell, one)] for row in its_rows]
            inside = [token for line in lines for token in self._wrap("tr", line)]
            table += self._wrap(part, inside) if inside else []
        return self._captioned("Tabla", self.argument, self._wrap("table", table))

    def _list_rows(self) -> list[list[list[Token]]]:
        rows: list[list[list[Token]]] = []
        depth = 0
        for token in self.parse(self.body, self.body_line):
            depth += min(token.nesting, 0)
            if depth >= 4:
                rows[-1][-1].append(token)
            elif not token.type.startswith(("bullet_list", "list_item")):
                raise ValueError("a {list-table} holds a list of rows, each a list of cells")
            elif token.type == "list_item_open":
                (rows if depth == 1 else rows[-1]).append([])
            depth += max(token.nesting, 0)
        return [[cell[1:2] if len(cell) == 3 else cell for cell in row] for row in rows]

    def _csv_rows(self) -> list[list[list[Token]]]:
        delimiter = self.options.get("delim", ",").replace("tab", "\t")
        if len(delimiter) != 1:
            raise ValueError(":delim: takes one character, or 'tab'")
        text = f"{self.options.get('header', '')}\n{self.body}"
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        rows = [row for row in reader if any(cell.strip() for cell in row)]
        if (
            rows
            and "delim" not in self.options
            and len(rows[0]) == 1
            and re.search("[;\t]", rows[0][0])
        ):
            raise ValueError(
                "its columns are not separated by commas: add ':delim: ;' or ':delim: tab'"
            )
        return [[[_token("inline", self.line, cell.strip())] for cell in row] for row in rows]

    def _math(self) -> list[Token]:
        formulas = re.split(r"\n\s*\n", f"{self.argument}\n{self.body}".strip())
        first, *others = formulas
        place = [self.line, self.line + 1]
        rest = [token for formula in others for token in _formula(formula, "", place)]
        return [*_formula(first, self.label, place), *rest]

    def _quotation(self) -> list[Token]:
        if self.name == "rubric":
            title = _token("inline", self.line, f"**{self.argument}**")
            return [*self._target("", self.argument), *self._wrap("p", [title])]
        body = re.sub(r"^-{2,3} ", "— ", f"{self.argument}\n{self.body}", flags=re.MULTILINE)
        return [
            *self._target("", ""),
            *self._wrap("blockquote", self.parse(body, self.body_line - 1)),
        ]

    def _captioned(self, kind: str, title: str, inside: list[Token]) -> list[Token]:
        caption = self._wrap("p", [_token("inline", self.line, title)]) if title else []
        if caption := self._caption(kind, caption):
            inside = self._wrap("figure", [*caption, *inside])
        return [*self._target(kind, title), *inside]

    def _caption(self, kind: str, inside: list[Token]) -> list[Token]:
        if kind and self.label:
            inside = inside or self._wrap("p", [_token("inline", self.line)])
            first = next((token for token in inside if token.type == "inline"), inside[0])
            first.meta["numbered"] = self.label
        return self._wrap("figcaption", inside) if inside else []

    def _wrap(self, tag: str, inside: list[Token], **meta: object) -> list[Token]:
        place = [self.line, self.line + 1]
        opening = Token(f"{tag}_open", tag, 1, map=place, meta=meta, block=True)
        return [opening, *inside, Token(f"{tag}_close", tag, -1, meta=meta, block=True)]


def _token(kind: str, line: int, content: str = "", /, **meta: object) -> Token:
    children: list[Token] | None = [] if kind == "inline" else None
    return Token(kind, "", 0, map=[line, line + 1], content=content, meta=meta, children=children)


def _listing(fence: Fence, listings: dict[str, str]) -> list[Token]:
    name = listed_name(fence)
    code = _token("fence", fence.start, listings.get(name, ""), listing=name)
    code.info = "python"
    return [code]


def _formula(latex: str, label: str, place: list[int] | None) -> list[Token]:
    line = place[0] if place else 0
    labels = [name for name in (label, *_LATEX_LABEL.findall(latex)) if name]
    if len(labels) > 1:
        return [_token("fault", line, "a formula takes one label: split it in two")]
    formula = _token("math_block", line, _LATEX_LABEL.sub("", latex).strip(), labels=labels)
    return [*(_token("myst_target", line, name, kind="Ecuación") for name in labels), formula]


def _with_id(inline: Token, named: re.Match[str], opening: Token) -> list[Token]:
    """`{#id}` at the end of a heading is a target before it."""
    if opening.type != "heading_open":
        return [opening, inline]
    inline.content = inline.content[: named.start()]
    opening.meta.pop("source", None)
    return [_token("myst_target", opening.map[0] if opening.map else 0, named[1]), opening, inline]


def _expand(state: StateCore) -> None:
    if not state.inlineMode:
        state.tokens[:] = _Expander(state).expanded(state.tokens, state.src, 0)


parser = myst_markdown(comments=False)
outline_parser = myst_markdown(comments=False).disable(["inline", "github-tasklists"])
for _parser in (parser, outline_parser):
    _parser.core.ruler.after("block", "directives", _expand)
