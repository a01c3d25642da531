import numpy as np
import pytest

from touche_widget import SHAPES, Shape, ToucheError, patterns


def pawn_counts(masks):
    return sorted(masks.sum(axis=(1, 2)).tolist())


@pytest.mark.parametrize("shape", [*SHAPES, Shape.from_text("XX")], ids=str)
def test_labels_are_true_balanced_and_not_given_away_by_the_pawn_count(shape):
    masks, labels = patterns.dataset(shape, n=400)
    assert labels.tolist() == [bool(patterns.find(mask, shape)) for mask in masks]
    assert labels.sum() == 200
    assert pawn_counts(masks[labels]) == pawn_counts(masks[~labels])
    assert 70 < labels[:200].sum() < 130
    assert len(np.unique(masks, axis=0)) == 400


@pytest.mark.parametrize(("share", "least", "most"), [(0, 0, 5), (0.5, 50, 55), (1, 100, 100)])
def test_near_misses_are_among_the_negatives(share, least, most):
    masks, labels = patterns.dataset("T", n=200, density=0.04, near_misses=share)
    assert least <= sum(bool(patterns.near(mask, "T")) for mask in masks[~labels]) <= most


def test_a_seed_gives_the_same_data_in_every_release():
    masks, labels = patterns.dataset("square", n=4, seed=1, size=(3, 4))
    assert ([patterns.to_bitboard(mask) for mask in masks], labels.tolist()) == (
        [305, 51, 816, 58],
        [False, True, True, False],
    )
    assert not np.array_equal(masks, patterns.dataset("square", n=4, seed=2, size=(3, 4))[0])


def test_boards_too_dense_to_lack_the_shape_are_thinned_on_both_sides():
    masks, labels = patterns.dataset("T", n=40, density=1)
    assert np.array_equal(patterns.count(masks, "T") > 0, labels)
    assert pawn_counts(masks[labels]) == pawn_counts(masks[~labels])


@pytest.mark.parametrize("n", [0, 1, 7, 4500])
def test_any_number(n):
    masks, labels = patterns.dataset("square", n=n)
    assert (len(masks), labels.sum()) == (n, n // 2)
    assert np.array_equal(patterns.count(masks, "square") > 0, labels)


@pytest.mark.parametrize(
    "options",
    [{"n": 10**9}, {"n": -1}, {"seed": "x"}, {"size": (1, 9)}, {"size": (2, 2)}, {"density": 2}, {"near_misses": "a"}],
)
def test_refuses_the_impossible(options):
    with pytest.raises(ToucheError):
        patterns.dataset("square", **options)
