"""One claim for each rule of a turn, and of the end of a round."""

import pytest

from tests.engine.helpers import FOUR_SQUARES, dead_hand, drawn, names, played
from touche_widget import BoardLayout, Rules, Shape, Side, State


def test_a_played_card_is_discarded_and_replaced_from_your_own_pile():
    before = State.setup(hands=["2C 7S", None])
    after = before.play("7S@g4")
    assert after.hands == (("2C", before.piles[0][0], *before.hand[2:]), before.hands[1])
    assert (after.piles, after.discards) == ((before.piles[0][1:], before.piles[1]), (("7S",), ()))


def test_a_move_leaves_the_old_state_as_it_was():
    state = State.setup(hands=["7S", None])
    state.play("7S@g4")
    assert state == State.setup(hands=["7S", None])


def test_a_capture_names_its_victim():
    after = drawn("BG", players=3).play("JK@e4!")
    assert (after.last.captured, after.board[3, 3:5].tolist()) == (Side.GREEN, [Side.BLUE, Side.RED])


def test_a_forgotten_call_spends_the_card_and_is_reported_but_not_listed():
    before = drawn("B", hands="10S")
    after = before.play("10S@d4")
    assert (after.last.forgotten_call, after.discards[0], after.board[3, 3]) == (True, ("10S",), Side.BLUE)
    assert [move for move in before.legal_moves() if move.card == "10S"] == ["10S@f2", "10S@d4!"]


def test_a_needless_call_means_nothing():
    state = State.setup(hands=["7S", None])
    assert state.play("7S@g4!") == state.play("7S@g4")
    assert state.play("7S@g4!").last.move == "7S@g4"


def test_auto_call_records_the_call():
    assert drawn("B", rules=Rules(auto_call=True)).play("JK@d4").last.move == "JK@d4!"


def test_in_free_play_every_card_is_a_joker():
    state = State.new(seed=1, rules=Rules(free_play=True))
    assert len(state.legal_moves()) == 112
    assert [state.play(move).last.move for move in ("f6", "7S@e5")] == ["JK@f6", "JK@e5"]


def test_a_bare_square_takes_its_own_card_before_a_joker():
    assert drawn("B", hands="JK 10S").play("d4!").last.move == "10S@d4!"


def test_a_claim_takes_the_turn_and_no_card():
    before = drawn("RR R.", "e5")
    after = before.play("f6")
    assert (after.last.move, after.turn, after.deal) == ("*@f6", 1, before.deal)


def test_a_capture_takes_a_claim_away():
    state = drawn("RR R.", "e5").edit(hands=[None, "JK"], turn=1)
    assert "*@f6" in state.play("JK@d1").legal_moves()
    assert "*@f6" not in state.play("JK@e5!").legal_moves()


def test_a_claim_needs_a_figure_that_counts():
    assert "*@f6" not in drawn("RRR RR.", "d5").legal_moves()


def test_two_empty_joker_squares_are_one_too_many():
    assert not [move for move in drawn("RR", "f5").legal_moves() if move.kind == "claim"]


def test_a_card_is_dead_between_your_pawn_and_a_crown():
    state = State.setup(pawns={"red": "g4"}, crowned={"blue": ["h1 i1 h2 i2"]}, hands=["7S", None])
    assert "swap 7S" in state.legal_moves()


def test_a_pass_follows_a_swap_that_did_not_help():
    state = dead_hand()
    state = state.edit(pawns={"red": state.rules.board.squares_of(state.piles[0][0])}).play("swap 7S")
    assert state.legal_moves() == ("pass",)
    assert (state.play("pass").turn, state.play("pass").deal) == (1, state.deal)


def test_the_next_turn_has_its_own_swap():
    state = State.setup(pawns={"red": "i2 g4", "blue": "h2 f4"}, hands=["7S JK", "8S"])
    assert played(state, "swap 7S", "JK@d1", "swap 8S").turn == 1


@pytest.mark.parametrize(("players", "sides"), [(2, "12"), (3, "123"), (4, "1212"), (6, "123123")])
def test_team_mates_sit_opposite_each_other(players, sides):
    assert "".join(f"{State.setup(players=players, turn=seat).side:d}" for seat in range(players)) == sides


def test_each_round_the_opening_moves_on_one_seat():
    rounds = [State.new(3, seed=1)]
    for _ in range(3):
        rounds.append(rounds[-1].next_round())
    assert [(state.round, state.turn) for state in rounds] == [(1, 0), (2, 1), (3, 2), (4, 0)]


@pytest.mark.parametrize(
    ("players", "reduced", "wins"),
    [(2, None, False), (3, None, True), (6, None, False), (2, True, True), (3, False, False)],
)
def test_the_goal_is_reduced_for_exactly_three_players_unless_set(players, reduced, wins):
    assert State.setup(crowned={"red": FOUR_SQUARES[:3]}, players=players, rules=Rules(reduced=reduced)).over == wins


def test_a_goal_of_your_own_is_never_reduced():
    rules = Rules(goal=[("square", 2)], reduced=True)
    assert not State.setup(crowned={"red": FOUR_SQUARES[:1]}, players=3, rules=rules).over


def test_in_the_advanced_game_each_side_moves_on_at_its_own_pace():
    state = State.setup(crowned={"red": FOUR_SQUARES}, level="advanced")
    assert [list(map(str, state.view(seat).wanted)) for seat in (0, 1)] == [["row"], ["square"]]


def quiet_turns(state, count):
    """Capture back and forth on one square."""
    return played(state, *["JK@d1!"] * count)


def test_three_hundred_turns_without_a_figure_are_a_draw():
    state = quiet_turns(drawn("RR R.", rules=Rules(free_play=True)), 299)
    assert not state.over
    assert (quiet_turns(state, 1).over, quiet_turns(state, 1).winner) == (True, None)


def test_a_figure_starts_the_count_again():
    state = quiet_turns(drawn("BB B.", rules=Rules(free_play=True)), 299).play("JK@e5")
    assert names(state.figures) == ["d4 e4 d5 e5"]
    state = quiet_turns(state.play("JK@e1"), 298)
    assert (state.over, state.play("JK@i12").over) == (False, True)


BAR = Shape.from_text("X" * 12, "bar", rotate=False)  # fits in the rows 4 to 9 only


def bars(*rows):
    return [[f"{column}{row}" for column in "abcdefghijkl"] for row in rows]


@pytest.mark.parametrize(("goal", "winner"), [(4, None), (3, Side.RED)])
def test_a_locked_board_is_a_draw_unless_the_move_wins(goal, winner):
    state = State.setup(
        pawns={"red": bars(8)[0][1:]},
        crowned={"red": bars(4, 6), "blue": bars(5, 7)},
        hands=["JK", None],
        rules=Rules(goal=[(BAR, goal)], board=without_row_nine()),
    )
    assert not state.over
    assert (state.play("JK@a8").over, state.play("JK@a8").winner) == (True, winner)


def without_row_nine():
    """The standard layout with a9 moved to the corner, so that no bar fits in that row."""
    rows = [list(row) for row in BoardLayout.standard().rows]
    rows[0][0], rows[8][0] = rows[8][0], "."
    return BoardLayout(rows)
