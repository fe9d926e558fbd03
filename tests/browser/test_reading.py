"""The reader's place, the glossary's index, search, and what a phone has to fetch and fit."""

import gzip

import pytest
from playwright.sync_api import expect

from hosting import ENTRIES

LESSON = "lecciones/estado-y-memoria/index.html"


@pytest.mark.parametrize("width", [360, 1280])
def test_reload_and_back_keep_the_readers_place(open_page, site_url, width):
    page = open_page(f"{LESSON}#no-existe", viewport={"width": width, "height": 640})
    page.locator("details.desplegable > summary").first.click()
    card = page.locator(".aula-quiz").nth(2)
    card.evaluate("node => scrollBy(0, node.getBoundingClientRect().top + 40)")

    def leave_and_return():
        page.goto(f"{site_url}glosario/index.html")
        page.go_back()

    for come_back in (page.reload, leave_and_return):
        come_back()
        page.wait_for_selector("html[data-ready]")
        page.wait_for_function(
            "node => Math.abs(node.getBoundingClientRect().top + 40) < 3", arg=card.element_handle()
        )
        expect(page.locator("details.desplegable").first).to_have_attribute("open", "")

    page.goto(f"{site_url}index.html")
    page.goto(f"{site_url}{LESSON}#no-existe")
    page.wait_for_selector("html[data-ready]")
    assert page.evaluate("scrollY") == 0


def test_the_glossary_has_an_index(open_page):
    page = open_page("glosario/index.html")
    index = page.get_by_role("navigation", name="Índice del glosario")
    index.get_by_role("link", name="V", exact=True).click()
    expect(page.locator("#ventana")).to_be_in_viewport()
    index.get_by_text("Todos los términos").click()
    index.get_by_role("link", name="token", exact=True).click()
    expect(page.locator("#token")).to_be_in_viewport()


def test_search_understands_questions_inflection_and_english(open_page):
    page = open_page("buscar/index.html")
    titles = page.locator("#results a")
    for query, first in [
        ("qué es un token", "token"),
        ("ventana de contexto", "ventana"),
        ("ventanas", "ventana"),
        ("prompt injection", "inyección de instrucciones"),
    ]:
        page.fill("#q", query)
        expect(titles.first).to_have_text(first)
    page.fill("#q", "tamano")
    expect(page.locator("mark").first).to_contain_text("tamaño", ignore_case=True)
    page.fill("#q", "RAG")
    assert {mark.upper() for mark in page.locator("mark").all_inner_texts()} <= {"RAG"}


def test_the_symptom_card_shows_every_column_on_a_phone(open_page):
    page = open_page("paginas/sintomas/index.html", viewport={"width": 320, "height": 640})
    table = page.locator(".table").first
    assert table.evaluate("node => node.scrollWidth <= node.clientWidth")
    fix = table.locator("td:last-child").first
    label = fix.evaluate("cell => getComputedStyle(cell, '::before').content")
    # Firefox gives the rule as it is written, and Chromium the text that it makes.
    assert "Arreglo" in label.replace("attr(data-heading)", fix.get_attribute("data-heading"))


def test_every_lesson_weighs_under_150_kb_with_its_fonts(site):
    fonts = sum(font.stat().st_size for font in site.glob("fuentes/*.woff2"))
    pages = {entry.page for entry in ENTRIES if entry.kind != "page"}
    pages |= {"glosario/index.html", "progreso/index.html"}
    weights = {page: fonts + len(gzip.compress((site / page).read_bytes(), 6)) for page in pages}
    assert fonts > 0
    assert {page: weight for page, weight in weights.items() if weight > 150_000} == {}
