// Keeps a copy of the whole site, and answers from it when the server does not.
// The build puts SITE, {version, files: {path: sha256}}, above this line.

const ROOT = self.registration.scope;
const PREFIX = `aula ${ROOT} `;
const CACHE = PREFIX + SITE.version;
const DIGEST = "X-Aula-Sha256";
const PARALLEL = 6;
const PATIENCE = 3000; // A network with no way out takes minutes to fail.
const RETRY_AFTER = 30_000;
const VERSIONED = /^lite\/static\/|\.[0-9a-f]{7,}\.js$/;

let silentSince = -Infinity;

const urlOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The file from the previous copy if it has not changed, else from the server. */
async function obtain(path) {
  const kept = await caches.match(urlOf(path));
  if (kept?.headers.get(DIGEST) === SITE.files[path]) return kept;
  const response = await fetch(urlOf(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  const bytes = await response.arrayBuffer();
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type, [DIGEST]: await sha256(bytes) } });
}

async function tellPages(message) {
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) {
    page.postMessage({ root: ROOT, ...message });
  }
}

async function storeSite() {
  const isNew = !(await caches.has(CACHE));
  const cache = await caches.open(CACHE);
  const pending = Object.keys(SITE.files);
  const total = pending.length;
  let stored = 0;

  async function storeSome() {
    for (let path; (path = pending.pop()); ) {
      await cache.put(urlOf(path), await obtain(path));
      if (++stored % 10 === 0) await tellPages({ progress: stored / total });
    }
  }

  // If this fails the browser keeps the previous worker, and its copy is whole.
  try {
    await Promise.all(Array.from({ length: PARALLEL }, storeSome));
  } catch (error) {
    pending.length = 0;
    if (isNew) await caches.delete(CACHE);
    await tellPages({ error: error.name });
    throw error;
  }
  await self.skipWaiting();
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

/** A video is asked for in parts, and cannot seek if it gets the whole. */
async function askedPart(request, kept) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range")) ?? [];
  if (!first) return kept;
  const whole = await kept.blob();
  const part = whole.slice(+first, last ? +last + 1 : whole.size, whole.type);
  const range = part.size ? `${first}-${+first + part.size - 1}` : "*";
  const headers = { "Content-Range": `bytes ${range}/${whole.size}`, "Content-Length": part.size };
  return new Response(part, { status: part.size ? 206 : 416, headers });
}

/** The server comes first, so that a stored course never hides an update. */
async function answer(request, path) {
  const kept = await caches.match(urlOf(path), { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (VERSIONED.test(path) || Date.now() - silentSince < RETRY_AFTER) return askedPart(request, kept);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE, "silent"));
  const response = await Promise.race([fetch(request).catch(() => null), patience]);
  if (response === "silent") silentSince = Date.now();
  return response?.ok ? response : askedPart(request, kept);
}

function pathOf({ url, method }) {
  if (method !== "GET" || !url.startsWith(ROOT)) return undefined;
  const encoded = url.slice(ROOT.length).replace(/[?#].*/, "").replace(/(^|\/)$/, "$1index.html");
  try {
    return decodeURIComponent(encoded);
  } catch {
    return undefined;
  }
}

self.addEventListener("install", (event) => event.waitUntil(storeSite()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request);
  if (Object.hasOwn(SITE.files, path)) event.respondWith(answer(event.request, path));
  else if (Object.hasOwn(SITE.files, `${path}/index.html`)) {
    // As a server does, so that the page's relative links start from its folder.
    event.respondWith(Response.redirect(event.request.url.replace(/(?=[?#])|$/, "/")));
  }
});
