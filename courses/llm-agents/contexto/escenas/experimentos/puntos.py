"""Puntuar las respuestas de un experimento, y saber cuánto fiarse del resultado."""

import re
from collections.abc import Collection

from contexto.arena import acierto


def puntuar(respuesta: str, correcta: str, falsas: Collection[str] = ()) -> str:
    """`falsas` son los demás números que había en M.

    >>> [puntuar(r, "16", ["30"]) for r in ("A las 16.", "16 o 30", "160", "No lo sé.")]
    ['acierta', 'confunde', 'inventa', 'no da cifra']
    """
    dichos = set(re.findall(r"\d+", respuesta))
    if not dichos:
        return "no da cifra"
    if dichos == {correcta}:
        return "acierta"
    return "confunde" if dichos & set(falsas) else "inventa"


def intervalo_en_porcentaje(aciertos: int, ensayos: int) -> tuple[int, int]:
    """Entre qué porcentajes anda la tasa de verdad: el intervalo de Wilson, al 95 %.

    >>> intervalo_en_porcentaje(7, 10), intervalo_en_porcentaje(70, 100)
    ((40, 89), (60, 78))
    """
    bajo, alto = acierto.intervalo(aciertos, ensayos)  # en tanto por uno
    return round(100 * bajo), round(100 * alto)
