"""CPU time, which the machine's other work disturbs less than the clock's."""

import time
from collections.abc import Callable


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start
