"""The house rules that players can choose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from ..support.arguments import true_or_false, whole_number
from ..support.errors import BadInput
from .layout import BoardLayout
from .shapes import Shape
from .tables.placements import placement_table

MOST_FIGURES_IN_A_STAGE = 20
MOST_STAGES = 8


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """Options that hold for a whole game.

    auto_call: make the "Touché!" call for the players.
    reduced: ask for one figure fewer; `None` does so with exactly three players.
    free_play: make every card a joker.
    board: the layout to play on.
    goal: stages of (shape, count) to play for, instead of a level.

    >>> Rules(auto_call=True, goal=[("T", 1), ("row", 2)])
    Rules(auto_call=True, goal=[('T', 1), ('row', 2)])
    """

    auto_call: bool = False
    reduced: bool | None = None
    free_play: bool = False
    board: BoardLayout = field(default_factory=BoardLayout.standard)
    goal: Sequence[tuple[Shape | str, int]] | None = None

    def __post_init__(self) -> None:
        for name in ("auto_call", "free_play") + (() if self.reduced is None else ("reduced",)):
            object.__setattr__(self, name, true_or_false(name, getattr(self, name)))
        if not isinstance(self.board, BoardLayout):
            raise BadInput(
                "bad_board",
                'board must be a BoardLayout, such as BoardLayout.read("mine.csv"), not {board!r}.',
                board=self.board,
            )
        if self.goal is not None:
            object.__setattr__(self, "goal", _checked_goal(self.goal, self.board))

    def __repr__(self) -> str:
        shown = {f.name: repr(getattr(self, f.name)) for f in fields(self) if f.name not in ("board", "goal")}
        shown["board"] = "<a layout of {} × {}>".format(*self.board.size)
        shown["goal"] = repr([(str(shape), count) for shape, count in self.goal or ()])
        usual = Rules()
        chosen = (f"{key}={text}" for key, text in shown.items() if getattr(self, key) != getattr(usual, key))
        return f"Rules({', '.join(chosen)})"


def _checked_goal(goal: object, board: BoardLayout) -> tuple[tuple[Shape, int], ...]:
    stages = list(goal.items()) if isinstance(goal, Mapping) else goal
    if not (
        isinstance(stages, list | tuple)
        and 0 < len(stages) <= MOST_STAGES
        and all(isinstance(stage, list | tuple) and len(stage) == 2 for stage in stages)
    ):
        raise BadInput(
            "bad_goal",
            'A goal is a list of 1 to {most} stages, such as [("T", 2), ("row", 1)], not {goal!r}.',
            most=MOST_STAGES,
            goal=goal,
        )
    checked = tuple(
        (Shape.of(shape), whole_number("count", count, 1, MOST_FIGURES_IN_A_STAGE)) for shape, count in stages
    )
    for shape, _ in checked:
        if shape.empties:
            raise BadInput(
                "goal_with_empty_squares",
                "The shape '{shape}' cannot be a goal, because it has squares that must be empty. "
                "A figure is made of pawns only: write a dot for each o.",
                shape=shape,
            )
        if shape.size < 2 or not placement_table(board, (shape,)).placements:
            raise BadInput(
                "unplayable_shape",
                "The shape '{shape}' cannot be a goal: it must have two pawns or more, and fit on the board.",
                shape=shape,
            )
    return checked
