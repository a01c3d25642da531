"""While a person is at the screen, the cards that they may not know change no scene."""

import pickle
import random
from typing import get_args, get_type_hints

import pytest

from tests.widget.front_end import ask, click, scene
from tests.widget.test_review import two_blunders
from touche_widget import State, Touche, bots
from touche_widget.game import request_types
from touche_widget.records import saved_game

# These put another game on the board, or ask in so many words for another seat's cards.
ON_PURPOSE = {"new_game", "open", "open_earlier", "edit_hand", "set_turn", "room"}
# After these the turn may be another person's, who then takes the screen.
HANDING_OVER = {"move", "choose", "undo", "redo", "delete", "next_round", "play_on", "slide"}


def twins(players, me, seed, **options):
    """Two games with the same past, in which the other people hold other cards now, and did all along."""
    rng = random.Random(seed)
    deal = State.new(len(players), seed=seed)
    pawns = {"red": "d1 e1 d2 f2 f3 e3", "blue": "a4 b4 a5 c5 b6 c6"}  # which makes for blunders
    first = State.setup(pawns, hands=[" ".join(hand) for hand in deal.hands], players=len(players), seed=seed)
    others = [seat for seat, player in enumerate(players) if seat != me and isinstance(player, str)]
    second = with_other_cards(first, others)
    games = [Touche.from_state(state, players, **options) for state in (first, second)]
    while len(games[0].moves) < 5 or games[0].turn != me:
        common = [move for move in games[0].legal_moves() if move in games[1].legal_moves()]
        move = rng.choice([move for move in common if move.square and not games[0].state.play(move).over])
        for game in games:
            game.play(move)
    assert games[0].state.hands != games[1].state.hands
    return games


def with_other_cards(state, seats):
    """Two cards of each of these hands trade places with the bottom of that seat's pile."""
    hands, piles = list(state.hands), list(state.piles)
    for seat in seats:
        hand, pile = hands[seat], piles[seat]
        hands[seat], piles[seat] = hand[:-2] + pile[-2:], pile[:-2] + hand[-2:]
    return State(state.position, state._deal._replace(hands=tuple(hands), piles=tuple(piles)), None)


def random_request(rng, game):
    node, square = rng.choice([node.id for node in game.history]), rng.choice(["a4", "e2", "g4", "h8"])
    hand = scene(game)["hand"]
    panel = {
        "name": "panel",
        "value": rng.choice([None, "moves", "editor", "analysis", "review", "review", "make_puzzle"]),
    }
    requests = {
        **{type: {} for type in get_args(get_type_hints(request_types.Button)["type"])},
        "move": {"square": rng.choice([square, *(hand["direct"] if hand else [])])},
        "choose": {"option": 0},
        "play_on": {},
        "curtain": {"closed": rng.random() < 0.2},
        "next_round": {},
        "go": {"to": rng.choice([node, node, node, "first", "back", "forward", "last"])},
        "promote": {"node": node},
        "delete": {"node": node},
        "comment": {"node": node, "text": "Hm."},
        "paint": {"side": "red", "squares": ["h8"]},
        "crown": {"side": "red", "squares": ["d1", "e1", "d2", "e2"]},
        "set_hand": {"seat": hand["seat"], "cards": [card["card"] for card in hand["cards"]][::-1]} if hand else {},
        "select": {"square": square},
        "draw": {"squares": [square]},
        "scan_threshold": {"value": 1},
        "scan_orientation": {"value": 0},
        "scan_weight": {"cell": [0, 0], "value": 1, "add": True},
        "option": rng.choice([panel, panel, panel, {"name": "threats", "value": True}]),
        "try_better": {"node": node},
        "explain": {"move": square},
        "make_puzzle": {"kind": "stop", "prompt": "", "solutions": [], "file": "puzzle"},
        "review_seat": {"seat": rng.randrange(2)},
        "puzzle": {"index": 0},
        "slide": rng.choice([{"action": "add", "title": "Here"}, {"action": "next"}]),
    }
    known = {type for kind in get_args(request_types.Request) for type in get_args(get_type_hints(kind)["type"])}
    assert requests.keys() | ON_PURPOSE == known, "A new request belongs in this test."
    type = rng.choice([*requests, *["go", "go", "option", "curtain", "try_better"] * 5])
    return type, requests[type]


def seen(game):
    """All but the board's random name, and the count of scenes, which depends on the clock."""
    return {name: value for name, value in scene(game).items() if name not in ("picture", "serial")}


@pytest.mark.parametrize("show_hands", ["turn", "private"])
@pytest.mark.parametrize("players", [["Ada", "Bo"], ["Ada", "Bo", "Cy"], ["Ada", "Bo", bots.greedy, "Di"]], ids=len)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_the_other_hands_change_no_scene(seed, players, show_hands):
    rng, me = random.Random(seed), seed % 2
    games = twins(players, me, seed, show_hands=show_hands, panel="review")
    for _ in range(40):
        type, fields = random_request(rng, games[0])
        if type in HANDING_OVER:
            trial = games[0].copy()
            ask(trial, "curtain", closed=False)
            ask(trial, type, **fields)
            if trial.turn != me and trial.history.looking_from is None:
                continue
        for game in games:
            ask(game, type, **fields)
        assert seen(games[0]) == seen(games[1]), (type, fields)
        assert scene(games[0])["curtain"] in (None, players[me])


