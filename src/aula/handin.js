// «Entregar», «Recuperar» and «Empezar de cero».

import { adoptAnswers } from "./adoption.js";
import { button, status } from "./controls.js";
import { addDatabases, clearDatabases, countRecords, readDatabases } from "./databases.js";
import { count, el, list, siteRoot } from "./dom.js";
import { addNotebooks, clearNotebooks, editedNotebooks } from "./notebooks.js";
import { MAX_MB, Refusal, isTooLarge, progressFile, readProgressFile } from "./progressfile.js";
import { confirmed } from "./question.js";
import { CODE_SECTIONS, SECTIONS, joinCode } from "./records.js";
import { hasWorkToHandIn, lastNotebookEdit, reminder } from "./reminder.js";
import { add, addAll, clear, read, readAll, storageWarning, watch } from "./store.js";
import { typedCode } from "./typed.js";

const savedName = () => read("student", "name")?.name ?? "";
const sameName = (a, b) => a.localeCompare(b, "es", { sensitivity: "base" }) === 0;
const card = (title, text, ...rest) => el("div", { class: "aula-card" }, el("h3", {}, title), el("p", {}, text), rest);

const filled = (records) => Object.values(records).filter(({ source }) => source !== null).length;

/** How much of each kind a progress file holds. */
function amounts({ questions, exercises, answers, cells, notebooks, databases }) {
  return [
    [Object.keys(questions).length, "pregunta"],
    [Object.keys({ ...exercises, ...answers }).length, "ejercicio"],
    [Object.keys(notebooks ?? {}).length, "cuaderno"],
    [filled(cells), "celda cambiada", "celdas cambiadas"],
    [countRecords(databases ?? {}), "recuerdo"],
  ];
}

const contents = (work) => list(amounts(work).filter(([n]) => n).map((amount) => count(...amount))) || "0 respuestas";

/** All that this browser holds. `notebooks` and `databases` are null where it does not let them be read. */
async function workHere() {
  await adoptAnswers();
  const [notebooks, databases] = await Promise.all([editedNotebooks(), readDatabases()].map((reading) => reading.catch(() => null)));
  return { ...Object.fromEntries(SECTIONS.map((section) => [section, readAll(section)])), notebooks, databases };
}

/** What to ask before joining `student`'s file with the work here, unless that is known to be theirs too. */
function doubtAbout(student, here) {
  const warning = "Si los juntas, no podrás separarlos.";
  const whose = student ? `El fichero es de ${student}` : "El fichero no lleva nombre";
  // The name in the box is not enough: the next person to sit here types theirs over it.
  const names = [savedName(), read("student", "owner")?.name].filter(Boolean);
  const other = names.find((name) => !sameName(name, student));
  if (other) return `${whose}, y lo que hay aquí es de ${other}. ${warning}`;
  const isEmpty = !amounts(here).some(([n]) => n) && !Object.keys(here.feedback).length;
  if (names.length || isEmpty) return null;
  return `${whose}, y aquí ya hay trabajo sin nombre: ${contents(here)}. ¿Es de la misma persona? ${warning}`;
}

function handInCard(course, name) {
  const said = status();
  async function handIn(event) {
    event.preventDefault();
    const student = name.value.trim();
    if (!student) return said.set("Escribe tu nombre: va dentro del fichero.", "warn"), name.focus();
    const work = await workHere();
    const file = progressFile(course, student, work.notebooks ?? {}, work.databases ?? {});
    el("a", { href: URL.createObjectURL(file), download: file.name }).click();
    add("student", "owner", { name: student });
    if (!isTooLarge(file)) add("handed", "last", { at: Date.now() });
    const done = `He descargado «${file.name}», con ${contents(work)}.`;
    if (!work.notebooks || !work.databases) said.set(`${done} Este navegador no me deja leer los cuadernos ni los recuerdos.`, "warn");
    else if (isTooLarge(file)) said.set(`${done} Pasa de ${MAX_MB} MB y no se podrá recuperar: quita de tus cuadernos lo que más ocupe.`, "warn");
    else said.set(done, "good");
  }
  const field = el("label", {}, el("span", { class: "aula-label" }, "Tu nombre y apellidos"), name);
  return card(
    "Entregar",
    "Descarga un fichero con tus respuestas, tu código, tus opiniones, los cuadernos que hayas editado y lo que tu código haya guardado. Sirve para dárselo a tu docente y para seguir en otro ordenador.",
    reminder({ link: false }),
    el("form", { class: "aula-row", onsubmit: handIn }, field, button("Entregar", null, { primary: true, type: "submit" })),
    said,
  );
}

