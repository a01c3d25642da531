"""Pictures for slides and for paper."""

import io
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

from touche_widget import PatternBoard, PuzzleBoard, Touche, ToucheError, patterns, puzzles

THINGS = {
    "game": lambda: Touche.setup(pawns={"red": "d1 e1 d2 e2 g6", "blue": "h8"}),
    "pad": lambda: PatternBoard([[1, 0, 1]]),
    "puzzle board": lambda: PuzzleBoard(puzzles.make("finish"), language="nl"),
    "puzzle": lambda: puzzles.make("stop"),
    "spot": lambda: puzzles.make("spot"),
    "report": lambda: patterns.check(lambda mask: mask.sum() > 3, "square", sizes=[(3, 3)]),
    "passed report": lambda: patterns.check(lambda mask: mask.all(), "square", sizes=[(2, 2)]),
}


def exported(thing, folder, name, style="screen"):
    thing.export(folder / name, style=style)
    return (folder / name).read_bytes()


def greys(png):
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    return np.array(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L"))


@pytest.mark.parametrize("make", THINGS.values(), ids=THINGS)
def test_everything_is_written_in_each_form_and_print_spares_ink(make, tmp_path):
    thing = make()
    svg = exported(thing, tmp_path, "x.svg")
    assert ET.fromstring(svg).tag.endswith("svg")
    assert svg in exported(thing, tmp_path, "x.HTML")
    screen, paper = (greys(exported(thing, tmp_path, "x.png", style)).mean() for style in ("screen", "print"))
    assert paper > max(screen, 200)


def test_a_png_has_its_text(tmp_path):
    one, other = (Touche([name, "Bo"]) for name in ("Ada", "Zoë"))
    assert exported(one, tmp_path, "x.png") != exported(other, tmp_path, "x.png")


def test_the_three_sides_differ_in_grey(tmp_path):
    game = Touche.setup(pawns={"red": "d1", "blue": "e1", "green": "f1"}, players=3)
    picture = greys(exported(game, tmp_path, "x.png", "print"))
    unit = picture.shape[1] / (50 + 12 * 60 + 28)
    # Just inside the left edge of each pawn.
    red, blue, green = (int(picture[int(88 * unit), int((50 + 60 * c + 16) * unit)]) for c in (3, 4, 5))
    assert red + 60 < green < blue - 60


@pytest.mark.parametrize(
    "annotate",
    [
        lambda board: board.mark("e5"),
        lambda board: board.overlay(np.eye(12)),
        lambda board: board.arrow("a4", "d7"),
        lambda board: board.arrow("e5"),
        lambda board: board.scan("T"),
    ],
)
@pytest.mark.parametrize("make", [Touche, PatternBoard])
def test_what_is_pointed_out_is_in_the_picture(make, annotate, tmp_path):
    board = make()
    before = exported(board, tmp_path, "x.svg", "print")
    annotate(board)
    after = exported(board, tmp_path, "x.svg", "print")
    assert len(list(ET.fromstring(after).iter())) > len(list(ET.fromstring(before).iter()))


def test_names_stay_text(tmp_path):
    game = Touche(["<script>\x00&", "Bo"])
    assert "<script> & to move." in "".join(ET.fromstring(exported(game, tmp_path, "x.svg")).itertext())
    puzzles.worksheet(puzzles.make("spot"), tmp_path / "x.html", title="<script>")
    assert "<script>" not in (tmp_path / "x.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("write", "says"),
    [
        (lambda folder: Touche().export(folder / "x.pdf"), r"\.svg, \.png or \.html"),
        (lambda folder: Touche().export(folder / "x.svg", style="paper"), '"screen" or "print"'),
        (lambda folder: Touche().export(folder / "no" / "x.svg"), "no folder"),
        (lambda folder: puzzles.worksheet(puzzles.series(n=1), folder / "x.pdf"), "print it from a browser"),
        (lambda folder: puzzles.worksheet([], folder / "x.html"), r"puzzles\.series"),
    ],
)
def test_a_slip_is_named_and_writes_nothing(write, says, tmp_path):
    with pytest.raises(ToucheError, match=says):
        write(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_saving_under_the_name_of_a_picture_points_to_export(tmp_path):
    game = Touche()
    with pytest.warns(UserWarning, match=r"game\.export"):
        game.save(tmp_path / "board.png")
    assert Touche.load(tmp_path / "board.png").state == game.state


def test_a_worksheet_has_its_answers_only_on_the_last_page(tmp_path):
    series = puzzles.series(seed=7, n=5)
    puzzles.worksheet(series, tmp_path / "x.html", language="nl")
    *tasks, key = re.findall("<section.*?</section>", (tmp_path / "x.html").read_text(encoding="utf-8"), re.DOTALL)
    assert all("7♠@g4!" in page and "*@f6" in page for page in (*tasks, key))
    assert [page.count("<li>") for page in (*tasks, key)] == [4, 1, 5]
    for answer in (f"@{series[0].solutions[0].square}", " ".join(series[3].solutions[0].squares)):
        assert (answer in key, answer in "".join(tasks)) == (True, False)
