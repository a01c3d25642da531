"""Build a site from start to end, in a scratch folder. The real folder changes only when all has gone well."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path, PurePosixPath

from ..course.handouts import GUIDE, Files
from ..support.extras import require
from ..support.pyodide import runtime, wheels
from ..support.pyodide.programs import run
from . import choices, extension, first_page, folder, own_files
from .notebooks import Lacking, SiteNotebook

APPS = ("notebooks", "tree", "edit", "lab")
FRONT_ENDS = "front-ends"
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
# The kernel's worker runs in extensions/@jupyterlite/pyodide-kernel-extension/static/, and reads addresses from there.
WHEELS_FROM_WORKER = "../../../../wheels"
IN_THE_KERNEL = {"ipykernel", "pyodide", "pyodide_js", "pyodide_kernel", "piplite", "js"}
DOWNLOAD_BUTTON = {"name": "download", "command": "docmanager:download", "label": "Download", "rank": 11}
STOP_BUTTON = {"name": "interrupt", "command": "notebook:interrupt-kernel", "label": "Stop", "caption": "Stop the cell"}
TAB_ICONS = "@jupyter-notebook/notebook-extension:tab-icon"  # It asks for a file that no site has, at each click.
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 3},
    "@jupyterlab/notebook-extension:panel": {"toolbar": [DOWNLOAD_BUTTON, STOP_BUTTON]},
    # We limit output ourselves. JupyterLab's limit would hide our notice, and the error at the end.
    "@jupyterlab/notebook-extension:tracker": {"maxNumberOutputs": 10_000},
}


def build(site: Path, chosen: choices.SiteChoices) -> Lacking:
    """Write a site with what was chosen. Gives the notebooks that lack a library, and which."""
    files, lessons = chosen.files(site), chosen.lesson_files()
    folder.check_is_free(site)
    require("jupyterlite_pyodide_kernel", "site")
    require("jupyter_server", "site")
    notebooks = {name: SiteNotebook(file) for name, file in files.items() if name.suffix == ".ipynb"}
    with tempfile.TemporaryDirectory(prefix="touche-site-", ignore_cleanup_errors=True) as scratch:
        project, parts, built = Path(scratch, "project"), Path(scratch, "parts"), Path(scratch, "built")
        source = None
        if chosen.offline:
            print("Getting Pyodide.", flush=True)
            source = runtime.Runtime(chosen.pyodide or runtime.from_npm(Path(scratch, "npm")))
        print("Getting the libraries.", flush=True)
        loaded = _gather_wheels(parts / "wheels", project / FRONT_ENDS)
        lacking = (
            _add_runtime(source, parts / "static" / "pyodide", notebooks, _modules(loaded, files)) if source else {}
        )

        print("Building the site.", flush=True)
        for name, file in files.items():
            copy = project / "files" / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if name in notebooks:
                copy.write_text(notebooks[name].for_the_browser(name, lacking.get(name, {})), encoding="utf-8")
            else:
                shutil.copyfile(file, copy)
        _run_jupyterlite(project, built, _kernel_settings(loaded, offline=source is not None))
        shutil.copytree(parts, built, dirs_exist_ok=True)
        titles = {name: notebook.title for name, notebook in notebooks.items()}
        page = first_page.first_page(titles, lessons, lacking, GUIDE in files, _stamp_edition(built))
        (built / choices.FILE).write_text(chosen.as_text(site), encoding="utf-8")
        (built / "index.html").write_text(page, encoding="utf-8")
        (built / "board.svg").write_text(first_page.picture(), encoding="utf-8")
        (built / ".nojekyll").touch()  # Without it, GitHub Pages leaves out files whose names start with "_".
        folder.publish(built, site)
    return lacking


def _gather_wheels(into: Path, extensions: Path) -> list[Path]:
    """The wheels that the kernel loads when it starts. Their front ends, the kernel's and ours go to `extensions`."""
    libraries = wheels.libraries(into)
    for name, wheel in libraries.items():
        own_files.take_front_end(wheel, extensions)
        if name in wheels.FRONT_ENDS_ONLY:
            wheel.unlink()
    shutil.copytree(kernel_extension(), extensions / KERNEL_EXTENSION)
    extension.write(extensions)
    own_files.own_wheel(into)
    return sorted(into.iterdir())


def kernel_extension() -> Path:
    places = [Path(place) for place in require("jupyter_core.paths", "site").jupyter_path("labextensions")]
    return next((place for place in places if (place / KERNEL_EXTENSION).is_dir()), places[0]) / KERNEL_EXTENSION


def _modules(loaded: list[Path], files: Files) -> set[str]:
    """What a notebook can import without Pyodide's packages: our wheels, and a teacher's own Python files."""
    own = {part for name in files if name.suffix == ".py" for part in name.with_suffix("").parts}
    return IN_THE_KERNEL | {wheel.name.partition("-")[0] for wheel in loaded} | own


def _add_runtime(
    source: runtime.Runtime, into: Path, notebooks: dict[PurePosixPath, SiteNotebook], provided: set[str]
) -> Lacking:
    needs = {name: notebook.imports() - provided for name, notebook in notebooks.items()}
    had = source.copy(into, set().union(*needs.values()))
    missed = {name: sorted(modules - had) for name, modules in needs.items()}
    return {name: {module: source.library_of(module) for module in its} for name, its in missed.items() if its}


def _kernel_settings(loaded: list[Path], offline: bool) -> dict[str, object]:
    packages = [*wheels.FROM_PYODIDE, *(f"{WHEELS_FROM_WORKER}/{wheel.name}" for wheel in loaded)]
    pyodide = "./static/pyodide/" if offline else f"{wheels.kernel_setting('PYODIDE_CDN_URL')}/"
    return {
        "pyodideUrl": extension.worker_address(),
        "loadPyodideOptions": {"packages": packages, "indexURL": pyodide},
        "disablePyPIFallback": offline,
    }


def _stamp_edition(built: Path) -> str:
    """Name this edition of the site. Browsers then notice that it is new, and ask again for its lists of files."""
    edition, file = folder.fingerprint(built), built / "jupyter-lite.json"
    settings = json.loads(file.read_bytes())
    settings["jupyter-config-data"] |= {"toucheEdition": edition, "contentsAllJsonFile": f"all.json?{edition}"}
    file.write_text(json.dumps(settings), encoding="utf-8")
    return edition


def _run_jupyterlite(project: Path, built: Path, kernel: dict[str, object]) -> None:
    page = {
        "appName": "Touché",
        "disabledExtensions": [TAB_ICONS],
        "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
    }
    options = {
        "apps": APPS,
        "lite_dir": str(project),
        "output_dir": str(built),
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # The extensions of the teacher's own JupyterLab stay out.
        "ignore_contents": ["^$"],  # By itself it would silently drop files such as Untitled.ipynb.
    }
    front_ends = {"extra_labextensions_path": [str(project / FRONT_ENDS)]}
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": SETTINGS,
        "jupyter_lite_config.json": {"LiteBuildConfig": options, "FederatedExtensionAddon": front_ends},
    }.items():
        (project / name).write_text(json.dumps(content), encoding="utf-8")
    run("build the site with JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", folder=project)
