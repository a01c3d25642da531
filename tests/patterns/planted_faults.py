"""Planting faults in right detectors, and holding the hints against what was planted.

Nothing here comes from the checker's repairs: faults are made in the text, and a hint is followed by its words alone.
"""

import ast
import itertools
import random
import re
from typing import NamedTuple

import numpy as np

from tests.patterns.detector_styles import STYLES
from tests.sources import function_from
from touche_widget import Shape, patterns
from touche_widget.patterns.trial_boards import boards_for, seeded
from touche_widget.user_code.guard import guarded

SIZES = [(4, 6), (6, 4)]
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
        if re.match("    return ", line):
            yield Fault(number, f"    {line}")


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


def masks_of(style):
    return [board.mask for board in boards_for(Shape.of(STYLES[style][0]), SIZES, seeded(0))]


def failures(style, source, masks=None):
    """For each board, whether this source answers otherwise than the right one."""
    right, detector = (function_from(text, np=np) for text in (STYLES[style][1], source))
    for mask in masks_of(style) if masks is None else masks:
        try:
            if "while" in source:
                answer = guarded(detector, mask.copy(), time_limit=0.2)
                if answer.timed_out:
                    yield True
                    return
            answer, expected = detector(mask.copy()), right(mask)
            yield sorted(answer or []) != sorted(expected) if isinstance(expected, list) else (answer or 0) != expected
        except Exception:
            yield True


def ways_to_follow(line, says):
    """The lines that a student could make by doing what these words say. None if they describe no edit to the text."""
    piece = line
    if found := re.fullmatch(r"(.*), in `([^`]+)`", says):
        says, piece = found.groups()
    if found := re.search(r"(?:`([^`]+)`,?|the number (\d+)) is (\d) too (low|high)$", says):
        old = found[1] or found[2]
        new = f"(({old}) {'+' if found[4] == 'low' else '-'} {found[3]})"
    elif found := re.fullmatch(r"`(range\((.*)\))` starts at 0, which is (\d) too low", says):
        old, new = found[1], f"range({found[3]}, {found[2]})"
    elif found := re.fullmatch(r"(?:it|`([^`]+)`) has `([^`]+)` where `([^`]+)` is needed", says):
        piece, old, new = found[1] or piece, found[2], found[3]
    elif found := re.match(r"`([^`]+)` and `([^`]+)` are the wrong way round", says):
        one, other = found.groups()
        swaps = [line.replace(f"{one}{sign}{other}", f"{other}{sign}{one}") for sign in (", ", "][")]
        return [*swaps, *_replaced(line, line, f"{one}, {other}", f"{other}, {one}")]
    elif found := re.fullmatch("`(-[^`]+)` has the wrong sign", says):
        old, new = found[1], found[1][1:]
    else:
        return None
    return _replaced(line, piece, old, new)


def _replaced(line, piece, old, new):
    """With one `old` inside a `piece` replaced, or all of those. Hints write slices without spaces."""
    line = re.sub(r" : ", ":", line)
    edge = (r"(?<![\w<>=])", r"(?![\w=])" if old[-1] not in ")]" else "")
    pieces = [line] if piece not in line or piece == line else [piece]
    for each in pieces:
        places = list(re.finditer(re.escape(old).join(edge), each))
        changed = [each[: place.start()] + new + each[place.end() :] for place in places]
        changed.append(re.sub(re.escape(old).join(edge), new, each))
    starts = [found.start() for found in re.finditer(re.escape(each), line)]
    return [line[:start] + text + line[start + len(each) :] for start in starts for text in changed]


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
    edits = _edits_in(hint)
    is_faulty = [any(abs(number - fault.line) <= fault.near for fault in faults) for number, _ in edits]
    has_choice = " Or look at " in hint
    if not (any if has_choice else all)(is_faulty):
        untruths.append("a right line blamed")
    ways = [_outcomes(source, some) for some in ([[edit] for edit in edits] if has_choice else [edits]) if some]
    followed = [outcomes for outcomes in ways if outcomes is not None]
    if not all(any(_does_as_said(style, mended, report) for mended in outcomes) for outcomes in followed):
        untruths.append("the edit does not do what it says")
    return Verdict(report.proven, bool(edits), has_choice, bool(followed), untruths, hint)


def _edits_in(hint):
    edits, before = [], []
    for found in re.finditer(
        r"(?:[Ll]ook at|goes for) line (\d+)[^(]*\(`[^`]+`\)(?:: ((?:`[^`]+`|[^`])+?))?\.(?= [A-Z])", hint
    ):
        before = found[2].split("; and ") if found[2] else before
        edits += [(int(found[1]), re.sub(r", in \d places$", "", says)) for says in before]
    return edits


def _outcomes(source, edits):
    versions = [source.splitlines()]
    for number, says in edits:
        ways = [(lines, ways_to_follow(lines[number - 1], says)) for lines in versions]
        if ways[0][1] is None:
            return None
        versions = [[*lines[: number - 1], line, *lines[number:]] for lines, some in ways for line in some]
    return list(dict.fromkeys("\n".join(lines) + "\n" for lines in versions))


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
