import numpy as np
import pytest

from tests.patterns import right_detectors as right
from tests.patterns import wrong_detectors as wrong
from touche_widget import SHAPES, ToucheError, patterns
from touche_widget.patterns import classic
from touche_widget.patterns import count as innocent_name

BY_FORM = {
    "bool": right.numpy_bool,
    "count": right.numpy_count,
    "corners": right.array_of_corners,
    "matches": right.array_of_matches,
}


def check(detector, shape="square", **options):
    return patterns.check(detector, shape, **{"sizes": [(4, 5)], "time_limit": 60} | options)


@pytest.mark.parametrize("asked", BY_FORM)
@pytest.mark.parametrize("given", BY_FORM)
def test_returns_takes_only_the_form_that_it_names(asked, given):
    report = check(BY_FORM[given], returns=asked)
    assert report.mistake == (None if asked == given else "wrong_form")


def test_a_yes_or_no_earns_nothing_where_matches_were_asked_for():
    report = check(right.numpy_bool, returns="matches")
    assert "returns yes or no (True or False), but the exercise asks for a list of matches" in report.hint
    assert not any(group.passed for group in report.groups.values())


def test_nothing_must_be_said_in_the_form_that_was_asked_for():
    assert check(right.matches_or_none, "cross", returns="matches").mistake == "sometimes_none"
    or_false = check(lambda mask: right.matches_or_none(mask) or False, "cross", returns="matches")
    assert or_false.mistake == "mixed_forms"
    assert check(right.true_or_else_none, returns="bool").ok
    assert check(lambda mask: int(right.numpy_bool(mask)), returns="bool").ok


def test_groups_give_partial_credit():
    groups = check(wrong.window_equals_kernel, "cross").groups
    assert [groups[name].ok for name in ("alone", "one missing", "wrapped", "one bystander")] == [True] * 3 + [False]
    assert 0 < groups["one bystander"].fraction < 1


def test_an_exception_on_some_boards_leaves_the_credit_for_the_others():
    groups = check(lambda mask: right.numpy_count(mask) if not mask.all() else 1 / 0).groups
    assert (groups["empty and full"].passed, groups["alone"].ok) == (1, True)


def test_require_raises_with_the_hint_and_the_board():
    report = check(wrong.stops_one_short)
    with pytest.raises(AssertionError) as caught:
        report.require()
    assert report.hint in " ".join(str(caught.value).split())
    assert " 0  .  .  .  X  X\n 1  .  .  .  X  X\n" in str(caught.value)
    assert not report


@pytest.mark.parametrize(
    ("detector", "name"),
    [
        (lambda mask: patterns.find(mask, "square"), "find"),
        (lambda mask: innocent_name(mask, "square"), "count"),
        (lambda mask: patterns.near(mask, "square", 0), "near"),
        (lambda mask: (yield from classic.bitboard_shifts(mask, "square")), "bitboard_shifts"),
        (lambda mask: (patterns.response(mask, np.ones((2, 2))) == 4).sum(), "response"),
    ],
)
def test_borrowing_our_detectors_is_flagged(detector, name):
    report = check(detector)
    assert (report.ok, report.borrowed, report.mistake) == (True, (name,), "borrowed")
    with pytest.raises(AssertionError, match=f"own {name}"):
        report.require()
    report.require(allow_borrowed=True)


def test_converters_and_the_reference_may_use_the_package():
    def own(mask):
        return right.numpy_count(patterns.from_bitboard(patterns.to_bitboard(mask), mask.shape))

    report = check(own, reference=lambda mask: patterns.find(mask, "square"))
    assert (report.ok, report.borrowed) == (True, ())


def lonely(mask):
    padded = np.pad(mask, 1)
    return [(r, c) for r, c in np.argwhere(mask).tolist() if padded[r : r + 3, c : c + 3].sum() == 1]


def test_a_reference_needs_no_shape():
    assert check(lambda mask: reversed(lonely(mask)), None, reference=lonely).ok
    assert check(lambda mask: len(lonely(mask)), None, reference=lonely, returns="count").ok
    report = check(lambda mask: lonely(mask[:-1]), None, reference=lonely)
    assert (patterns.to_squares(report.mask), [match.cells for match in report.missed]) == (["a4"], [((3, 0),)])
    assert check(lambda mask: lonely(mask.T), None, reference=lonely).mistake == "swapped"


@pytest.mark.parametrize(
    "reference",
    [
        lambda mask: mask.sum(axis=1).max(),
        lambda mask: mask.mean(),
        lambda mask: mask.sum(axis=0),
        lambda mask: mask.cumsum(axis=1),
        lambda mask: (mask.sum(), mask[0].sum()),
        lambda mask: {"pawns": mask.sum(axis=0)},
        lambda mask: "many" if mask.sum() > 3 else "few",
        lambda mask: bool(mask[-1].any()),
    ],
)
def test_a_reference_may_return_anything(reference):
    def blind_in_one_corner(mask):
        return reference(mask & (np.arange(20).reshape(4, 5) < 19))

    assert check(reference, reference=reference).ok
    report = check(blind_in_one_corner, reference=reference)
    assert report.mask[3, 4]
    assert report.mask.sum() in (1, 4)


def test_a_yes_or_no_does_not_pass_for_a_references_number():
    assert check(np.any, reference=np.sum).mistake == "wrong_form"


def test_floats_may_be_rounded_differently():
    assert check(lambda mask: sum(pawn / 20 for pawn in mask.flat), reference=np.mean).ok


def test_hints_about_shapes_are_given_only_if_the_reference_finds_the_shape():
    assert check(wrong.stops_one_short, reference=right.array_of_corners).mistake == "off_by_one"
    assert check(wrong.stops_one_short, reference=right.array_of_matches).mistake == "off_by_one"
    straight = SHAPES["cross"].orientations[:1]
    assert check(lambda mask: [], "cross", reference=lambda mask: right.loops(mask, straight)).mistake == "unknown"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"reference": lambda mask: mask[99]}, "reference_failed"),
        ({"reference": lambda mask: None}, "reference_returns_nothing"),
        ({"reference": np.sum, "returns": "matches"}, "reference_form"),
    ],
)
def test_a_fault_in_the_reference_is_the_teachers(options, code):
    with pytest.raises(ToucheError) as caught:
        check(right.numpy_count, **options)
    assert caught.value.code == code


@pytest.mark.parametrize("slip", ["return in the if", "append assigned"])
def test_none_on_some_boards_is_not_called_a_list(slip):
    def corners(mask):
        found = []
        if mask.all():
            if slip == "return in the if":
                return [(0, 0)]
            found = found.append((0, 0))
        return None if slip == "return in the if" else found

    assert patterns.check(corners, "square", returns="corners", sizes=[(2, 2)]).mistake == "sometimes_none"
