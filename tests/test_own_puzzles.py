"""Puzzles from a teacher's own position work wherever ours do."""

import json
import pickle
from pathlib import Path

import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game, with_other_hidden_cards
from tests.course.groups import build, code_of, results
from tests.widget.front_end import click, scene
from touche_widget import PuzzleBoard, Rules, State, Touche, ToucheError, cli, puzzles
from touche_widget.engine.cards import JOKER
from touche_widget.exercises import Checks, grade
from touche_widget.languages.words import words_in

BLUES_TURN = State.setup(
    pawns={"blue": "d1 e1 d2", "red": "g4 h4 g5 e2"}, hands=["", "JS 7S 2C 3C 4C"], turn=1, seed=123456789
)
QUESTION = "Which <b>7♠</b> breaks {red}'s square?"


def own():
    return puzzles.from_position(BLUES_TURN, solutions=["7S@g4!"], prompt=QUESTION)


def can_finish(state, side):
    """With a joker in the hand, by the rulebook."""
    if state.over:
        return False
    position = state.position._replace(turn=side - 1, swapped=False)
    theirs = State(position, state.deal._replace(hands=((JOKER,) * 5,) * state.players))
    return any(theirs.play(move).last.figures for move in theirs.legal_moves())


@pytest.mark.parametrize("game", ["level 1", "level 5", "3 players", "4 players", "own layout", "own shapes"])
def test_the_solutions_are_all_the_moves_that_do_it_and_without_one_it_says_so(game):
    found = set()
    for state in list(states_of_a_game(seed=4, **KINDS_OF_GAME[game]))[:-31:-3]:
        afters = {move: state.play(move) for move in state.legal_moves() if move.square}
        rivals = [state.sides[(state.side + step) % len(state.sides)] for step in range(len(state.sides) - 1)]
        rival = next((side for side in rivals if can_finish(state, side)), None)
        expected = {
            "finish": [move for move, after in afters.items() if after.last.figures],
            "double": [move for move, after in afters.items() if len(after.last.figures) > 1],
            "stop": [move for move, after in afters.items() if rival and not can_finish(after, rival)],
        }
        for kind, moves in expected.items():
            if not moves:
                with pytest.raises(ToucheError, match=r"no solution|nothing to stop"):
                    puzzles.from_position(state, kind)
                continue
            puzzle = puzzles.from_position(state, kind)
            assert list(puzzle.solutions) == moves
            assert str(puzzle.prompt).startswith(f"{str(state.side).capitalize()} to move")
            assert all(words_in("nl").say(puzzle.check(move).reason) for move in afters)
            found.add(kind)
    assert found


def test_the_sentences_name_the_right_sides():
    stop = puzzles.from_position(Touche.from_state(BLUES_TURN), "stop")
    assert str(stop.prompt).startswith("Blue to move: red is one pawn short of a square.")
    assert words_in("nl").say(stop.prompt).startswith("Blauw is aan de beurt: rood mist")
    assert str(stop.check("7S@g4!").reason).startswith("Right: with blue on g4, no card lets red")
    assert str(stop.check("7S@i2").reason).startswith("Red can still play on h5")
    assert str(stop.check("7S@g4").reason).startswith("Red has a pawn on g4.")


def test_the_teachers_moves_are_right_in_any_spelling_and_no_others():
    puzzle = own()
    assert (str(puzzle.prompt), puzzle.kind, puzzle.difficulty) == (QUESTION, "own", None)
    assert [bool(puzzle.check(move)) for move in ("g4!", "7♠@G4!", "7S@g4", "JS@e2!", 7)] == [1, 1, 0, 0, 0]
    assert (Checks(1).puzzle(1, puzzle, "g4!").ok, Checks(1).puzzle(1, puzzle, "e2!").ok) == (True, False)

    choice = State.setup(pawns={"red": "d1 e1 g1 h1 i1"}, hands=["3S", ""], level=2)
    left, right = (f"3S@f1={row}" for row in ("d1,e1,f1,g1,h1", "e1,f1,g1,h1,i1"))
    assert puzzles.from_position(choice, solutions="f1").check(right)
    assert [puzzles.from_position(choice, solutions=right).check(move).ok for move in (left, right)] == [False, True]


def test_the_board_shows_the_movers_hand_and_nothing_hidden():
    board = PuzzleBoard(own())
    other = PuzzleBoard(puzzles.from_position(with_other_hidden_cards(BLUES_TURN, 1), None, ["i2"], QUESTION))
    assert [card["card"] for card in scene(board)["hand"]["cards"]] == list(BLUES_TURN.hand)
    assert scene(board) | {"picture": "", "serial": 0} == scene(other) | {"picture": "", "serial": 0}
    assert "Red has a pawn on g4. Press" in click(board, "g4")["status"]["text"]
    click(board, "g4", call=True)
    assert pickle.loads(pickle.dumps(board)).solved == (True,)


def test_a_worksheet_has_the_question_as_text_and_the_answer_in_its_key(tmp_path):
    swap = State.setup(pawns={"red": "e2 e5"}, hands=["JS", ""])
    puzzles.worksheet([own(), puzzles.from_position(swap, solutions="swap JS")], tmp_path / "sheet.html")
    sheet, key = (tmp_path / "sheet.html").read_text(encoding="utf-8").split('class="key"')
    assert "You play blue, and need a square. Which &lt;b&gt;7♠&lt;/b&gt; breaks {red}" in sheet
    assert "You play blue" in own().svg()
    assert "7♠@g4!" in key.partition("<ol>")[2]
    assert "Swap J♠" in key


