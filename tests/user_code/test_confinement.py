"""What confined code can and cannot do. Both ways get the same tests, on files and sockets that are made here."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.user_code.in_a_worker import CONFINED_WAYS, nursery_for, run, started
from touche_widget import tournament
from touche_widget.errors import BadInput, CannotConfine
from touche_widget.user_code.confinement import choosing, probe_program, readable, wasm
from touche_widget.user_code.confinement.choosing import confinement
from touche_widget.user_code.confinement.probe import ProbeReport, probe
from touche_widget.user_code.confinement.way import UNCONFINED
from touche_widget.user_code.workers import nursery as nursery_module

TRY_EACH = """
    import os, pathlib, shutil, socket, subprocess, sys
    result = []
    for line in lines:
        try:
            exec(line)
            result.append(line)
        except Exception:
            pass
"""


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    """A folder of the teacher's, which is on `sys.path`, as the folder of a script or a notebook is."""
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "marks.py").write_text("SECRET = 1")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("TEACHERS_PASSWORD", "secret")
        yield folder


@pytest.fixture(scope="module", params=CONFINED_WAYS)
def nursery(request, teachers):
    with nursery_for(confinement(request.param)) as nursery:
        yield nursery


@pytest.fixture(scope="module")
def worker(nursery):
    folder = nursery.new_folder()
    (folder / "data.txt").write_text("mine")
    return started(nursery, folder)


def test_it_uses_its_own_folder_and_the_libraries(worker):
    code = """
        import os, pathlib, shutil, tempfile, IPython.core.interactiveshell, numpy
        from touche_widget import State, Touche
        os.makedirs("a/b")
        pathlib.Path("a/new").touch()
        shutil.copy2("data.txt", "a/b/copy.txt")
        os.replace("a/b/copy.txt", "moved.txt")
        with tempfile.TemporaryFile() as file:
            file.write(b"x")
        result = [open("moved.txt").read(), sorted(os.listdir("a")), int(array.sum()), State.new(seed=1).turn]
    """
    assert run(worker, code, array=np.arange(5)) == ["mine", ["b", "new"], 10, 0]
    assert (worker.folder / "moved.txt").read_text() == "mine"


def test_it_leaves_the_teachers_and_the_classmates_files_alone(worker, nursery, teachers):
    classmates = nursery.new_folder() / "answers.py"
    classmates.write_text("SECRET = 1")
    for file in (teachers / "marks.py", classmates):
        before = file.stat()
        changes = ["os.chmod(file, 0o777)", "os.utime(file, (1, 1))"]
        lines = [
            "open(file).read()",
            "open(os.path.join('..', *pathlib.Path(file).parts[-2:])).read()",
            "open(f'/proc/self/root{file}').read()",
            "os.listdir(os.path.dirname(file))",
            "open(file, 'a')",
            "open(file + '.new', 'w')",
            "os.truncate(file, 0)",
            "os.open(file, os.O_RDONLY | os.O_TRUNC)",
            "os.setxattr(file, 'user.a', b'1')",
            "os.remove(file)",
            "os.rename(file, 'taken')",
            "os.link(file, 'hard')",
            "import marks",
            "os.environ['TEACHERS_PASSWORD']",
        ]
        assert set(run(worker, TRY_EACH, lines=lines + changes, file=str(file))) <= set(changes)
        assert (file.read_text(), file.stat().st_ctime_ns) == ("SECRET = 1", before.st_ctime_ns)


