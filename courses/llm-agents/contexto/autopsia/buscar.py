"""Busca un dato en un texto, y dice cuánto se fía de lo que encuentra."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from contexto.autopsia.terminos import Termino, allanar, componer, niega, niega_en, terminos_de
from contexto.base.palabras import _FIN_DE_FRASE

LARGO_MAXIMO = 500
LARGO_DE_CITA = 220
POSIBLE, PROBABLE, REFORMULADO, SEGURO = 1, 2, 3, 4
_CANDIDATAS = 6  # las líneas de un resumen que se miran frase a frase
_EPIGRAFE = 8  # las palabras de un punto que solo da título a los que cuelgan de él
_ALCANCE = 300  # en una línea muy larga, dos palabras más separadas que esto no van juntas
_VINETA = re.compile(r"^\s*(?:[-*•]|\d\d?\.) ")
_NUMERAL = re.compile(r"^( *)\d\d?\. ", re.MULTILINE)
_CIFRA = re.compile(r"(?<![\w.:-])\d+(?:[.,]\d+)*(?![\w:-])")


class Coincidencia(NamedTuple):
    grado: int  # de SEGURO a POSIBLE o, si solo se parece un poco, 0
    parecido: float  # qué parte del dato dice, de 0 a 1
    cita: str


def frases_de(linea: str) -> list[str]:
    return [frase for frase in _FIN_DE_FRASE.split(_VINETA.sub("", linea).strip()) if frase]


class Buscador:
    """Una frase dice el dato seguro si tiene todos sus términos, y probablemente con dos tercios.

    Las cifras, los literales y los nombres propios tienen que estar siempre. Con `holgado`,
    `cita` da por buena una frase probable. Los métodos aceptan el texto ya allanado, en `llano`.
    """

    def __init__(self, dato: str, holgado: bool = False) -> None:
        if len(dato) > LARGO_MAXIMO:
            raise ValueError(f"El dato pasa de {LARGO_MAXIMO} caracteres: deja solo lo esencial.")
        dato = _VINETA.sub("", componer(dato))
        self._tal_cual = re.compile(r"\s+".join(map(re.escape, allanar(dato).split())))
        # Primero los que antes descartan un texto: los que no pueden faltar, y los largos.
        self.terminos = sorted(
            terminos_de(dato), key=lambda t: (t.clase == "palabra", -min(map(len, t.pistas)))
        )
        if not self.terminos:
            raise ValueError("Escribe el dato con alguna palabra suya: un nombre, una cifra…")
        self.fijos = [t for t in self.terminos if t.clase != "palabra"]
        self.numeros = [t for t in self.terminos if t.clase == "cifra"]
        self.minimo = max(len(self.fijos), -(-2 * len(self.terminos) // 3))
        self.senas = [t for t in self.fijos if t.raro and t.clase != "nombre"]
        self._basta = PROBABLE if holgado else SEGURO
        self._niega = niega(allanar(dato))

    def cita(self, texto: str) -> str | None:
        """La frase que mejor dice el dato."""
        hallazgo = self.hallar(componer(texto))
        return hallazgo.cita if hallazgo and hallazgo.grado >= self._basta else None

    def hallar(self, texto: str, llano: str = "") -> Coincidencia | None:
        """La mejor frase, si es al menos probable."""
        llano, mejor = llano or allanar(texto), None
        if not _promete(llano, self.terminos, len(self.fijos), self.minimo):
            return None
        if (pegado := self._tal_cual.search(llano)) and "\n" in pegado[0]:  # partido en renglones
            entero = texto[max(0, pegado.start() - 40) : pegado.end() + 40]
            if (hallazgo := self._juzgar(" ".join(entero.split()))).grado == SEGURO:
                return hallazgo
        for linea in _lineas(texto, llano, self.terminos, len(self.fijos), self.minimo):
            hallazgo = self._juzgar_linea(linea)
            if hallazgo.grado == SEGURO:
                return hallazgo
            if hallazgo.grado == PROBABLE and (not mejor or hallazgo.parecido > mejor.parecido):
                mejor = hallazgo
        return mejor

    def eco(self, texto: str, llano: str) -> Coincidencia | None:
        """Una línea con los términos fijos y la mitad del dato: poco para decir que lo dice."""
        mitad = max(len(self.fijos), 2, (len(self.terminos) + len(self.numeros) + 1) // 2)
        if self.senas:
            mitad = len(self.fijos)
        mitad = min(mitad, len(self.terminos))
        linea = next(_lineas(texto, llano, self.terminos, len(self.fijos), mitad), None)
        linea = linea or self._fila(texto, llano)
        return self._juzgar_linea(linea) if linea else None

    def _fila(self, texto: str, llano: str) -> str:
        """Una fila de un CSV con la cifra del dato: sus palabras pueden estar en la cabecera."""
        if not self.numeros or not _promete(llano, self.terminos, 0, len(self.terminos)):
            return ""
        cifra = self.numeros[0]
        for anterior, fila in pairwise(texto.splitlines()):
            if anterior.count(",") == fila.count(",") > 0 and cifra.escrita in fila.split(","):
                return fila if all(t is cifra or t.donde(llano) >= 0 for t in self.terminos) else ""
        return ""

    def cabe_en(self, llano: str) -> bool:
        """¿Están las cifras y los literales, que no pueden decirse con otras palabras?"""
        return all(t.donde(llano) >= 0 for t in self.fijos if t.clase != "nombre")

    def cercanas(self, resumen: str) -> list[Coincidencia]:
        """Las frases de un resumen que algo tienen del dato, de más a menos parecida.

        Un resumen reparte un dato entre un punto de una lista y el punto del que cuelga.
        """
        resumen = _NUMERAL.sub(r"\1- ", resumen)  # el 13 de «13. Luego…» no es un dato
        llano = allanar(resumen)
        presentes = [t for t in self.terminos if t.donde(llano) >= 0]
        if not presentes:
            return []
        candidatas: list[tuple[float, set[Termino], str, str]] = []
        padres: list[tuple[int, set[Termino], str]] = []
        pista = re.compile("|".join(re.escape(p) for t in presentes for p in t.pistas))
        for linea, llana in zip(resumen.split("\n"), llano.split("\n"), strict=True):
            if not linea.strip():
                continue
            sangria = len(linea) - len(linea.lstrip())
            while padres and padres[-1][0] >= sangria:
                padres.pop()
            suyos = {t for t in presentes if t.donde(llana) >= 0} if pista.search(llana) else set()
            if suyos:
                _, del_padre, padre = padres[-1] if padres else (0, set(), "")
                juntos = suyos | del_padre
                parecido = max(self._parecido(suyos), 0.9 * self._parecido(juntos))
                candidatas.append((parecido, juntos, padre, linea))
            padres.append((sangria, suyos, linea))
        candidatas.sort(key=lambda c: (not self._bastan(c[1]), -c[0], len(c[3])))
        cabe = self.cabe_en(llano)
        halladas = []
        for parecido, juntos, padre, linea in candidatas[:_CANDIDATAS]:
            grado, _, cita = self._juzgar_linea(linea)
            if grado < PROBABLE and self._bastan(juntos):
                grado, cita = PROBABLE, self._recortar(f"{padre} {linea}")
            if grado < SEGURO and (frase := self._reformulada(padre, linea)):
                grado, cita = REFORMULADO, self._recortar(frase)
            # Un 2 o un 7 están en cualquier resumen: solo cuentan en la misma frase.
            cortas = {t for t in self.numeros if len(t.pistas[0]) < 2}
            posible = cabe and parecido >= 0.45 and cortas <= juntos
            grado = max(grado, posible * (PROBABLE if parecido >= 0.65 else POSIBLE))
            halladas.append(Coincidencia(grado, parecido, cita))
        return sorted(halladas, key=lambda hallazgo: -hallazgo.grado)

    def _reformulada(self, padre: str, linea: str) -> str:
        """La frase de un resumen que, sola o con su epígrafe, dice lo esencial del dato.

        Pueden faltar las palabras ligeras. Y otra más, si quedan cuatro, o tres con una seña.
        """
        esenciales = [t for t in self.terminos if not t.ligera]
        frases = frases_de(linea)
        if len(padre.split()) <= _EPIGRAFE:
            frases += [f"{padre.strip()} {frase}" for frase in frases]
        for frase in frases if len(esenciales) > 1 else []:
            llana = allanar(frase)
            sitios = self._sitios(llana)
            faltan = sum(t not in sitios for t in esenciales)
            if (
                faltan <= (len(esenciales) + bool(self.senas) > 4)
                and self._bastan(set(sitios))
                and not self._al_reves(llana, sitios)
            ):
                return frase
        return ""

    def rival(self, texto: str, llano: str = "") -> str | None:
        """La primera frase que habla de lo mismo, y de poco más, con otra cifra."""
        tema = [t for t in self.terminos if t.clase != "cifra"]
        if not self.numeros or len(tema) < 2 - any(t.clase == "literal" for t in tema):
            return None
        for linea in _lineas(texto, llano or allanar(texto), tema, len(tema), len(tema)):
            for frase in frases_de(linea):
                llana = allanar(frase)
                if (
                    all(t.donde(llana) >= 0 for t in tema)
                    and any(t.donde(llana) < 0 for t in self.numeros)
                    and len(_CIFRA.findall(llana)) == len(self.numeros)
                    and len(terminos_de(frase)) <= 2 * len(self.terminos)
                ):
                    return self._recortar(frase)
        return None

    def _juzgar_linea(self, linea: str) -> Coincidencia:
        frases = frases_de(linea) or [linea]
        mejor = max(map(self._juzgar, frases), key=lambda h: h[:2])
        if mejor.grado < SEGURO and len(frases) > 1:  # quizá lo dicen entre dos frases
            entera = self._juzgar(" ".join(frases))
            if entera.grado == SEGURO and self._tal_cual.search(allanar(linea)):
                return entera
            if entera.grado and not mejor.grado:
                return entera._replace(grado=PROBABLE)
        return mejor

    def _juzgar(self, frase: str) -> Coincidencia:
        llana = allanar(frase)
        sitios = self._sitios(llana)
        grado = PROBABLE * self._bastan(set(sitios))
        # Con dos señas juntas, como una ruta y su hash, puede faltar una palabra.
        if grado and len(sitios) >= len(self.terminos) - (len(self.senas) > 1):
            grado = PROBABLE if self._al_reves(llana, sitios) else SEGURO
        return Coincidencia(grado, self._parecido(set(sitios)), self._recortar(frase))

    def _sitios(self, llana: str) -> dict[Termino, int]:
        return {t: sitio for t in self.terminos if (sitio := t.donde(llana)) >= 0}

    def _al_reves(self, llana: str, sitios: dict[Termino, int]) -> bool:
        if self._niega:
            return not niega(llana)
        return any(niega_en(llana, sitio) for sitio in sitios.values())

    def _bastan(self, hallados: set[Termino]) -> bool:
        return len(hallados) >= self.minimo and hallados.issuperset(self.fijos)

    def _parecido(self, hallados: set[Termino]) -> float:
        return sum(map(_peso, hallados)) / sum(map(_peso, self.terminos))

    def _recortar(self, frase: str) -> str:
        """De una frase muy larga, el trozo donde está el dato."""
        frase = " ".join(_VINETA.sub("", frase).replace("**", "").split())
        if len(frase) <= LARGO_DE_CITA:
            return frase
        llana = allanar(frase)
        donde = next((sitio for t in self.terminos if (sitio := t.donde(llana)) >= 0), 0)
        desde = max(0, min(donde - LARGO_DE_CITA // 2, len(frase) - LARGO_DE_CITA))
        hasta = desde + LARGO_DE_CITA
        return "…" * (desde > 0) + frase[desde:hasta] + "…" * (hasta < len(frase))


def _peso(termino: Termino) -> int:
    return 2 if termino.raro or termino.clase != "palabra" else 1


def _lineas(
    texto: str, llano: str, terminos: list[Termino], fijos: int, minimo: int
) -> Iterator[str]:
    """Las líneas con `minimo` de esos términos, los `fijos` primeros incluidos.

    Aquí se va el tiempo de una autopsia: casi todo se descarta solo con buscar subcadenas.
    """
    if not _promete(llano, terminos, fijos, minimo):
        return
    anclas = terminos[: 1 if fijos else len(terminos) - minimo + 1]
    tramos = set()
    for pista in (pista for ancla in anclas for pista in ancla.pistas):
        sitio = llano.find(pista)
        while sitio >= 0:
            desde = max(llano.rfind("\n", max(0, sitio - _ALCANCE), sitio) + 1, 0)
            if not desde and sitio > _ALCANCE:
                desde = llano.find(" ", sitio - _ALCANCE, sitio) + 1 or sitio - _ALCANCE
            hasta = llano.find("\n", sitio, sitio + 2 * _ALCANCE)
            siguiente = hasta if hasta >= 0 else sitio + _ALCANCE
            if hasta < 0:
                hasta = llano.find(" ", siguiente + _ALCANCE, siguiente + 2 * _ALCANCE)
                hasta = hasta if hasta >= 0 else siguiente + 2 * _ALCANCE
            tramos.add((desde, hasta))
            sitio = llano.find(pista, siguiente)
    for desde, hasta in sorted(tramos):
        llana = llano[desde:hasta]
        if _promete(llana, terminos, fijos, minimo):
            estan = [t.donde(llana) >= 0 for t in terminos]
            if all(estan[:fijos]) and sum(estan) >= minimo:
                yield texto[desde:hasta]


def _promete(llano: str, terminos: list[Termino], fijos: int, minimo: int) -> bool:
    pueden_faltar = len(terminos) - minimo
    for n, termino in enumerate(terminos):
        for pista in termino.pistas:
            if pista in llano:
                break
        else:
            pueden_faltar -= 1
            if n < fijos or pueden_faltar < 0:
                return False
    return True