@pytest.mark.parametrize("show_hands", ["turn", "private"])
def test_my_blunder_and_its_better_move_show_my_cards_and_another_can_play_on(show_hands):
    game = two_blunders(show_hands=show_hands)
    ask(game, "curtain", closed=False)
    shown = ask(game, "go", to=1)
    assert (shown["hand"]["seat"], shown["review"]["advice"]["better"], shown["playOnAs"]) == (0, "J♠@e2", "Bob")
    assert ask(game, "try_better", node=1)["hand"]["seat"] == 0
    assert "You are looking back" in click(game, "b5")["status"]["text"]
    shown = ask(game, "play_on")
    assert shown["curtain"] == "Bob" if show_hands == "private" else shown["hand"]["seat"] == 1


@pytest.mark.parametrize("show_hands", ["turn", "private"])
@pytest.mark.parametrize(
    ("node", "hand_over"),
    [
        (2, lambda game: click(game, "f10")),
        (2, Touche.undo),
        (1, lambda game: ask(game, "play_on")),
        (1, lambda game: game.show_slide(0)),
    ],
)
def test_the_next_person_does_not_find_the_better_move_that_i_tried(node, hand_over, show_hands):
    game = two_blunders(show_hands=show_hands)
    game.goto(1)
    game.slide("Bob's turn")
    ask(game, "curtain", closed=False)
    assert ask(game, "try_better", node=1)["last"]["square"] == "e2"
    game.panel = "moves"
    assert "J♠" in str(ask(game, "go", to=node)["moves"])
    hand_over(game)
    assert game.turn == 1
    assert "JS@e2" not in [node.move for node in game.history]


@pytest.mark.parametrize("keep", [lambda game: game.comment("Oh."), Touche.slide, lambda game: ask(game, "play_on")])
def test_a_better_move_stays_if_it_has_notes_or_was_played_on(keep):
    game = two_blunders()
    ask(game, "try_better", node=1)
    keep(game)
    game.goto(2)
    game.play("3C@f10")
    assert "JS@e2" in [node.move for node in game.history]


def test_deleting_the_other_persons_move_while_looking_back_shows_my_cards():
    game = two_blunders()
    game.play("3C@f10")
    game.play(game.legal_moves()[0])
    ask(game, "go", to=2)
    shown = ask(game, "delete", node=2)
    assert (game.turn, shown["hand"]["seat"], shown["playOnAs"]) == (1, 0, "Bob")


def test_a_hand_that_the_editor_showed_is_behind_its_curtain_again():
    game = Touche(seed=7, show_hands="private", panel="editor")
    ask(game, "edit_hand", seat=1)
    assert ask(game, "curtain", closed=False)["hand"]["seat"] == 1
    game.panel = None
    game.play("9D@b6")
    assert scene(game)["hand"] is None


def test_on_a_board_that_has_changed_a_hand_is_hidden_but_not_shown():
    game = Touche(["Ada", bots.greedy], seed=7)
    before = scene(game)["revision"]
    click(game, "b6")
    for closed in (True, False):
        assert ask(game, "curtain", closed=closed, revision=before)["hand"] is None


def test_a_hidden_hand_stays_hidden_when_the_game_goes_on(tmp_path):
    for closed in (True, False):
        ask(Touche(autosave=tmp_path / "x.json"), "curtain", closed=closed)
        assert (scene(Touche(autosave=tmp_path / "x.json"))["hand"] is None) == closed


def test_a_win_in_the_better_move_opens_no_cards():
    crowned = {
        "red": ["a4 b4 a5 b5", "k4 l4 k5 l5", "d11 e11 d12 e12"],
        "blue": ["a8 b8 a9 b9", "k8 l8 k9 l9", "h11 i11 h12 i12"],
    }
    game = Touche.setup({"red": "d1 e1 d2", "blue": "h1 i1 h2 g4 h4 g5 e8 f8 e9"}, crowned, ["JS 2C 3C 4C 6C", "2H"])
    game.play("2C@g10")
    game.play(next(move for move in game.legal_moves() if move.card == "2H"))
    game.panel = "review"
    assert ask(game, "try_better", node=1)["result"]
    game.panel = None
    game.panel = "review"
    assert not scene(game)["review"]["over"]
    assert ask(game, "go", to=1)["hand"]["seat"] == 0


def test_looking_back_outlives_a_reload_and_a_copy(tmp_path):
    game = two_blunders(autosave=tmp_path / "x.json")
    game.goto(1)
    for again in (Touche(autosave=tmp_path / "x.json"), game.copy(), pickle.loads(pickle.dumps(game))):
        assert (again.turn, scene(again)["hand"]["seat"]) == (1, 0)
    assert ask(Touche(), "open", [saved_game.dumps(game.record).encode()], name="x")["hand"]["seat"] == 0


def test_after_the_round_and_with_open_hands_the_hand_follows_the_turn():
    for game in (two_blunders(show_hands="all"), two_blunders()):
        while game.show_hands == "turn" and not game.over:
            game.play(bots.greedy(game.state.view()))
        assert ask(game, "go", to=1)["hand"]["playable"]
