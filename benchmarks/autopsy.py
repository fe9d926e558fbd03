"""How often the autopsy is right on labelled facts, and what each further autopsy costs.

    python benchmarks/autopsy.py [LABELS]

LABELS has one `file|label|fact` a line, with files relative to it. A label is kept, reworded,
dropped or never. Without it, only the cost is measured, on a generated session.
"""

import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "courses" / "llm-agents"))

from _timing import seconds

from contexto.autopsia import autopsia
from contexto.transcripciones import abrir

RIGHT = {
    "kept": {"presente"},
    "reworded": {"presente"},
    "dropped": {"resumido", "vaciado", "descartado"},
    "never": {"nunca"},
}
LARGE = 2_000_000  # bytes; below this, a fact's fixed cost is most of its time
OUTCOMES = ("sure and right", "unsure and right", "unsure and wrong", "sure and wrong")


def cost(data: bytes, facts: list[str]) -> list[float]:
    """Each fact's autopsy, after a first one, over the time that parsing the JSONL takes."""
    parse = min(seconds(lambda: list(map(json.loads, data.splitlines()))) for _ in range(3))
    transcript = abrir(data)
    autopsia(transcript, "warming up")
    return [seconds(partial(autopsia, transcript, fact)) / parse for fact in facts]


def generated() -> bytes:
    code = Path(json.decoder.__file__).read_text("utf-8")[:6_000]
    messages: list[object] = [{"role": "user", "content": "La clave del almacén es 4417."}]
    for n in range(700):
        call = {"type": "tool_use", "id": f"t{n}", "name": "Read", "input": {"path": f"{n}.py"}}
        result = {"type": "tool_result", "tool_use_id": f"t{n}", "content": f"{n}{code}"}
        messages.append({"role": "assistant", "content": [call]})
        messages.append({"role": "user", "content": [result]})
    return "\n".join(map(json.dumps, messages)).encode()


def judge(labels: Path) -> list[float]:
    files: dict[str, list[tuple[str, str]]] = {}
    for line in labels.read_text("utf-8").splitlines():
        name, label, fact = line.split("|", 2)
        files.setdefault(name, []).append((label, fact))
    tally: Counter[tuple[str, str]] = Counter()
    ratios = []
    for name, facts in files.items():
        data = (labels.parent / name).read_bytes()
        if len(data) >= LARGE:
            ratios += cost(data, [fact for _, fact in facts])
        transcript = abrir(data)
        for label, fact in facts:
            verdict = autopsia(transcript, fact)
            right = verdict.causa in RIGHT[label]
            outcome = (
                f"{'sure' if verdict.segura else 'unsure'} and {'right' if right else 'wrong'}"
            )
            tally[label, outcome] += 1
            if outcome != OUTCOMES[0]:
                print(f"{outcome}: {name}, {label}, judged {verdict.causa}: {fact}")
    for outcome in OUTCOMES:
        n = sum(tally[label, outcome] for label in RIGHT)
        each = ", ".join(f"{label} {tally[label, outcome]}" for label in RIGHT)
        print(f"{outcome}: {n} of {tally.total()}, {n / tally.total():.0%} ({each})")
    return ratios


def main() -> None:
    facts = ["clave 4417", "no toques migraciones", "shop/cart.py", "the cache holds 12 entries"]
    ratios = (judge(Path(sys.argv[1])) if sys.argv[1:] else []) or cost(generated(), facts)
    spread = f"median {median(ratios):.2f}, worst {max(ratios):.2f}"
    print(f"a further autopsy / parsing the JSON: {spread}; target 2.00")


if __name__ == "__main__":
    main()
