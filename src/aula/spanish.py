"""Writes values the Spanish way."""

import math
from decimal import Decimal
from numbers import Integral, Real

_SEPARATORS = str.maketrans({",": "\N{NO-BREAK SPACE}", ".": ","})
_POWERS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LAST_EXACT = 1e15  # past it, a float's digits are noise


def _scientific(number: float | Decimal) -> str:
    digits, _, power = f"{number:.3e}".partition("e")
    digits = digits.rstrip("0").rstrip(".").replace(".", ",")
    return f"{digits}·".removeprefix("1·") + "10" + str(int(power)).translate(_POWERS)


def spanish(value: object, decimals: int | None = None) -> str:
    """142312 gives «142 312» and 4.95 gives «4,95»; what is no number is left as text.

    Without `decimals`, a float gets at most two, or is «6,022·10²³», and a Decimal keeps its own.
    """
    if isinstance(value, bool):
        return "sí" if value else "no"
    if isinstance(value, Integral) and not decimals:
        return f"{int(value):,}".translate(_SEPARATORS)
    if not isinstance(value, Real | Decimal):
        return str(value)
    number = value if isinstance(value, Decimal) else float(value)
    if decimals is None and isinstance(number, float) and _LAST_EXACT <= abs(number) < math.inf:
        return _scientific(number)
    if decimals is not None:
        digits = f"{number:,.{decimals}f}"
    elif isinstance(number, Decimal):
        digits = f"{number:,f}"
    elif 0 < abs(number) < 0.01:
        digits = f"{Decimal(f'{number:.2g}'):f}"  # two decimals would print a false zero
    else:
        digits = f"{number:,.2f}".rstrip("0").rstrip(".")
    if not digits.strip("-0."):  # the «z» format would do, but Pyodide's Decimal lacks it
        digits = digits.lstrip("-")
    return digits.translate(_SEPARATORS)
