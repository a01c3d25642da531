from collections import Counter

import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game, with_other_hidden_cards
from tests.bots.sentences import untrue_sentences
from touche_widget import IllegalMove, Move, State, bots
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
            "Call Touché! and capture on e2. That breaks a square in which blue has 3 of the 4 pawns. "
            "After it, no rival can finish a figure with one pawn.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"red": "d1 e1"}},
            "JS@e2",
            "A pawn on e2 goes with d1 and e1: that is 3 of the 4 pawns of a square. It then lacks only d2.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"red": "d1"}, "hands": ["JS QS 2C 3C 4C", ""]},
            "JS@e2",
            "A pawn on e2 goes with d1: that is 2 of the 4 pawns of a square. You also hold Q♠ for it.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"blue": "d1 e1 d2"}},
            "JS@e2",
            "A pawn on e2 is in the way of a square in which blue has 3 of the 4 pawns. "
            "It lets blue finish a figure on e2, with J♠ or a joker. None of your moves takes away every threat.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"blue": "d1 e1 d2"}, "hands": ["JS JS 2C 3C 4C", ""]},
            "JS@e2",
            "A pawn on e2 is in the way of a square in which blue has 3 of the 4 pawns. "
            "No rival holds J♠ now, so it takes a joker to capture it. "
            "It lets blue finish a figure on e2, with a joker. None of your moves takes away every threat.",
            "d1 e1 d2 e2",
        ),
        (
            {"pawns": {"blue": "e5 f5 e6 e2"}},
            "JS@e2",
            "Blue has a pawn on e2. Without the call you only lose your card and your turn. "
            "It lets blue finish a figure by claiming f6. J♠@e5! would stop that.",
            "e2",
        ),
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


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_all_that_is_said_of_any_move_is_true_and_tells_it_from_the_others(kind):
    states = list(states_of_a_game(seed=3, **KINDS_OF_GAME[kind]))
    for state in [states[1], states[len(states) // 2], states[-2]]:
        view, told = state.view(), set()
        moves = [move for move in state.legal_moves() if move.square][:8]
        for move in moves:
            hint = bots.hint(view, move=move)
            assert hint == bots.hint(with_other_hidden_cards(state, 1), move=str(move))
            assert " 1 of the " not in str(hint.reason)
            assert untrue_sentences(state, hint) == []
            told.add(str(hint.reason).replace(move.square, ""))
        assert len(told) > 1 or len(moves) < 2


def test_a_move_that_draws_the_round_says_so():
    state = State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""])
    state = State(state.position._replace(quiet_turns=299), state.deal)
    assert str(bots.hint(state, "JS@e5").reason).endswith("The round then ends in a draw.")
    assert "draw" not in str(bots.hint(state, "JS@e2").reason)


def test_a_block_of_a_winning_claim_says_what_it_still_allows():
    state = State.setup(pawns={"blue": "e5 f5 e6"}, crowned={"blue": THREE_SQUARES}, hands=["JK JS", ""])
    reason = str(bots.hint(state, "JK@f6").reason)
    assert "This move stops that." in reason
    assert reason.endswith("It lets blue finish a figure on f6, with a joker. J♠@e5! would stop that.")


def test_a_pawn_on_its_own_is_told_by_its_room_and_a_weak_move_by_what_it_passes_up():
    state = State.setup(hands=["JS 2C 7H 3C KC", ""], level=2)
    room = Counter(square for placement in state.live_placements("red") for square in placement.squares)
    assert f"part of is {room['e2']}; on " in str(bots.hint(state, "e2").reason)
    state = State.setup(pawns={"red": "d1 e1 d2"}, crowned={"red": THREE_SQUARES}, hands=["JS JK", ""])
    assert "It passes up J♠@e2, which wins." in str(bots.hint(state, "JK@h8").reason)
    with pytest.raises(IllegalMove, match="not on e6"):
        bots.hint(state, "JS@e6")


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
