"""The widgets of one page, with the modules that they need, ready to be inlined."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from aula.modules import gather, locate
from coursekit.digest import files_under
from coursekit.lite.minify import minified
from coursekit.render.outputs import Mounted

_SHARED = "aula:shared"
_WORTH_SHARING = 80  # characters of JSON
_gathered = lru_cache(maxsize=None)(gather)


def inline_json(value: object) -> Markup:
    """JSON that cannot close the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


@lru_cache(maxsize=64)  # a rebuild packs the same data again
def _without_repeats(text: str) -> dict[str, Any]:
    """gzip only sees a repeat within 32 KB, so repeated values go to a table that page.js reads."""
    seen: Counter[str] = Counter()
    numbers: dict[str, int] = {}
    shared: list[Any] = []

    def count(value: Any) -> None:
        if len(key := repr(value)) >= _WORTH_SHARING:
            seen[key] += 1
            if seen[key] == 1 and isinstance(value, dict | list):
                for item in value.values() if isinstance(value, dict) else value:
                    count(item)

    def pack(value: Any) -> Any:
        if (key := repr(value)) in numbers:
            return {_SHARED: numbers[key]}
        if key not in seen:
            return value
        if isinstance(value, dict):
            value = {name: pack(item) for name, item in value.items()}
        elif isinstance(value, list):
            value = [pack(item) for item in value]
        if seen[key] == 1:
            return value
        numbers[key] = len(shared)
        shared.append(value)
        return {_SHARED: numbers[key]}

    count(whole := json.loads(text))
    return {"widgets": pack(whole), "shared": shared}


def minify_together(views: Iterable[Mounted]) -> None:
    """Spares each page a run of the minifier, for these views and for aula's own."""
    _gathered.cache_clear()  # once a build, so that an edit to aula shows
    folder = locate("aula/loader.js").parent
    own = [_gathered(f"aula/{name}") for name in files_under(folder) if name.endswith(".js")]
    every = [*own, *(view.sources for view in views)]
    minified({name: text for sources in every for name, text in sources.items()})


class Mounts:
    def __init__(self) -> None:
        self._sources: dict[str, str] = {}
        self._widgets: list[tuple[str, dict[str, Any]]] = []

    def view(self, view: Mounted) -> Markup:
        self._sources.update(view.sources)
        self._widgets.append((view.module, view.data))
        return Markup('<div class="mount" data-mount="{}"></div>').format(len(self._widgets) - 1)

    def module(self, name: str, data: dict[str, Any]) -> Markup:
        return self.view(Mounted(name, {} if name in self._sources else _gathered(name), data))

    def state(self) -> Markup:
        widgets = _without_repeats(json.dumps(self._widgets))
        # gzip does better with the style sheets together.
        sources = minified(dict(sorted(self._sources.items(), key=lambda s: s[0].endswith(".js"))))
        return inline_json({"sources": sources, **widgets})
