import json
import pickle

import numpy as np
import pytest

from tests.widget.front_end import ask, scene
from touche_widget import Touche, ToucheError, patterns
from touche_widget.errors import BadFile


def talk(**options):
    game = Touche(seed=7, **options)
    game.mark("b6", "teal", "?")
    game.arrow("a4", "d7")
    game.comment("Look left.")
    game.slide("First")
    game.clear_marks()
    game.drawings = []
    game.comment("")
    game.play("9D@b6")
    game.overlay(np.where(np.eye(12), np.inf, np.where(np.tri(12), 0.25, np.nan)), "worth")
    game.slide("Second <b>")
    return game


def look(game):
    return {part: scene(game)[part] for part in ("pawns", "marks", "overlay", "drawings", "comment", "slides")}


def looks(game):
    return [game.show_slide(index) or look(game) for index in range(len(game.slides))]


def test_a_slide_has_the_marks_and_the_comment_that_it_had():
    first, second = looks(talk())
    assert (first["marks"][0]["label"], first["drawings"], first["comment"]) == ("?", [["a4", "d7"]], "Look left.")
    assert (first["overlay"], second["overlay"]["label"]) == (None, "worth")
    assert (second["marks"], second["drawings"], second["comment"]) == ([], [], "")


def test_a_slide_keeps_what_a_watched_detector_drew():
    game = Touche.setup(pawns={"red": "d1 e1 d2"})
    game.watch(lambda mask: patterns.heatmap(game, "red"))
    drawn = scene(game)["overlay"]
    game.slide("Heat")
    game.watch(None)
    assert looks(game)[0]["overlay"] == drawn


def test_the_clicker_goes_on_from_the_last_slide_whatever_was_played():
    game = talk()
    assert ask(game, "slide", action="next")["slides"]["current"] == 0
    game.play(game.legal_moves()[-1])
    assert (scene(game)["marks"], scene(game)["slides"]["here"]) == ([], False)
    ask(game, "slide", action="next")
    assert game.moves == ["9D@b6"]
    game.play(game.legal_moves()[0])
    ask(game, "slide", action="next")
    assert len(game.moves) == 2, "There is no next slide."
    assert ask(game, "slide", action="previous")["hand"]["playable"]
    assert game.moves == []


def test_what_is_drawn_or_written_on_a_slide_stays_with_the_position():
    game = talk()
    before = looks(game)
    game.show_slide(0)
    game.arrow("e5")
    game.comment("New")
    assert (scene(game)["drawings"], scene(game)["comment"]) == ([["a4", "d7"], ["e5"]], "New")
    assert looks(game) == before
    assert (game.history.root.drawings, game.history.root.comment) == ((("e5",),), "New")


def test_a_row_of_slides_is_made_in_one_sitting_of_the_editor():
    game = Touche(seed=7, panel="editor")
    for squares in (["e4", "e5"], ["f4", "f5"], ["h8"]):
        for square in squares:
            assert ask(game, "paint", side="red", squares=[square])["status"]["tone"] == "plain"
        ask(game, "slide", action="add", title=square)
    assert [look["pawns"].count("1") for look in looks(game)] == [2, 4, 5]
    assert len(game.history) == 4


def test_slides_are_reordered_and_deleted():
    game = talk()
    game.show_slide(0)
    assert ask(game, "slide", action="move", index=0, to=1)["slides"]["current"] == 1
    ask(game, "slide", action="add", title=" Third ")
    assert ask(game, "slide", action="delete", index=1)["slides"]["titles"] == ["Second <b>", "Third"]
    game.slides = game.slides[::-1]
    assert [slide.title for slide in game.slides] == ["Third", "Second <b>"]


def test_slides_outlive_a_file_a_copy_and_a_pickle(tmp_path):
    game = talk(autosave=tmp_path / "auto.json")
    game.undo()
    game.play(game.legal_moves()[-1])
    game.promote()  # Now a node's place in the file is not its id.
    expected = looks(game)
    game.save(tmp_path / "x.json")
    opened = Touche()
    ask(opened, "open", [(tmp_path / "x.json").read_bytes()], name="x")
    kept = Touche(autosave=tmp_path / "auto.json")
    for again in (opened, kept, Touche.load(tmp_path / "x.json"), game.copy(), pickle.loads(pickle.dumps(game))):
        assert look(again) == expected[-1]
        assert looks(again) == expected


def test_running_the_cell_again_adds_no_slide_twice(tmp_path):
    for _ in range(2):
        game = Touche(autosave=tmp_path / "x.json")
        game.slide("Start")
    assert len(game.slides) == 1


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda game: game.delete(), "Slide 2 shows a position"),
        (lambda game: game.show_slide(2), "from -2 to 1"),
        (lambda game: game.slide(7), "title is a text"),
        (lambda game: setattr(game, "slides", ["First"]), "made with game.slide"),
        (lambda game: Touche().show_slide(0), "no slides yet"),
    ],
)
def test_a_slip_is_named_and_costs_no_slide(slip, words):
    game = talk()
    with pytest.raises(ToucheError, match=words):
        slip(game)
    assert len(looks(game)) == 2


@pytest.mark.parametrize(
    "damage",
    [
        {"node": 9},
        {"title": "x" * 201},
        {"marks": [{"squares": "b6", "color": "red; background: url(x)"}]},
        {"marks": [{"squares": "z99", "color": "red"}]},
        {"overlay": {"rows": ["1 two"]}},
    ],
)
def test_a_damaged_slide_is_refused(damage, tmp_path):
    talk().save(file := tmp_path / "x.json")
    document = json.loads(file.read_text())
    document["slides"][0] |= damage
    file.write_text(json.dumps(document))
    with pytest.raises(BadFile, match="slide"):
        Touche.load(file)
