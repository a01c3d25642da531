"""The systems that say by their folders whose a file is: Teams, nbgrader and Gradescope."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..support.errors import BadFile
from ..support.extras import require
from ..support.files import read_text
from .systems import PathParts, Sender
from .unpacking import LARGEST_FILE, Found

GRADESCOPE_LIST = "submission_metadata.yml"

_OTHER_FOLDERS = ("working files", "source", "release", "autograded", "feedback")
_VERSION = re.compile(r"(vers|wersja|verz|версия)\w* (?P<number>\d{1,9})", re.IGNORECASE)


def by_folders(files: Sequence[Found], source: str, wrappers: int) -> dict[int, Sender]:
    """The senders of the files that these systems placed, by their index. `source` is the name of the download."""
    places = [(source, *file.parts) for file in files]
    roots = _teams_roots(places, wrappers)
    senders = {index: _teams_or_nbgrader(parts, wrappers, roots) for index, parts in enumerate(places)}
    return {index: sender for index, sender in senders.items() if sender} | _gradescope(files, wrappers)


def _teams_or_nbgrader(parts: PathParts, wrappers: int, roots: set[PathParts]) -> Sender | None:
    """Both have a folder for each student, and in it one for each assignment."""
    for depth, part in enumerate(parts[: wrappers + 2]):
        below = parts[depth + 1 :]
        if len(below) >= 3 and (part.lower() == "submitted files" or parts[: depth + 1] in roots):
            version = tuple(map(int, re.findall(r"\d{1,9}", below[2]))) if len(below) > 3 else ()
            return Sender("Teams", below[0], "", below[3 if version else 2 :], version)
        if len(below) >= 3 and part.lower() == "submitted":
            return Sender("nbgrader", below[0], below[0], below[2:])
        is_beside_teams = len(below) >= 3 and any(root[:-1] == parts[:depth] for root in roots)
        if depth and len(below) >= 2 and (part.lower() in _OTHER_FOLDERS or is_beside_teams):
            return Sender("", "", "", below, problem=f'It is in "{part}", and not among the submitted files.')
    return None


def _teams_roots(places: Sequence[PathParts], wrappers: int) -> set[PathParts]:
    """The folder "Submitted files" in any language: all in it lies in `student/assignment/Version 1`."""
    inside = defaultdict(list)
    for parts in places:
        for end in range(1, wrappers + 3):
            if len(parts) > end + 3:
                inside[parts[:end]].append(parts[end:])
    return {
        root
        for root, its in inside.items()
        if all(_VERSION.fullmatch(parts[2]) for parts in its)
        # A student may keep versions too. But then no other has that assignment, and the folder is not around all.
        and (len({parts[:2] for parts in its}) > len({parts[1] for parts in its}) or _is_around_all(root, places))
    }


def _is_around_all(root: PathParts, places: Sequence[PathParts]) -> bool:
    """Apart from the working files, which Teams keeps beside it, under the same students' names."""
    depth = len(root)
    students = {parts[depth : depth + 2] for parts in places if parts[:depth] == root}
    return depth > 1 and all(parts[depth : depth + 2] in students for parts in places)


def _gradescope(files: Sequence[Found], wrappers: int) -> dict[int, Sender]:
    """It has a folder `submission_12` for each hand-in, and beside those a list of whose they are."""
    listings = {index: file for index, file in enumerate(files) if file.parts[-1] == GRADESCOPE_LIST}
    # A list that a student handed in says nothing. One further down counts only in a folder of nothing but exports.
    entries = {file.parts[: wrappers + 1] for file in files if len(file.parts) > wrappers + 1}
    is_all_exports = entries <= {file.parts[: wrappers + 1] for file in listings.values()}
    senders = {}
    for its_index, listing in listings.items():
        root = listing.parts[:-1]
        if len(root) > (wrappers + 2 if is_all_exports else wrappers):
            continue
        submitters = _submitters(listing)
        senders[its_index] = Sender("", "", "", listing.parts, problem="It is Gradescope's list of the hand-ins.")
        for index, file in enumerate(files):
            folder, *own = file.parts[len(root) :] or ("",)
            if file.parts[: len(root)] == root and (people := submitters.get(folder)):
                first, *others = (person._replace(own=tuple(own) or (folder,)) for person in people)
                senders[index] = first._replace(partners=tuple(others))
    return senders


def _submitters(listing: Found) -> dict[str, list[Sender]]:
    yaml = require("yaml", "tournament")
    try:
        # This loader makes only texts, so a student number keeps its zeros.
        entries = yaml.load(read_text(listing.path or "", LARGEST_FILE), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            folder: [_submitter(person, entry.get(":created_at", "")) for person in entry.get(":submitters") or []]
            for folder, entry in entries.items()
        }
    except (ValueError, yaml.YAMLError, AttributeError, TypeError, KeyError):
        raise BadFile(
            "bad_gradescope_list",
            "{name} cannot be read, and only that file says whose the hand-ins are. Export them from Gradescope again.",
            name="/".join(listing.parts),
        ) from None


def _submitter(person: dict[str, Any], time: str) -> Sender:
    ids = tuple(filter(None, (str(person.get(key, "")) for key in (":sid", ":email"))))
    moment = tuple(map(int, re.findall(r"\d+", time[:19])))
    return Sender("Gradescope", str(person[":name"]), ids[0] if ids else "", (), moment, time=time[:16], other_ids=ids)
