import pickle
from concurrent.futures import ThreadPoolExecutor
from math import comb
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game, with_other_hidden_cards
from touche_widget import Move, Rules, State, ToucheError, bots, compare
from touche_widget.simulation import array_games
from touche_widget.simulation.comparison import MoveComparison, paired_difference
from touche_widget.simulation.diary import Diary
from touche_widget.simulation.dice import game_seeds
from touche_widget.simulation.opening import Opening
from touche_widget.simulation.tables import tables_for

MIDDLE = State.setup(pawns={"red": "d1 e1 d2 e5", "blue": "h8 i8 g4"}, hands=["JS 7S 2C 3C 4C", ""])
TWO = ["JS@e2", "7S@g4!"]

# Blue needs one card for a square, and so does red after either move. A joker does too. Greedy never defends.
RACE = State.setup(
    pawns={"red": "d1 e1 a4 b4", "blue": "h11 i11 h12"},
    hands=["JS QS 2C 3C 4C", ""],
    rules=Rules(goal=[("square", 1)]),
)


def test_the_truth_is_worked_out_and_the_intervals_cover_it_as_often_as_they_say():
    # Red plays one of two cards that finish its square, and wins unless blue has a winning card right now.
    view = RACE.view()
    needed = view.rules.board.card_at("i12")
    blue_wins = sum(card in (needed, "JK") for card in view.unseen)
    truth = comb(len(view.unseen) - blue_wins, 5) / comb(len(view.unseen), 5)
    state = RACE.edit(pawns={"red": "a5"}, hands=[f"{view.rules.board.card_at('b5')} 2C 3C 4C 6C", None])
    win, wait = state.play("b5").last.move, Move("2C@" + view.rules.board.squares_of("2C")[0])
    assert state.play(win).winner == state.side

    tries, games = 400, 50
    result = compare(state, [win, wait], games=tries * games)
    assert result.shares[win].share == 1
    assert result.shares[wait].share == pytest.approx(truth, abs=0.01)
    won = np.array([result._won[win], result._won[wait]])
    parts = [MoveComparison(state.view(), [win, wait], w, ["greedy"], games, 0) for w in np.split(won, tries, axis=1)]
    shares, gaps = [p.shares[wait] for p in parts], [p.difference(win, wait) for p in parts]
    assert 0.92 < np.mean([low <= truth <= high for _, low, high in shares]) < 0.98
    assert 0.92 < np.mean([low <= 1 - truth <= high for _, low, high in gaps]) < 0.99


