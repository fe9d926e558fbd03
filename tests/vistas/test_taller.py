import pytest

from vistas import taller


@pytest.fixture(scope="module")
def view():
    return taller.Taller()


def test_the_reference_finishes_each_run_and_overflows_only_when_misled(view):
    for run in view.data["pruebas"]:
        refused = [call for call in run["llamadas"] if call["rechazada"]]
        assert run["bien"] and run["leido"] > 1.5 * run["real"]
        assert bool(refused) == (run["dicha"] > run["real"])
        assert all(sum(call["partes"]) > run["real"] for call in refused)


@pytest.mark.parametrize(
    ("body", "said"),
    [("return usage['prompt_tokens']", "return usage['prompt_tokens']"), ("while 1: pass", "")],
)
def test_it_is_the_students_code_that_runs_and_its_failure_is_shown(view, monkeypatch, body, said):
    monkeypatch.setattr(taller, "SEGUNDOS", 0.2)
    reply = view.reply({"medir/prever": f"def prever(M, herramientas, usage):\n    {body}"})
    for run in reply["pruebas"]:
        assert not run["bien"] and run["final"].strip() and said in run["final"]
