"""A puzzle from a position of your own: the engine finds the solutions, or you give them."""

from __future__ import annotations

from typing import Any

from ..bots.baselines import moves_to_choose_from
from ..engine.moves import Move, listed_wishes
from ..engine.outcome import Outcome
from ..engine.rulebook import accept, carry_out
from ..engine.state import State
from ..engine.view import View
from ..support.errors import BadInput, IllegalMove
from ..support.messages import Message
from .one_move import MOVE_KINDS, MovePuzzle, rival_to_stop
from .puzzle import Verdict

OWN = "own"
LONGEST_PROMPT = 300


class OwnPuzzle(MovePuzzle):
    """The teacher says which moves are right."""

    def __init__(self, state: State, solutions: tuple[Move, ...], question: str = "") -> None:
        self.kind, self.difficulty, self.state = OWN, None, state
        self.solutions, self.question = solutions, question

    def _usual_prompt(self) -> Message:
        return Message("puzzle_find_the_move", "{side:capital} to move: find the best move.", side=self.state.side)

    def _judge(self, after: State, last: Outcome) -> Verdict:
        squares = (last.move.square,) if last.move.square else ()
        for solution in self.solutions:
            # Where a solution names no figure, any crowning will do.
            is_same_pawn = solution.naming([]) == last.move.naming([])
            if is_same_pawn and {figure.squares for figure in last.figures}.issuperset(solution.figures):
                return Verdict(True, Message("puzzle_own_right", "Right: that move answers the question."), squares)
        reason = Message("puzzle_own_wrong", "That move is allowed, but it is not the one that this puzzle asks for.")
        return Verdict(False, reason, squares)


def from_position(state: Any, kind: str | None = None, solutions: Any = None, prompt: str | None = None) -> MovePuzzle:
    """A puzzle for the seat to move in a `State`, a `View` or a game.

    kind: "finish" (the default), "stop" or "double". The engine finds all the solutions.
    solutions: in place of a kind, the moves that you count as right.
    prompt: the question, in your own words.

    >>> state = State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS 2C 3C 4C 6C", ""])
    >>> from_position(state, kind="finish").solutions
    (Move('JS@e2'),)
    >>> from_position(state, solutions=["JS@e5"], prompt="Which J♠ is in the middle?").check("e5").ok
    True
    """
    state, question = _checked_state(state), _checked_prompt(prompt)
    if solutions is not None:
        if kind not in (None, OWN):
            raise BadInput("kind_and_solutions", "Give kind or solutions, not both: a kind has its own solutions.")
        return OwnPuzzle(state, _checked_solutions(state, solutions), question)
    if kind == OWN or (kind is None and question):
        raise _no_solutions()
    name = "finish" if kind is None else kind.strip().lower() if isinstance(kind, str) else None
    if name not in MOVE_KINDS:
        raise BadInput(
            "unknown_puzzle", "{kind!r} is not a kind of puzzle. Use {kinds:or}.", kind=kind, kinds=MOVE_KINDS
        )
    if name == "stop" and rival_to_stop(state) is None:
        raise BadInput("nothing_to_stop", "There is nothing to stop: no other side is one pawn short of a figure.")
    puzzle = MovePuzzle(name, None, state, question)
    if not puzzle.solutions:
        raise _unsolvable(name, state)
    return puzzle


def _no_solutions() -> BadInput:
    return BadInput("no_solutions", "A question of your own has no solution yet. Say which moves are right.")


def _unsolvable(kind: str, state: State) -> BadInput:
    task = Message("task_finish", "finishes a figure")
    if kind == "double":
        task = Message("task_double", "finishes two figures")
    if kind == "stop":
        task = Message("task_stop", "keeps {rival} from finishing a figure", rival=rival_to_stop(state))
    if state.rules.free_play:
        return BadInput(
            "no_such_move", "There is no solution: {side} has no move that {task}.", side=state.side, task=task
        )
    return BadInput(
        "puzzle_unsolvable",
        "There is no solution: {side} holds {cards:and}, and has no move that {task}.",
        side=state.side,
        cards=state.hand,
        task=task,
    )


def _checked_state(given: object) -> State:
    state = getattr(given, "state", given)
    if not isinstance(state, State | View):
        raise BadInput(
            "not_a_position", "Give a position, such as game.state, not a {kind}.", kind=type(given).__name__
        )
    if state.over:
        raise BadInput("puzzle_round_over", "This round is over, so there is no move to find. Go back a move.")
    if isinstance(state, State):
        return state
    moves_to_choose_from(state)  # It refuses the view of a seat that is not on turn.
    return state.sample()


def _checked_prompt(prompt: object) -> str:
    if prompt is not None and not (isinstance(prompt, str) and len(prompt) <= LONGEST_PROMPT):
        raise BadInput(
            "bad_prompt",
            "The question is a text of at most {most} letters, not {prompt!r}.",
            most=LONGEST_PROMPT,
            prompt=prompt,
        )
    return " ".join((prompt or "").split())


def _checked_solutions(state: State, solutions: Any) -> tuple[Move, ...]:
    wishes = listed_wishes(solutions)
    if not wishes:
        raise _no_solutions()
    return tuple(dict.fromkeys(_checked_solution(state, wish) for wish in wishes))


def _checked_solution(state: State, wish: object) -> Move:
    try:
        move = accept(state.position, state.hand, wish)
        outcome = carry_out(state.position, move)[1]
    except IllegalMove as error:
        raise BadInput("illegal_solution", "{move!r} cannot be a solution. {cause}", move=wish, cause=error) from None
    if outcome.forgotten_call:
        raise BadInput(
            "solution_without_call", 'The solution {move} loses the turn. To capture, write "{move}!".', move=move
        )
    return move
