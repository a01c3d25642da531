"""`python -m touche_widget` is the `touche` command, for when that is not on PATH."""

from .cli import main

if __name__ == "__main__":
    main()
