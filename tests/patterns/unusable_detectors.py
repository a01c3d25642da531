"""More wrong detectors: those that raise, change their input, or answer in a form that cannot be used."""

import numpy as np
from scipy import signal

from tests.patterns.right_detectors import CROSS, hits, loops
from tests.patterns.wrong_detectors import WRONG, corners, wrong

__all__ = ["WRONG"]


@wrong("square", "no_return", 4)
def no_return(mask):
    np.argwhere(hits(mask))


@wrong("square", "prints_only", 4)
def prints_instead(mask):
    print(hits(mask).sum())


@wrong("square", "response_map", 0)
def response_map(mask):
    return signal.correlate2d(mask, np.ones((2, 2), dtype=int), mode="valid")


@wrong("cross", "response_map", 0)
def list_of_response_maps(mask):
    return [signal.correlate2d(mask, k, mode="valid") for k in CROSS.kernels]


@wrong("square", "mask_returned", 0)
def map_of_hits(mask):
    return hits(mask)


@wrong("square", "nonzero", 0)
def nonzero_tuple(mask):
    return np.nonzero(hits(mask))


@wrong("square", "nonzero", 0)
def nonzero_as_a_list(mask):
    return list(np.where(hits(mask)))


@wrong("cross", "nested_lists", 0)
def one_list_for_each_kernel(mask):
    return [loops(mask, [cells]) for cells in CROSS.orientations]


@wrong("cross", "flat_list", 5)
def extends(mask):
    return [cell for match in loops(mask, CROSS.orientations) for cell in match]


@wrong("square", "flat_list", 4)
def extends_squares(mask):
    return [(r + dr, c + dc) for r, c in np.argwhere(hits(mask)) for dr in (0, 1) for dc in (0, 1)]


@wrong("cross", "corners_ambiguous", 5)
def corners_of_crosses(mask):
    return [min(match) for match in loops(mask, CROSS.orientations)]


@wrong("square", "nonsense", 0)
def answers_in_words(mask):
    return "yes" if hits(mask).any() else "no"


@wrong("square", "changes_input", 4)
def clears_what_it_finds(mask):
    found = np.argwhere(hits(mask))
    mask[tuple(found.T)] = False
    return found


@wrong("square", "raises", 4)
def misspells(mask):
    found = []
    for corner in np.argwhere(hits(mask)):
        found.add(corner)
    return found


@wrong("square", "array_as_condition", 0)
def tests_an_array(mask):
    return [(r, c) for r, c in corners(mask) if mask[r : r + 2, c : c + 2] == 1]


@wrong("square", "signature", 0)
def wants_two_arguments(mask, side):
    return hits(mask == side).sum()
