import contextlib
import gc
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

from touche_widget import Rules, Shape, State, bots, tournament
from touche_widget.errors import BadInput
from touche_widget.support.progress import Progress
from touche_widget.tournaments import round_robin

CALLS = []


def unruly(view):
    """A bot with every habit that could tie its moves to the process that it runs in."""
    CALLS.append(view)
    print("thinking", flush=True)
    os.write(1, b'{"move": "pass"}\n')
    moves = list(set(view.legal_moves()))
    return moves[(len(CALLS) + random.randrange(9) + np.random.randint(9)) % len(moves)]  # noqa: NPY002


def failing(fault):
    """A bot that fails in its third turn as red, and plays on as blue."""

    def bot(view):
        return fault() if view.seat == 0 and len(view.discards[0]) == 2 else bots.greedy(view)

    return bot


def loop():
    while True:
        with contextlib.suppress(BaseException):
            time.sleep(0.01)


def descendants(pid=None):
    """Living processes, apart from the trackers that Dask's Python keeps until it exits."""
    found = set()
    for process in psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if process.status() != psutil.STATUS_ZOMBIE and "resource_tracker" not in " ".join(process.cmdline()):
                found.add(process)
    return found


def test_each_pairing_plays_each_deal_from_both_seats():
    result = tournament(["random", bots.greedy, bots.expert], games=4, level=[1, 3], progress=False)
    assert result.complete
    assert len({(game.players, game.seed) for game in result.games}) == len(result.games) == 12
    assert [game.level for game in result.games] == [1, 1, 3, 3] * 3
    for one, other in zip(result.games[::2], result.games[1::2], strict=True):
        assert (one.players[::-1], one.opening) == (other.players, other.opening)
    for game in result.games:
        history, players = game.record
        assert history.moves == list(game.moves)
        assert players[history.state.winner - 1] == (game.winner, game.winner)


def test_a_seed_gives_the_same_games_whoever_plays_them():
    before = descendants()
    options = {"bots": [unruly, bots.greedy], "games": 6, "progress": False, "time_limit": None}
    one = tournament(**options, workers=1)
    assert one.forfeits == {"unruly": 0, "greedy": 0}
    assert tournament(**options, workers=3).games == one.games
    with ThreadPoolExecutor(2) as threads:
        assert tournament(**options, executor=threads).games == one.games
        assert tournament(**options, executor=threads, seed=1).games[0].seed != one.games[0].seed
    assert descendants() <= before


def test_house_rules_reach_the_bots():
    def picky(view):
        assert view.wanted[0].name == "pair"
        return bots.greedy(view)

    rules = Rules(goal=[(Shape.from_text("XX", name="pair"), 2)])
    result = tournament([picky, bots.random], games=2, rules=rules, workers=1, progress=False)
    assert result.forfeits["picky"] == 0
    assert result.games[0].state.figures[0].shape.name == "pair"


def test_a_bots_process_holds_no_state():
    def looking(view):
        assert not [thing for thing in gc.get_objects() if type(thing).__name__ in ("State", "Deal", "Game")]
        return "done"

    result = tournament([looking, bots.random], games=2, time_limit=None, workers=1, progress=False)
    assert [game.forfeit.reason.fields["move"] for game in result.games] == ["done", "done"]