def test_a_file_brings_back_every_kind_and_holds_no_hidden_card(tmp_path):
    def essence(puzzle):
        return repr(puzzle), puzzle.kind, puzzle.difficulty, puzzle.solutions

    made, file = (
        [own(), puzzles.from_position(BLUES_TURN.view(), "finish", prompt="Go"), *puzzles.series(7, 4)],
        "a.json",
    )
    puzzles.save(made, tmp_path / file)
    assert [*map(essence, PuzzleBoard(tmp_path / file).puzzles)] == [*map(essence, made)]
    assert [*map(essence, puzzles.load(Path(__file__).parent / "records/files/version-1.puzzles.json"))] == [
        *map(essence, made)
    ]
    texts = []
    for state in (BLUES_TURN, with_other_hidden_cards(BLUES_TURN, 1)):
        puzzles.save(puzzles.from_position(state), tmp_path / file)
        texts.append((tmp_path / file).read_text())
    assert texts[0] == texts[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-30], "cut short"),
        (lambda text: text.replace('"version": 1', '"version": 2', 1), "newer release"),
        (lambda text: text.replace("7S@g4!", "7S@g5"), "Puzzle 1 cannot be read. '7S@g5' cannot be a solution"),
        (lambda text: json.dumps(json.loads(text)["puzzles"][0]["game"]), "Open it with Touche.load"),
        (lambda text: "[1]", "not a file of puzzles"),
    ],
)
def test_a_damaged_file_gets_its_cause(tmp_path, change, message):
    file = tmp_path / "a.json"
    puzzles.save(own(), file)
    with pytest.raises(ToucheError, match="Open it with PuzzleBoard"):
        Touche.load(file)
    file.write_text(change(file.read_text()))
    with pytest.raises(ToucheError, match=message):
        puzzles.load(file)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "double"}, "no solution: blue holds J♠, 7♠, 2♣, 3♣ and 4♣, and has no move that finishes two"),
        ({"kind": "spot"}, "Use finish, stop or double"),
        ({"kind": "stop", "solutions": ["e2!"]}, "not both"),
        ({"prompt": "Well?"}, "Say which moves are right"),
        ({"solutions": []}, "Say which moves are right"),
        ({"solutions": ["7S@g4"]}, 'write "7S@g4!"'),
        ({"solutions": ["AH@a4"]}, "cannot be a solution"),
        ({"solutions": ["e2!"], "prompt": 5}, "The question is a text"),
        ({"state": BLUES_TURN.view(0)}, "turn of seat 1"),
        ({"state": "e2"}, "Give a position"),
    ],
)
def test_a_slip_gets_its_cause(options, message):
    with pytest.raises(ToucheError, match=message):
        puzzles.from_position(**{"state": BLUES_TURN} | options)


LESSON = """\
```python
from touche_widget import State, Touche, puzzles
from touche_widget.exercises import Checks

check = Checks(exercises=1)
state = State.setup(pawns={"red": "d1 e1 d2", "blue": "g4 h4 g5"}, hands=["JS 7S 2C 3C 4C", ""])
Touche.from_state(state)
```

## Exercise 1: break blue's square

```python
### BEGIN HIDDEN
puzzle = puzzles.from_position(state, solutions=["7S@g4!"], prompt="Break blue's square.")
### END HIDDEN

### BEGIN SOLUTION
move = "7S@g4!"
### END SOLUTION

check.puzzle(1, puzzle, move)
```
"""


@pytest.mark.slow
def test_a_lesson_keeps_the_solution_out_of_sight_and_the_grader_marks_by_it(tmp_path):
    (tmp_path / "break.md").write_text(LESSON, encoding="utf-8")
    students = build(tmp_path / "break.md")
    text = students.read_text(encoding="utf-8")
    assert "g4!" not in text
    assert results(code_of(students))[1].state == "not attempted"
    (tmp_path / "class").mkdir()
    for name, answer in {"Ada": "'g4!'", "Bo": "'JS@e2'"}.items():
        (tmp_path / "class" / f"{name}.ipynb").write_text(text.replace("move = ...", f"move = {answer}"), "utf-8")
    assert results(code_of(tmp_path / "class/Ada.ipynb"))[1].ok
    grades = grade(tmp_path / "class", lesson=tmp_path / "break.md", confine="none")
    assert {name: outcomes[1].credit for name, outcomes in grades.outcomes.items()} == {"Ada": 1, "Bo": 0}


def test_the_demo_shows_a_file_of_puzzles(tmp_path, monkeypatch):
    def launch(arguments):
        *setup, last = code_of(Path(arguments[0]))[0].splitlines()
        exec("\n".join([*setup, f"board = {last}"]), names)

    names = {}
    monkeypatch.setattr("voila.app.Voila.launch_instance", launch)
    puzzles.save(own(), tmp_path / "a.json")
    cli.main(["demo", str(tmp_path / "a.json"), "--language=nl"])
    assert (repr(names["board"]), names["board"].language) == (repr(own()), "nl")


def test_free_play_has_no_cards_to_blame():
    with pytest.raises(ToucheError, match="no solution: red has no move that finishes a figure"):
        puzzles.from_position(State.new(rules=Rules(free_play=True)))
