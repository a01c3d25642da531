import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.records.games import LAYOUTS, states
from touche_widget import Rules, State
from touche_widget.errors import BadInput

STATE = State.setup(
    pawns={"red": "d1 e1 f1 g1 h1 i1 a5", "blue": "g4 f6", "green": "i12"},
    crowned={"red": ["e1 f1 g1 h1 i1"]},
    players=3,
    level=2,
    turn=1,
)
FACTS = "level 2, 3 players, turn 1 (blue)\n"
TEXT = """\
level 2, 3 players, turn 1 (blue)
red figure: e1 f1 g1 h1 i1
    a  b  c  d  e  f  g  h  i  j  k  l
 1           R [R][R][R][R][R]
 2           .  .  .  .  .  .
 3        *  .  .  .  .  .  .  *
 4  .  .  .  .  .  .  B  .  .  .  .  .
 5  R  .  .  .  .  .  .  .  .  .  .  .
 6  .  .  .  .  .  B  *  .  .  .  .  .
 7  .  .  .  .  .  *  *  .  .  .  .  .
 8  .  .  .  .  .  .  .  .  .  .  .  .
 9  .  .  .  .  .  .  .  .  .  .  .  .
10        *  .  .  .  .  .  .  *
11           .  .  .  .  .  .
12           .  .  .  .  .  G"""
TYPED = (
    """
    ...rr.......
    ...rr.......
    ............
    ......b.....
"""
    + "    ............\n" * 8
)


def spreadsheet(separator, empty=".", form="{}"):
    marks = {-1: "", 0: empty, 1: "R", 2: "B", 3: "G"}
    rows = [[str(n), *(marks[side] for side in row)] for n, row in enumerate(STATE.board.tolist(), 1)]
    facts = [["level", "2"], ["players", "3"], ["turn", "blue"], ["red figure", "e1 f1 g1 h1 i1"]]
    table = [row + [""] * (13 - len(row)) for row in [*facts, ["", *"ABCDEFGHIJKL"], *rows]]
    return "\n".join(separator.join(map(form.format, row)) for row in table)


def table_of(state):
    """What a diagram keeps."""
    return state.board.tolist(), state.figures, state.level, state.players, state.turn, state.rules, state.winner


def test_the_diagram_is_the_repr_and_shows_no_cards():
    assert repr(STATE) == STATE.diagram() == STATE.edit(hands=["JK JK", "7S", None]).diagram() == TEXT


@given(states())
@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
def test_a_round_trip_is_exact(state):
    for text in (state.diagram(), state.diagram().replace("\n", "\r\n").encode("utf-16")):
        assert table_of(State.from_diagram(text)) == table_of(state)
    same = State.from_diagram(state.diagram(), rules=state.rules, players=state.players, level=state.level)
    assert same.diagram() == state.diagram()


def test_the_grid_alone_is_enough_and_what_counts_is_crowned():
    assert State.from_diagram(TYPED, seed=7) == State.setup(pawns={"red": "d1 e1 d2 e2", "blue": "g4"}, seed=7)


def test_a_green_pawn_means_three_players():
    assert State.from_diagram(TYPED.replace("b", "g")).players == 3


def test_a_path_is_read(tmp_path):
    (tmp_path / "position.txt").write_text(TEXT)
    assert State.from_diagram(tmp_path / "position.txt") == STATE


AS_PEOPLE_TYPE = {
    "capitals": TEXT.upper(),
    "small letters": TEXT.lower(),
    "a bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "a title in windows-1252": f"Touché – opgave 3\n\n{TEXT}".encode("cp1252"),
    "a title that repeats a fact": f"Figure 3: a problem for level 2\n{TEXT}",
    "a title of pawn letters": f"Big grid\n{TEXT}\nGreg",
    "a comment": f"# from level 4\n{TEXT}\n# red: well done",
    "blank rows": TEXT.replace("\n", "\n \n"),
    "indented with tabs": "\t" + TEXT.replace("\n", " \n\t"),
    "spaces lost in a mail": re.sub(" +", " ", TEXT),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "tabs for spaces": re.sub(" +", "\t", TEXT),
    "no row numbers": re.sub(r"(?m)^ ?[0-9]+ ", "", TEXT),
    "numbers on both sides": re.sub(r"(?m)^ ?([0-9]+) (.*)", r"\1 | \2 | \1", TEXT),
    "packed": FACTS + "\n".join(TEXT.split("\n")[3:]).replace(" ", "").replace("...", "…"),
    "dashes": TEXT.replace(".", "-"),
    "a ruler": TEXT.replace("\n 1 ", "\n  +" + "-" * 30 + "+\n 1 "),
    "a code block": f"```text\n{TEXT}\n```",
    "brackets without the list": TEXT.replace("red figure: e1 f1 g1 h1 i1\n", ""),
    "the list without brackets": TEXT.replace("[", " ").replace("]", " "),
    "the shape's name": TEXT.replace("red figure: e1 f1 g1 h1 i1", "Red row: i1, h1, g1, f1, e1"),
    "facts below": TEXT.replace(FACTS, "") + "\nLevel: 2\nPlayers = 3\nBlue to move.",
    "commas": spreadsheet(","),
    "semicolons and quotes": spreadsheet(";", form='"{}"'),
    "tabs and empty cells": spreadsheet("\t", empty=""),
    "commas, spaces and empty cells": spreadsheet(",", empty="", form=" {} "),
}


