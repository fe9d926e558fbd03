// La geometría de la curva, sin DOM. Las llamadas se numeran desde 1, y la n ocupa de n − 1 a n.

import { marcas as desdeCero } from "./ejes.js";

/**
 * @typedef {{ total: number, partes: Record<string, number>, medido: boolean, cache: number | null,
 *   fallo_de_cache: boolean, linea: number | null }} Llamada
 * @typedef {{ parte: string, tokens: number, desde: number, hasta: number | null, orden: number,
 *   texto: string }} Mensaje
 */

/**
 * De dos a cinco cifras redondas, la última no mayor que `maximo`.
 * @param {number} maximo
 */
export const marcas = (maximo) => desdeCero(maximo, 5).slice(1);

/**
 * Un contorno SVG por parte, cada uno apilado sobre los anteriores. El suelo está en y = 0.
 * @param {Llamada[]} llamadas
 * @param {string[]} partes
 */
export function capas(llamadas, partes) {
  let suelo = llamadas.map(() => 0);
  return partes.map((parte) => {
    const techo = llamadas.map((llamada, i) => suelo[i] + (llamada.partes[parte] ?? 0));
    const ida = techo.map((y, i) => `V${-y}H${i + 1}`);
    const vuelta = suelo.map((y, i) => `V${-y}H${i}`).reverse();
    suelo = techo;
    return `M0 0${ida.join("")}${vuelta.join("")}Z`;
  });
}

/**
 * @param {Mensaje} mensaje
 * @param {number} llamada
 */
export const viaja = ({ desde, hasta }, llamada) => desde <= llamada && (hasta === null || llamada < hasta);

/**
 * Los tramos de llamadas, desde la primera que llevó alguno de esos mensajes: con él o sin él.
 * @param {Mensaje[]} mensajes
 * @param {number} llamadas
 */
export function presencia(mensajes, llamadas) {
  const cambio = new Array(llamadas + 2).fill(0);
  for (const { desde, hasta } of mensajes) {
    cambio[desde] += 1;
    cambio[hasta ?? llamadas + 1] -= 1;
  }
  /** @type {{ desde: number, hasta: number, esta: boolean }[]} */
  const tramos = [];
  const primera = mensajes.reduce((menor, { desde }) => Math.min(menor, desde), Infinity);
  for (let n = primera, copias = 0; n <= llamadas; n++) {
    copias += cambio[n];
    const ultimo = tramos.at(-1);
    if (ultimo?.esta === copias > 0) ultimo.hasta = n;
    else tramos.push({ desde: n, hasta: n, esta: copias > 0 });
  }
  return tramos;
}
