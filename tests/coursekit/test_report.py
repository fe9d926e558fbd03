import codecs
import csv
import io
import json

import pytest

from coursekit.problems import CourseError
from coursekit.report import write_answer_keys, write_report
from small_course import MULTIPLE, SAMPLE, SAMPLE_2, SINGLE, catalogue, read, sample_progress

CATALOGUE = catalogue()


def export(name, questions=None, **changes):
    blank = {"questions": questions or {}, "exercises": {}, "feedback": {}}
    return json.dumps(sample_progress() | blank | {"student": name} | changes)


def answered(*chosen, correct=False, at=1, **more):
    return {"tries": [{"at": at, "correct": correct, "chosen": list(chosen), **more}]}


@pytest.fixture
def report(tmp_path):
    def run(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        problems = write_report(tmp_path, CATALOGUE, tmp_path)
        text = (tmp_path / "informe.csv").read_text(encoding="utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text), delimiter=";"))
        return rows, (tmp_path / "informe.html").read_text(encoding="utf-8"), problems

    return run


def test_the_sample_of_version_1_is_counted_for_a_spanish_excel(report, tmp_path):
    [row], page, problems = report({"Ana_123/entrega.json": SAMPLE.read_bytes(), ".DS_Store": "x"})
    raw = (tmp_path / "informe.csv").read_bytes()
    assert raw.startswith(codecs.BOM_UTF8 + b"Nombre;") and raw.endswith(b"\r\n")
    assert list(row.values()) == [
        *("Ana Núñez", "1", "01/01/2026 10:15", "2", "2", "1", "50,0", "1", "1", "1", "0"),
        *("1", "", "sí", "Más ejemplos; el último, difícil."),
        *("1", "1", "", ""),
        *("", "Ana Núñez", "Ana_123/entrega.json", ""),
    ]
    assert "autoevaluaciones, no exámenes" in page and "Más ejemplos" in page
    assert problems == [] and report({})[2] == []  # nor does it trip on its own output


def test_version_2_joins_version_1_and_retired_work_stays_in_the_report(report):
    gone = export("Luis", {"tres/vieja": answered("a", typed="42")})
    files = {"1.json": SAMPLE.read_bytes(), "2.json": SAMPLE_2.read_bytes(), "3.json": gone}
    [ana, luis], page, problems = report(files)
    assert problems == [] and (ana["Ficheros"], ana["Resueltos"]) == ("2", "1")
    assert ana["Ya no está en el curso: ejercicio dos/retirado"] == "resuelto a la primera"
    assert luis["Ya no está en el curso: pregunta tres/vieja"] == "sin acertar"
    assert luis["Ya no está en el curso: ejercicio dos/retirado"] == ""
    assert "&lt;b&gt;año&lt;/b&gt;" in page and "<pre>42</pre>" in page


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_reads_the_same(report, encoding):
    text = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert report({"a.json": text.encode(encoding)})[0][0]["Nombre"] == "Ana Núñez"


@pytest.mark.parametrize("name", ["=1+1", "+34", "-2", "@SUMA(A1)", "\t=1", "\0=1;\n=2"])
def test_a_formula_stays_text(report, name):
    feedback = {"uno": {"at": 1, "useful": False, "comment": name}}
    [row], _, _ = report({"a.json": export(name, feedback=feedback)})
    assert row["Nombre"][0] == row["Lección uno: comentario"][0] == "'"


def test_html_stays_text(report):
    markup = "<img src=x onerror=alert(1)>"
    feedback = {"uno": {"at": 1, "useful": True, "comment": markup}}
    hostile = export(markup, {"dos/suma": answered(typed=markup)}, feedback=feedback)
    _, page, _ = report({"a.json": hostile, "b.json": export("B", course=markup)})
    assert "<img" not in page and page.count("&lt;img") == 6


def test_several_files_of_one_student_are_joined_and_the_first_try_is_the_earliest(report):
    rows, _, _ = report(
        {
            "a.json": export("José  Peña", {"uno/recuerda": answered(correct=True, at=9)}),
            "b.json": export("jose peña", {"uno/recuerda": answered(), "dos/suma": answered()}),
            "c.json": export("Jose Pena", {"uno/retirada": answered(correct=True)}),
        }
    )
    columns = ("Nombre", "Ficheros", "Acertadas", "Acertadas a la primera")
    assert [[row[column] for column in columns] for row in rows] == [
        ["Jose Pena", "1", "0", "0"],
        ["José Peña", "2", "1", "0"],
    ]


def test_the_most_missed_question_comes_first_with_its_commonest_wrong_answer(report):
    weights, _, sometimes = (option.id for option in read("pregunta", SINGLE).options)
    tools = read("pregunta", MULTIPLE).options[0].id
    work = [
        {"uno/recuerda": answered(weights), "uno/ocupa": answered(tools)},
        {"uno/recuerda": answered(sometimes), "dos/suma": answered(typed="4 840")},
        {"uno/recuerda": answered(sometimes), "dos/suma": answered(typed="4840")},
    ]
    _, page, _ = report({f"{i}.json": export(f"E{i}", one) for i, one in enumerate(work)})
    first, second, third = page.split('class="miss"')[1:]
    assert "3 de 3" in first and "repetida (2)" in first and "A veces" in first
    assert "repetida (2)" in second and "4840" in second
    assert "sin marcar (1)" in third and "Va entera" in third


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (export("B")[:99], "damaged"),
        ("", "damaged"),
        (b"%PDF\0", "not a text file"),
        ("[1]", "not a progress file"),
        (export("B", version=3), "newer"),
        (export("B", course="otro"), "'otro'"),
        (export("B", {"uno/recuerda": {"tries": []}}), "questions.uno/recuerda.tries"),
        (export("B", exported=10**20), "exported"),
        (export("B", extra=json.loads("[" * 100 + "]" * 100)), "limit of 100"),
        ("[" * 100_000, "limit of 100"),
        (" " * 6_000_000, "limit of 5 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_and_the_rest_are_counted(report, content, words):
    rows, page, [problem] = report({"a.json": export("A"), "mal.json": content})
    assert problem.path.name == "mal.json" and words in problem.message
    assert [row["Nombre"] for row in rows] == ["A"] and "mal.json" in page


@pytest.mark.parametrize(("name", "words"), [("", "no progress file"), ("falta", "not a folder")])
def test_nothing_to_count_is_an_error(tmp_path, name, words):
    with pytest.raises(CourseError, match=words):
        write_report(tmp_path / name, CATALOGUE, tmp_path)


def test_the_answer_keys_hold_every_answer_hint_and_solution(tmp_path):
    write_answer_keys(CATALOGUE, tmp_path / "claves" / "soluciones.html")
    page = (tmp_path / "claves" / "soluciones.html").read_text(encoding="utf-8")
    assert page.count('aria-label="Correcta"') == 5
    for words in ("3 280", "±0,01", "Los pesos no cambian", "rebanada", "primeros", "len(M) - n"):
        assert words in page
