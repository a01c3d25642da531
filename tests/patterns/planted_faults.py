"""Planting faults in right detectors, and holding the hints against what was planted.

Nothing here comes from the checker's repairs: faults are made in the text, and a hint is followed by its words alone.
"""

import ast
import itertools
import random
import re
from functools import cache
from typing import NamedTuple

import numpy as np

from tests.patterns.detector_styles import STYLES
from tests.patterns.following_hints import outcomes_of, ways_in
from tests.sources import function_from
from touche_widget import Shape, patterns
from touche_widget.patterns.trial_boards import boards_for, seeded

SIZES = [(4, 6), (6, 4)]
MOST_ROUNDS = 5000
SIGNS = {"<": "<=", "<=": "<", ">=": ">", "==": "!=", "and": "or", "&": "|", "+": "-", "-": "+", "+=": "=", ">>": "<<"}
WORDS = [("all", "any"), ("True", "False"), ("height", "width"), ("h", "w"), ("rows", "cols"), ("n_rows", "n_cols")]
WORDS += [("r", "c"), ("i", "j"), ("row", "column"), ("row", "col"), ("top", "left"), ("dr", "dc")]
HOLES = r"\s[.,:;](\s|$)|–|\d\.0\b|``|  |\bNone[,.] |nan"


class Fault(NamedTuple):
    line: int
    text: str  # of the line with the fault in it
    near: int = 0  # A line that is gone, or indented wrongly, may be named by one that is so many lines away.


def faults_in(source):
    names = set(re.findall(r"\w+", source))
    others = {a: b for pair in WORDS if set(pair) <= names or pair[0] == "all" for a, b in (pair, pair[::-1])}
    for number, line in enumerate(source.splitlines(), 1):
        if line.lstrip().startswith("def "):
            continue
        for token in re.finditer(r"\w+|(?<= )[-+<>=&]+(?= )", line):
            old, before, after = token[0], line[: token.start()], line[token.end() :]
            news = [str(int(old) + 1), str(int(old) - 1)] if old.isdigit() else [SIGNS.get(old) or others.get(old)]
            if not before.lstrip().startswith("for ") or " in " in before:
                yield from (Fault(number, before + new + after) for new in news if new)
        for old, new in [(r" [-+] \d", ""), (r"\b(\w+), (\w+)\b(?!\()", r"\2, \1"), (r" and [\w\[\], +-]+(?=:|$)", "")]:
            for found in re.finditer(old, line):
                yield Fault(number, line[: found.start()] + found.expand(new) + line[found.end() :])
        for found in re.finditer(r"range\(\w+(?=\))", line):
            yield from (Fault(number, f"{line[: found.end()]} {by}{line[found.end() :]}") for by in ("- 1", "+ 1"))
        if re.fullmatch(r" {8,}\w+ = (0|True)", line):
            yield Fault(number, re.sub(r"\S.*", "pass", line), near=3)
        if not line.endswith(":"):
            yield from (Fault(number, moved) for moved in (f"    {line}", line[4:]) if moved.startswith("    "))
        if re.search(r"\.append\(|(count|total) \+= ", line):
            yield Fault(number, f"{line}; break")


def planted(style, faults):
    lines = STYLES[style][1].splitlines()
    for fault in faults:
        lines[fault.line - 1] = fault.text
    return "\n".join(lines) + "\n"


def samples(count, faults_each, seed):
    """So many different (style, faults), in which each fault by itself makes the detector wrong."""
    rng = random.Random(seed)
    pool = [(style, fault) for style in STYLES for fault in dict.fromkeys(faults_in(STYLES[style][1]))]
    rng.shuffle(pool)

    def matters(style, faults):
        try:
            return any(failures(style, planted(style, faults)))
        except SyntaxError:
            return False

    def made():
        for style, fault in pool:
            others = [other for name, other in pool if name == style and other.line != fault.line]
            faults = [fault, *rng.sample(others, faults_each - 1)]
            if all(matters(style, some) for some in {(each,) for each in faults} | {tuple(faults)}):
                yield style, faults

    return itertools.islice(made(), count)


@cache
def masks_of(style):
    return [board.mask for board in boards_for(Shape.of(STYLES[style][0]), SIZES, seeded(0))]


def failures(style, source, masks=None):
    """For each board, whether this source answers otherwise than the right one. An endless loop ends the trial."""
    right, detector = (function_from(text, np=np) for text in (STYLES[style][1], _with_counted_rounds(source)))
    for mask in masks_of(style) if masks is None else masks:
        detector.__globals__["rounds"] = iter(range(MOST_ROUNDS))
        try:
            answer, expected = detector(mask.copy()), right(mask)
            yield sorted(answer or []) != sorted(expected) if isinstance(expected, list) else (answer or 0) != expected
        except StopIteration:
            yield True
            return
        except Exception:
            yield True


def _with_counted_rounds(source):
    return source.replace("while ", "while next(rounds) >= 0 and ")


class Verdict(NamedTuple):
    proven: bool
    names_lines: bool
    has_choice: bool  # of lines, each of which would mend it
    followed: bool  # its words could be applied to the text
    untruths: list
    hint: str


def verdict_on(style, faults):
    source = planted(style, faults)
    limit = 0.2 if "while" in source else 60
    report = patterns.check(function_from(source, np=np), STYLES[style][0], sizes=SIZES, time_limit=limit)
    hint, untruths = report.hint, []
    if re.search(HOLES, re.sub("`[^`]+`", "code", hint.replace(str(report.error), "error."))):
        untruths.append("a hole")
    if (said := re.search(r"wrong on ([\d,]+) of the ([\d,]+) boards that", hint)) and report.complete:
        wrong = list(failures(style, source))
        if said.groups() != (f"{sum(wrong):,}", f"{len(wrong):,}"):
            untruths.append("a wrong number")
    ways = ways_in(hint)
    blames_faults = [
        all(any(abs(line - fault.line) <= fault.near for fault in faults) for line, _ in way) for way in ways
    ]
    if ways and not any(blames_faults):
        untruths.append("a right line blamed")
    results = [outcomes_of(source, way, Shape.of(STYLES[style][0]).size) for way in ways]
    followed = [outcomes for outcomes in results if outcomes is not None]
    if not all(any(_does_as_said(style, mended, report) for mended in outcomes) for outcomes in followed):
        untruths.append("the edit does not do what it says")
    return Verdict(report.proven, bool(ways), len(ways) > 1, bool(followed), untruths, hint)


def _does_as_said(style, source, report):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    if any(failures(style, source, [report.mask])):
        return False
    wrong = list(failures(style, source))
    if any(wrong):
        return f"still wrong on {sum(wrong):,} of the {len(wrong):,} boards" in report.hint
    return f"right on all {len(wrong):,} boards" in report.hint
