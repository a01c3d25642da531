"""Optional dependencies."""

import importlib
from types import ModuleType

from .errors import MissingExtra


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say what is wrong and how to install it."""
    try:
        return importlib.import_module(module)
    except Exception as error:  # A library that does not fit another may raise anything.
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise MissingExtra(
                "missing_extra",
                "This needs {module}, which is not installed. "
                'In your copy of touche-widget, run: pip install ".[{extra}]"',
                module=module,
                extra=extra,
            ) from error
        raise MissingExtra(
            "broken_extra",
            "This needs {module}. It is installed, but importing it failed with {cause}. "
            'It may help to run this in your copy of touche-widget: pip install --upgrade ".[{extra}]"',
            module=module,
            cause=f"{type(error).__name__}: {error}".rstrip("."),
            extra=extra,
        ) from error
