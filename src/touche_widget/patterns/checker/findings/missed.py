"""Findings about a detector that misses matches."""

from __future__ import annotations

from functools import partial
from itertools import pairwise, product

from ....engine.shapes import Orientation, Shape
from ....engine.squares import Cell
from ...matches import corner_of, extent, in_corner, moved
from ...trial_boards import Pawns, flips, landmarks, on_board, placements, positions, step_of
from ..comparing import amount
from ..evidence import Evidence
from ..repairs.edit import VAGUE
from .finding import Finding, counted, direction_of, listed, never_read, pawns_in_words, size_in_words

EDGES = (("row", "top", "bottom"), ("column", "left", "right"))


def lone_match(evidence: Evidence, shape: Shape) -> Finding | None:
    if not evidence.failure.too_few or evidence.standing != (evidence.pawns,):
        return None
    cells = in_corner(evidence.pawns)
    found = [pawns for pawns, mark in evidence.alone.items() if mark.said >= 1]
    corners = {corner_of(pawns) for pawns in found if in_corner(pawns) == cells}
    missed = {corner_of(pawns) for pawns, mark in evidence.alone.items() if in_corner(pawns) == cells} - corners
    if len(evidence.alone) < len(placements(shape, evidence.size)) or not missed:
        return None  # The check was cut short, so nothing can be said about every place.
    finding = _never(evidence, shape, found) if not corners else _in_places(evidence, shape, found, corners, missed)
    if finding.mistake == "flipped_kernel":
        return finding
    boards = f"{size_in_words(evidence.size)} boards" if len(evidence.sizes) > 1 else "boards"
    return finding._replace(text=f"On {boards} with just one match, i{finding.text[1:]}")


def _never(evidence: Evidence, shape: Shape, found: list[Pawns]) -> Finding:
    """It finds this orientation nowhere."""
    questions = [_about_shifts(evidence) or "Which part of your code should find the match on this board?"]
    if image := _image_that_it_takes(evidence):
        text = (
            "It misses the match on this board, but takes its mirror image for one: "
            f"{pawns_in_words(image, evidence.size)}."
        )
        questions = ["Is the shape that it looks for flipped or turned?"]
        return Finding(text, "flipped_kernel", questions, confirmed_by=VAGUE, repaired="other_shape")
    if not found:
        text = f"It never finds the match, wherever the {shape.size} pawns stand."
        if alarms := sum(bool(mark.said and not mark.due) for mark in evidence.marks):
            text += f" But it finds something on {counted(alarms, 'board')} without a match."
            return Finding(text, "other_shape", [*questions, "Which cells does it look at?"], confirmed_by=VAGUE)
        questions.append("Is its test true there, and is what it finds kept?")
        return Finding(text, "finds_nothing", questions, partial(never_read, evidence), VAGUE)
    known = {in_corner(pawns) for pawns in found}
    lacking = [each for each in shape.orientations if each not in known and positions(each, evidence.size)]
    names = [direction_of(each) for each in lacking]
    which = f"a {' or '.join(map(str, names))} match" if all(names) else "the one on this board"
    text = f"It finds {len(known)} of the {len(shape.orientations)} orientations, but never {which}."
    if all(_is_slanted(each) for each in lacking) and not any(map(_is_slanted, known)) and not all(names):
        text += " It finds no diagonal one at all."

    def proof() -> str | None:
        whole = all(mark.said >= 1 for pawns, mark in evidence.alone.items() if in_corner(pawns) in known)
        if not whole or (len(known) == 1 and not evidence.program.sources):
            return None
        those = "the one orientation" if len(known) == 1 else "the other orientations"
        also = ", and on some boards it finds too much" if any(mark.said > mark.due for mark in evidence.marks) else ""
        return f"It finds {those} in every place{also}. {questions[0]}"

    return Finding(text, "one_orientation" if len(known) == 1 else "missing_orientation", questions, proof, VAGUE)


def _is_slanted(cells: Orientation) -> bool:
    return not any((row + 1, column) in cells or (row, column + 1) in cells for row, column in cells)


def _about_shifts(evidence: Evidence) -> str:
    if not evidence.program.has(">>"):
        return ""
    return "By how many bits must you shift to get from one pawn of this match to the next?"


