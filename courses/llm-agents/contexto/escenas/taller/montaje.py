"""Monta mi_agente.py con las respuestas de un estudiante en el sitio de cada pieza.

Una pieza es la función que sigue a una línea «# Pieza: lección/ejercicio».
De una respuesta se toma esa función y lo que ella usa: ni sus pruebas ni sus `print`.
"""

import ast
import builtins
import re
import symtable
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import mi_agente

FICHERO = "<mi_agente.py>"
_MARCA = re.compile(r"# Pieza: (\S+)")
_DEL_CURSO = ("mi_agente", "entorno", "harness", "guionizado")


class Hueco(NamedTuple):
    """El sitio de una pieza, y qué lo ocupa."""

    ejercicio: str  # como se guarda en el progreso: «medir/prever»
    funcion: str
    codigo: str
    propia: bool = False
    pega: str = ""  # por qué no se ha podido montar la respuesta


class _NoEncaja(Exception):
    pass


def montar(respuestas: Mapping[str, str]) -> list[str | Hueco]:
    """El fichero, en trozos. `respuestas` da el código de cada ejercicio resuelto."""
    fuente = Path(mi_agente.__file__).read_text(encoding="utf-8")
    lineas, nodos = fuente.splitlines(keepends=True), ast.parse(fuente).body
    ocupados = {nombre for nodo in nodos for nombre in _define(nodo)}
    importados = {n: de for nodo in nodos for n, de in _importa(nodo).items()}
    trozos: list[str | Hueco] = []
    desde = 0
    for nodo in nodos:
        marca = _MARCA.match(lineas[nodo.lineno - 2])
        if not (marca and isinstance(nodo, ast.FunctionDef) and nodo.end_lineno):
            continue
        codigo = "".join(lineas[nodo.lineno - 1 : nodo.end_lineno])
        hueco = Hueco(marca[1], nodo.name, codigo)
        if respuesta := respuestas.get(hueco.ejercicio):
            try:
                codigo = _extraer(respuesta, nodo.name, ocupados, importados)
                hueco = hueco._replace(codigo=codigo, propia=True)
            except _NoEncaja as pega:
                hueco = hueco._replace(pega=str(pega))
        trozos += ["".join(lineas[desde : nodo.lineno - 1]), hueco]
        desde = nodo.end_lineno
    return [*trozos, "".join(lineas[desde:])]


def unir(trozos: list[str | Hueco]) -> str:
    return "".join(t if isinstance(t, str) else t.codigo for t in trozos)


def cargar(fuente: str) -> dict[str, Any]:
    """Los nombres que define un fichero montado."""
    nombres: dict[str, Any] = {"__name__": "montado"}
    exec(compile(fuente, FICHERO, "exec"), nombres)
    nombres["Desborde"] = mi_agente.Desborde  # el que lanzan los modelos de juguete
    return nombres


def _extraer(respuesta: str, funcion: str, ocupados: set[str], importados: dict[str, str]) -> str:
    """La función y sus ayudantes. Los nombres de estos pasan a `ocupados` e `importados`."""
    respuesta = re.sub(r"^%%ejercicio.*", "", respuesta.replace("\r\n", "\n"), flags=re.MULTILINE)
    try:
        nodos, lineas = ast.parse(respuesta).body, respuesta.split("\n")
    except (SyntaxError, ValueError, RecursionError):
        raise _NoEncaja("no es Python válido") from None
    elegidos: dict[int, str] = {}
    nuevos: set[str] = set()
    sus_importados: dict[str, str] = {}
    pendientes, vistos = [funcion], set()
    while pendientes:
        if (nombre := pendientes.pop()) in vistos:
            continue
        vistos.add(nombre)
        suyos = [nodo for nodo in nodos if nombre in _define(nodo)]
        if not suyos and nombre == funcion:
            raise _NoEncaja(f"no define «{funcion}»")
        if not suyos and nombre not in ocupados and not hasattr(builtins, nombre):
            raise _NoEncaja(f"usa «{nombre}», que está en otra celda: defínelo en la respuesta")
        for nodo in suyos:
            origen = _importa(nodo).get(nombre)
            if origen and _ya_esta(nombre, origen, ocupados, importados):
                continue
            if nombre != funcion and (nombre in ocupados or hasattr(builtins, nombre)):
                raise _NoEncaja(f"define «{nombre}», y ese nombre ya tiene dueño: cámbiaselo")
            nuevos.add(nombre)
            if origen:
                sus_importados[nombre] = origen
            primera = min(n.lineno for n in [nodo, *getattr(nodo, "decorator_list", [])])
            elegidos[primera] = "\n".join(lineas[primera - 1 : nodo.end_lineno])
            pendientes += sorted(_usa(ast.unparse(nodo)))
    ocupados |= nuevos
    importados |= sus_importados
    return "\n\n\n".join(codigo for _, codigo in sorted(elegidos.items())) + "\n"


def _ya_esta(nombre: str, origen: str, ocupados: set[str], importados: dict[str, str]) -> bool:
    """¿Trae ya el fichero lo que la respuesta importa? Si no, ha de ser de Python."""
    paquete = origen.partition(".")[0]
    if paquete in sys.stdlib_module_names:
        return importados.get(nombre) == origen
    if paquete in _DEL_CURSO and origen == f"{paquete}.{nombre}" and nombre in ocupados:
        return True
    raise _NoEncaja(f"importa {origen}, que no estará en tu ordenador")


def _importa(nodo: ast.stmt) -> dict[str, str]:
    """Cada nombre que trae un import, y de dónde."""
    if isinstance(nodo, ast.Import):
        return {a.asname or a.name.partition(".")[0]: a.name for a in nodo.names}
    if isinstance(nodo, ast.ImportFrom):
        return {a.asname or a.name: f"{nodo.module}.{a.name}" for a in nodo.names}
    return {}


def _define(nodo: ast.stmt) -> set[str]:
    if isinstance(nodo, ast.FunctionDef | ast.ClassDef):
        return {nodo.name}
    if isinstance(nodo, ast.Assign | ast.AnnAssign | ast.AugAssign):
        destinos = nodo.targets if isinstance(nodo, ast.Assign) else [nodo.target]
        return {n.id for d in destinos for n in ast.walk(d) if isinstance(n, ast.Name)}
    return set(_importa(nodo))


def _usa(codigo: str) -> set[str]:
    """Los nombres globales que lee un trozo de código."""
    tablas, nombres = [symtable.symtable(codigo, "<respuesta>", "exec")], set()
    for tabla in tablas:
        tablas += tabla.get_children()
        nombres |= {
            s.get_name() for s in tabla.get_symbols() if s.is_global() and s.is_referenced()
        }
    return {nombre for nombre in nombres if not nombre.startswith((".", "__"))}
