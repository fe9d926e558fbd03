"""What the exercise checker's guard costs, against the same code with no guard, in CPython."""

import json
from functools import partial

from _timing import seconds

from aula.checker.guard import Program, attempt

ROUNDS = 5
# name: (source, the ratio that it must stay under)
WORK = {
    "work done by a library": ("for n in range(300): json.dumps(list(range(2000)), indent=1)", 1.2),
    "the student's own tight loop": ("total = 0\nfor n in range(500_000): total += n % 7", 4.0),
}


def main() -> None:
    for name, (source, target) in WORK.items():
        plain = partial(exec, source, {"json": json})
        guarded = partial(attempt, partial(Program(source, "<cell>").run, {"json": json}), 60)
        baseline, measured = (min(seconds(run) for _ in range(ROUNDS)) for run in (plain, guarded))
        print(f"{name}: {measured / baseline:.2f} times the unguarded time (target: {target})")


if __name__ == "__main__":
    main()
