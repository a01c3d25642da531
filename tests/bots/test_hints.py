import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game
from touche_widget import Move, State, bots
from touche_widget.bots.hints import explain

THREE_SQUARES = ["h1 i1 h2 i2", "a4 b4 a5 b5", "k4 l4 k5 l5"]


@pytest.mark.parametrize(
    ("setup", "move", "reason", "squares"),
    [
        (
            {"pawns": {"red": "d1 e1 d2"}, "crowned": {"red": THREE_SQUARES}},
            "JS@e2",
            "A pawn on e2 finishes your last figure and wins the round.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"red": "d1 e1 d2 f2 f3 e3", "blue": "e2"}},
            "JS@e2!",
            "Call Touché! and capture. A pawn on e2 finishes 2 figures at once.",
            "d1 e1 d2 e2 f2 e3 f3",
        ),
        (
            {"pawns": {"red": "e5 f5 e6"}},
            "*@f6",
            "This joker square is free: it takes no card. "
            "A pawn on f6 finishes your square. It gets crowned, so nobody can capture it.",
            "e5 f5 e6 f6",
        ),
        (
            {"pawns": {"blue": "d1 e1 e2"}},
            "JS@e2!",
            "Call Touché! and capture on e2. That breaks a square in which blue has 3 of the 4 pawns.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"red": "d1 e1"}},
            "JS@e2",
            "A pawn on e2 gives you 3 of the 4 pawns of a square. It then lacks only d2.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"red": "d1"}, "hands": ["JS QS 2C 3C 4C", ""]},
            "JS@e2",
            "A pawn on e2 gives you 2 of the 4 pawns of a square. You also hold Q♠ for it.",
            "d1 e1 d2 e2",
        ),
        ({}, "JS@e2", "Playing J♠ on e2 gets you a new card, and keeps your other cards for later.", "e2"),
        (
            {"pawns": {"red": "e2 e5"}},
            "swap JS",
            "J♠ has no square left to go on. Swap it for a new card: it costs no turn.",
            "",
        ),
    ],
)
def test_the_reason_says_what_the_move_does(setup, move, reason, squares):
    hint = explain(State.setup(**{"hands": ["JS 2C 3C 4C 5C", ""], **setup}).view(), Move(move))
    assert (repr(hint), hint.squares) == (f"{move}: {reason}", tuple(squares.split()))


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_hint_analysis_and_expert_agree_and_the_reason_is_true(kind):
    for state in list(states_of_a_game(seed=2, **KINDS_OF_GAME[kind]))[:120:4]:
        hint, rows = bots.hint(state), bots.analyse(state)
        assert hint.move == rows[0].move == bots.expert(state.view())
        assert sorted(row.move for row in rows) == sorted(state.legal_moves())
        chances = [row.chance for row in rows]
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1

        assert ("Touché!" in str(hint.reason)) == hint.move.touche
        assert hint.move.square is None or hint.move.square in hint.squares
        reason = hint.reason.fields.get("reason", hint.reason)
        reason = reason.fields.get("progress", reason)
        if "pawns" in reason.fields:
            mask = state.mask(reason.fields["side"]) if "side" in reason.fields else None
            mask = state.play(hint.move).mask(state.side) if mask is None else mask
            assert sum(mask[square.cell] for square in hint.squares) == reason.fields["pawns"]


def test_a_winning_move_is_certain_and_a_far_lead_shows():
    state = State.setup(pawns={"red": "d1 e1 d2"}, crowned={"red": THREE_SQUARES}, hands=["JS 2C 3C 4C 5C", ""])
    assert bots.analyse(state)[0] == ("JS@e2", 1.0)
    assert 0.9 < bots.analyse(state)[1].chance < 1
    assert bots.analyse(state.edit(turn=1))[0].chance < 0.1


def test_an_analysis_shows_its_best_moves_and_keeps_the_rest():
    rows = bots.analyse(State.setup(hands=["JK", ""]))
    assert repr(rows).splitlines()[1].split() == [rows[0].move, f"{rows[0].chance:.1%}"]
    assert repr(rows).endswith(f"and {len(rows) - 12} more")
    assert all(f">{row.move}<" in rows._repr_html_() for row in rows)
    assert list(rows[:3]) == [rows[0], rows[1], rows[2]]
