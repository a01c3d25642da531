"""A bot that works where it was written works in a tournament, however it is handed in."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.hand_ins.files import SYSTEMS, as_folder, as_zip, known_as, named_by, notebook_of
from touche_widget import State, simulate, tournament
from touche_widget.errors import BadFile, BotFailed
from touche_widget.tournaments import bot_workers
from touche_widget.tournaments.bot_files import BotFolders
from touche_widget.tournaments.entrants import packed, read_entrants
from touche_widget.tournaments.loading import load

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
BOT = "def bot(view):\n    return view.legal_moves()[0]\n"
START = State.new(seed=1)


@pytest.fixture
def entered(tmp_path):
    def entered(files, *others, form=as_zip):
        (tmp_path / "scratch").mkdir()
        folders = BotFolders(tmp_path / "scratch")
        return {e.name: e for e in read_entrants([form(tmp_path, files), *others], folders)}, folders.skipped

    return entered


def played(entrants, **options):
    with ThreadPoolExecutor(2) as threads:
        return tournament(entrants, **{"games": 2, "time_limit": 30} | options, executor=threads, progress=False)


def from_a_cell(source):
    names = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), names)
    return names["bot"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_systems_download_enters(entered, system):
    students = {
        "Ada Lovelace": {"helper.py": "def half(x):\n    return x / 2", "mine.py": BOT},
        "Bo": {"bot.py.txt": BOT},
        "Cy": {"Untitled3.ipynb": notebook_of("!pip install x", BOT)},
        "Di": {"essay.pdf": b"%PDF"},
    }
    entrants, skipped = entered(named_by(system, students))
    assert list(entrants) == [known_as(system, name) for name in ("Ada Lovelace", "Bo", "Cy")]
    assert all(BOT in entrant.source for entrant in entrants.values())
    assert sorted(label.rpartition(".")[2] for label in skipped) == ["pdf", "py"]


def test_no_name_holds_up_the_tournament_and_no_file_vanishes(entered):
    files = {"greedy.py": BOT, "x" * 150 + ".py": BOT, "a\u200bb.py": BOT, "ada.py": BOT, "ada/bot.py": BOT}
    files |= {"bo.ipynb": notebook_of("x = 1"), "cy.py.txt": "x = 1", "di/notes.py": "x = 1", "ed.ipynb": "<html>"}
    entrants, skipped = entered(files, "greedy", form=as_folder)
    assert set(entrants) == {"greedy", "greedy (greedy.py)", "x" * 99 + "…", "a b", "ada (ada.py)", "ada (ada)"}
    assert entrants["greedy"].built_in
    assert set(skipped) == {"bo.ipynb", "cy.py.txt", "di/notes.py", "ed.ipynb"}


def test_the_last_attempt_plays(entered):
    name = "L8_ada_attempt_2026-03-0{}-09-00-00_bot.py".format
    entrants, skipped = entered({name(5): BOT + "# later", name(4): BOT}, "random")
    assert entrants["ada"].source.endswith("# later")
    assert skipped == {name(4): "A later attempt counts."}


def test_lesson_8_enters_with_the_file_that_it_writes_unless_that_is_blank(entered):
    lesson, solution = ((NOTEBOOKS / kind / "08-bots.ipynb").read_bytes() for kind in ("lessons", "solutions"))
    entrants, skipped = entered({"ada.ipynb": solution, "bo.ipynb": lesson}, "random")
    assert "def bot(view)" in entrants["ada"].source
    assert "tournament" not in entrants["ada"].source
    assert list(skipped) == ["bo.ipynb"]


def test_bots_find_their_own_helpers_and_data(tmp_path, monkeypatch):
    def bot(number):
        return f"import helper\nassert helper.N == {number}\n{BOT.replace('[0]', '[int(open(helper.FILE).read())]')}"

    cells = ["from google.colab import drive", "input()", "TABLE = {}", "def fill():\n    TABLE[0] = 0", "fill()"]
    cells += ["def mine(view):\n    return view.legal_moves()[TABLE[0]]", "result = tournament([mine])"]
    students = {
        "ada": {"bot.py": bot(1), "helper.py": "N = 1\nFILE = 'data.txt'", "data.txt": "0"},
        "bo": {"bot.py": bot(2), "helper-1.py": "N = 2\nFILE = 'shared.txt'"},
        "cy": {"a.ipynb": notebook_of(*cells)},
    }
    (tmp_path / "shared.txt").write_text("0")
    monkeypatch.chdir(tmp_path)
    download = as_zip(tmp_path, named_by("Canvas", students))
    assert [game.forfeit for game in played(download, confine="none").games] == [None] * 6
    result = played(download)
    assert result.forfeits == {"ada": 0, "bo": 4, "cy": 0}
    assert "'shared.txt' (It runs confined" in repr(result)
    assert "data.txt" in repr(result)


def test_loose_files_read_what_lies_beside_them_and_leave_nothing_behind(tmp_path):
    files = {"ada.py": f"import _shared\nopen('weights.txt')\n{BOT}", "_shared.py": "", "weights.txt": "1"}
    result = played([as_folder(tmp_path, files), as_zip(tmp_path, files)])
    assert list(result.forfeits.values()) == [0, 0]
    assert {path.name for path in (tmp_path / "download").iterdir()} == set(files)


def test_a_file_that_is_named_by_itself_gets_nothing_else_of_the_teachers_folder(tmp_path):
    names = ["_shared.py", "_table.txt", "ada.npy", "ada_weights.npy", "adam.npy", "bo.py", "grades.csv", "_link.txt"]
    for name in (*names[:-1], "_not_named.txt"):
        (tmp_path / name).touch()
    (tmp_path / "_link.txt").symlink_to(tmp_path / "grades.csv")
    (tmp_path / "ada.py").write_text(f"import os\nNAMES = {names}\nraise SystemError(*sorted(os.listdir()))")
    with pytest.raises(BotFailed, match=r"\('_shared.py', '_table.txt', 'ada.npy', 'ada_weights.npy'\)"):
        simulate([tmp_path / "ada.py", "random"], games=1, workers=1)


@pytest.mark.parametrize("reply", ["[]", "None", "{'move': 5}", "{'fault': 'raised'}", "{'seconds': 'x', 'fault': []}"])
def test_a_bot_that_forges_its_reply_only_forfeits(reply, tmp_path):
    forgery = f"from touche_widget.tournaments import bot_program\nbot_program.answer = lambda *_: {reply}\n"
    (tmp_path / "ada.py").write_text(forgery + BOT)
    result = played([tmp_path / "ada.py", "random"])
    assert (result.complete, result.forfeits) == (True, {"ada": 2, "random": 0})


def test_cached_helpers_travel_with_a_bot():
    bot = from_a_cell("""
