// On the home page: where to go on, and the state of each lesson in its slot.

import { count, el, siteRoot } from "./dom.js";
import { lessonsWithState } from "./progress.js";
import { reminder } from "./reminder.js";
import { storageWarning, watch } from "./store.js";

const KINDS = { question: "pregunta", exercise: "ejercicio" };

function tallies(activities) {
  return Object.entries(KINDS).flatMap(([kind, word]) => {
    const own = activities.filter(({ spec }) => spec.kind === kind);
    const done = own.filter(({ state }) => state === "done").length;
    return own.length ? [{ kind, own, all: count(own.length, word), text: `${done} de ${count(own.length, word)}` }] : [];
  });
}

function lessonState({ activities, done, at }) {
  const parts = tallies(activities).map(({ kind, own, all, text }) => {
    const dots = own.map(({ state }) => el("i", { "data-state": state, "data-kind": kind }));
    return el("span", {}, el("span", { class: "aula-dots", "aria-hidden": true }, dots), at ? text : all);
  });
  return el("span", { class: "aula-lesson-state" }, done && at > 0 && el("span", { class: "aula-tag good" }, "✓ Completa"), parts);
}

/** Answering its questions, rightly or not, is enough to leave a lesson: its exercises can wait. */
function isRead({ activities }) {
  const questions = activities.filter(({ spec }) => spec.kind === "question");
  return (questions.length ? questions : activities).every(({ state }) => state !== "new");
}

/** From the lesson last worked on, the first that is not read; or else, that has something left. */
function whereToGoOn(lessons) {
  const last = lessons.reduce((best, lesson, i) => (lesson.at > lessons[best].at ? i : best), 0);
  if (!lessons[last]?.at) return lessons[0];
  const onward = [...lessons.slice(last), ...lessons.slice(0, last)];
  return onward.find((lesson) => !isRead(lesson)) ?? onward.find((lesson) => !lesson.done);
}

function summary(lessons, pending) {
  const activities = lessons.flatMap((lesson) => lesson.activities);
  const started = lessons.some((lesson) => lesson.at);
  const next = whereToGoOn(lessons);
  const missed = activities.filter((activity) => activity.missed).length;
  const link = (path, text, primary) => el("a", { class: `aula-button${primary ? " primary" : ""}`, href: siteRoot() + path }, text);
  const done = activities.filter(({ state }) => state === "done").length;
  return [
    el(
      "div",
      { class: "aula-row" },
      next && link(next.page, `${started ? "Seguir con" : "Empezar por"} «${next.title}»`, true),
      missed > 0 && link("progreso/index.html", `Repasar ${count(missed, "pregunta fallada", "preguntas falladas")}`),
      started && link("progreso/index.html#entregar", "Entregar o recuperar"),
    ),
    started &&
      el(
        "p",
        { class: "aula-overview-total" },
        el("span", { class: "aula-overview-bar", "aria-hidden": true }, el("span", { style: { width: `${(100 * done) / activities.length}%` } })),
        next ? "Llevas " : pending ? "¡Estás al día! " : "¡Has terminado el curso! ",
        `${tallies(activities).map(({ text }) => text).join(" y ")}.`,
      ),
  ].filter(Boolean);
}

export function render({ root, data }) {
  const box = el("div", { class: "aula-overview" });
  const warning = storageWarning();
  root.append(box, reminder());
  return watch(() => {
    const lessons = lessonsWithState(data);
    warning.update();
    box.replaceChildren(...summary(lessons, data.pending), warning);
    for (const slot of document.querySelectorAll("[data-aula-lesson]")) {
      const lesson = lessons.find(({ slug }) => slug === slot.dataset.aulaLesson);
      if (lesson) slot.replaceChildren(lessonState(lesson));
    }
  });
}