FAULTS = {
    "raises": (lambda: 1 / 0, "It raised ZeroDivisionError: division by zero"),
    "interrupts itself": (lambda: signal.default_int_handler(2, None), "It raised KeyboardInterrupt"),
    "illegal": (lambda: "pass", "It played 'pass'. You may not pass while a card in the hand can be placed."),
    "returns nothing": (lambda: None, "It returned None, which is not a move."),
    "loops": (loop, "It went over the time limit of 0.5 s."),
    "loops in C": (lambda: sum(range(10**15)), "It went over the time limit of 0.5 s."),
    "sleeps": (lambda: time.sleep(600), "It went over the time limit of 0.5 s."),
    "asks": (lambda: input("Your move?"), "It tried to read input"),
    "reads": (lambda: sys.stdin.read(), "It tried to read input"),
    "exits": (lambda: sys.exit(), "It ended its process."),
    "dies": (lambda: os._exit(3), "It ended its process."),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_that_game_only(name):
    fault, reason = FAULTS[name]
    before = descendants()
    with ThreadPoolExecutor(1) as thread:
        entrants = {name: failing(fault), "random": bots.random}
        result = tournament(entrants, games=2, time_limit=0.5, executor=thread, progress=False)
    lost, played = result.games
    assert (lost.winner, lost.forfeit.bot, result.forfeits[name]) == ("random", name, 1)
    assert str(lost.forfeit.reason).startswith(reason)
    assert (lost.state.turn, len(lost.state.discards[0])) == (0, 2)
    assert reason in lost.record.history.current.comment
    assert pickle.loads(pickle.dumps(result)).games == result.games
    assert played.forfeit is None
    assert played.state.over
    assert descendants() <= before


def test_a_folder_of_students_files(tmp_path, monkeypatch):
    monkeypatch.setattr(round_robin, "SECONDS_TO_LOAD", 1.5)
    first = "(view):\n    return view.legal_moves()[FIRST]\n"
    files = {
        "Zoë de Wit.py": f"# é\nFIRST = 0\ndef helper(): pass\ndef bot{first}if __name__ == '__main__':\n    input()",
        "random.py": f"import random\nfrom _shared import FIRST\nrandom.random()\ndef mine{first}",
        "typo.py": "def bot(view)\n    pass",
        "empty.py": "",
        "hangs.py": "import time\ntime.sleep(600)",
        "word.py": "PK\x03\x04",
        "_shared.py": "FIRST = 0",
        "notes.txt": "no bot",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="cp1252")
    result = tournament([tmp_path, bots.greedy], games=2, progress=False)
    assert result.forfeits.keys() == {"Zoë de Wit", "random", "typo", "empty", "hangs", "word", "greedy"}
    faults = {game.forfeit.bot: game.forfeit for game in result.games if game.forfeit}
    assert faults.keys() == {"typo", "empty", "hangs", "word"}
    assert "SyntaxError: expected ':' (typo.py, line 1)" in str(faults["typo"])
    assert "def bot(view)" in faults["typo"].details
    assert "needs a function bot(view)" in str(faults["empty"])
    assert "time limit of 1.5 s" in str(faults["hangs"])
    assert "not a plain text file" in str(faults["word"])
    assert result.games[0].record.players[0] == ("Zoë de Wit", "custom")


def test_the_same_call_runs_on_a_dask_cluster():
    entrants = {"unruly": unruly, "dies": failing(lambda: os._exit(1)), "loops": failing(loop)}
    options = {"bots": entrants, "games": 2, "time_limit": 0.5, "progress": False}
    here = tournament(**options)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        pids = client.run(os.getpid)
        assert tournament(**options, executor=client).games == here.games
        assert client.run(os.getpid) == pids
        assert not any(descendants(pid) for pid in pids.values())
    assert here.forfeits == {"unruly": 0, "dies": 2, "loops": 2}


SCRIPT = """
import pathlib, time
from touche_widget import tournament

def stuck(view):
    pathlib.Path("stuck").touch()
    time.sleep(600)

result = tournament(["random", "greedy", stuck], games=4, time_limit=None, workers=1)
print(len(result.games), result.complete, sum(result.forfeits.values()), flush=True)
input()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process group there")
def test_an_interrupt_keeps_the_finished_games_and_leaves_no_process(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A job in the background may have inherited the order to ignore interrupts.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + SCRIPT
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=tmp_path, text=True, start_new_session=True, **pipes
    ) as run:
        while not (tmp_path / "stuck").exists():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.05)
        started = descendants(run.pid)
        assert started
        os.killpg(run.pid, signal.SIGINT)
        assert run.stdout.readline().split() == ["4", "False", "0"]
        _, left = psutil.wait_procs(started, timeout=10)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
        assert run.communicate("\n")[1].splitlines()[-1].startswith("[##########....................] 4 of 12 games")


def test_an_executor_that_breaks_down_loses_no_finished_game():
    class Failing(ThreadPoolExecutor):
        tasks = 0

        def submit(self, task):
            self.tasks += 1
            return super().submit(task if self.tasks <= 3 else lambda: 1 / 0)

    with Failing(1) as executor, pytest.warns(UserWarning, match="stopped early.*ZeroDivisionError"):
        result = tournament(["random", "greedy"], games=6, executor=executor, progress=False)
    assert (len(result.games), result.complete) == (3, False)


def test_in_a_notebook_the_bar_is_one_display_that_is_updated(monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    shell = InteractiveShell.instance()
    monkeypatch.setattr(shell, "kernel", object(), raising=False)
    try:
        with capture_output() as captured, Progress(stays=True) as bar:
            bar.show("games", 8, 8)
    finally:
        InteractiveShell.clear_instance()
    first, last = captured.outputs
    assert (first.update, last.update, first.transient) == (False, True, last.transient)
    assert '<progress value="8" max="8"' in last.data["text/html"]


def holding(thing):
    return lambda view: thing


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"bots": ["greedy"]}, "two bots or more"),
        ({"bots": ["greedy", bots.greedy]}, "Two bots are called 'greedy'"),
        ({"bots": {"a": 3, "b": "greedy"}}, "A bot is a function"),
        ({"bots": {1: "random", "b": "greedy"}}, "name is one line"),
        ({"bots": None}, "A bot is a function"),
        ({"bots": ["gredy", "random"]}, "gredy is no file or folder"),
        ({"bots": {"a": holding(threading.Lock()), "b": "greedy"}}, "'a' cannot be sent"),
        ({"games": 5}, "must be even"),
        ({"games": 0}, "games must be a whole number"),
        ({"games": 10**9}, "games must be a whole number"),
        ({"level": 6}, "The level is"),
        ({"level": []}, "The level is"),
        ({"seed": "x"}, "The seed is"),
        ({"time_limit": 0}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"workers": 0}, "workers must be"),
        ({"executor": State}, "executor must be"),
        ({"executor": ThreadPoolExecutor(), "workers": 2}, "not both"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(options, complaint):
    with pytest.raises(BadInput, match=complaint):
        tournament(**{"bots": ["random", "greedy"], **options})


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"no \.py file"):
        tournament(tmp_path)


def test_a_bot_may_answer_with_a_hint_as_it_may_at_the_board():
    def play(bot):
        return [game.moves for game in tournament({"a": bot, "b": bots.random}, 2, workers=1, progress=False).games]

    assert play(lambda view: bots.hint(view)) == play(bots.expert)
