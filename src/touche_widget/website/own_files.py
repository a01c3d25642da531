"""What a site takes from wheels besides the libraries: this package, and the browser's half of a widget."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
from pathlib import Path

from ..course import handouts
from ..support.pyodide.wheels import write_wheel

PACKAGE = Path(__file__).resolve().parents[1]


def own_wheel(folder: Path) -> Path:
    """This package as it is installed. Of its notebooks only the lessons' sources go in, which the checks read."""
    names = (file.relative_to(PACKAGE) for file in sorted(PACKAGE.rglob("*")) if file.is_file())
    files = {
        f"touche_widget/{name.as_posix()}": PACKAGE / name
        for name in names
        if name.parts[0] != "notebooks" and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
    for source in sorted(handouts.NOTEBOOKS.glob("source/[0-9]*")):
        files[f"touche_widget/notebooks/source/{source.name}"] = source
    return write_wheel("touche-widget", files, folder)


def take_front_end(wheel: Path, folder: Path) -> None:
    """Unpack a wheel's JupyterLab extension. That way the browser's half of a library fits its Python half."""
    with tempfile.TemporaryDirectory() as unpacked, zipfile.ZipFile(wheel) as archive:
        archive.extractall(unpacked, [name for name in archive.namelist() if "/labextensions/" in name])
        for extensions in Path(unpacked).glob("*.data/data/share/jupyter/labextensions"):
            shutil.copytree(extensions, folder, dirs_exist_ok=True)
