// Asking who is working, before any file is read.
import { html } from "lit-html";
import { typedName } from "./cells.js";
import { ask } from "./dialog.js";

/** @import {Student, Students} from "./students.js" */
/** @import {Drive} from "./types.js" */

const MOST_FILES_SHOWN = 8;

/** @param {Students} students @param {(storage: string) => Drive} driveIn */
export async function whoIsWorking(students, driveIn) {
  const chosen = students.current ?? (await askName(students));
  const student = typeof chosen === "string" ? await newStudent(chosen, students, driveIn) : chosen;
  students.enter(student);
  // The Back button can bring this page to life again after somebody else has taken over.
  addEventListener("pageshow", () => students.current?.name !== student.name && location.reload());
  return student;
}

/** A student who was here before, or a new name. @param {Students} students @returns {Promise<Student | string>} */
function askName(students) {
  const known = students.all.sort((a, b) => a.name.localeCompare(b.name));
  return ask("Who is working?", (answer) => {
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const name = String(new FormData(form).get("name")).normalize().replace(/\s+/g, " ").trim();
      const problem = problemWith(name, students);
      /** @type {HTMLElement} */ (form.querySelector("[role=alert]")).textContent = problem;
      if (!problem) answer(name);
    };
    const buttons = known.map((student) => html`<button @click=${() => answer(student)}>${student.name}</button>`);
    return html`<p>Each student's work is kept apart in this browser.</p>
      ${known.length ? html`<p>Press your name to go on with yours.</p><div class="choices">${buttons}</div>` : ""}
      <form @submit=${submit}>
        <label for="touche-site-name">${known.length ? "New here? Type your" : "Your"} first and last name</label>
        <div class="choices">
          <input id="touche-site-name" name="name" maxlength="60" autocomplete="off" autofocus>
          <button class="main">Start</button>
        </div>
        <p role="alert"></p>
      </form>`;
  });
}

/** The name goes into a notebook and a file's name. @param {string} name @param {Students} students */
function problemWith(name, students) {
  const [sign] = name.match(/[^\p{L}\p{M}\p{N}\p{Join_C} .,'’·・-]/u) ?? [];
  if (sign) return `A name cannot have ${sign} in it.`;
  if (!/[\p{L}\p{N}]/u.test(name)) return "Type your name first.";
  const twin = students.named(name);
  if (twin) return `${twin.name} has worked here before. If that is you, press that name. If not, add to your name.`;
  return "";
}

/** Work from before the site asked for names stays on offer until somebody says that it is theirs.
 * @param {string} name @param {Students} students @param {(storage: string) => Drive} driveIn */
async function newStudent(name, students, driveIn) {
  const isTaken = students.all.some((student) => student.storage === students.commonStorage);
  const files = isTaken ? [] : await described(driveIn(students.commonStorage));
  if (!files.length) return students.add(name);
  const more = files.length - MOST_FILES_SHOWN;
  const isTheirs = await ask(
    `Is this your work, ${name}?`,
    (answer) => html`<p>It was saved in this browser before the site asked for names.</p>
      <ul>
        ${files.slice(0, MOST_FILES_SHOWN).map((file) => html`<li>${file}</li>`)}
        ${more > 0 ? html`<li>and ${more} more</li>` : ""}
      </ul>
      <div class="choices">
        <button @click=${() => answer(false)}>No, leave it for its owner</button>
        <button @click=${() => answer(true)}>Yes, it is mine</button>
      </div>`,
  );
  return isTheirs ? students.add(name, students.commonStorage) : students.add(name);
}

/** A line for each file, with the name that was typed in it. @param {Drive} drive */
async function described(drive) {
  const storage = await drive.storage;
  const lines = [];
  for (const path of await storage.keys()) {
    const entry = await storage.getItem(path);
    const name = entry?.content?.cells ? typedName(entry.content) : "";
    if (entry?.type !== "directory") lines.push(name ? `${path}, by ${name}` : path);
  }
  return lines;
}
