"""A rounding error is forgiven wherever a number stands, and a real difference never is."""

import numpy as np
import pytest

from touche_widget.exercises import Checks
from touche_widget.patterns.differences import difference_in_words
from touche_widget.patterns.values import same


class Slotted:
    __slots__ = ("number",)

    def __init__(self, number):
        self.number = number


HOLDERS = {
    "alone": lambda x: x,
    "list": lambda x: [[x], 0],
    "array": lambda x: np.full((2, 2), x),
    "set": lambda x: {x, 2 * x},
    "set of pairs": lambda x: {("a", x), ("b", -x)},
    "key": lambda x: {x: "a"},
    "value": lambda x: {"a": x},
    "slots": Slotted,
}


@pytest.mark.parametrize("holder", HOLDERS.values(), ids=HOLDERS)
@pytest.mark.parametrize("size", [1e-30, 1e-12, 1.0, 1e12])
def test_at_any_size_and_in_any_holder(holder, size):
    right = size * np.random.default_rng(0).uniform(1, 2)
    answers = {right * (1 + 1e-13): True, np.float32(right): True, right * 1.001: False, 0: False}
    for answer, is_right in answers.items():
        if isinstance(answer, np.float32) and isinstance(holder(1), set | dict) and holder is not HOLDERS["value"]:
            continue  # A set holds only Python's floats.
        assert Checks(1).equal(1, holder(answer), holder(right)).ok == is_right, answer


def test_what_is_left_of_a_subtraction_is_zero():
    assert Checks(1).equal(1, 0.1 + 0.2 - 0.3, 0)
    assert Checks(1).equal(1, [0, 0.5], [np.sin(np.pi), 0.5])


def test_in_any_order_each_item_counts_as_often_as_it_is_there():
    rng = np.random.default_rng(1)
    for _ in range(20):
        right = rng.choice(rng.normal(size=4), 6)
        assert same(rng.permutation(right) * (1 + 1e-13), right, any_order=True)
        assert not same([*right[right != right[0]], *[right[0] + 1] * sum(right == right[0])], right, any_order=True)
    assert not same([0.1 + 0.2, 0.3, 1], [0.3, 1, 1], any_order=True)


@pytest.mark.parametrize("size", [1e-12, 255])
def test_only_the_square_that_is_wrong_is_named(size):
    right = np.random.default_rng(2).uniform(size / 2, size, (3, 3))
    answer = right.astype(np.float32)
    answer[1, 2] = 0
    assert difference_in_words(answer, right).startswith("1 square differs: (1, 2) is 0 but")
