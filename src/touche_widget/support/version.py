"""The version of the package. pyproject.toml reads it here, and CHANGELOG.md starts with it."""

__version__ = "0.2.0"
