"""A cell, `evaluate`, the board and a sum on paper all detect the same windows."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest

from tests.widget.front_end import ask, scene
from touche_widget import PatternBoard, patterns


@pytest.mark.parametrize("seed", range(20))
def test_each_threshold_detects_what_it_does_on_paper(seed):
    rng = np.random.default_rng(seed)
    parts, shades = rng.choice([6, 7, 9, 10, 20, 100, 1000]), rng.choice([1, 10])
    weights, picture = rng.integers(-12, 13, rng.integers(2, 5, 2)), rng.integers(0, shades + 1, (9, 9))
    on_paper = patterns.response(picture, weights)  # in whole numbers, which are exact
    truth = on_paper >= np.median(on_paper)
    scores = patterns.response(picture / shades, weights / parts)
    curve = patterns.evaluate(scores, truth)
    pad = PatternBoard(values=picture / shades, kernel=weights / parts)
    assert len(curve.thresholds) == len(np.unique(on_paper))
    for place, whole in enumerate(np.unique(on_paper).tolist()):
        threshold, detected = whole / (parts * shades), on_paper >= whole
        scan = ask(pad, "scan_threshold", value=threshold * 3 / 3)["scan"]
        assert np.array_equal(scores >= threshold, detected)
        assert np.array_equal(np.array(scan["responses"][0]) >= scan["threshold"], detected)
        assert (curve.thresholds[place], curve.precision[place]) == (threshold, truth[detected].mean())


def test_four_pawns_and_two_corners_of_minus_0_2_score_3_6():
    scores = patterns.response(
        np.ones((3, 3)) - [[1, 0, 0], [0, 0, 0], [0, 1, 1]], [[-0.2, 1, -0.2], [1] * 3, [-0.2, 1, -0.2]]
    )
    assert scores.tolist() == [[3.6]]


@pytest.mark.parametrize("scale", [1e-30, 1e-10, 1, 1e12, 1e300])
def test_no_score_moves_by_more_than_a_rounding_error(scale):
    picture = np.random.default_rng(0).random((5, 5))
    assert np.allclose(patterns.response(picture, [[scale * 1.5]]), picture * scale * 1.5, rtol=1e-11, atol=0)


@pytest.mark.parametrize("seed", range(10))
def test_no_printed_number_contradicts_its_verdict(seed):
    rng = np.random.default_rng(seed)
    scores = 2.83 + rng.normal(0, 10.0 ** -rng.integers(1, 8), (1, 12))
    pad = PatternBoard(values=scores, kernel=[[1]], threshold=rng.choice([2.83, scores[0, 0]]))
    texts = list(ET.fromstring(pad.svg()).itertext())
    end = next(place for place, text in enumerate(texts) if text.startswith("Threshold: "))
    read = [float(text) >= float(texts[end].split()[1]) for text in texts[end - 12 : end]]
    assert read == (scores[0] >= scene(pad)["scan"]["threshold"]).tolist()

    for row in repr(patterns.evaluate(scores, np.ones((1, 12)))).splitlines()[1:]:
        threshold, _, recall = row.split()
        assert f"{(scores >= float(threshold)).mean():.2f}" == recall
