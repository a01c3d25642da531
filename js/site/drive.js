// A student's files. Opening a notebook is the moment to see whether the teacher has changed it.
import { html } from "lit-html";
import { carriedOver, hasWork, noteWhatWasGiven } from "./carry-over.js";
import { fillInName, retireWidgets, textOf } from "./cells.js";
import { ask, notice } from "./dialog.js";
import { freshJson } from "./edition.js";

/** @import {Drive, Entry, Notebook} from "./types.js" */

/** @param {Drive} drive @param {URL} site @param {string} name The student's. */
export async function openDrive(drive, site, name) {
  await keepFolders(drive);
  const get = drive.get.bind(drive);
  const renewed = new Set();
  /** The browser may have kept an old copy of one of the teacher's other files. @param {string} path */
  const renew = async (path) => {
    if (renewed.has(path)) return;
    renewed.add(path);
    const isOwn = await (await drive.storage).getItem(path.replace(/^\//, ""));
    if (isOwn || (await get(path)).type === "directory") return;
    await fetch(addressOf(site, path), { cache: "no-cache" }).then((answer) => answer.blob(), console.warn);
  };
  drive.get = async (path, wish) => {
    if (!wish?.content) return get(path, wish);
    if (wish.type !== "notebook") {
      await renew(path);
      return get(path, wish);
    }
    await bringUpToDate(drive, site, path);
    const entry = await get(path, wish);
    if (isNotebook(entry.content)) {
      fillInName(entry.content, name);
      retireWidgets(entry.content);
    }
    return entry;
  };
  return drive;
}

/** @param {URL} site @param {string} path */
function addressOf(site, path) {
  return new URL(`files/${path.split("/").filter(Boolean).map(encodeURIComponent).join("/")}`, site);
}

/** @param {any} content @returns {content is Notebook} */
function isNotebook(content) {
  return Boolean(content?.metadata && content.cells?.every?.((/** @type {any} */ cell) => cell?.metadata));
}

/** Work in a folder that the teacher has taken off the site could otherwise not be found or saved.
 * @param {Drive} drive */
async function keepFolders(drive) {
  const storage = await drive.storage;
  const paths = new Set(await storage.keys());
  for (const path of paths) {
    const folder = path.split("/").slice(0, -1).join("/");
    if (!folder || paths.has(folder)) continue;
    paths.add(folder); // The loop comes to it later, for the folder around it.
    const entry = { name: folder.replace(/.*\//, ""), path: folder, type: "directory", format: "json", mimetype: "" };
    await storage.setItem(folder, { ...entry, last_modified: new Date().toISOString(), content: null });
  }
}

/** @param {Drive} drive @param {URL} site @param {string} path */
async function bringUpToDate(drive, site, path) {
  const mine = (await (await drive.storage).getItem(path))?.content;
  // A notebook that was downloaded and uploaded again has another name, but knows where it came from.
  const file = /** @type {string} */ (mine?.metadata?.touche_site?.file ?? path);
  // This also renews the browser's copy for a student who has none of their own yet.
  const fresh = await freshJson(addressOf(site, file));
  if (!isNotebook(mine) || !isNotebook(fresh)) return;
  if (mine.metadata.touche_site?.edition === fresh.metadata.touche_site?.edition) return;

  const noted = structuredClone(mine);
  let isCertain = true;
  if (!mine.metadata.touche_site) {
    const original = await firstOpened(drive, path);
    isCertain = original !== undefined;
    noteWhatWasGiven(noted, original ?? fresh, isCertain);
  }
  const updated = carriedOver(noted, fresh);
  const textsOf = (/** @type {Notebook} */ notebook) => JSON.stringify(notebook.cells.map(textOf).filter(Boolean));
  if (textsOf(updated) !== textsOf(mine) && (hasWork(noted) || !isCertain)) {
    const copy = await freeName(drive, path);
    if (!(await wantsNewVersion(copy))) return;
    await save(drive, copy, { ...mine, metadata: { ...mine.metadata, touche_site: undefined } });
    notice(`This is the new version. Your old one is among your files, as “${copy}”.`);
  }
  await save(drive, path, updated);
}

/** The notebook as the site once gave it, if JupyterLite still has the checkpoint that it made then.
 * @param {Drive} drive @param {string} path @returns {Promise<Notebook | undefined>} */
async function firstOpened(drive, path) {
  const checkpoints = (await (await drive.checkpoints).getItem(path)) ?? [];
  // Whatever was saved or uploaded has the type application/x-ipynb+json.
  return checkpoints.find((entry) => entry?.mimetype === "application/json")?.content;
}

/** @param {Drive} drive @param {string} path */
async function freeName(drive, path) {
  const taken = await (await drive.storage).keys();
  for (let number = 1; ; number++) {
    const name = `${path.replace(/\.ipynb$/i, "")} (old ${number}).ipynb`;
    if (!taken.includes(name)) return name;
  }
}

/** @param {Drive} drive @param {string} path @param {Notebook} notebook @returns {Promise<Entry>} */
function save(drive, path, notebook) {
  return drive.save(path, { type: "notebook", format: "json", content: JSON.parse(JSON.stringify(notebook)) });
}

/** @param {string} copy @returns {Promise<boolean>} */
function wantsNewVersion(copy) {
  return ask(
    "There is a new version of this notebook",
    (answer) => html`<p>You can get your teacher's new text, with your answers put into it.
        What you have now is kept too, as “${copy}”.</p>
      <div class="choices">
        <button class="main" @click=${() => answer(true)}>Get the new version</button>
        <button @click=${() => answer(false)}>Not now</button>
      </div>`,
  );
}
