"""A cell's Markdown and LaTeX outputs, once the student has run it."""

from playwright.sync_api import expect

from browser.pages import LessonPage
from hosting import build_site, make_course, serving

CELL = """\
from IPython.display import Markdown, Math, display
display(Markdown("| fruta | kilos |\\n|---|---|\\n| pera | 2 |"), Math("x^2"))"""
MORE = """
print("después")
class Marcado:
    def _repr_html_(self):
        return "<b>negrita</b>"
display(Markdown("$5 y $10 <img src=a.png> ![foto](b.png)"), Marcado())"""
LESSON = f"""\
---
titulo: Uno
---

```{{code-cell}} python
{CELL}
```

```{{code-cell}} python
:tags: [hide-output]
print("plegada")
```
"""


def test_an_edited_table_is_still_a_table(tmp_path, new_context, axe):
    site = build_site(make_course(tmp_path / "course", {"01-uno.md": LESSON}), tmp_path / "site")
    (libraries,) = site.glob("lite/static/*/modules/rendering.zip")
    page, asked = new_context().new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    with serving(site, "/curso/") as root:
        lesson = LessonPage.open(page, root + "lecciones/uno/index.html")
        cell = lesson.cell("fruta")
        own = cell.locator(".aula-own")
        assert lesson.run(cell, "1 + 1") == "2"
        assert not [url for url in asked if libraries.name in url]

        aside = libraries.rename(tmp_path / "aside")
        assert "| pera | 2 |\n$\\displaystyle x^2$" in lesson.run(cell, CELL)
        aside.rename(libraries)

        lesson.run(cell, CELL.replace("pera", "higo") + MORE)
        expect(cell.get_by_role("cell")).to_have_text(["higo", "2"])
        expect(own.locator(".maths math msup")).to_be_visible()
        assert own.locator("> :is(pre, .rendered)").all_inner_texts()[2:] == [
            "después",
            "$5 y $10 <img src=a.png> ![foto](b.png)",
            "<b>negrita</b>",
        ]
        assert not axe(page)

        cell.get_by_role("button", name="Volver al original").click()
        expect(own).to_be_hidden()
        expect(cell.get_by_role("cell")).to_have_text(["pera", "2"])

        folded = lesson.cell("plegada")
        assert lesson.run(folded, "print('mía')") == "mía"
        expect(folded.get_by_text("Ver la salida")).to_be_hidden()
        folded.get_by_role("button", name="Volver al original").click()
        expect(folded.get_by_text("Ver la salida")).to_be_visible()
