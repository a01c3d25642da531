// Bundles this folder into the Python package, so that installing it needs no Node.
// With --check it writes nothing, and fails if the committed bundle is out of date.
import { existsSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const check = process.argv.includes("--check");
const shared = {
  bundle: true,
  minify: true,
  target: ["chrome114", "firefox125", "safari17"],
  outdir: "src/touche_widget/static",
  write: !check,
};
const site = { ...shared, outdir: `${shared.outdir}/site` };
const results = await Promise.all([
  build({ ...shared, entryPoints: ["js/widget.js"], format: "esm" }),
  build({ ...shared, entryPoints: ["js/replay.js", "js/guest.js"], format: "iife" }),
  build({ ...shared, entryPoints: ["js/styles/widget.css"] }),
  build({ ...site, entryPoints: ["js/site/extension.js", "js/site/first-page.js"], format: "iife" }),
  build({ ...site, entryPoints: ["js/site/worker.js", "js/site/site.css"], format: "esm" }),
]);
for (const { path, text } of results.flatMap((result) => result.outputFiles ?? [])) {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run "npm run build" and commit the result.`);
    process.exitCode = 1;
  }
}
