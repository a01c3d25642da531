"""Wheels for Pyodide of the libraries that this package needs, and that Pyodide lacks."""

from __future__ import annotations

import hashlib
import importlib.metadata
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from ..extras import require
from .programs import run

FROM_PYODIDE = ("numpy", "ipython", "traitlets")
"""What the package needs, and Pyodide's own distribution provides."""
FROM_THIS_COMPUTER = ("markupsafe",)
"""pip has only compiled wheels of these, and none for a browser. They also work without their compiled part."""
FRONT_ENDS_ONLY = ("jupyterlab-widgets", "widgetsnbextension")
"""ipywidgets requires these, but no Python code imports them."""
WHEEL_FILE = "Wheel-Version: 1.0\nGenerator: touche\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def kernel_setting(name: str) -> str:
    """A constant of JupyterLite's kernel, such as the version of Pyodide that it is made for."""
    return str(getattr(require("jupyterlite_pyodide_kernel.constants", "site"), name))


def download(wishes: Iterable[str], folder: Path, platform: str = "any") -> dict[str, Path]:
    """Fetch wheels for the browser's Python, without what they depend on. Gives each one's file by its name."""
    require("pip", "site")
    wishes, python = sorted(wishes), kernel_setting("PYODIDE_PYTHON_VERSION")
    options = ["--no-deps", "--only-binary=:all:", f"--python-version={python}", f"--platform={platform}"]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as new:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--dest", new]
        run(f"download {', '.join(wishes)} with pip", *pip, *options, *wishes)
        return {name_of(wheel): Path(shutil.move(wheel, folder / wheel.name)) for wheel in Path(new).iterdir()}


def name_of(wheel: Path) -> str:
    return canonical(wheel.name.partition("-")[0])


def canonical(name: str) -> str:
    return str(require("packaging.utils", "site").canonicalize_name(name))


def libraries(folder: Path) -> dict[str, Path]:
    """Fetch what this package requires, and what that requires, as far as Pyodide does not have it."""
    found: dict[str, Path] = {}
    wanted = own_requirements()
    while wishes := [wish for name, wish in wanted if name not in (*found, *FROM_PYODIDE, *FROM_THIS_COMPUTER)]:
        # One round at a time, because pip would follow the requirements of this computer, not of a browser.
        fetched = download(wishes, folder)
        found |= fetched
        wanted = [need for wheel in fetched.values() for need in _in_browser(_requirements(wheel))]
    return found | {name: _without_compiled_part(name, folder) for name in FROM_THIS_COMPUTER}


def own_requirements() -> list[tuple[str, str]]:
    return _in_browser(importlib.metadata.requires("touche-widget"))


def _requirements(wheel: Path) -> list[str] | None:
    # Given the wheel's path, importlib.metadata would keep it open, and Windows could not delete it.
    with zipfile.ZipFile(wheel) as archive:
        [info] = [each for each in zipfile.Path(archive).iterdir() if each.name.endswith(".dist-info")]
        return importlib.metadata.PathDistribution(info).requires


def _in_browser(requirements: list[str] | None) -> list[tuple[str, str]]:
    """Those requirements that hold under Pyodide with no extras: each one's name, and what to ask pip for."""
    python = kernel_setting("PYODIDE_PYTHON_VERSION")
    browser = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix", "extra": ""}
    browser |= {"python_version": python, "python_full_version": f"{python}.0"}
    parsed = map(require("packaging.requirements", "site").Requirement, requirements or [])
    return [
        (canonical(each.name), f"{each.name}{each.specifier}")
        for each in parsed
        if each.marker is None or each.marker.evaluate(browser)
    ]


def _without_compiled_part(name: str, folder: Path) -> Path:
    installed = importlib.metadata.files(name) or []
    files = {str(file): Path(file.locate()) for file in installed if file.suffix == ".py" or "LICENSE" in file.name}
    return write_wheel(name, files, folder)


def write_wheel(name: str, sources: dict[str, Path], folder: Path) -> Path:
    """A wheel of an installed package, with these of its files."""
    installed = importlib.metadata.distribution(name)
    stem = f"{name.replace('-', '_')}-{installed.version}"
    files = {re.sub(r"^[^/]+(?=\.dist-info/)", stem, place): source.read_bytes() for place, source in sources.items()}
    files[f"{stem}.dist-info/METADATA"] = (installed.read_text("METADATA") or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL_FILE.encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{place},,\n" for place in [*files, record]).encode()
    # Other code gets another name, or a browser would go on with the wheel in its cache.
    build = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    wheel = folder / f"{stem}-0{build}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for place, content in files.items():
            archive.writestr(zipfile.ZipInfo(place), content, zipfile.ZIP_DEFLATED)
    return wheel