@pytest.mark.parametrize("name", AS_PEOPLE_TYPE)
def test_a_diagram_as_people_type_it_is_the_same_position(name):
    assert State.from_diagram(AS_PEOPLE_TYPE[name]) == STATE


def test_the_options_fill_in_what_the_text_leaves_out():
    state = State.from_diagram("reduced goal\n" + TYPED, players=4, level="Advanced", rules=Rules(auto_call=True))
    assert (state.players, state.level, state.rules) == (4, "advanced", Rules(auto_call=True, reduced=True))


def test_the_grid_of_an_own_layout_needs_the_rules():
    rules = Rules(board=LAYOUTS[1])
    state = State.setup(pawns={"blue": rules.board.squares[:3]}, rules=rules)
    grid = re.sub("layout.*", "", state.diagram())
    assert State.from_diagram(grid, rules=rules) == state
    with pytest.raises(BadInput, match="a board of your own, pass rules="):
        State.from_diagram(grid)


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        (TEXT, {"level": 1}, "level = 2, so that cannot also be 1"),
        (TEXT, {"players": 6}, "players = 3, so that cannot also be 6"),
        (TYPED, {"players": "3"}, "2, 3, 4 or 6 players"),
        (TEXT, {"rules": Rules(goal=[("T", 1)])}, "a goal cannot apply"),
        ("full goal\n" + TEXT, {"rules": Rules(reduced=True)}, "reduced = False"),
        ("goal: 1 x row" + TYPED, {"rules": Rules(goal=[("T", 1)])}, "another goal"),
        (TEXT + "\nlevel 3", {}, "level = 2, so that cannot also be 3"),
        (TEXT.replace("level 2", "level 9"), {}, "The level is 1, 2, 3, 4, 5"),
        (TEXT.replace("(blue)", "(red)"), {}, "seat 1 and to red"),
        (TEXT.replace("3 players", "2 players"), {}, "there is no green side"),
        ("levl 2" + TYPED, {}, "Line 1 is not understood: 'levl 2'"),
        ("Exercise: blue to move" + TYPED, {}, "put # before it"),
        ("It is blue's turn" + TYPED, {}, "put # before it"),
        (TEXT.replace("red figure", "red figur"), {}, "Line 2 is not understood"),
        (TEXT.replace("red figure", "blue figure"), {}, "no blue pawn there"),
        (TEXT.replace(" G", "[G]"), {}, "The crowns on i12 are not part of a figure"),
        (TEXT.replace("level 2", "level 1"), {}, "red needs a square"),
        (TEXT.replace(" 5  R", " 5  X"), {}, "Line 8 has 'x'"),
        (TEXT.replace(" 5  R", " 5"), {}, "Line 8 has 11 squares, but row 5 of the board has 12"),
        (TEXT.replace(" 5  R", " 6  R"), {}, "numbered 6, but it is row 5"),
        (TEXT.replace("a  b  c", "c  b  a"), {}, "must run from a"),
        (TYPED.replace("...rr", "r..rr"), {}, "a1 is off the board"),
        (TEXT + "\n" + TEXT, {}, "has 24 rows"),
        ("position.txt", {}, "To read a file, pass a Path"),
        (None, {}, "A text or its bytes"),
        ("goal: 1 x (pair)" + " XX" * 201 + TYPED, {}, "at most 200 orientations"),
        (TEXT * 100, {}, "at most 500 lines"),
        (TEXT * 3000, {}, "limit of 1 MB"),
    ],
    ids=range(28),
)
def test_a_fault_is_named(text, options, says):
    with pytest.raises(BadInput, match=re.escape(says)):
        State.from_diagram(text, **options)


def test_a_diagram_that_is_cut_short_anywhere_is_refused():
    for length in range(len(TEXT)):
        with pytest.raises(BadInput):
            State.from_diagram(TEXT[:length])


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 9), st.text(',.[]"#\n\t 1r²+', max_size=4)), max_size=3))
@settings(max_examples=300, derandomize=True, deadline=None)
def test_a_mangled_diagram_is_read_or_refused_but_never_crashes(changes):
    text = TEXT
    for place, length, new in changes:
        text = text[:place] + new + text[place + length :]
    try:
        state = State.from_diagram(text)
    except BadInput:
        return
    assert State.from_diagram(state.diagram()) == state


EMPTY_GRID = "............\n" * 12


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("Blue to play and win", (1, 2, 1)),
        ("niveau 2, 3 spelers, blauw aan de beurt", (2, 3, 1)),
        ("Groen is aan zet", (1, 3, 2)),
    ],
)
def test_facts_as_people_say_them(line, facts):
    state = State.from_diagram(f"{line}\n{EMPTY_GRID}")
    assert (state.level, state.players, state.turn) == facts


@pytest.mark.parametrize("line", ["Blue to play and stop red", "Blauw aan zet, wint in twee", "hand: 7S 8S"])
def test_a_title_that_would_change_the_game_is_not_dropped(line):
    with pytest.raises(BadInput, match="Line 1"):
        State.from_diagram(f"{line}\n{EMPTY_GRID}")
