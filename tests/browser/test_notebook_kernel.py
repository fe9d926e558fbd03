"""What a student finds in a notebook. One kernel serves all, on plain HTTP under a sub-path."""

import pytest
from playwright.sync_api import expect

from browser import one_lesson
from browser.notebooks import PANEL, Notebook
from coursekit.lite.archives import make_wheel
from coursekit.lite.interpreter import kernel_modules
from fake_pyodide import make_distribution
from hosting import CLASSROOM_HOST, serving


@pytest.fixture(scope="module")
def notebook(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("kernel")
    make_distribution(folder / "pyodide")
    wheel = make_wheel("extra_de_prueba", "1", {"extra_de_prueba.py": b"VALOR = 7"})
    (folder / "extra_de_prueba-1-py3-none-any.whl").write_bytes(wheel)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIP_NO_INDEX", "1")
        patch.setenv("PIP_FIND_LINKS", str(folder))
        settings = 'paquetes = ["extra_de_prueba==1"]'
        site = one_lesson.build(folder, settings=settings, pyodide=folder / "pyodide")
    with serving(site, "/curso/", CLASSROOM_HOST) as root, browser.new_context() as context:
        yield Notebook.open(context.new_page(), root, one_lesson.NAME)


def test_a_widget_is_there_on_opening_and_none_travels_both_ways(notebook):
    button = notebook.widget("piezas/eco.js").get_by_role("button")
    expect(button).to_have_text('{"nada":null}')
    button.click()
    expect(button).to_have_text("[None]")


def test_a_skipped_cell_is_pointed_out_and_can_be_run(notebook):
    cell = notebook.cell(notebook.index("print(saludo())"))
    notebook.run("globals().pop('saludo', None)")
    notebook.command("notebook:clear-all-cell-outputs")
    cell.get_by_role("button", name="Ejecutar esta celda").click()
    notebook.page.get_by_role("button", name="Ejecutarlas").click()
    expect(cell.locator(".jp-OutputArea-output")).to_have_text("hola")


def test_prices_in_a_table_are_no_formula(notebook):
    table = "| a | b |\\n|-|-|\\n| $5 | $x^2$ |\\n| 3 $ | `$` y $10 |"
    notebook.run(f"from IPython.display import Markdown\nMarkdown('{table}')")
    cells = notebook.page.locator(".jp-OutputArea-output td")
    expect(cells.locator("mjx-container")).to_have_count(1)
    assert [cells.nth(n).inner_text() for n in (0, 2, 3)] == ["$5", "3 $", "$ y $10"]


def test_links_lead_to_the_site(notebook):
    for name, end in [("Curso", "index.html"), ("la página", "lecciones/uno/index.html")]:
        link = notebook.page.get_by_role("link", name=name, exact=True)
        assert link.evaluate("a => a.pathname") == f"/curso/{end}"


def test_supplied_cells_cannot_be_deleted(notebook):
    before = len(notebook.cells())
    notebook.page.evaluate(f"{PANEL}.content.activeCellIndex = {notebook.index('import saludo')}")
    notebook.command("notebook:delete-cell")
    assert len(notebook.cells()) == before


def test_the_menus_are_in_spanish(notebook):
    notebook.page.get_by_role("menuitem", name="Celda").click()
    expect(notebook.page.get_by_role("menuitem", name="Insertar celda debajo")).to_be_visible()
    notebook.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print(open('datos/año 1.txt', encoding='utf-8').read())", "ñandú"),
        ("import extra_de_prueba; print(extra_de_prueba.VALOR * 6)", "42"),
        ("import matplotlib; print(matplotlib.COLOUR)", "azul"),
        ("import inspect, saludos; print(inspect.getsource(saludos.saludo))", "return 'hola'"),
        ("import ipywidgets\n%pip install ipywidgets\nprint('sigue')", "sigue"),
        ("!pip install ipywidgets\nprint('sigue')", "sigue"),
        ("%pip install pandas", "no se puede instalar «pandas»"),
        ("!pip install -q pandas", "no se puede instalar «pandas»"),
        ("import micropip\nawait micropip.install('pandas')", "no se puede instalar «pandas»"),
        ("%pip list", "no hay terminal"),
        ("!ls", "no hay terminal"),
        ("exit()", "no hace falta cerrar Python"),
        ("import sys; sys.exit(1)", "no hace falta cerrar Python"),
        ("input('¿Nombre?')", "no se puede pedir un texto con input()"),
        ("from pyodide.http import open_url; open_url('/courses/lib/no.py')", "No existe"),
        ("for n in range(20_000): print(n)", "La celda escribe demasiado"),
    ],
)
def test_the_kernel_gives(notebook, code, expected):
    assert expected in notebook.run(code)


def test_all_that_check_allows_can_be_imported(notebook):
    code = f"""\
missing = []
for name in {sorted(kernel_modules() - {"this"})}:
    try:
        __import__(name)
    except ImportError:
        missing.append(name)
print(missing)"""
    assert notebook.run(code).endswith("[]\n")


def test_html_in_an_output_stays_text(notebook):
    html = "<img src=x onerror='window.ran = 1'><b>hola</b>"
    index = notebook.add(f"print({html!r})\n{html!r}")
    notebook.run_cell(index)
    outputs = notebook.cell(index).locator(".jp-OutputArea-output")
    expect(outputs).to_contain_text([html, html])
    assert outputs.locator("img, b").count() == 0


def test_a_restart_stops_a_hung_cell_and_keeps_the_code(notebook):
    page, code = notebook.page, "while True:\n    print('otra vez')"
    cell = notebook.cell(notebook.add(code))
    cell.get_by_role("button", name="Ejecutar esta celda").click()
    expect(cell).to_contain_text("La celda escribe demasiado", timeout=60_000)
    page.get_by_role("button", name="Reiniciar Python").click()
    expect(page.get_by_text("Python se está cargando")).to_be_visible()
    notebook.wait()
    assert notebook.cells()[-1]["source"] == code
    assert notebook.run("print(6 * 7)") == "42\n"
    expect(notebook.widget("piezas/eco.js")).to_have_text('{"nada":null}')


@pytest.mark.emulation
def test_it_follows_the_dark_theme_and_fits_a_phone(notebook):
    page = notebook.page
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.wait_for_function(
        """() => [...document.querySelectorAll("html, #aula-bar, .jp-WindowedPanel-outer")]
            .every(node => node.scrollWidth <= 360)"""
    )
    expect(page.get_by_role("button", name="Reiniciar Python")).to_be_in_viewport(ratio=1)
