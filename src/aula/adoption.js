// Takes up the answers that only a saved notebook has: those from the first release, which kept them
// nowhere else, and any that localStorage had no room for.

import { answerOf, exerciseCells } from "./exercisecells.js";
import { editedAt, editedNotebooks } from "./notebooks.js";
import { presentId } from "./outline.js";
import { joinCode } from "./records.js";
import { add, read } from "./store.js";

/** @param {import("./exercisecells.js").ExerciseCell} exercise @param {number} edited @param {boolean} isCopy */
function adopt(exercise, edited, isCopy) {
  const key = `${exercise.lesson}/${exercise.id}`;
  const [source, ours] = [answerOf(exercise), read("answers", key)];
  if (source === null || source === ours?.source) return;
  // A cell that follows the saved answer bears that answer's time.
  const stamp = exercise.cell.metadata?.aula?.answered;
  const follows = Number.isSafeInteger(stamp);
  if (isCopy ? follows || ours?.at : follows && stamp <= (ours?.at ?? 0)) return;
  const lastTry = read("exercises", key)?.tries.at(-1);
  const passed = !ours && lastTry?.correct && { passed: { at: lastTry.at, source } };
  const joined = joinCode(ours, { at: follows ? stamp : edited, source, others: [], ...passed });
  if (JSON.stringify(joined) !== JSON.stringify(ours)) add("answers", key, joined);
}

/** Calling it again changes nothing. A copy only fills a gap, and a file opened from the disk may be anyone's. */
export async function adoptAnswers() {
  /** @type {[string, any][]} */
  const notebooks = Object.entries(await editedNotebooks().catch(() => ({})));
  notebooks.sort(([, a], [, b]) => editedAt(b) - editedAt(a));
  for (const isCopy of [false, true]) {
    for (const [name, notebook] of notebooks.filter(([, { metadata }]) => !metadata.aula.opened)) {
      for (const exercise of exerciseCells(notebook.cells)) {
        const isTheLessons = name.replace(/^\d+-/, "") === `${presentId(exercise.lesson)}.ipynb`;
        if (isTheLessons !== isCopy) adopt(exercise, editedAt(notebook), isCopy);
      }
    }
  }
}
