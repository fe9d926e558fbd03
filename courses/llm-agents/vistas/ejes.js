// Los ejes de una gráfica, con su título y sus números. Son texto, y no se deforman con el dibujo.

import { el, number } from "aula/dom.js";

/**
 * Números redondos de 0 a `maximo`, como mucho `cuantos` sin contar el 0.
 * @param {number} maximo
 * @param {number} cuantos
 */
export function marcas(maximo, cuantos) {
  const potencia = 10 ** Math.floor(Math.log10(Math.max(1, maximo / cuantos)));
  const paso = potencia * ([1, 2, 5].find((factor) => maximo / (factor * potencia) < cuantos + 1) ?? 10);
  return Array.from({ length: Math.floor(maximo / paso) + 1 }, (_, i) => i * paso);
}

/** @typedef {{titulo: string, hasta: number, desde?: number}} Eje */

/**
 * Rodea `dibujo`, que debe ir de borde a borde: de `desde` (0, si falta) a `hasta` en cada eje.
 * @param {Element} dibujo
 * @param {{x: Eje, y: Eje}} ejes
 */
export function conEjes(dibujo, { x, y }) {
  /** @type {(eje: Eje, cuantos: number, lado: string) => HTMLElement[]} */
  const numeros = ({ desde = 0, hasta }, cuantos, lado) =>
    marcas(hasta - Math.min(0, desde), cuantos)
      .flatMap((n) => (n ? [-n, n] : [0]))
      .filter((n) => desde <= n && n <= hasta)
      .map((n) => el("span", { style: { [lado]: `${(100 * (n - desde)) / (hasta - desde)}%` } }, number(n)));
  return el(
    "div",
    { class: "ejes", style: { "--cifras": Math.max(number(y.hasta).length, number(y.desde ?? 0).length) } },
    el("p", { class: "ejes-titulo" }, `↑ ${y.titulo}`),
    el("div", { class: "ejes-y", "aria-hidden": true }, numeros(y, 4, "bottom")),
    el("div", { class: "ejes-dibujo" }, dibujo),
    el("div", { class: "ejes-x", "aria-hidden": true }, numeros(x, 3, "left")),
    el("p", { class: "ejes-titulo" }, `${x.titulo} →`),
  );
}
