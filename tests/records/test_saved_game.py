import json
import random
import re
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from tests.records.games import ELL, contents, grow, records
from touche_widget import History, Rules, Side, State
from touche_widget.errors import BadFile
from touche_widget.records import saved_nodes, saved_writer
from touche_widget.records.record import Player, Record
from touche_widget.records.saved_game import dumps, load, loads, save
from touche_widget.records.saved_writer import Writer

FILES = Path(__file__).parent / "files"
ROUNDS = (FILES / "v1-two-rounds.touche.json").read_text(encoding="utf-8")
VARIATIONS = (FILES / "v1-variations.touche.json").read_text(encoding="utf-8")
OWN_RULES = (FILES / "v1-own-rules.touche.json").read_text(encoding="utf-8")
PEOPLE = (Player(), Player())


def refusal(data):
    with pytest.raises(BadFile) as caught:
        loads(data)
    return caught.value


@given(records())
@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
def test_a_round_trip_is_exact(record):
    text = dumps(record)
    loaded = loads(text)
    assert contents(loaded) == contents(record)
    assert dumps(loaded) == text
    assert json.loads(text.encode())["format"] == "touche-game"


def test_a_round_that_was_drawn_by_quiet_turns_stays_drawn():
    state = State.setup(pawns={"red": "d1", "blue": "e1"}, rules=Rules(free_play=True))
    while not state.over:
        state = state.play("JK@d1" if state.turn else "JK@e1")
    root = loads(dumps(Record(History(state), PEOPLE))).history.state
    assert (root, root.over, root.winner, root.last.forgotten_call) == (state, True, None, True)


def test_a_swap_is_remembered():
    state = State.setup(pawns={"red": "i2 g4"}, hands=["7S 7S", ""]).play("swap 7S")
    assert "swap 7S" not in loads(dumps(Record(History(state), PEOPLE))).history.state.legal_moves()


def test_an_edit_may_bring_another_deal():
    history = History(State.new(seed=1))
    history.add("edit", State.setup(pawns={"red": "e5"}, level=3, seed=2))
    assert contents(loads(dumps(Record(history, PEOPLE)))) == contents(Record(history, PEOPLE))


# The files of version 1 are never written again: every later release must read them as they are.


def test_version_1_with_two_rounds():
    history, players = load(FILES / "v1-two-rounds.touche.json")
    assert players == (Player("Zoë"), Player(bot="greedy"))
    assert (len(history), history.current.score, history.state.level) == (153, {"red": 1, "blue": 0}, 2)
    assert history.moves == ["JD@b8", "3C@f10", "AS@e3", "JH@k5", "JC@h8", "AC@h10"]
    assert history.state.hand == ("9C", "5C", "7D", "5H", "AD")
    assert [(node.comment, node.state.winner) for node in history if node.comment] == [("Touché! That wins.", Side.RED)]


def test_version_1_with_variations_and_an_edit():
    history = load(FILES / "v1-variations.touche.json").history
    plain, named, forgotten, capture = history.root.children
    assert (history.root.comment, history.current) == ("Which row?", named)
    assert [node.state.figures[0].squares[0] for node in (plain, named)] == ["d1", "e1"]
    assert (forgotten.state.last.forgotten_call, capture.state.last.captured) == (True, Side.BLUE)
    edited = capture.children[0].state
    assert (edited.hands[1][0], edited.turn, repr(edited.figures)) == ("JK", 0, "(<blue row: a5 b5 c5 d5 e5>,)")


def test_version_1_with_rules_of_its_own():
    history, players = load(FILES / "v1-own-rules.touche.json")
    state = history.root.state
    assert (state.seed, state.rules.board.size, players[2]) == (2**200, (9, 12), Player("C", "custom"))
    assert state.rules == Rules(auto_call=True, reduced=False, board=state.rules.board, goal=[(ELL, 2), ("row", 1)])
    assert (state.last.figures[0].shape, len(history.moves)) == (ELL, 5)


def test_version_2_with_drawings_and_hidden_hands():
    record = load(FILES / "v2-drawings.touche.json")
    assert (record.show_hands, record.players) == ("private", (Player("Ada"), Player("Bo")))
    assert record._replace(players=(Player("Cy"), Player("Di"))).show_hands == "private"
    assert [node.drawings for node in record.history] == [(("e5",),), (("a4", "d7"),)]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"auto_call": false', '"auto_call": true'), ('"reduced": null', '"reduced": true'), ("AS 2S", "2S AS")],
)
def test_the_checksum_covers_the_rules(old, new):
    text = (FILES / "v2-drawings.touche.json").read_text(encoding="utf-8")
    assert refusal(text.replace(old, new, 1)).code == "saved_checksum"


