"""The ways to write an exercise. Each method says how its answer is judged; `Checks` then judges it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from ..bots.baselines import Bot
from ..engine.shapes import Shape
from ..patterns.borrowing import ready_made
from ..puzzles import Puzzle
from ..support.arguments import whole_number
from ..support.errors import BadInput, UnknownOption
from .kinds import Claim, Clicks, Condition, Detector, Duel, Examples, FunctionKind, PuzzleMove, RightValue, ValueKind
from .kinds.detector import OPTIONS
from .kinds.function import MODEL_ANSWER, given_examples
from .kinds.inputs import Inputs, checkers_masks
from .kinds.values import as_it_is
from .result import Miss, Number, Result


class CheckMethods(ABC):
    """The first argument of each method is the exercise's number, or `"extra"`."""

    @abstractmethod
    def _check(self, number: Number, kind: FunctionKind | ValueKind, answer: object) -> Result: ...

    def function(
        self,
        number: Number,
        function: Callable[..., object],
        inputs: Inputs | None = None,
        mistakes: Mapping[Callable[..., object], str] | None = None,
        hint: str = "",
        *,
        may_use: Collection[str] = (),
        any_order: bool = False,
        also_right: Callable[..., object] | None = None,
        shrink: bool = True,
    ) -> Result:
        """In a lesson's file: this function is the model answer, and a student's must agree with it on all inputs.

        If it never returns anything, its answer is what it makes of its arguments.

        inputs: a function that gets a generator of random numbers, and yields tuples of arguments. By default, masks.
        mistakes: known wrong functions, each with the message for a student whose function gives the same answers.
        hint: a question to ask about any other wrong answer.
        may_use: functions of `patterns` that a student may call, besides those that the model answer calls.
        any_order: the answer is a list whose order does not matter.
        also_right: gets an answer and the arguments, and tells whether it is right although it is not the model's.
        shrink: show a failure on a smaller input, made by taking out pawns, rows, items or letters.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).function(1, abs, inputs=lambda rng: rng.randint(-9, 10, size=20)).ok
        True
        """
        _check_function("The model answer", function)
        for mistake in _as_mapping(mistakes):
            _check_function("Each key of mistakes", mistake)
        if not (inputs is None or callable(inputs) or isinstance(inputs, Iterable)):
            raise BadInput("no_inputs", "inputs is a function that yields arguments, not {value!r}.", value=inputs)
        kind = Examples(
            reference=_as_model(function),
            inputs=checkers_masks if inputs is None else inputs if callable(inputs) else list(inputs),
            hint=hint,
            mistakes=_as_mapping(mistakes),
            may_use=[may_use] if isinstance(may_use, str) else may_use,
            any_order=any_order,
            also_right=also_right,
            shrink=shrink,
        )
        return self._check(number, kind, function)

    def examples(
        self, number: Number, function: Callable[..., object], examples: Iterable[Sequence[object]], hint: str = ""
    ) -> Result:
        """Solved if a function is right on each example: its arguments, followed by what it should return.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).examples(1, max, [(1, 2, 2), (5, 3, 3)]).reason
        'max(5, 3) returns 5, but should return 3.'
        """
        return self._check(number, Examples(examples=given_examples(examples), hint=hint), function)

    def detector(
        self,
        number: Number,
        detector: Callable[[Any], object],
        shape: Shape | str | None = None,
        *,
        spot_check: bool = False,
        must_use: str = "",
        **options: Any,
    ) -> Result:
        """Solved if `patterns.check`, which gets the options, finds a detector right and its author's own work.

        spot_check: it must also find the right number of matches on three boards of 14 × 13.
        must_use: a name of the notebook without which the detector is not what was asked for.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).detector(1, lambda mask: mask.all(), "square", sizes=[(2, 2)])
        ✓ Exercise 1: solved. It is right on all ... boards.
        """
        if unknown := sorted(options.keys() - set(OPTIONS)):
            raise UnknownOption(
                "detector_option", "There is no option {name}. Choose {known:or}.", name=unknown[0], known=OPTIONS
            )
        return self._check(number, Detector(shape, options, spot_check, must_use), detector)

    def bot(self, number: Number, bot: Bot, against: Bot, games: int, wins: int, *, original: bool = False) -> Result:
        """Solved if a bot wins enough games of level 1. The deals are fixed, and played from both seats.

        original: it must not play just like a built-in bot.

        >>> from touche_widget import bots
        >>> from touche_widget.exercises import Checks
        >>> Checks(1).bot(1, bots.greedy, against=bots.random, games=4, wins=2).ok
        True
        """
        games = whole_number("games", games, 1, 10_000)
        return self._check(number, Duel(against, games, whole_number("wins", wins, 0, games), original), bot)

    def equal(
        self,
        number: Number,
        answer: object,
        expected: object,
        hint: str = "",
        mistakes: Mapping[Any, str] | None = None,
    ) -> Result:
        """Solved if the answer is the expected value, which the result does not give away.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).equal(1, 144, 121, mistakes={144: "Can a corner be in the last row?"})
        ○ Exercise 1: not yet. 144 is not the answer. Can a corner be in the last row?
        """
        return self._check(number, RightValue(expected, hint, _as_mapping(mistakes)), answer)

    def puzzle(self, number: Number, puzzle: Puzzle, answer: object) -> Result:
        """Solved by any right answer to a puzzle.

        >>> from touche_widget import puzzles
        >>> from touche_widget.exercises import Checks
        >>> Checks(1).puzzle(1, puzzles.make("finish", seed=1), "7D@d6").ok
        True
        """
        if not isinstance(puzzle, Puzzle):
            raise BadInput("not_one_puzzle", "check.puzzle takes one puzzle, not a {kind}.", kind=type(puzzle).__name__)
        return self._check(number, PuzzleMove(puzzle), answer)

    def value(
        self,
        number: Number,
        answer: object,
        fault: Callable[[Any], str | Miss | None],
        read: Callable[[Any], object] = as_it_is,
    ) -> Result:
        """Solved if `fault`, which gets the answer as plain data, returns no sentence about it.

        read: takes what matters from an answer that is no plain data, such as a trained model. It may return `...`.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).value(1, 7, lambda number: "That is odd." if number % 2 else "")
        ○ Exercise 1: not yet. That is odd.
        """
        _check_function("fault", fault)
        return self._check(number, Condition(fault, read), answer)

    def clicks(
        self,
        number: Number,
        board: object,
        fault: Callable[[Any], str | Miss | None],
        read: Callable[[Any], object],
        todo: str = "Do it on the board.",
    ) -> Result:
        """Solved on a board. `read` gives what was done there as JSON, which the output keeps, and `fault` judges it.

        >>> from touche_widget import Touche
        >>> from touche_widget.exercises import Checks
        >>> Checks(1).clicks(1, Touche(), lambda moves: "", lambda game: list(game.moves), "Play a move.")
        ○ Exercise 1: not attempted. Play a move.
        """
        _check_function("fault", fault)
        return self._check(number, Clicks(fault, read, todo), board)

    def that(self, number: Number, condition: object, todo: str) -> Result:
        """Solved if a condition holds; if not, `todo` says what to do.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).that(1, 2 > 3, "Place another pawn.")
        ○ Exercise 1: not yet. Place another pawn.
        """
        return self._check(number, Claim(), (condition, todo))


def _as_model(function: Callable[..., object]) -> Callable[..., object]:
    """An answer that gets hold of this, and calls it, has borrowed."""

    def model(*arguments: object) -> object:
        return function(*arguments)

    model.__name__ = MODEL_ANSWER
    return ready_made(model)


def _check_function(what: str, value: object) -> None:
    if not callable(value):
        raise BadInput(
            "not_a_function",
            "{what} must be a function, not {value!r}. Pass its name, without brackets after it.",
            what=what,
            value=value,
        )


def _as_mapping(mistakes: object) -> Mapping[Any, str]:
    if mistakes is not None and not isinstance(mistakes, Mapping):
        raise BadInput("bad_mistakes", 'mistakes is a dictionary, such as {{eight_ways: "Do corners count?"}}.')
    return mistakes or {}
