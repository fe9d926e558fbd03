"""A page written in Jupyter Book's MyST, as a student uses it."""

from playwright.sync_api import expect

from browser.pages import LessonPage
from hosting import build_site, serving
from myst_course import myst_course


def test_tagged_cells_run_and_an_exact_answer_is_right(new_context, tmp_path):
    with serving(build_site(myst_course(tmp_path), tmp_path / "_site")) as root:
        page = new_context(viewport={"width": 360, "height": 800}).new_page()
        lesson = LessonPage.open(page, f"{root}lecciones/lluvia/index.html")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        # `g` comes from a removed cell, and the cell just above this one raises.
        assert lesson.run(lesson.cell("plegada"), "print(g)") == "9.80665"

        page.get_by_label("Tu respuesta").fill("9.80665")
        page.keyboard.press("Enter")
        expect(page.locator(".activity")).to_contain_text("¡Correcto!")

        page.get_by_label("Nota 1").click()
        expect(page.locator(".notes li:target")).to_contain_text("Según la estación")
