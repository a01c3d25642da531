"""Runs in Pyodide as it is installed, and compiles what workers will import. The folder to write in is /work."""

import compileall
import contextlib
import importlib
import py_compile
import sys
import zipfile
from pathlib import Path

USUAL_IMPORTS = """
    numpy.random numpy.ma numpy.lib.stride_tricks IPython.core.interactiveshell IPython.display ipywidgets anywidget
    jinja2 concurrent.futures.thread csv difflib fractions getpass html importlib.resources statistics tomllib uuid
"""
# The files never change, so Python need not compare them with their source. Their dates differ between computers.
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def libraries(extras: list[str]) -> None:
    """Compile the libraries in their place, and write the standard library with its compiled files as compiled.zip."""
    sys.dont_write_bytecode = False
    for name in [*USUAL_IMPORTS.split(), *extras]:
        with contextlib.suppress(ImportError):  # The probe reports what is missing.
            importlib.import_module(name)
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(standard) as original, zipfile.ZipFile("/work/compiled.zip", "w") as compiled:
        for name in original.namelist():
            compiled.writestr(name, original.read(name), zipfile.ZIP_DEFLATED)
            if f"{standard}/{name}" in loaded:
                Path("/tmp/source.py").write_bytes(original.read(name))
                py_compile.compile("/tmp/source.py", "/tmp/code", f"{standard}/{name}", invalidation_mode=UNCHECKED)
                compiled.write("/tmp/code", f"{name}c")


def package() -> None:
    compileall.compile_dir("/package/site-packages", quiet=1, invalidation_mode=UNCHECKED)
