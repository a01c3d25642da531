import pickle

import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game, with_other_hidden_cards
from touche_widget import BoardLayout, Rules, Shape, State, bots
from touche_widget.engine.cards import ORDINARY_CARDS
from touche_widget.errors import BadInput, RoundOver

THREE_SQUARES = {"red": ["d1 e1 d2 e2", "h1 i1 h2 i2", "a4 b4 a5 b5"]}


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_the_bots_play_any_game_to_its_end_with_listed_moves(kind):
    state, players = State.new(seed=3, **KINDS_OF_GAME[kind]), list(bots.BUILT_IN.values())
    for number in range(5000):
        move = players[number % 3](state.view())
        assert move in state.legal_moves()
        state = state.play(move)
        if state.over:
            return
    pytest.fail("the game did not end")


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_hidden_cards_change_no_move_hint_or_analysis(kind):
    for number, state in enumerate(list(states_of_a_game(**KINDS_OF_GAME[kind]))[:140:7]):
        other = with_other_hidden_cards(state, number)
        assert other.hands != state.hands or kind == "free play"
        for function in (*bots.BUILT_IN.values(), bots.hint, bots.analyse):
            assert function(state.view()) == function(other.view())


@pytest.mark.parametrize("name", ["random", "greedy", "expert"])
def test_a_bot_is_known_by_its_name(name):
    bot = bots.BUILT_IN[name]
    assert (bot.__name__, getattr(bots, name), pickle.loads(pickle.dumps(bot))) == (name, bot, bot)


@pytest.mark.parametrize("function", [*bots.BUILT_IN.values(), bots.hint, bots.analyse])
def test_a_view_without_moves_is_refused_with_the_reason(function):
    with pytest.raises(BadInput, match="turn of seat 0"):
        function(State.new(seed=1).view(1))
    with pytest.raises(RoundOver):
        function(State.setup(crowned={"red": [*THREE_SQUARES["red"], "k4 l4 k5 l5"]}).view())
    with pytest.raises(BadInput, match="takes a view"):
        function("7S@g4")


@pytest.mark.parametrize("bot", [bots.greedy, bots.expert])
def test_a_figure_is_finished_without_the_joker_if_that_can_be(bot):
    state = State.setup(pawns={"red": "k4 l4 k5"}, crowned=THREE_SQUARES, hands=["JK 2H 3C 4C 5C", ""])
    assert bot(state.view()) == "2H@l5"


def test_greedy_always_plays_into_a_fullest_placement():
    def gaps(state, move):
        mine = state.mask(state.side)
        through = [p for p in state.live_placements(state.side) if move.square in p.squares]
        return min((sum(not mine[square.cell] for square in p.squares) for p in through), default=99)

    for state in list(states_of_a_game(level=3))[::3]:
        move = bots.greedy(state.view())
        assert move.kind == "swap" or gaps(state, move) == min(gaps(state, other) for other in state.legal_moves())


def test_the_expert_stops_a_win_where_greedy_does_not():
    state = State.setup(
        pawns={"blue": "k4 l4 k5 k6 l6", "red": "e11 f11"},
        crowned={"blue": THREE_SQUARES["red"]},
        hands=["JH 4C 9D 10D 2D", ""],
    )
    assert bots.expert(state.view()) == "JH@k5!"
    assert bots.greedy(state.view()).card == "4C"


def test_the_expert_saves_a_joker():
    for level in range(1, 6):
        assert bots.expert(State.setup(hands=["JK", ""], level=level).view()).card != "JK"


def test_the_expert_swaps_a_dead_card_unless_it_can_win():
    state = State.setup(pawns={"red": "g4 k4 l4 k5"}, crowned=THREE_SQUARES, hands=["7S 3C 4C 5C 6C", ""])
    assert bots.expert(state.view()) == "swap 7S"
    assert bots.expert(state.edit(hands=["7S 2H", None]).view()) == "2H@l5"


@pytest.mark.parametrize("function", [*bots.BUILT_IN.values(), lambda view: bots.hint(view).move])
def test_a_hand_of_dead_cards_is_swapped_and_then_passed(function):
    state = State.setup(hands=["7S 7S 2H 2H 9D", ""], level=2)
    dead = {*state.hand, state.piles[0][0]}
    state = state.edit(pawns={"red": [s for card in dead for s in state.rules.board.squares_of(card)]})
    move = function(state.view())
    assert move.kind == "swap"
    assert function(state.play(move).view()) == "pass"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("goal", [[("square", 20)], [(Shape.from_text("\n".join(["X" * 20] * 20)), 1)]])
def test_the_largest_board_full_of_joker_squares_is_rated_move_by_move(goal):
    cells = [*ORDINARY_CARDS * 2, *["*"] * (26 * 26 - 104)]
    rules = Rules(board=BoardLayout(cells[row * 26 : row * 26 + 26] for row in range(26)), goal=goal)
    state = State.setup(pawns={"red": "m12 n12 m13"}, hands=["JK", ""], rules=rules)
    rows = bots.analyse(state)
    assert sorted(row.move for row in rows) == sorted(state.legal_moves())
    assert all(0 <= row.chance <= 1 for row in rows)


def test_the_expert_beats_greedy_and_greedy_beats_random():
    def wins(bot, other):
        won = 0
        for seed in range(40):
            state = State.new(level=seed % 5 + 1, seed=seed)
            while not state.over:
                state = state.play((bot if state.turn == seed % 2 else other)(state.view()))
            won += state.winner == state.sides[seed % 2]
        return won

    assert wins(bots.expert, bots.greedy) >= 28
    assert wins(bots.greedy, bots.random) >= 37


def test_in_free_play_the_start_is_even_and_a_threat_is_broken():
    rules = Rules(free_play=True)
    assert 0.4 < bots.analyse(State.new(seed=1, rules=rules))[0].chance < 0.6
    assert bots.expert(State.setup(pawns={"blue": "d1 e1 d2"}, rules=rules).view()).square in ("d1", "e1", "d2", "e2")
