"""States, moves, shapes, rules and errors are values: they compare, hash, copy and pickle as such."""

import copy
import pickle
import subprocess
import sys

import pytest

from tests.engine.helpers import dead_hand, drawn
from touche_widget import IllegalMove, Move, Rules, Shape, Side, State


def ell():
    return Shape.from_text("X.\nX.\nXX", "L")


def values():
    state = drawn("RR R.", level=5).play("JK@e5")
    own_goal = drawn("R R RR", rules=Rules(goal=[(ell(), 2)]))
    return [state, own_goal, own_goal.rules, Rules(), ell(), Move("7S@g4!=g4,h4"), state.hand[0], state.last, Side.RED]


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_value_equals_its_twin_its_copy_and_its_pickle(protocol):
    for value, twin in zip(values(), values(), strict=True):
        for same in (twin, copy.deepcopy(value), pickle.loads(pickle.dumps(value, protocol))):
            assert (same, type(same), hash(same), repr(same)) == (value, type(value), hash(value), repr(value))


def test_a_state_plays_on_in_another_process():
    state = drawn("RR R.", "e5", level=5)
    script = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer).play('*@f6'), sys.stdout.buffer)"
    answer = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True)
    assert pickle.loads(answer.stdout) == state.play("*@f6")


def test_a_pickled_state_leaves_the_tables_behind():
    assert len(pickle.dumps(State.new(level=5, seed=1))) < 5000


def test_whatever_matters_to_the_game_makes_states_differ():
    options = [{}, {"turn": 1}, {"level": 2}, {"seed": 1}, {"players": 4}, {"rules": Rules(auto_call=True)}]
    options += [{"pawns": {side: "e5"}} for side in ("red", "blue")] + [{"hands": ["JK JK", None]}]
    states = [State.setup(**option) for option in options] + [dead_hand(), dead_hand().play("swap 7S")]
    states += [drawn("RRR RRR"), drawn("RRR RRR", crowned={"red": ["e4 f4 e5 f5"]})]
    assert all(states.count(state) == 1 for state in states)


def test_a_move_cannot_be_changed():
    move = State.new(seed=1).legal_moves()[0]
    with pytest.raises(AttributeError):
        move.square = "e5"
    with pytest.raises(AttributeError):
        del move.square


def test_the_board_and_the_crowns_are_read_only():
    state = drawn("RR RR")
    assert (state.board.dtype, state.board[0, 0], state.crowns.dtype, state.crowns.sum()) == ("int8", -1, bool, 4)
    assert not state.board.flags.writeable
    assert not state.crowns.flags.writeable


def test_an_error_survives_a_pickle():
    with pytest.raises(IllegalMove) as caught:
        drawn("R", hands="7S").play("7S@e5")
    error, back = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(back), back.code, back.fields, str(back)) == (type(error), error.code, error.fields, str(error))
