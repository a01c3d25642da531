"""What the tests download is kept between runs, outside the checkout."""

import os
import shutil
from pathlib import Path

from touche_widget.support.pyodide import cache

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "touche-widget-tests")


def cached(name, wishes, fill):
    """The folder that `fill(folder)` has made for these wishes."""
    return cache.cached(CACHE, name, wishes, fill)


def program(*names):
    """The path of a program that a test needs. Without it the test fails, since a skip would go unnoticed."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This test needs {names[0]} on PATH. .ci/install says where it comes from."
    return found