def _image_that_it_takes(evidence: Evidence) -> Pawns | None:
    """A mirror image of the missed match that gets the answer that the match itself should have had."""
    for image in flips(in_corner(evidence.pawns)):
        pawns = on_board(moved(image, *corner_of(evidence.pawns)), evidence.size)
        if pawns != evidence.pawns and len(pawns) == len(image):
            comparison = evidence.retry(pawns)
            if comparison.fault == "wrong" and comparison.got == evidence.failure.expected:
                return pawns
    return None


def _in_places(evidence: Evidence, shape: Shape, found: list[Pawns], corners: set[Cell], missed: set[Cell]) -> Finding:
    """It finds this orientation at some `corners`, and not at others."""
    cells = in_corner(evidence.pawns)
    kind = direction_of(cells) if len(shape.orientations) > 1 else ""
    match = f"{kind} match" if kind else "match of this orientation" if kind is None else "match"
    rows, columns = ({corner[axis] for corner in corners} for axis in (0, 1))
    spans = range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
    if corners == set(product(*spans)):
        return _outside_a_block(evidence, match, spans, found)
    step = step_of(cells)
    share = f"It finds a {match} in only {len(corners)} of its {len(corners) + len(missed)} places"
    if step and all(step):
        on, off = ({row * step[1] - column for row, column in some} for some in (corners, missed))
        if not on & off:
            text = f"{share}: those on {len(on)} of the {len(on | off)} diagonals that are long enough."
            proof = "A match can lie on any of them."
            mistake = "one_diagonal" if len(on) == 1 else "off_by_one" if len(off) <= 2 else "skips_diagonals"
            return Finding(text, mistake, proof=lambda: proof, confirmed_by=("range", "bound", "number"))
    if corners == set(product(rows, columns)) and _is_a_lattice(rows, columns, extent(cells)):
        proof = "It misses the matches in between. Does it move one square at a time?"
        return Finding(f"{share}, at even distances.", "jumps", proof=lambda: proof, confirmed_by=("step",))
    questions = [f"What is different about the place of this match, which starts at {corner_of(evidence.pawns)}?"]
    return Finding(f"{share}.", "unknown", questions)


def _is_a_lattice(rows: set[int], columns: set[int], window: tuple[int, int]) -> bool:
    """Are these lines at even distances? Any two are, so two must be a window apart."""
    for lines, side in zip((rows, columns), window, strict=True):
        gaps = {after - before for before, after in pairwise(sorted(lines))}
        if len(gaps) > 1 or (len(lines) == 2 and not gaps <= {1, side}):
            return False
    return True


def _outside_a_block(evidence: Evidence, match: str, spans: tuple[range, range], found: list[Pawns]) -> Finding:
    cells = in_corner(evidence.pawns)
    places, edges, notes, widest = [], [], [], 0
    for span, room, needed, (line, first, last) in zip(spans, evidence.size, extent(cells), EDGES, strict=True):
        starts = room - needed + 1
        for skipped, edge in ((range(span.start), first), (range(span.stop, starts), last)):
            if skipped:
                onwards = {"bottom": " or lower", "right": " or further right"}.get(edge, f" to {skipped[-1]}")
                places.append(f"in {line} {skipped[0]}{onwards if len(skipped) > 1 else ''}")
                edges.append(edge)
                widest = max(widest, len(skipped))
        if len(span) < starts:
            window = f"{needed} {'high' if line == 'row' else 'wide'}"
            notes.append(f"On {room} {line}s, a match that is {window} can start in {line} 0 to {starts - 1}.")
    text = f"It misses every {match} that starts {', or '.join(places)}."
    if widest <= 2:
        text += f" That is at the {listed(edges)} edge."
    mistake, questions = "off_by_one", [f"Where does it look for a match that starts at {corner_of(evidence.pawns)}?"]
    for axis in (0, 1):
        lines = {corner_of(pawns)[axis] for pawns in found}
        if widest > 1 and lines == {0}:
            mistake, questions = "returns_early", ["Does it go on to the next place after it has looked at the first?"]
        elif widest > 1 and all(extent(pawns)[axis] == evidence.size[axis] for pawns in found):
            mistake, questions = (
                "overwrites",
                ["When it looks at the last place, does it still have what it found before?"],
            )
    if mistake == "off_by_one" and widest > 3:
        mistake, questions = "unknown", [*questions, "Does it take the size of the board from the mask?"]
    return Finding(
        text, mistake, questions, confirmed_by=("range", "bound", "number"), repaired="off_by_one", note=" ".join(notes)
    )


