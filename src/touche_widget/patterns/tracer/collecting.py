"""The matches so far: which of a function's lists holds its answer, and when each match was put in it."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...engine.squares import Cell
from ..answers import read_answer

MOST_FOUND = 2000


class Collected(NamedTuple):
    """A match, or a corner as a match of one cell, and the index of the step that found it."""

    step: int
    cells: tuple[Cell, ...]


@dataclass
class _Growth:
    items: list[Any] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    seen: set[Any] = field(default_factory=set)


class Collector:
    """Follows each list and set that starts empty. One that is emptied again and again is scrap paper."""

    def __init__(self) -> None:
        self._growths: dict[Hashable, _Growth] = {}
        self._scrap: set[Hashable] = set()

    def see(self, variable: Hashable, value: list[Any] | set[Any], step: int) -> None:
        growth = self._growths.get(variable)
        if growth is None:
            if not value:
                self._growths[variable] = _Growth()
        elif len(value) < len(growth.items):
            self._scrap.add(variable)
        elif len(growth.items) < len(value) <= MOST_FOUND and variable not in self._scrap:
            new = value[len(growth.items) :] if isinstance(value, list) else list(value - growth.seen)
            if isinstance(value, set):
                growth.seen.update(new)
            growth.items += new
            growth.steps += [step] * len(new)

    def found(self, answer: object, last_step: int) -> tuple[Collected, ...]:
        """The matches of an answer. Those that no list was seen to collect are dated at the last step."""
        matches = _matches(answer)
        for collected in self._collections():
            steps = {frozenset(cells): step for step, cells in reversed(collected)}
            if steps.keys() == set(map(frozenset, matches)):
                return tuple(sorted(Collected(steps[frozenset(cells)], cells) for cells in matches))
        return tuple(Collected(last_step, cells) for cells in matches)

    def unfinished(self) -> tuple[Collected, ...]:
        """Without an answer: what is in the function's list of cells, if it has just one."""
        collections = self._collections()
        return tuple(collections[0]) if len(collections) == 1 else ()

    def _collections(self) -> list[list[Collected]]:
        growths = [growth for variable, growth in self._growths.items() if variable not in self._scrap]
        read = [(growth.steps, _matches(growth.items)) for growth in growths if growth.items]
        return [list(map(Collected, steps, matches)) for steps, matches in read if len(matches) == len(steps)]


def _matches(value: object) -> tuple[tuple[Cell, ...], ...]:
    answer = read_answer(value)
    if answer.kind in ("cells", "nonzero"):
        return tuple((cell,) for cell in answer.value[:MOST_FOUND])
    return tuple(answer.value[:MOST_FOUND]) if answer.kind == "matches" else ()
