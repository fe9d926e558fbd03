// Takes the address of a renamed or renumbered lesson's notebook to its present one.

import { latest } from "./course.js";
import { savedNotebook } from "./notebooks.js";
import { presentNotebook } from "./outline.js";

/** Resolves once the lessons' names are known, unless the page is leaving for another address. */
export async function atPresentAddress() {
  Object.assign(globalThis, { aulaOutline: await latest("outline.json").catch(() => undefined) });
  const address = new URL(location.href);
  const name = address.searchParams.get("path") ?? "";
  // What is still saved under such a name is a file of the student's own.
  if (presentNotebook(name) === name || (await savedNotebook(name).catch(() => undefined))) return;
  address.search = address.search.replace(/(?<=[?&]path=)[^&]*/, encodeURIComponent(presentNotebook(name)));
  location.replace(address);
  await new Promise(() => {});
}
