import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.records.games import contents, grow
from touche_widget import History, IllegalMove, Rules, Side, State
from touche_widget.errors import BadInput
from touche_widget.records.record import Record


@pytest.fixture
def forked():
    """7S@g4 2C@g10 on the main line, and 7S@i2 beside it, where the game now is."""
    history = History(State.setup(hands=["7S", "2C"]))
    history.play("7S@g4")
    history.play("2C@g10")
    history.goto(history.root)
    history.play("7S@i2")
    return history


def moves_of(nodes):
    return [node.move for node in nodes]


def test_another_move_in_the_past_opens_a_variation(forked):
    assert moves_of(forked) == [None, "7S@g4", "2C@g10", "7S@i2"]
    assert moves_of(forked.root.children) == ["7S@g4", "7S@i2"]
    assert forked.moves == ["7S@i2"]


def test_the_same_move_in_another_spelling_follows_the_old_line(forked):
    forked.undo()
    forked.play("g4")
    forked.redo()
    assert (len(forked), forked.moves) == (4, ["7S@g4", "2C@g10"])


def test_forgotten_calls_on_different_squares_are_different_moves():
    history = History(State.setup(pawns={"blue": "i2 g4"}, hands=["7S", ""]))
    history.play("7S@g4")
    history.undo()
    history.play("7S@i2")
    assert (history.moves, len(history)) == (["7S@i2"], 3)


def test_a_refused_move_changes_nothing(forked):
    before = contents(Record(forked, ()))
    with pytest.raises(IllegalMove):
        forked.play("2C@e5")
    assert contents(Record(forked, ())) == before


def test_redo_retraces_the_line_that_was_left(forked):
    forked.undo()
    forked.redo()
    assert forked.moves == ["7S@i2"]


def test_undo_and_redo_stop_at_the_ends(forked):
    end = forked.current
    forked.redo()
    assert forked.current is end
    forked.undo()
    forked.undo()
    assert forked.current is forked.root


def test_promoting_a_variation_makes_it_the_main_line(forked):
    forked.promote()
    assert moves_of(forked) == [None, "7S@i2", "7S@g4", "2C@g10"]


def test_deleting_the_current_line_goes_to_its_parent(forked):
    forked.goto(2)
    forked.delete(1)
    assert moves_of(forked) == [None, "7S@i2"]
    assert forked.current is forked.root
    assert forked.end_of_line().move == "7S@i2"


def test_the_id_of_a_deleted_node_is_not_used_again(forked):
    gone = forked.current
    forked.delete()
    forked.play("7S@i2")
    for node in (gone, gone.id):
        with pytest.raises(BadInput, match="not in this game's history"):
            forked.goto(node)


def test_the_start_cannot_be_deleted(forked):
    with pytest.raises(BadInput, match="start of the game"):
        forked.delete(forked.root)


@pytest.mark.parametrize("node", [99, -1, "1", 1.0, True])
def test_goto_refuses_what_is_no_node(forked, node):
    with pytest.raises(BadInput, match="not in this game's history"):
        forked.goto(node)


def test_a_node_of_a_copy_is_not_ours(forked):
    with pytest.raises(BadInput, match="not in this game's history"):
        forked.goto(forked.copy().current)


@pytest.mark.parametrize("comment", [None, 7, "x" * 10_001], ids=["none", "number", "long"])
def test_a_comment_is_a_text_of_limited_length(forked, comment):
    with pytest.raises(BadInput, match="at most 10,000"):
        forked.current.comment = comment


def test_an_edit_is_a_step_but_no_move(forked):
    before = forked.state
    forked.add("edit", before.edit(pawns={"blue": "e5"}))
    assert (forked.current.move, forked.moves) == (None, ["7S@i2"])
    forked.undo()
    assert forked.state == before


def test_the_score_follows_the_line():
    history = History(State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""], rules=Rules(goal=[("square", 1)])))
    history.play("JS@e2")
    history.add("deal", history.state.next_round())
    assert (history.current.score, history.moves) == ({"red": 1, "blue": 0}, [])
    history.add("edit", history.state.edit(pawns={"blue": "d1 e1 d2 e2"}))
    assert history.current.score == {Side.RED: 1, Side.BLUE: 1}
    history.goto(history.root)
    assert history.current.score == {"red": 0, "blue": 0}


def test_every_change_passes_through_the_guard(forked):
    entered = []
    forked.guard = lambda change: entered.append(True) or change()
    changes = [forked.undo, forked.redo, forked.promote, lambda: forked.comment("!"), forked.delete]
    for change in [*changes, lambda: forked.play("7S@i2"), lambda: forked.goto(1)]:
        entered.clear()
        change()
        assert entered


COPIERS = [History.copy, copy.copy, copy.deepcopy, lambda history: pickle.loads(pickle.dumps(history))]


@pytest.mark.parametrize("copier", COPIERS, ids=["method", "copy", "deepcopy", "pickle"])
def test_a_copy_is_equal_and_independent(forked, copier):
    forked.comment("mine", 1)
    forked.undo()
    before = contents(Record(forked, ()))
    twin = copier(forked)
    assert contents(Record(twin, ())) == before
    assert [node.id for node in twin] == [node.id for node in forked]
    twin.comment("yours", 1)
    twin.delete(2)
    twin.promote(3)
    twin.play(twin.state.legal_moves()[-1])
    assert contents(Record(forked, ())) == before


def test_a_long_line_meets_no_recursion_limit():
    history, rng = History(State.new(seed=1)), random.Random(1)
    while len(history) < 3000:
        state = history.state
        history.add("deal", state.next_round()) if state.over else history.play(rng.choice(state.legal_moves()))
    twin = pickle.loads(pickle.dumps(history))
    twin.promote()
    twin.goto(twin.root)
    assert twin.end_of_line().state == history.state
    twin.delete(1)
    assert len(twin) == 1


@given(st.integers())
@settings(max_examples=25, derandomize=True, deadline=None)
def test_the_tree_stays_whole_under_any_changes(seed):
    history = History(State.new(seed=0))
    grow(history, random.Random(seed), 150)
    nodes = list(history)
    assert len(nodes) == len(history) == len({node.id for node in nodes})
    for node in nodes:
        assert history[node.id] is node
        assert node.next in (node.children or [None])
        assert all(child.parent is node and child.depth == node.depth + 1 for child in node.children)
        assert node.step != "move" or node.parent.state.play(node.move) == node.state

    there = random.Random(seed).choice(nodes)
    history.goto(there)
    history.goto(history.root)
    for _ in range(there.depth):
        history.redo()
    assert history.current is there