function recoverCard(course) {
  const said = status();
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: pick });
  const opener = button("Recuperar", () => picker.click());

  async function pick() {
    const [file] = picker.files;
    picker.value = ""; // or choosing the same file again would do nothing
    if (!file) return;
    said.set("");
    try {
      await recover(await readProgressFile(file, course));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      said.set(`No puedo usar «${file.name}»: ${error.message}. Tu progreso sigue como estaba.`, "bad");
    }
  }

  async function recover(content) {
    const question = doubtAbout(content.student, await workHere());
    if (question && !(await confirmed(opener, question, "Juntarlos"))) return said.set("No he cambiado nada.");
    const wasAllHandedIn = !hasWorkToHandIn(await lastNotebookEdit());
    const copies = await addNotebooks(content.notebooks).catch(() => null);
    const databases = await addDatabases(content.databases).then(() => content.databases, () => null);
    const joined = (section, id, record) => (CODE_SECTIONS.includes(section) ? joinCode(read(section, id), record) : record);
    const records = SECTIONS.flatMap((section) => Object.entries(content[section]).map(([id, record]) => [section, id, joined(section, id, record)]));
    const name = savedName() || content.student;
    addAll([...records, ["student", "name", { name }], ["student", "owner", { name }]]);
    if (wasAllHandedIn) add("handed", "last", { at: content.exported });
    await adoptAnswers();
    const done = `He recuperado ${contents({ ...content, notebooks: copies && content.notebooks, databases })}.`;
    const missed = [!copies && Object.keys(content.notebooks).length > 0 && "los cuadernos", !databases && "los recuerdos"].filter(Boolean);
    if (missed.length) return said.set(`${done} Este navegador no me deja guardar ${missed.join(" ni ")}: conserva el fichero.`, "warn");
    const links = (copies ?? []).map((copy, i) => [
      i > 0 && ", ",
      el("a", { href: `${siteRoot()}lite/notebooks/index.html?path=${encodeURIComponent(copy)}` }, copy),
    ]);
    said.set([done, links.length > 0 && [" Donde había dos versiones, la más antigua queda como copia: ", links, "."]], "good");
  }

  return card(
    "Recuperar",
    "Elige un fichero que hayas entregado. Se suma a lo que hay en este navegador, sin borrar nada.",
    el("div", {}, opener, picker),
    said,
  );
}

function startOverCard(onCleared) {
  const said = status();
  const opener = button("Empezar de cero", async () => {
    const question = "Se borrarán tu nombre, tus respuestas, tu código, tus cuadernos y todo lo que hayas guardado en este curso. Si quieres conservarlos, entrégalos antes.";
    if (!(await confirmed(opener, question, "Borrarlo todo"))) return;
    clear();
    await Promise.all([clearNotebooks(), clearDatabases()]).then(
      () => said.set("Hecho: el curso está como el primer día.", "good"),
      () => said.set("He borrado las respuestas, pero no lo demás. Cierra los cuadernos abiertos y repítelo.", "warn"),
    );
    onCleared();
  });
  return card("Empezar de cero", "¿Compartes el ordenador? Déjalo limpio para la siguiente persona.", el("div", {}, opener), said);
}

export function render({ root, data: { course, lessons = [] } }) {
  const name = el("input", { class: "aula-input", type: "text", maxlength: 100, autocomplete: "off" });
  name.addEventListener("input", () => add("student", "name", { name: name.value.trim() }));
  const warning = storageWarning();
  let cards = [];
  const box = el("div", { class: "aula-handin" }, warning, typedCode(lessons), startOverCard(drawCards));
  // Drawn anew for the next student, since what they last said names the previous one.
  function drawCards() {
    cards.forEach((old) => (old.querySelector(".aula-reminder")?.stop(), old.remove()));
    cards = [handInCard(course, name), recoverCard(course)];
    warning.after(...cards);
  }
  drawCards();
  root.append(box);
  adoptAnswers();
  return watch(() => {
    if (name.value.trim() !== savedName()) {
      name.value = savedName();
      if (!name.value) drawCards(); // erased from another tab
    }
    warning.update();
  });
}
