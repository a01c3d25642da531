"""Whole games, played move for move beside the naive reference."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.engine.reference import Table, name_of, names_of
from touche_widget import BoardLayout, IllegalMove, Move, Rules, Shape, State

LEVELS = [1, 2, 3, 4, 5, "advanced"]
CARDS = [rank + suit for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"] for suit in "SHDC"]
PACK = sorted(CARDS * 2 + ["JK"] * 4)
OWN_SHAPES = {"L": "X.\nX.\nXX", "domino": "XX", "gap": "X.X"}

seeds = st.integers(0, 2**32)
player_counts = st.sampled_from([2, 3, 4, 6])


def seeded(examples):
    # A smaller seed is no simpler game, so failures are not shrunk.
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None, phases=[Phase.generate])


def written(figures):
    return [(str(figure.shape), figure.squares) for figure in figures]


def expected(figures):
    return [(shape, names_of(squares)) for shape, squares in figures]


def assert_same(state, table):
    board = state.board.tolist()
    assert {(r, c): board[r][c] for r, c in table.squares if board[r][c]} == table.owner
    assert written(state.figures) == expected(f for side in table.sides for f in table.figures[side])
    assert set(zip(*state.crowns.nonzero(), strict=True)) == table.crowns(table.sides)
    assert (state.turn, state.winner, state.over) == (table.turn, table.winner, table.over)
    assert [str(shape) for shape in state.wanted] == table.wanted(table.figures[table.side])


def assert_cards_moved_rightly(before, card, after):
    cards = [card for group in (after.hands, after.piles, after.discards) for pile in group for card in pile]
    assert sorted(cards) == (["JK"] * 108 if after.rules.free_play else PACK)
    assert {len(hand) for hand in after.hands} == {5}
    seat = before.turn
    hands, piles, discards = ([list(p) for p in group] for group in (before.hands, before.piles, before.discards))
    if card and not piles[seat]:
        dealt = Counter((seat + n) % before.players for n in range(sum(map(len, discards)) + 1))
        for other, pile in enumerate(piles):
            assert len(after.piles[other]) == len(pile) + dealt[other] - (other == seat)
            assert list(after.piles[other][: len(pile)]) == pile
            assert other == seat or list(after.hands[other]) == hands[other]
        assert not any(after.discards)
        return
    if card:
        hands[seat][hands[seat].index(card)] = piles[seat].pop(0)
        discards[seat].append(card)
    assert [[list(p) for p in group] for group in (after.hands, after.piles, after.discards)] == [
        hands,
        piles,
        discards,
    ]


def assert_the_rest_is_refused(state, table, legal, rng):
    card, square = rng.choice(state.hand), rng.choice(sorted(table.squares))
    own = [s for s, text in table.printed.items() if text == card]
    joker_square = rng.choice([s for s, text in table.printed.items() if text == "*"] or [square])
    tries = [f"{card}@{name_of(s)}" for s in [square, *own]] + [f"*@{name_of(joker_square)}", f"swap {card}", "pass"]
    for move in tries:
        if move not in legal and move + "!" not in legal:
            with pytest.raises(IllegalMove):
                state.play(move)


def play_out(state, table, seed):
    """Play to the end at random, checking everything after each move. Returns what happened how often."""
    rng, events = random.Random(seed), Counter()
    most_moves = 2 * 300 * (len(table.goal) * len(table.sides) + 1)
    assert_same(state, table)
    while not state.over:
        events["moves"] += 1
        assert events["moves"] <= most_moves
        legal = table.legal_moves(state.hand)
        assert legal
        assert sorted(state.legal_moves()) == sorted(legal)
        assert_the_rest_is_refused(state, table, legal, rng)
        move = Move(rng.choice(sorted(legal)))
        after = play_on_both(state, table, move, legal[move], rng, events)
        assert_same(after, table)
        assert_cards_moved_rightly(state, move.card, after)
        events["reshuffle"] += after.deal.reshuffles > state.deal.reshuffles
        state = after
    assert state.legal_moves() == ()
    events["win" if state.winner else "draw"] += 1
    return events


def play_on_both(state, table, move, square, rng, events):
    events[move.kind] += 1
    if move.kind == "swap":
        table.swapped = True
        return state.play(move)
    if move.kind == "pass" or (move.touche and rng.random() < 0.1):
        events["forgotten call"] += move.touche
        table.end_turn()
        return state.play(move.rstrip("!"))
    ways = table.crownings(table.pawns(table.side) | {square}, table.figures[table.side])
    assert [written(way) for way in state.crownings(move)] == [expected(way) for way in ways]
    way = ways[0]
    if len(ways) > 1 and rng.random() < 0.5:
        events["choice"] += 1
        way = rng.choice(ways)
        move = move.naming(names_of(squares) for _, squares in way)
    events["capture"] += move.touche
    events["several figures"] += len(way) > 1
    after = state.play(move)
    assert (after.last.captured, written(after.last.figures)) == (table.owner.get(square), expected(way))
    table.end_turn(square, way)
    return after


def standard_game(players, level, seed, **options):
    state = State.new(players, level, seed, rules=Rules(**options))
    return play_out(state, Table(state.rules.board.rows, players, level, reduced=options.get("reduced")), seed)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("level", LEVELS)
@seeded(3)
@given(seed=seeds)
def test_every_player_count_and_level(players, level, seed):
    standard_game(players, level, seed)


@seeded(6)
@given(player_counts, st.sampled_from(LEVELS), seeds, st.booleans(), st.booleans())
def test_free_play_and_the_reduced_goal(players, level, seed, free_play, reduced):
    standard_game(players, level, seed, free_play=free_play, reduced=reduced)


@seeded(12)
@given(
    player_counts,
    st.lists(st.tuples(st.sampled_from([*OWN_SHAPES, "square", "T"]), st.integers(1, 2)), min_size=1, max_size=3),
    seeds,
)
def test_goals_of_your_own(players, goal, seed):
    stages = [(Shape.from_text(OWN_SHAPES[name], name) if name in OWN_SHAPES else name, n) for name, n in goal]
    state = State.new(players, seed=seed, rules=Rules(goal=stages))
    play_out(state, Table(state.rules.board.rows, players, goal=goal), seed)


@seeded(8)
@given(player_counts, st.sampled_from(LEVELS), seeds, st.sampled_from([(9, 14, 20), (13, 8, 0), (10, 12, 9)]))
def test_layouts_of_your_own(players, level, seed, frame):
    height, width, jokers = frame
    texts = (CARDS * 2 + ["*"] * jokers + ["."] * 108)[: height * width]
    random.Random(seed).shuffle(texts)
    rows = [texts[row * width : (row + 1) * width] for row in range(height)]
    state = State.new(players, level, seed, rules=Rules(board=BoardLayout(rows)))
    play_out(state, Table(rows, players, level), seed)


@pytest.mark.parametrize("players", [2, 3])
def test_a_goal_out_of_reach_ends_with_a_locked_board(players):
    goal = [("square", 20)]
    state = State.new(players, seed=0, rules=Rules(goal=goal, free_play=True))
    table = Table(state.rules.board.rows, players, goal=goal)
    play_out(state, table, seed=0)
    assert (table.locked, table.winner) == (True, None)


@seeded(60)
@given(st.sampled_from(LEVELS), seeds, st.integers(10, 48))
def test_setup_crowns_what_the_reference_crowns(level, seed, count):
    table = Table(BoardLayout.standard().rows, 2, level)
    pawns = set(random.Random(seed).sample(sorted(table.squares), count))
    table.owner = dict.fromkeys(pawns, 1)
    table.figures[1] = table.crownings(pawns, [])[0]
    state = State.setup(pawns={"red": names_of(pawns)}, level=level)
    assert_same(state, table)
    assert sorted(state.legal_moves()) == sorted(table.legal_moves(state.hand))


def test_such_games_meet_every_kind_of_event():
    events = Counter()
    kinds = {"claim", "swap", "pass", "capture", "forgotten call", "choice", "several figures", "reshuffle"}
    for seed in range(40):
        events += standard_game(2, "advanced", seed)
        if set(events) >= kinds | {"win", "draw"}:
            return
    pytest.fail(f"Only these happened: {events}")
