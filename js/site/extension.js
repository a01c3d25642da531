// The site's extension of JupyterLite. Start reading here; worker.js is the half that runs beside Python.
//
// JupyterLite loads an extension as a "federated module": `init` gets the libraries that the page shares, and `get`
// gives the plugins. Doing that by hand spares us JupyterLab's own build tools.
import { Documents } from "./documents.js";
import { openDrive } from "./drive.js";
import { reloadIfRebuilt } from "./edition.js";
import { header, nameDownloads } from "./header.js";
import { watchKernels } from "./kernel.js";
import { Students } from "./students.js";
import { whoIsWorking } from "./who.js";

/** @type {Record<string, Record<string, {loaded?: boolean, get: () => Promise<() => any>}>>} By name and version. */
let shared;

/** @param {string} name */
async function library(name) {
  const versions = Object.values(shared[name]);
  return (await (versions.find((each) => each.loaded) ?? versions[0]).get())();
}

async function plugins() {
  const [{ PageConfig }, { IDefaultDrive }, { Widget }, lite, { ILocalForage }, { IServiceWorkerManager }] =
    await Promise.all(
      [
        "@jupyterlab/coreutils",
        "@jupyterlab/services",
        "@lumino/widgets",
        "@jupyterlite/services",
        "@jupyterlite/localforage",
        "@jupyterlite/apputils",
      ].map(library),
    );
  const site = new URL(PageConfig.getBaseUrl(), location.href);
  await reloadIfRebuilt(site, PageConfig.getOption("toucheEdition"));
  const students = new Students(site);
  /** @type {import("./students.js").Student} */
  let student;

  const drive = {
    id: "touche-site:drive",
    provides: IDefaultDrive,
    requires: [ILocalForage],
    autoStart: true,
    async activate(/** @type {null} */ _, /** @type {any} */ { localforage }) {
      /** @param {string} storageName */
      const driveIn = (storageName) => new lite.BrowserStorageDrive({ storageName, localforage });
      student = await whoIsWorking(students, driveIn);
      return openDrive(driveIn(student.storage), site, student);
    },
  };
  const page = {
    id: "touche-site:page",
    requires: [lite.IKernelSpecs, lite.IKernelClient, IServiceWorkerManager],
    autoStart: true,
    activate(/** @type {any} */ app, /** @type {any[]} */ ...[specs, client, serviceWorker]) {
      const documents = new Documents(student);
      for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, documents);
      watchKernels({ specs, client, serviceWorker, documents, files: app.serviceManager.contents });
      app.shell.add(new Widget({ node: header(site, student.name, students, documents) }), "top", { rank: 20_000 });
      nameDownloads(student.name);
    },
  };
  return [drive, page];
}

// On the few hosts where this is true, the kernel would talk to its worker in another way, which goes around ours.
Object.defineProperty(window, "crossOriginIsolated", { value: false });

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
styles.href = script.src.replace(/extension\.js(?=[^/]*$)/, "site.css");
const styled = new Promise((resolve) => {
  styles.onload = styles.onerror = resolve;
});
document.head.append(styles);

const host = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window);
host._JUPYTERLAB ??= {};
host._JUPYTERLAB["touche-site"] = {
  init(/** @type {typeof shared} */ libraries) {
    shared = libraries;
  },
  async get() {
    const [found] = await Promise.all([plugins(), styled]);
    return () => found;
  },
};