def among_other_pawns(evidence: Evidence, shape: Shape) -> Finding | None:
    """The board is minimal, so without any one of its pawns the answer is right."""
    failure, pawns, standing = evidence.failure, evidence.pawns, evidence.standing
    if not failure.too_few or not standing or len(pawns) == shape.size:
        return None
    said, apart = amount(failure.got), _finds_those_that_stand_apart(evidence)
    outcome = "says no" if evidence.form == "bool" else f"finds {said:g} of the {len(standing)} matches"
    if len(standing) > 1 and said and not evidence.passes_group("several"):
        text = f"It finds only {said:g} of the {len(standing)} matches on this board."
        questions = ["After it has found one match, does it go on looking, and does it keep that one?"]
        return Finding(text, "one_of_several", questions, partial(_means_yes_or_no, evidence), ("statement",))
    if step_of(pawns) and len(standing) > 1:
        text = f"It {outcome} with {pawns_in_words(pawns, evidence.size)}: that is {len(pawns)} in a line."
        cause = (
            f"It goes wrong when a run is too long: {len(pawns)} in a line hold "
            f"{len(standing)} matches of {shape.size}."
        )
        questions = ["What is special about these pawns: their number, or their place?"]
        proof = partial(_wherever_it_stands, evidence, cause if apart else None)
        return Finding(text, "long_run", questions, proof, ("operator",))
    if len(standing) > 1 and said:
        shared = len(pawns) < shape.size * len(standing)
        text = f"It {outcome} on this board{', which share pawns' if shared else ''}."
        cause = "It loses a match that overlaps another. Here every match counts, also if it shares pawns."
        questions = ["After it has found one match here, does it still look for the other?"]
        proof = partial(_wherever_it_stands, evidence, cause if apart and shared else None)
        return Finding(text, "overlaps" if shared else "one_of_several", questions, proof, ("statement",))
    return _hidden(evidence)


def _finds_those_that_stand_apart(evidence: Evidence) -> bool:
    """Does it miss matches only on boards where two of them share a pawn?"""
    for mark in evidence.failed:
        pawns = [cell for match in evidence.right_answers.standing(mark.mask) for cell in match]
        if mark.said < mark.due and len(set(pawns)) == len(pawns):
            return False
    return True


def _hidden(evidence: Evidence) -> Finding:
    match = evidence.standing[0]
    others = [cell for cell in evidence.pawns if cell not in match]
    text = (
        f"It misses the match on this board when there {'is' if len(others) == 1 else 'are'} also "
        f"{pawns_in_words(others, evidence.size)}."
    )
    questions = [f"Why does it matter to your code what stands at {others[0]}?"]
    (top, left), (bottom, right) = corner_of(match), extent(match)
    if len(others) > 1 or not (top <= others[0][0] < bottom and left <= others[0][1] < right):
        note = "A match needs its own cells only, and the others may hold anything."
        return Finding(text, "bystander", questions, confirmed_by=VAGUE, note=note)

    def proof() -> str | None:
        middle = landmarks(match, evidence.size)[0]
        window = product(range(corner_of(middle)[0], extent(middle)[0]), range(corner_of(middle)[1], extent(middle)[1]))
        hide = [evidence.retry([*middle, cell]).too_few for cell in window if cell not in middle]
        if not all(hide) or not evidence.retry(middle).ok:
            return None
        return "Any other pawn in the match's window hides it. Only the shape's own cells should count."

    return Finding(text, "whole_window", questions, proof, ("operator",))


def _wherever_it_stands(evidence: Evidence, cause: str | None) -> str | None:
    """The cause, if it is the pawns that matter, and not their place."""
    return cause if cause and all(comparison.too_few for comparison in evidence.elsewhere()) else None


def _means_yes_or_no(evidence: Evidence) -> str | None:
    if evidence.form != "count" or any(mark.said != bool(mark.due) for mark in evidence.marks):
        return None
    if evidence.answer_form.strict:
        return "It returns 1 whenever there is a match, but the exercise asks how many there are."
    return (
        "As a yes or no it is right on every board, but 1 and 0 are read as a count. "
        'Return True or False, or pass returns="bool".'
    )


FINDERS = (lone_match, among_other_pawns)
