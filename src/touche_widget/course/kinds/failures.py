"""What a function made of its examples, and what that shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from ...drawing.pictures.grids import MOST_CELLS, mask_svg
from ...patterns.callee import Arguments, Called
from ...patterns.checker.credit import MOST_FOR_A_MISS
from ...patterns.differences import difference_in_words, difference_svg
from ...patterns.values import as_key, plain, same, scale_of
from ..result import Labelled, Result, wrong
from ..showing import LONGEST_VALUE, shown
from ..student_code import Signature

ENOUGH_FOR_A_PATTERN = 5


class TriedExample(NamedTuple):
    """One example, and what the function made of it. The arguments at the places `to_change` are the answer."""

    arguments: Arguments
    expected: Any
    call: Called
    ok: bool
    to_change: tuple[int, ...] = ()

    @property
    def is_unchanged(self) -> bool:
        """Did it leave the arguments that it should change as they were?"""
        before = [plain(self.arguments[place]) for place in self.to_change]
        return bool(before) and as_key(self.call.value) == as_key(before[0] if len(before) == 1 else before)

    @property
    def error(self) -> str:
        """The class of the exception that it raised, or ""."""
        return str(self.call.error.fields.get("kind", "")) if self.call.error else ""


def failure(attempts: Sequence[TriedExample], example: TriedExample, signature: Signature, hint: str) -> Result:
    """One example that failed, with what all the failures have in common."""
    sentence, listing = _mismatch(example, signature)
    pattern = heading = _pattern(attempts)
    if signature.unused:
        pattern, heading = f"It never uses its argument {signature.unused[0]}.", "It never uses one of its arguments."
    finding = pattern or "It is wrong on some examples."
    if example.call.error is not None:
        finding = heading = _crash(example)
        hint = ""
    elif example.call.value is None:
        finding = heading = "It returns None."
        pattern, hint = "", "Is a return missing?"
    elif all(each.is_unchanged for each in attempts):
        finding = heading = "It does not change its argument."
        pattern, hint = "It changes nothing in what it is given.", "Does it make a new one instead?"
    reason = " ".join(filter(None, [sentence, pattern, hint]))
    details = {"listing": listing, "pictures": _pictures(example, signature), "error": example.error}
    return wrong(reason, _credit(attempts), example.arguments, finding=finding, heading=heading, **details)


def _crash(attempt: TriedExample) -> str:
    if attempt.call.timed_out:
        return "It gives no answer in time."
    return f"It fails with {attempt.error}." if attempt.error not in ("", "SystemExit") else "It stops."


def _is_constant(attempts: Sequence[TriedExample]) -> bool:
    return len({as_key(each.call.value) for each in attempts if each.call.error is None}) <= 1


def _credit(attempts: Sequence[TriedExample]) -> float:
    """The share of the examples that it gets right, beyond those that the best constant would."""
    if _is_constant(attempts) or attempts[-1].call.timed_out or all(each.is_unchanged for each in attempts):
        return 0.0
    free = max(Counter(as_key(each.expected) for each in attempts).values())
    if free in (1, len(attempts)):
        free = 0
    return MOST_FOR_A_MISS * max(0, sum(each.ok for each in attempts) - free) / (len(attempts) - free)


def _pattern(attempts: Sequence[TriedExample]) -> str:
    """Something that is true of all its wrong answers."""
    pairs = [(each.call.value, each.expected) for each in attempts if not each.ok]
    if len(pairs) < ENOUGH_FOR_A_PATTERN or any(each.call.error is not None for each in attempts):
        return ""
    if _is_constant(attempts):
        return "It gives the same answer for every example."
    if all(
        isinstance(right, tuple) and len(right) == 2 and same(got, right[::-1], scale_of(right)) for got, right in pairs
    ):
        return "Each wrong answer has the right two values, in the other order."
    if all(isinstance(right, list) and same(got, right, scale_of(right), any_order=True) for got, right in pairs):
        return "Each wrong answer has the right items, in another order."
    if all(type(value) is int for pair in pairs for value in pair):
        errors = {got - right for got, right in pairs}
        if min(errors) > 0 or max(errors) < 0:
            amount = f"{shown(abs(min(errors)))} " if len(errors) == 1 else ""
            return f"Each wrong answer is {amount}too {'high' if min(errors) > 0 else 'low'}."
    are_truths = all(type(value) is bool for pair in pairs for value in pair)
    if are_truths and len(set(pairs)) == 1:
        return "Each wrong answer is {} where it should be {}.".format(*pairs[0])
    are_arrays = all(isinstance(value, np.ndarray) for pair in pairs for value in pair)
    if are_arrays and all(got.shape != right.shape for got, right in pairs):
        return "Each wrong answer is an array of the wrong size."
    return ""


def _mismatch(failed: TriedExample, signature: Signature) -> tuple[str, Labelled]:
    """A sentence about a failed example, and its values."""
    call, given = failed.call, [shown(argument) for argument in failed.arguments]
    got, wanted = "" if call.error else shown(call.value), shown(failed.expected)
    printed = (("it printed", call.printed[:LONGEST_VALUE]),) if call.printed else ()
    crash = f"fails: {str(call.error).rstrip('.')}." if call.error else ""
    does, should = _verbs(failed.to_change, signature)
    returned = () if call.error else ((f"it {does}", got),)
    listing = (*returned, (f"it {should}", wanted), *zip(_labels(signature), given, strict=False), *printed)
    difference = "" if call.error else difference_in_words(call.value, failed.expected)
    # A mask of one row is drawn too, and in a sentence its dots would run into the full stop.
    has_mask = any(_is_mask(value) for value in (*failed.arguments, call.value, failed.expected))
    if not has_mask and not any("\n" in text for text in (*given, got, wanted)):
        outcome = f"{crash} It" if crash else f"{does} {got}, but"
        return f"{signature.name}({', '.join(given)}) {outcome} {should} {wanted}. {difference}".strip(), listing
    return f"{signature.name} {crash or 'is wrong on this example.'} {difference}".strip(), listing


def _verbs(to_change: Sequence[int], signature: Signature) -> tuple[str, str]:
    if not to_change:
        return "returns", "should return"
    names = dict(enumerate(signature.parameters))
    changed = " and ".join(names.get(place, "an argument") for place in to_change)
    return f"leaves {changed} as", f"should leave {changed} as"


def _pictures(failed: TriedExample, signature: Signature) -> Labelled:
    """A picture stands in the place of the listing's text that has its caption."""
    pictures = [
        (label, mask_svg(argument, indices=True))
        for label, argument in zip(_labels(signature), failed.arguments, strict=False)
        if _is_mask(argument) and 0 < argument.size <= MOST_CELLS
    ]
    if failed.call.error is None and (difference := difference_svg(failed.call.value, failed.expected)):
        pictures.append(("the squares that differ", difference))
    return tuple(pictures)


def _is_mask(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == bool and value.ndim == 2


def _labels(signature: Signature) -> chain[str]:
    return chain((f"when {name} is" for name in signature.parameters), repeat("when an argument is"))
