"""`estimar`, sin repetir trabajo: una tanda de ensayos pesa cada mensaje decenas de veces."""

import marshal
from functools import lru_cache
from typing import Any

from mi_agente import estimar


def _pesar(contenido: Any) -> int:
    """Da lo mismo que `estimar`. Pasar a bytes con `marshal` cuesta mucho menos que a JSON."""
    try:
        return _pesado(marshal.dumps(contenido, 2))
    except ValueError:  # trae algo que no es de un tipo básico
        return estimar(contenido)


@lru_cache(maxsize=256)
def _pesado(contenido: bytes) -> int:
    return estimar(marshal.loads(contenido))
