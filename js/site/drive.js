// A student's files. Opening a notebook is the moment to see whether the teacher has changed it.
import { html } from "lit-html";
import { carriedOver, hasWork, noteWhatWasGiven } from "./carry-over.js";
import { fillInName, retireWidgets, textOf } from "./cells.js";
import { ask, notice } from "./dialog.js";
import { freshJson } from "./edition.js";
import { saveLastKeys } from "./last-keys.js";
import { toBase64 } from "./page-files.js";

/** @import {Student} from "./students.js" */
/** @import {Drive, Entry, Files, Notebook, Wish} from "./types.js" */

/** @param {Drive} drive @param {URL} site @param {Student} student */
export async function openDrive(drive, site, student) {
  await keepFolders(drive);
  await saveLastKeys(student, drive);
  const get = drive.get.bind(drive);

  /** @param {string} path @param {Wish} wish @returns {Promise<Entry>} */
  const read = async (path, wish) => {
    const entry = await get(path);
    if (entry.type === "directory") return get(path, wish);
    const own = await (await drive.storage).getItem(entry.path);
    if (!own) return teachersFile(get, site, entry, wish);
    // JupyterLite would ask the host for this too, and Download would fail when the network does.
    return !wish.format || wish.format === own.format ? own : get(path, wish);
  };

  drive.get = async (path, wish) => {
    if (!wish?.content) return get(path, wish);
    if (wish.type !== "notebook") return read(path, wish);
    await bringUpToDate(drive, site, path);
    const entry = await read(path, wish);
    if (isNotebook(entry.content)) {
      fillInName(entry.content, student.name);
      retireWidgets(entry.content);
    }
    return entry;
  };
  return drive;
}

/**
 * The file as the host has it now. Python gets its very bytes: as text or as JSON, it could lose accents and digits.
 * @param {Files["get"]} get @param {URL} site @param {Entry} entry @param {Wish} wish @returns {Promise<Entry>}
 */
async function teachersFile(get, site, entry, wish) {
  const address = addressOf(site, entry.path);
  const answer = await fetch(address, { cache: "no-cache" }).catch(() => fetch(address, { cache: "force-cache" }));
  const bytes = new Uint8Array(await answer.arrayBuffer());
  if (answer.ok && entry.type === "notebook" && wish.format !== "text") {
    return { ...entry, format: "json", content: JSON.parse(new TextDecoder().decode(bytes)) };
  }
  if (!answer.ok || wish.format) return get(entry.path, wish);
  return { ...entry, format: "base64", mimetype: "application/octet-stream", content: toBase64(bytes) };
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
  if (!isNotebook(mine)) return;
  // A notebook that was downloaded and uploaded again has another name, but knows where it came from.
  const file = mine.metadata.touche_site?.file ?? path;
  const fresh = await freshJson(addressOf(site, file));
  if (!isNotebook(fresh)) return;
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
