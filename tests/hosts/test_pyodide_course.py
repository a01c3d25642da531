"""The notebooks and the rest of the package, in JupyterLite's kernel on real Pyodide."""

import re

import pytest

from tests.hosts.lessons import NUMPY_ONLY, SOLUTIONS, checks, run_in_the_kernel, sources

pytestmark = pytest.mark.slow

START = "from touche_widget import *\nimport numpy as np"
SQUARES = """
def squares(mask):
    return [(r, c) for r in range(11) for c in range(11) if mask[r : r + 2, c : c + 2].all()]
"""
FEATURES = {
    "a bot of your own": (
        "game = Touche(['Ada', lambda view: view.legal_moves()[0]], seed=1)\n"
        "game.play(game.legal_moves()[0])\nlen(game.moves)",
        "2",
    ),
    "watch": (
        f"{SQUARES}\nseen = []\npad = PatternBoard()\npad.watch(lambda mask: seen.append(squares(mask)) or seen[-1])\n"
        "pad.mask = np.pad(np.ones((2, 2), bool), (0, 10))\nseen[-1]",
        re.escape("[(0, 0)]"),
    ),
    "a trace": (f"{SQUARES}\npatterns.trace(squares, np.ones((12, 12), bool)).reads.max()", r"4"),
    "the last scene, with no timer": (
        "from tests.hosts.lite_kernel import sent\ngame = Touche.setup(hands=['7S', '8S'])\n"
        "game.play('g4'); game.play('h2')\n"
        "[data['state']['_scene'] for data in sent if '_scene' in data.get('state', {})][-1]['last']['square']",
        "h2",
    ),
    "a saved game": (
        "game = Touche([bots.greedy, bots.greedy], seed=3)\ngame.run()\ngame.save('a.json')\n"
        "Touche.load('a.json').moves == game.moves != []",
        "True",
    ),
}


@pytest.fixture(scope="module")
def ran():
    features = {name: [START, code] for name, (code, _) in FEATURES.items()}
    return run_in_the_kernel({name: sources(name) for name in NUMPY_ONLY} | features)


def test_only_the_lessons_with_scipy_or_scikit_learn_stay_out():
    assert {name.removeprefix("solutions/")[:2] for name in SOLUTIONS} >= {"01", "02", "03", "05", "06", "08", "10"}


@pytest.mark.parametrize("name", [*NUMPY_ONLY, *FEATURES])
def test_no_cell_raises(ran, name):
    assert [cell["error"] for cell in ran[name] if cell["error"]] == []


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_solution_ends_on_solved(ran, name):
    assert [cell["result"] for cell in checks(ran[name]) if not re.match(r". [\w ]+: solved", cell["result"])] == []
    [summary] = [cell["result"] for cell in ran[name] if cell["source"] == "check.summary()"]
    assert summary.startswith("Solved 5 of 5.")


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_gives_its_answer(ran, name):
    assert re.search(FEATURES[name][1], ran[name][-1]["result"])


def test_a_match_of_bots_shows_progress(ran):
    [lesson] = [name for name in SOLUTIONS if "/08-" in name]
    assert any(re.search(r"\d+ of \d+ games", text) for cell in checks(ran[lesson]) for text in cell["shown"])
