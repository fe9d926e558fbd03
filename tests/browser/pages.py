"""Drives the cells of a reading page, in a Playwright page.

lesson = LessonPage.open(page, site_url + "lecciones/tokens/index.html")
assert lesson.run(lesson.cell("import json"), "print(1 + 1)") == "2"
lesson.wake("vistas/tokens.js").get_by_role("textbox")
"""

from playwright.sync_api import expect

TIMEOUT = 120_000
PASTE = """(editor, text) => {
    const event = new Event("paste", {bubbles: true, cancelable: true});
    editor.dispatchEvent(Object.assign(event, {clipboardData: {getData: () => text}}));
}"""


class LessonPage:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(TIMEOUT // 2)
        page.wait_for_selector("html[data-ready]")

    @classmethod
    def open(cls, page, address):
        page.goto(address)
        return cls(page)

    def _first(self, test, argument):
        cells = self.page.locator("[data-cell]")
        index = cells.evaluate_all(f"(cells, x) => cells.findIndex(cell => {test})", argument)
        assert index >= 0, f"no cell has {argument!r}"
        return cells.nth(index)

    def cell(self, text):
        """The first cell or exercise that holds `text` now. It stays the same one once edited."""
        return self._first("cell.textContent.includes(x)", text)

    def edit(self, cell, source):
        if not cell.locator(".cm-content").count():
            cell.locator(".aula-tools").get_by_role("button", name="Editar").click()
        cell.locator(".cm-content").press("ControlOrMeta+a")
        if self.page.context.browser.browser_type.name == "firefox":
            cell.locator(".cm-content").evaluate(PASTE, source)  # insert_text adds a first line
        else:
            self.page.keyboard.insert_text(source)

    def start(self, cell, source=None):
        if source is not None:
            self.edit(cell, source)
        cell.locator(".aula-tools button").first.click()

    def wait(self, cell):
        expect(cell).not_to_have_attribute("data-busy", "", timeout=TIMEOUT)

    def run(self, cell, source=None):
        """Run a cell, or check an exercise, to its end. Gives what it printed and raised."""
        self.start(cell, source)
        self.wait(cell)
        return "\n".join(cell.locator(".aula-own > :is(pre, .aula)").all_text_contents())

    def wake(self, module):
        """Press «Activar» over the first view that `module` draws, and give a locator for it."""
        view = f'.aula[data-module="{module}"][data-ready]'
        cell = self._first("cell.querySelector(x)", view)
        cell.locator(".aula-wake button").click()
        expect(cell).to_have_attribute("data-awake", "", timeout=TIMEOUT)
        self.wait(cell)
        return cell.locator(view).first
