"""Running the examples in a page of Markdown."""

import doctest
import re

BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def run_examples(page):
    """Run the blocks in order, as cells of one notebook. A `pycon` block must also give the output that it shows."""
    names = {"__name__": "__main__"}
    for kind, source in BLOCK.findall(text_of(page)):
        if kind == "python":
            exec(compile(source, page.name, "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(source, names, page.name, page.name, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert runner.run(test, clear_globs=False).failed == 0
            names.update(test.globs)