def test_a_writer_that_follows_a_game_writes_the_same_game_as_a_new_one():
    record, writer, rng = Record(History(State.new(seed=1)), PEOPLE), Writer(), random.Random(1)
    for _ in range(60):
        grow(record.history, rng, rng.choice([1, 1, 4]))
        assert contents(loads(writer.write(record))) == contents(record)


def test_a_writer_encodes_only_what_is_new(monkeypatch):
    record, writer, encoded = loads(ROUNDS), Writer(), []
    writer.write(record)
    monkeypatch.setattr(saved_writer, "write_step", lambda node: encoded.append(node) or saved_nodes.write_step(node))
    record.history.play(record.history.state.legal_moves()[0])
    writer.write(record)
    record.history.comment("New.")
    writer.write(record)
    assert encoded == [record.history.current]


def with_suit_symbols(text):
    return re.sub(r"(?<=[0-9AJQK])[SHDC]\b", lambda suit: "♠♥♦♣"["SHDC".index(suit[0])], text)


AS_PEOPLE_SAVE = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a str": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "suit symbols": with_suit_symbols,
    "small cards": lambda text: re.sub(r"\b(10|[2-9AJQK])[SHDC]\b", lambda card: card[0].lower(), text),
    "capital squares": lambda text: re.sub(r"\b[a-l][0-9]+\b", lambda square: square[0].upper(), text),
    "capital names": lambda text: re.sub(r'"\w+":', lambda name: name[0].upper(), text),
    "stray spaces": lambda text: text.replace("@", " @ ").replace("\n", " \t\n\n"),
    "a title": lambda text: "Our game of Friday\n\n" + text,
    "a code block": lambda text: f"```json\n{text}```\n",
    "one line": lambda text: json.dumps(json.loads(text), sort_keys=True),
    "numbers with a point": lambda text: json.dumps(json.loads(text, parse_int=float)),
}


@pytest.mark.parametrize("name", AS_PEOPLE_SAVE)
def test_a_file_as_people_save_it_is_the_same_game(name):
    for text in (ROUNDS, VARIATIONS):
        assert contents(loads(AS_PEOPLE_SAVE[name](text))) == contents(loads(text))


def test_a_file_that_is_cut_short_anywhere_says_so():
    text = VARIATIONS.rstrip()
    assert {refusal(text[:length]).code for length in range(1, len(text))} == {"saved_cut_short"}


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"version": 1', '"version": 4, "novelty": []', "newer release (file version 4"),
        ('"version": 1', '"version": true', "version cannot be True"),
        ("touche-game", "chess-game", "not a saved game"),
        ('"seed": 0', '"seed": 1', "nodes[0].deal.cards does not agree"),
        ('"2C@g10"', '"2C@e5"', "damaged at nodes[3]. 2♣ goes on g10 or h12, not on e5."),
        ('"2C@g10"', '"2C@h12"', "not those that were saved"),
        ('"2C@g10"', '"g10"', "'g10' is not a move"),
        (', "crowned": ["d1 e1 f1 g1 h1"]', "", "nodes[1].crowned does not agree"),
        ('"blue": ["a5 b5 c5 d5 e5"]', '"blue": []', "nodes[6].edit.figures does not agree"),
        ('"JK QC', '"JK JK', "nodes[6].edit.hands does not agree"),
        ('"after": 0', '"after": 2', "nodes[2].after cannot be 2"),
        ('"current": 2', '"current": 7', "current cannot be 7"),
        ('"current": 2,', "", "current is missing"),
        ('"current": 2', '"current": 2, "Current": 3', "'current' is given twice"),
        ('"red": 0', '"red": 1', "score does not agree"),
        ('"comment": "Forgot', '"remark": "Forgot', "'nodes[4].remark' does not belong"),
        ("AS 2S", "2S 2S", "damaged rules. Each card must be on the board exactly twice"),
        ('{"name": "", "bot": ""},', "", "players does not agree"),
        ("]\n}", "],\n}", f"line {35 if sys.version_info >= (3, 13) else 36} is not valid JSON"),  # comma, or brace
        ("]\n}", "]\n}\n{}", "line 37 is not valid JSON"),
    ],
)
def test_damage_is_named(old, new, says):
    assert old in VARIATIONS
    assert says in str(refusal(VARIATIONS.replace(old, new, 1)))


