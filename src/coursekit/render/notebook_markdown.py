"""A lesson's Markdown as a notebook needs it: the site's addresses, and HTML left as text."""

import re

from coursekit.read.inline import VERBATIM, substitute
from coursekit.render.links import BrokenLink, Links, NotReleased

ROOT = "../../"  # from lite/notebooks/

_INLINE_LINK = r"(?P<image>!?)\[(?:[^\]\\]|\\.)*\]\("
_REFERENCE = r"^ *\[[^\]\n]+\]: *"
_LINKS = re.compile(
    rf"{VERBATIM}|(?P<head>{_INLINE_LINK}|{_REFERENCE})(?P<found><[^>\n]+>|[^\s)]+)", re.MULTILINE
)
_WHOLE_LINKS = re.compile(
    rf"{VERBATIM}|\[(?P<words>(?:[^][\\]|\\.)*)\]\((?P<found><[^>\n]+>|[^\s)]+)[^)]*\)",
    re.MULTILINE,
)
_TAGS = re.compile(rf"{VERBATIM}|<\w+://[^>\s]+>|(?P<found><)", re.MULTILINE)


def for_notebook(source: str, links: Links) -> str:
    def address(match: re.Match[str]) -> str:
        written = match["found"].strip("<>")
        try:
            target = links.image_target(written) if match["image"] else links.page_target(written)
        except (BrokenLink, ValueError):
            target = None  # rendering the page reports it
        return match["head"] + (ROOT + target if target else written)

    def unless_held_back(match: re.Match[str]) -> str:
        try:
            links.page_target(match["found"].strip("<>"))
        except (BrokenLink, ValueError) as error:
            return match["words"] if isinstance(error, NotReleased) else match[0]
        return match[0]

    source = substitute(_WHOLE_LINKS, source, unless_held_back)
    return substitute(_TAGS, substitute(_LINKS, source, address), lambda _: "&lt;")
