"""The IPython that runs this code, found without importing it: a script should not pay for that."""

from __future__ import annotations

import sys
from typing import Any


def running_shell() -> Any:
    """IPython's shell, or `None` outside it. In a notebook it has a `kernel`."""
    ipython = sys.modules.get("IPython")
    return getattr(ipython, "get_ipython", lambda: None)()