import functools

@functools.lru_cache(maxsize=50)
def steps(n):
    return n and 1 + steps(n - 1)

class Table:
    @functools.cached_property
    def first(self):
        return steps(3) - 3

    @functools.cache
    def pick(self, moves):
        return moves[self.first]

def bot(view):
    return Table().pick(view.legal_moves())
""")
    assert played([bot, "random"]).forfeits["bot"] == 0


@pytest.mark.parametrize(
    ("imported", "draw"),
    [
        ("random import choice", "choice(range(99))"),
        ("random import random", "random()"),
        ("numpy.random import rand", "rand()"),
    ],
)
def test_a_function_imported_from_random_is_seeded(imported, draw):
    bot = from_a_cell(f"from {imported}\ndef bot(view):\n    return [{draw} for _ in range(5)]")

    def draws(luck):
        bot(None)  # as trying it in the notebook does
        return load(packed("bot", bot), START.position.terms, luck)(None)

    assert draws(1) == draws(1) != draws(2)


def test_annotations_are_not_worked_out(tmp_path):
    future = "" if sys.version_info >= (3, 14) else "from __future__ import annotations\n"
    source = f"{future}def helper(x: Unknown): pass\ndef mine(view: Unknown):\n    return view.legal_moves()[0]\n"
    (tmp_path / "ada.py").write_text(source)
    result = played({"file": tmp_path / "ada.py", "cell": from_a_cell(source + "bot = mine")})
    assert result.forfeits == {"file": 0, "cell": 0}


def test_a_bot_that_always_hangs_is_retired(monkeypatch):
    started = []
    in_use = bot_workers.in_use
    monkeypatch.setattr(bot_workers, "in_use", lambda token: started.append(token) or in_use(token))
    hangs = from_a_cell("import time\ndef bot(view):\n    time.sleep(600)")
    result = played({"hangs": hangs, "random": "random", "greedy": "greedy"}, games=20, time_limit=0.2)
    assert (result.complete, result.forfeits["hangs"]) == (True, 40)
    assert len(started) == 1 + 4  # once to see that it loads
    assert "retired after 4 games, and had finished none. It went over the time limit" in repr(result)


def test_a_missing_file_with_a_tilde_is_named():
    with pytest.raises(BadFile, match=r"~draft\.py is no file"):
        tournament(["~draft.py", "random"])