def test_moves_may_be_changed_on_purpose_without_the_checksum():
    text = re.sub(r'"checksum.*\n', "", VARIATIONS).replace("2C@g10", "2C@h12")
    assert loads(text).history.end_of_line().move == "2C@h12"


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@pytest.mark.parametrize("text", [VARIATIONS, OWN_RULES], ids=["variations", "own rules"])
def test_any_wrong_value_is_refused_or_leaves_the_play_alone(text):
    def play_of(record):
        return [(node.state, node.state.last) for node in record.history][1:]

    document, expected = json.loads(text), play_of(loads(text))
    for holder, key in list(places_in(document)):
        right = holder[key]
        for wrong in (None, -1, 10**90, 0.5, "?", [], [[]], {}):
            holder[key] = wrong
            try:
                loaded = loads(json.dumps(document))
            except BadFile:
                continue
            assert key in ("shape", "reduced") or play_of(loaded) == expected, (key, wrong)
        holder[key] = right


@pytest.mark.parametrize(
    "data",
    ["", "[]", "{}", "AS,2S,3S", '{"cells": [], "nbformat": 4}', '{"a":' * 100_000, '{"a": ' + "9" * 5000 + "}"],
    ids=["empty", "list", "object", "layout", "notebook", "deep", "long number"],
)
def test_other_files_are_not_saved_games(data):
    assert refusal(data).code == "not_a_saved_game"


def test_too_many_moves_are_refused_before_any_is_played():
    document = json.loads(ROUNDS)
    document["nodes"][1:] = ["not even a move"] * 100_001
    assert "at most 100,000 moves" in str(refusal(json.dumps(document)))


@pytest.mark.parametrize("rows", [["AS " * 10_000], ["."] * 10_000], ids=["text", "list"])
def test_an_absurdly_long_value_is_refused_unread(rows):
    assert "layout cannot be" in str(refusal(json.dumps(json.loads(ROUNDS) | {"layout": rows})))


def test_a_file_over_ten_megabytes_is_refused(tmp_path):
    (tmp_path / "large").write_bytes(ROUNDS.encode().ljust(10_000_001))
    with pytest.raises(BadFile, match="limit of 10 MB"):
        load(tmp_path / "large")


def test_the_longest_game_fits_and_meets_no_recursion_limit():
    """One deep line, with a variation at every node: half of the moves must then say where they branch off."""
    history, rng, moves = History(State.new(seed=1)), random.Random(1), 0
    while moves < saved_nodes.MOST_MOVES:
        state = history.state
        if state.over:
            history.add("deal", state.next_round())
        else:
            first, second = rng.choices(state.legal_moves(), k=2)
            main = history.attach(history.current, "move", state.play(first))
            history.attach(history.current, "move", state.play(second))
            history.goto(main)
            moves += 2
    # dumps reads its own text back, and compares each node.
    assert len(dumps(Record(history, PEOPLE)).encode()) < 10_000_000
    history.attach(history.root, "move", history.root.children[0].state)
    with pytest.raises(BadFile, match="This one has 100,001"):
        dumps(Record(history, PEOPLE))


def wordy():
    history = History(State.new(seed=1))
    for _ in range(340):
        history.attach(history.root, "edit", history.state).comment = "♠" * 10_000
    return Record(history, PEOPLE)


def with_node(step, state):
    history = History(State.setup(hands=["7S", ""]))
    history.add(step, state)
    return Record(history, PEOPLE)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (wordy, "limit of 10 MB"),
        (lambda: Record(History(State.new(3, seed=1)), PEOPLE), "does not agree"),
        (lambda: Record(History(State.new(seed=1)), (Player("x" * 101), Player())), r"players\[0\].name"),
        (lambda: with_node("deal", State.new(seed=1, rules=Rules(auto_call=True))), "Node 1 has other rules"),
        (lambda: with_node("move", State.setup(hands=["7S", ""], seed=5).play("g4")), "does not follow"),
    ],
    ids=["too large", "too few players", "long name", "other rules", "stray move"],
)
def test_what_could_not_be_loaded_is_not_saved(tmp_path, make, says):
    file = tmp_path / "game.touche.json"
    file.write_text("the old game")
    with pytest.raises(BadFile, match=says):
        save(make(), file)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("the old game", [file])


def test_save_and_load_through_a_file(tmp_path):
    record = loads(ROUNDS)
    save(record, str(tmp_path / "Zoë's game.json"))
    assert contents(load(tmp_path / "Zoë's game.json")) == contents(record)
