"""Functions made from text, whose source Python keeps as it does for a notebook's cell."""

import itertools
import linecache

_numbers = itertools.count()


def function_from(source, **names):
    """Run the source, and return the last thing that it defines."""
    file = f"<made {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return list(names.values())[-1]
