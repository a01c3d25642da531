from xml.etree import ElementTree

import numpy as np
import pytest

from touche_widget.patterns.differences import difference_in_words, difference_svg


@pytest.mark.parametrize("seed", range(20))
def test_the_squares_that_differ_are_counted_named_and_marked(seed):
    rng = np.random.RandomState(seed)
    expected = rng.randint(9, size=rng.randint(1, 7, 2))
    answer = expected + (rng.random_sample(expected.shape) < 0.3)
    answer[-1, -1] += 1
    cells = np.argwhere(answer != expected).tolist()
    words = difference_in_words(answer.tolist(), expected)
    assert words.startswith(f"{len(cells)} square")
    assert all(f"({r}, {c}) is {answer[r, c]} but should be {expected[r, c]}" in words for r, c in cells[:3])
    assert difference_svg(answer, expected).count('rx="6"') == 2 * len(cells)


@pytest.mark.parametrize("answer", [None, [], [[]], [1, 2], [[1], [2, 3]], [(0, 1)], np.ones((1, 1, 1)), [[0.0, 1.0]]])
def test_other_values_and_equal_tables_get_nothing(answer):
    assert difference_in_words(answer, [[0, 1]]) == difference_svg(answer, [[0, 1]]) == ""


def test_numbers_that_differ_never_look_the_same():
    assert "is 0.333333 but should be 0.33333333" in difference_in_words([[0.333333]], [[1 / 3]])


def test_text_stays_text():
    picture = ElementTree.fromstring(difference_svg([["<b>", 10**5000]], [["&", None]]))
    assert "'<b>'" in picture.itertext()
