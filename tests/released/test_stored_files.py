"""What each release stored still opens. The files stay for good, in a folder named for the release's commit."""

import pickle
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from touche_widget import BoardLayout, State, Touche, old_names

FILES = Path(__file__).parent / "files"
FIRST, SECOND = FILES / "8d3e9a7", FILES / "86a694a"
each_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)
ADDRESS = re.compile("0x[0-9a-f]+", re.IGNORECASE)


@pytest.mark.parametrize("file", sorted(FILES.glob("*/*.pickle")), ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_pickle_opens_and_shows_itself(file):
    value = pickle.loads(file.read_bytes())
    for item in value.values() if type(value) is dict else value if type(value) is list else [value]:
        again = pickle.loads(pickle.dumps(item))
        assert ADDRESS.sub("", repr(again)) == ADDRESS.sub("", repr(item))
        for hook in ("_repr_html_", "_repr_svg_"):
            getattr(item, hook, str)()


def test_old_values_can_still_be_used():
    values = pickle.loads((FIRST / "more-values.pickle").read_bytes())
    game, checks = values["game"], values["checks"]
    game.play(values["hint"])
    game.arrow("a4", "d7")
    assert (game.turn, game.language, values["node"].drawings, values["record"].show_hands) == (0, "nl", (), "turn")
    assert (checks.solved(2), checks.equal(1, 3, 3).ok, checks.summary().ok) == (True, True, True)
    assert (values["right"].credit, values["borrowed"].credit, values["raised"].ok) == (1, 0, False)


@each_release
@pytest.mark.parametrize("name", ["against-a-bot", "own-goal", "teams"])
def test_a_saved_game_opens_at_the_position_of_its_diagram(release, name, tmp_path):
    game = Touche.load(release / f"{name}.touche.json")
    assert game.diagram().strip() == (release / f"{name}.txt").read_text(encoding="utf-8").strip()
    assert State.from_diagram(release / f"{name}.txt").diagram() == game.diagram()
    game.save(tmp_path / "again.json")
    again = Touche.load(tmp_path / "again.json")
    assert [(n.state, n.comment) for n in again.history] == [(n.state, n.comment) for n in game.history]


def test_an_autosaved_game_goes_on(tmp_path):
    file = shutil.copy(SECOND / "autosaved.touche.json", tmp_path)
    game, saved = Touche(autosave=file), Touche.load(file)
    assert saved.moves
    assert (game.state, game.moves) == (saved.state, saved.moves)


@each_release
def test_the_layout_opens(release):
    assert BoardLayout.read(release / "layout.csv") == BoardLayout.standard()


@pytest.mark.parametrize("module", old_names.MOVED)
def test_each_old_module_leads_somewhere(module):
    assert pkgutil.resolve_name(f"touche_widget.{module}").__name__.endswith(module)


def test_an_old_pickle_of_a_state_loads_no_widget():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); assert 'anywidget' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script], input=(FIRST / "history.pickle").read_bytes()).returncode == 0