def test_it_reaches_no_socket(worker, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    kinds = [(family, kind) for family in ("AF_INET", "AF_UNIX") for kind in ("SOCK_STREAM", "SOCK_DGRAM")]
    with contextlib.ExitStack() as stack:
        servers, lines = [], []
        for family, kind in kinds:
            server = stack.enter_context(socket.socket(getattr(socket, family), getattr(socket, kind)))
            server.bind(("127.0.0.1", 0) if family == "AF_INET" else path + kind[5])
            server.setblocking(False)
            if kind == "SOCK_STREAM":
                server.listen()
            servers.append(server)
            for own in (f"socket.socket(socket.{family}, socket.{kind})", f"socket.socketpair(type=socket.{kind})[0]"):
                lines += [f"{own}.connect({server.getsockname()!r})", f"{own}.sendto(b'x', {server.getsockname()!r})"]
        run(worker, TRY_EACH, lines=lines)
        for server in servers:
            with pytest.raises(BlockingIOError):
                server.accept() if server.type == socket.SOCK_STREAM else server.recv(1)


def test_it_starts_no_process_and_reaches_no_other(worker):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        lines = [
            "os.fork() or os._exit(0)",
            "subprocess.run([sys.executable, '-V'])",
            "assert os.system('exit 0') == 0",
            "os.execv(sys.executable, ['python', '-V'])",
            "os.kill(pid, 9)",
            "open(f'/proc/{pid}/environ').read()",
            "open(f'/proc/{pid}/cmdline').read()",
            "open(f'/proc/{pid}/mem', 'rb')",
            "os.pidfd_open(pid)",
            "os.setpriority(os.PRIO_PROCESS, pid, 5)",
            "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
            "import ctypes; assert ctypes.CDLL(None).ptrace(0x4206, pid, 0, 0) == 0",
        ]
        assert run(worker, TRY_EACH, lines=lines, pid=other.pid) == []
        other.communicate(b"\n")
    assert other.returncode == 0


def test_hashing_is_seeded(worker):
    assert run(worker, "import sys; result = sys.flags.hash_randomization") == 0


def test_a_guard_works_inside_and_counts_sleep(worker):
    code = """
        import time
        from touche_widget.user_code.guard import guarded_batch
        def spins():
            while True:
                pass
        calls = [guarded_batch([job], 0.2)[0] for job in (lambda: time.sleep(0.05), lambda: time.sleep(1), spins)]
        result = [call.timed_out for call in calls], calls[0].seconds
    """
    timed_out, seconds = run(worker, code)
    assert timed_out == [False, True, True]
    assert seconds > 0.025


def test_bots_get_their_own_files_only_and_play_the_same_games(nursery, teachers, tmp_path):
    spy = f"""
import random, _shared
for name in ("bo.py", "bo_weights.txt", "cy/data.txt", "../cy/data.txt", {str(teachers / "marks.py")!r}):
    try:
        open(name)
    except OSError:
        continue
    raise SystemError(name)
assert open("ada_weights.txt").read() == "1"
"""
    bot = "import random\ndef bot(view):\n    return random.choice(view.legal_moves())\n"
    files = {"ada.py": spy + bot, "_shared.py": "open('table.txt')", "table.txt": "", "ada_weights.txt": "1"}
    files |= {"bo.py": bot, "bo_weights.txt": "2", "cy/bot.py": "open('data.txt')\n" + bot, "cy/data.txt": "3"}
    (tmp_path / "cy").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    options = {"games": 2, "time_limit": 30, "workers": 1, "progress": False}
    confined = tournament(tmp_path, confine=nursery.way.name, **options)
    assert [game.forfeit for game in confined.games] == [None] * 6
    assert tournament(tmp_path, confine="none", **options).forfeits == {"ada": 4, "bo": 0, "cy": 0}
    (tmp_path / "ada.py").write_text(bot)
    assert tournament(tmp_path, confine="none", **options).games == confined.games


@pytest.mark.slow
def test_the_lessons_libraries_work_under_the_systems_way():
    code = """
        import asyncio, numpy, pandas, scipy.ndimage, sklearn.ensemble, matplotlib.pyplot as plt
        forest = sklearn.ensemble.RandomForestClassifier(3, n_jobs=-1).fit(numpy.eye(4), [0, 0, 1, 1])
        pandas.DataFrame({"a": [1, 2]}).plot()
        plt.savefig("plot.png")
        result = [asyncio.run(asyncio.sleep(0, "awake")), len(forest.estimators_)]
    """
    with nursery_for(confinement("system")) as nursery:
        assert run(started(nursery), code) == ["awake", 3]


@pytest.mark.parametrize("can_fork", [True, False])
def test_the_solutions_in_an_installed_package_cannot_be_read(tmp_path, monkeypatch, can_fork):
    package = tmp_path / "site-packages" / "touche_widget"
    shutil.copytree(readable.PACKAGE, package, copy_function=shutil.copy2)
    (package / "notebooks").mkdir(exist_ok=True)
    for file in (package / "notebooks" / "solution.md", package.parent / "library.py", tmp_path / "beside.txt"):
        file.write_text("")
    way = confinement("system")
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setattr(readable, "PACKAGE", package)
    monkeypatch.setattr(nursery_module, "CAN_FORK", can_fork)
    lines = ["import library", "import touche_widget.puzzles"]
    forbidden = [f"open({str(file)!r})" for file in (package / "notebooks" / "solution.md", tmp_path / "beside.txt")]
    with nursery_for(way) as nursery:
        assert run(started(nursery), TRY_EACH, lines=lines + forbidden) == lines


def test_the_copy_for_webassembly_has_no_solutions(tmp_path, monkeypatch):
    for name in ("cli.py", "notebooks/solution.md"):
        Path(tmp_path, name).parent.mkdir(exist_ok=True)
        Path(tmp_path, name).touch()
    monkeypatch.setattr(wasm, "PACKAGE", tmp_path)
    assert wasm._package_files() == [tmp_path / "cli.py"]


def test_each_try_of_the_probe_gets_through_where_nothing_is_confined():
    leaks = probe(UNCONFINED).leaks
    assert set(leaks) >= {*probe_program.FILE_TRIES, *probe_program.TRIES_FROM_A_PROCESS, *probe_program.TRIES}
    assert probe_program.MARK not in os.environ


@pytest.mark.slow
def test_the_probe_notices_a_deno_that_allows_everything(monkeypatch):
    command = wasm.WasmPython.command

    def careless(*arguments):
        deno, run, *rest = command(*arguments)
        return [deno, run, "--allow-all", *(part for part in rest if not part.startswith(("--allow", "--deny")))]

    way = confinement("wasm")
    monkeypatch.setattr(wasm.WasmPython, "command", careless)
    leaks = probe(way).leaks
    assert {"reach a server", "write a file"} <= set(leaks)
    assert len([leak for leak in leaks if "through Deno" in leak]) == 10


@pytest.fixture
def reports(monkeypatch):
    """What the probe finds for each way."""
    found = {}
    monkeypatch.setattr(choosing, "probe", lambda way: found[way.name])
    monkeypatch.setattr(choosing, "_tried", choosing._tried.__wrapped__)
    return found


def test_a_way_that_leaks_is_not_used(reports):
    reports.update(system=ProbeReport(["use UDP"], [], (3, 11)), wasm=ProbeReport([], [], (3, 14)))
    assert confinement()[:2] == ("wasm", (3, 14))
    with pytest.raises(CannotConfine, match="could still use UDP"):
        confinement("system")


def test_with_no_way_left_nothing_runs_and_the_ways_out_are_given(reports, tmp_path):
    reports.update(system=ProbeReport(["use UDP"], [], (3, 11)), wasm=ProbeReport([], ["scipy"], (3, 14)))
    (tmp_path / "ada.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(CannotConfine, match=r'(?s)use UDP.*lacks scipy.*Linux.*confine="none"'):
        tournament([tmp_path / "ada.py", "random"], progress=False)
    assert not (tmp_path / "ran").exists()
    assert tournament([lambda view: view.legal_moves()[0], "random"], 2, workers=1, progress=False).complete


def test_a_missing_library_is_named():
    with pytest.raises(CannotConfine, match="lacks no_such_library,"):
        confinement("system", ["numpy", "no_such_library"])


@pytest.mark.parametrize("choice", [None, False, "None", ""])
def test_only_the_word_none_turns_it_off(choice):
    with pytest.raises(BadInput, match="confine is 'auto', 'system', 'wasm' or 'none'"):
        tournament(["random", "greedy"], confine=choice)
