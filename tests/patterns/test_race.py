from types import SimpleNamespace

import numpy as np
import pytest

from tests.patterns.right_detectors import hits, numpy_count
from tests.patterns.wrong_detectors import stops_one_short
from touche_widget import ToucheError, patterns
from touche_widget.patterns import racing


def test_right_detectors_are_ranked_and_wrong_ones_left_out(monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(racing, "time", clock)

    def lazy(mask):
        clock.now += 0.003
        yield from np.argwhere(hits(mask))

    def quick(mask):
        clock.now += 0.0005
        return numpy_count(mask)

    result = patterns.race({"lazy": lazy, "<wrong>": stops_one_short, "quick": quick}, "square", sizes=[(4, 4)])
    assert (result.winner, result.seconds) == ("quick", pytest.approx({"quick": 0.0005, "lazy": 0.003}))
    assert repr(result).splitlines()[1:] == [
        "  quick    500.0 µs, fastest (count)",
        "  lazy     3.0 ms, 6.0× as long (corners)",
        "  <wrong>  wrong: see .reports['<wrong>']",
    ]
    assert "&lt;wrong&gt;" in result._repr_svg_()


def test_a_list_is_named_after_its_functions():
    result = patterns.race([numpy_count, lambda mask: 0, lambda mask: 1], "square", sizes=[(2, 2)])
    assert list(result.reports) == ["numpy_count", "<lambda>", "<lambda> 3"]


@pytest.mark.parametrize("detectors", [{}, numpy_count, {"mine": 3}])
def test_refuses_what_cannot_race(detectors):
    with pytest.raises(ToucheError):
        patterns.race(detectors, "square")