@pytest.mark.parametrize(("gain", "loss", "games"), [(0.2, 0.2, 30), (0.3, 0.1, 100), (0.1, 0.02, 100)])
def test_the_interval_of_a_difference_covers_95_percent_of_all_that_can_happen(gain, loss, games):
    covered, deals = 0, np.arange(games)
    for gained in range(games + 1):
        for lost in range(min(games - gained, 40) + 1):
            _, low, high = paired_difference(deals < gained, deals >= games - lost)
            ways = comb(games, gained) * comb(games - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** (games - gained - lost)
            covered += chance * (low <= gain - loss <= high)
    assert 0.94 < covered < 0.975


def test_luck_seldom_picks_a_best_move_among_many_equals():
    view, rng = State.setup(hands=["JK", ""]).view(), np.random.default_rng(0)
    moves = view.legal_moves()[:30]
    results = [MoveComparison(view, moves, rng.random((30, 200)) < 0.5, ["greedy"], 200, 0) for _ in range(100)]
    assert sum(moves[0] in result.contenders for result in results) >= 95


@pytest.mark.parametrize(("bot", "games"), [(bots.greedy, 100), (bots.expert, 12)])
def test_it_knows_nothing_that_the_seat_does_not(bot, games):
    def won(state):
        result = compare(state, ["JS@e2", "2C@" + RACE.rules.board.squares_of("2C")[0]], games, bot, workers=1)
        return [row.tolist() for row in result._won.values()]

    assert won(RACE) == won(with_other_hidden_cards(RACE, 1)) == won(with_other_hidden_cards(RACE, 2).view())


def test_each_move_gets_the_same_deals_and_each_bot_only_its_own_hand():
    opening, seen = Opening.of_view(MIDDLE.view()), []
    for seed in range(20):
        first, second = (opening.state(seed).play(move) for move in TWO)
        assert (first.hands[1], first.piles) == (second.hands[1], second.piles)
        seen.append((first.hands[0], first.hands[1]))
    drawn, theirs = zip(*seen, strict=True)
    assert len(set(drawn)) > 10
    assert len(set(theirs)) == 20


@pytest.mark.parametrize("kind", ["level 1", "level 5", "3 players", "4 players", "own layout"])
def test_the_arrays_play_what_the_rulebook_would_after_each_move(kind, monkeypatch):
    """Of the states of a game, one with a swap if there is any, and one just before the end."""
    states, played = list(states_of_a_game(**KINDS_OF_GAME[kind])), []
    make_games = array_games._Games

    def with_a_diary(positions, cards, seeds):
        played.append(make_games(positions, cards, seeds, Diary(tables_for(positions[0].terms), seeds)))
        return played[-1]

    monkeypatch.setattr(array_games, "_Games", with_a_diary)
    for state in [*[s for s in states if s.legal_moves()[-1].kind == "swap"][-1:], states[-1]]:
        legal = state.legal_moves()
        moves = list(dict.fromkeys([*legal[:2], *legal[-2:], bots.greedy(state.view())]))
        moves += [Move(move[:-1]) for move in legal if move.touche][:1]
        opening, seeds = Opening.of_view(state.view()), game_seeds(1, 0, 3)
        played.clear()
        winners = array_games.winners_after(opening, moves, ["greedy"] * state.players, seeds)
        going_on = [move for move in moves if not state.play(move).over]
        groups = [[move for move in going_on if (move.kind == "swap") == swaps] for swaps in (False, True)]
        logs = {
            move: (games.diary.batch(games.winners).log, 3 * block)
            for games, group in zip(played, filter(None, groups), strict=True)
            for block, move in enumerate(group)
        }
        for move, row in zip(moves, winners, strict=True):
            end = opening.state(int(seeds[2])).play(move)
            if move in logs:
                log, first = logs[move]
                for later in log.moves(first + 2, end):
                    end = end.play(later)
            assert (end.over, end.winner or 0) == (True, row[2])


def test_a_move_keeps_its_games_whatever_it_is_compared_with(monkeypatch):
    everything = compare(MIDDLE, games=50)
    assert sorted(everything.shares) == sorted(MIDDLE.legal_moves())
    monkeypatch.setattr(array_games, "LARGEST_BATCH", 10)
    with ThreadPoolExecutor(2) as threads:
        two = compare(MIDDLE, TWO, games=50, executor=threads)
    assert two.shares == {move: everything.shares[move] for move in TWO}
    assert two.difference(*TWO) == everything.difference(*TWO)
    assert two.shares != compare(MIDDLE, TWO, games=50, seed=1).shares


def test_stop_leaves_as_many_games_for_each_move(monkeypatch):
    play, calls = array_games.winners_after, []

    def stopped(*arguments):
        if calls:
            raise KeyboardInterrupt
        calls.append(play(*arguments))
        return calls[0]

    monkeypatch.setattr(array_games, "winners_after", stopped)
    monkeypatch.setattr(array_games, "LARGEST_BATCH", 1000)
    kept, nothing = compare(MIDDLE, TWO, games=6000), compare(MIDDLE, TWO)
    assert (kept.games, kept.complete, nothing.games) == (calls[0].shape[1], False, 0)
    assert f"{kept.games} of 6,000 games (stopped)" in repr(kept)
    assert "%" not in repr(nothing).replace("95%", "")
    assert ElementTree.fromstring(nothing.svg()).find("{*}circle") is None


def test_the_result_takes_any_spelling_and_shows_itself():
    result = pickle.loads(pickle.dumps(compare(MIDDLE, ["e2", "7♠@G4", "JS@e2"], games=400)))
    assert result.shares["e2"] == result.shares["JS@e2"] == next(iter(result.shares.values()))
    gap, low, high = result.difference("e2", "g4")
    assert 0 < low < gap < high
    assert result.difference("g4", "e2") == (-gap, -high, -low)
    assert gap == pytest.approx(result.shares["e2"].share - result.shares["g4"].share)
    for shown in (repr(result), "".join(ElementTree.fromstring(result.svg()).itertext())):
        assert "7♠@g4 (no call)" in shown
        assert "J♠@e2 wins most often" in shown
    with pytest.raises(ToucheError, match="7S@i2 was not compared"):
        result.difference("e2", "i2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((MIDDLE.view(1),), "it is the turn of seat 0"),
        ((TWO,), "This takes a view"),
        ((MIDDLE, []), "is empty"),
        ((MIDDLE, ["AH@a4"]), "A♥"),
        ((MIDDLE, TWO, 0), "games must be"),
        ((MIDDLE, TWO, 10, ["greedy"] * 3), "2 seats, but there are 3 bots"),
    ],
)
def test_a_slip_gets_its_cause(arguments, message):
    with pytest.raises(ToucheError, match=message):
        compare(*arguments)


def test_in_and_get_take_the_spellings_that_brackets_do():
    shares, move = compare(MIDDLE, TWO[0], games=1).shares, TWO[0].lower()
    assert (move in shares, shares.get(move)) == (True, shares[TWO[0]])
    assert (TWO[1] in shares, "nonsense" in shares, shares.get(TWO[1], 0)) == (False, False, 0)
