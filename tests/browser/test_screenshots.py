"""Every screenshot of the manual can be taken from the example on its page."""

import io

import pytest
from PIL import Image

from tests.browser.screenshots import DOCS, PICTURES


def test_each_screenshot_has_a_function_that_takes_it():
    assert {file.stem for file in (DOCS / "pictures").glob("*.png")} == set(PICTURES)


@pytest.mark.slow
@pytest.mark.parametrize("name", PICTURES)
def test_a_screenshot_can_be_taken(lab, name):
    taken = Image.open(io.BytesIO(PICTURES[name](lab)))
    darkest, lightest = taken.convert("L").getextrema()
    assert min(taken.size) > 150
    assert lightest - darkest > 128
