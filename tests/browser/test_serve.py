"""`serve`, as an author lives it."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from coursekit.digest import folder_digest
from hosting import build_site, make_course


def test_an_edit_reloads_the_page_and_a_broken_one_shows_its_error(tmp_path, open_page):
    root = make_course(tmp_path, {"01-a.md": "# A\n\nPrimera."})
    lesson = root / "lessons/01-a.md"
    command = [sys.executable, "-m", "coursekit", "serve", "--port", "0", "--no-notebooks"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Open"))
            page = open_page(
                re.search(r"http://127.0.0.1:\d+/", line)[0] + "lecciones/a/index.html"
            )
            lesson.write_text("# A\n\nSegunda.")
            expect(page.locator("main")).to_contain_text("Segunda.")

            lesson.write_text("# A\n\nTercera.\n\n[Cuarta](no.md)")
            expect(page.locator("#build-problems")).to_contain_text("01-a.md:5: broken link")
            page.reload()
            expect(page.locator("main")).to_contain_text("Segunda.")

            (root / "lib/vacio.py").write_text(f"TEXTO = 'Quinta.'  # {root}")
            lesson.write_text("# A\n\n{eval}`__import__('vacio').TEXTO`")
            expect(page.locator("main")).to_contain_text("Quinta.")
            expect(page.locator("#build-problems")).to_have_count(0)
        finally:
            server.terminate()
    assert server.returncode == 0


def gated(root, name):
    """A lesson whose cell runs until the file `name` exists."""
    wait = f"while not os.path.exists({str(root / name)!r}): time.sleep(0.05)"
    return f"# B\n\n```{{code-cell}}\nimport os, time\n{wait}\nprint('Por', 'fin')\n```"


@contextmanager
def serve(root):
    command = [sys.executable, "-m", "coursekit", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Open"))
            yield re.search(r"http://127.0.0.1:\d+/", line)[0]
        finally:
            server.terminate()  # which it takes as Ctrl+C
            assert server.wait(30) == 0


def test_the_first_lesson_opens_before_the_rest_and_ends_as_a_build_would(tmp_path, open_page):
    first = "# A\n\nPrimera.\n\n```{code-cell}\nprint(6 * 7)\n```"
    root = make_course(tmp_path, {"01-a.md": first, "02-b.md": gated(tmp_path, "go")})
    with serve(root) as address:
        page = open_page(address + "lecciones/a")
        expect(page.locator("main")).to_contain_text("42")
        expect(page.locator("#build-progress")).to_contain_text("Running 02-b.md")
        expect(page.get_by_role("link", name="Abrir el cuaderno")).to_have_count(0)
        assert page.request.get(address + "lecciones/nada/").status == 404
        later = page.context.new_page()
        assert later.goto(address + "lecciones/b/index.html").status == 503
        expect(later.locator("main")).to_contain_text("se está preparando")

        (root / "lessons/01-a.md").write_text(first.replace("Primera", "Segunda"))
        (root / "go").touch()
        expect(later.locator("main")).to_contain_text("Por fin", timeout=60_000)
        page.bring_to_front()
        expect(page.get_by_role("link", name="Abrir el cuaderno")).to_be_visible(timeout=120_000)
        expect(page.locator("main")).to_contain_text("Segunda.", timeout=60_000)
        expect(page.locator("#build-progress")).to_have_count(0)
    assert folder_digest(root / "_site") == folder_digest(build_site(root, root / "built"))


def test_a_fault_in_a_later_lesson_is_shown_and_ctrl_c_leaves_no_half_site(tmp_path, open_page):
    root = make_course(tmp_path, {"01-a.md": "# A\n\nPrimera.", "02-b.md": "# B\n\n[B](no.md)"})
    with serve(root) as address:
        page = open_page(address + "lecciones/a/")
        expect(page.locator("#build-problems")).to_contain_text("02-b.md:3: broken link")
        (root / "lessons/02-b.md").write_text(gated(tmp_path, "never"))
        expect(page.locator("#build-progress")).to_contain_text("Running 02-b.md")
    assert not (root / "_site").exists()
