"""How each school's system names a file. One name never decides which system it was: `senders` does that."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from .dates import moment_in, written

PathParts: TypeAlias = tuple[str, ...]

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
_BLACKBOARD = re.compile(r"(?P<head>.+?_.+?)_(?P<word>[^\d_]+)_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_NO_DASH = r"((?! - ).)*"
_BRIGHTSPACE = re.compile(rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>{_NO_DASH}20\d\d{_NO_DASH})( - (?P<file>.+))?")
_CANVAS_END = r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)"
_CANVAS = (
    re.compile(rf"(LATE_)?(?P<name>anon)(_LATE)?_(?P<id>[A-Za-z0-9]+)(_LATE)?_{_CANVAS_END}"),
    re.compile(r"(?P<name>[a-z_-]*?)_*(?P<id>\d+)_(?P<quiz>question)_\d+_(?P<upload>\d+)_(?P<file>.+)"),
    re.compile(rf"(?P<name>[^\sA-Z]+?)(_LATE|_late)?_(?P<id>\d+)_{_CANVAS_END}"),
)
_SUFFIXES = re.compile(r"(\.(ipynb|py))?\.[A-Za-z][A-Za-z0-9]{0,5}$", re.IGNORECASE)
_CANVAS_REPEAT = re.compile(r"-(\d{1,2})(?=(?:\.[A-Za-z]+)+$)")
_BROWSER_REPEAT = re.compile(r" ?\((\d{1,3})\)(?=(?:\.[A-Za-z]+)+$)")


class Sender(NamedTuple):
    """Whose a file is, and its `own` path as the student had it. `system` is "" if no system named it.

    A later `attempt` compares as greater. `late` is `None` where the system does not say. `other_ids` may be the
    student's on a roster. `partners` handed the file in with them. A loose file is in no student's folder.
    """

    system: str
    name: str
    id: str
    own: PathParts
    attempt: tuple[int, ...] = ()
    late: bool | None = None
    time: str = ""
    problem: str = ""
    other_ids: tuple[str, ...] = ()
    partners: tuple[Sender, ...] = ()
    is_loose: bool = False


class NameReading(NamedTuple):
    """What a file's place says if a system named the part at `depth`. `is_sure` if no student would name it so.

    `sign` is Canvas's number of the upload, or Blackboard's word for "attempt".
    """

    sender: Sender
    depth: int
    is_sure: bool = True
    sign: str = ""


Readings: TypeAlias = dict[int, NameReading]
"""By the index of the file in the download."""


def moodle_names(places: Sequence[PathParts]) -> Readings:
    return {
        index: NameReading(Sender("Moodle", found["name"], found["id"] or "", own), depth)
        for index, depth, found, own in _matches(places, _MOODLE)
    }


def brightspace_names(places: Sequence[PathParts]) -> Readings:
    readings = {}
    for index, depth, found, own in _matches(places, _BRIGHTSPACE):
        moment = moment_in(found["date"])
        sender = Sender("Brightspace", found["name"], found["id"], own, moment, time=written(moment) or found["date"])
        readings[index] = NameReading(sender, depth)
    return readings


def blackboard_names(places: Sequence[PathParts]) -> Readings:
    matches = list(_matches(places, _BLACKBOARD))
    # Both an assignment and a user may have a _ in their name. The assignment is what all names start with.
    shared = os.path.commonprefix([found["head"] for _, _, found, _ in matches])  # noqa: RUF071 - these are no paths
    assignment = shared.rpartition("_")[0]
    readings = {}
    for index, depth, found, own in matches:
        pieces = found["head"].split("_")
        user = found["head"].removeprefix(f"{assignment}_") if assignment else pieces[-1]
        moment = tuple(map(int, found["time"].split("-")))
        problem = "" if found["file"] else "It is Blackboard's receipt, and not the student's work."
        longer = tuple("_".join(pieces[start:]) for start in range(1, len(pieces) - user.count("_") - 1))
        sender = Sender("Blackboard", user, user, own, moment, None, written(moment), problem, longer)
        is_sure = not found["file"] or found["word"].lower() in ("attempt", "poging", "tentative", "versuch", "intento")
        readings[index] = NameReading(sender, depth, is_sure, found["word"])
    return readings


def canvas_names(places: Sequence[PathParts]) -> Readings:
    readings = {}
    for index, depth, found, own in _matches(places, *_CANVAS):
        head = found.string[: found.start("upload") if found["upload"] else None]
        late = None if "quiz" in found.groupdict() else "late" in head.lower().split("_")
        sender = Sender("Canvas", found["name"] or found["id"], found["id"], own, late=late)
        is_sure = "LATE" in head or not found["upload"] or found["name"] == "anon"
        readings[index] = NameReading(sender, depth, is_sure, found["upload"] or "")
    return _with_canvas_attempts(readings)


def _with_canvas_attempts(readings: Readings) -> Readings:
    """`a-1.ipynb` is a later attempt than `a.ipynb`. Without such a twin, the number may be the student's own."""
    names: dict[tuple[str, str], set[str]] = {}
    for sender, *_ in readings.values():
        names.setdefault((sender.id, unnumbered(sender.own[0], "Canvas")), set()).add(sender.own[0])

    def with_attempt(sender: Sender) -> Sender:
        has_twin = len(names[sender.id, unnumbered(sender.own[0], "Canvas")]) > 1
        return sender._replace(attempt=(repeat(sender.own[0], "Canvas") if has_twin else 0,))

    return {index: reading._replace(sender=with_attempt(reading.sender)) for index, reading in readings.items()}


def _matches(
    places: Sequence[PathParts], *forms: re.Pattern[str]
) -> Iterator[tuple[int, int, re.Match[str], PathParts]]:
    """For each place with a part in one of these forms: its index, that part's depth, and the student's own path."""
    for index, parts in enumerate(places):
        for depth, part in enumerate(parts):
            # No system writes a longer name, and one would be slow to try.
            if len(part) <= 400 and (found := next(filter(None, (form.fullmatch(part) for form in forms)), None)):
                yield index, depth, found, (*filter(None, [found["file"]]), *parts[depth + 1 :]) or (part,)
                break


def is_work(parts: PathParts) -> bool:
    """Is this a notebook or a Python file?"""
    return bool(re.search(r"\.(ipynb|py)\b", parts[-1], re.IGNORECASE))


def stem(name: str) -> str:
    """A file's name without its endings.

    >>> stem("Ada L. King.ipynb.json"), stem("ada.py.txt"), stem("J. de Wit")
    ('Ada L. King', 'ada', 'J. de Wit')
    """
    return _SUFFIXES.sub("", name) or name


def repeat(name: str, system: str) -> int:
    """How often a file's name was used before. A browser then writes `bot (1).py`, and only Canvas `bot-1.py`."""
    found = _BROWSER_REPEAT.search(name) or (_CANVAS_REPEAT.search(name) if system == "Canvas" else None)
    return int(found[1]) if found else 0


def unnumbered(name: str, system: str) -> str:
    """A file's name as it was before a browser or Canvas numbered it."""
    return _BROWSER_REPEAT.sub("", _CANVAS_REPEAT.sub("", name) if system == "Canvas" else name)
