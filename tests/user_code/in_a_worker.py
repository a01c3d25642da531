"""Running a test's code in a worker. A confined one cannot import the tests, so the code travels in a request."""

import textwrap

import pytest

from touche_widget.user_code.confinement import probe_program
from touche_widget.user_code.workers.nursery import Nursery

CONFINED_WAYS = ["system", pytest.param("wasm", marks=pytest.mark.slow)]
AMPLE = 120
_PROGRAM = f"""
import sys
names = {{"__name__": "__main__"}}
def answer(code, values):
    names.update(values, result=None)
    exec(compile(code, "<test>", "exec"), names)
    return names["result"]
sys.modules[{probe_program.__name__!r}].answer = answer
"""


class _Takeover:
    """As it is unpickled, the worker gets a program that runs any code."""

    def __reduce__(self):
        return eval, (f"exec({_PROGRAM!r}, {{}}) or 'sys'",)


def nursery_for(way):
    return Nursery(way, probe_program.__name__)


def started(nursery, folder=None):
    worker = nursery.start(folder)
    worker.ask("missing", _Takeover(), seconds=AMPLE)
    return worker


def run(worker, code, seconds=AMPLE, stuck=AMPLE, **values):
    """What the code leaves in `result`."""
    return worker.ask(textwrap.dedent(code), values, seconds=seconds, stuck=stuck)
