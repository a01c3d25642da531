"""The `touche` command, on a small course of its own."""

import json
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from voila.app import Voila

from tests.browser.servers import free_port
from touche_widget import cli, puzzles
from touche_widget.course import handouts
from touche_widget.room import sharing

FOR_STUDENTS = ["demo.ipynb", "lessons/1-play.ipynb", "lessons/2-loops.ipynb", "play.ipynb", "teachers-guide.md"]
ADDRESS = "--LabApp.default_url=/lab/tree/"
SOLUTIONS = ["solutions/1-play.ipynb"]
NEVER_COPIED = [
    "Untitled.ipynb",
    "play.touche.json",
    "lessons/class/my_bot.py",
    "source/1-play.py",
    ".ipynb_checkpoints/play-checkpoint.ipynb",
    "lessons/__pycache__/x.pyc",
]


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The installed notebooks, each holding its own name. The working folder is an empty one."""
    installed = tmp_path / "installed"
    for name in FOR_STUDENTS + SOLUTIONS + NEVER_COPIED:
        (installed / name).parent.mkdir(parents=True, exist_ok=True)
        (installed / name).write_text(name)
    monkeypatch.setattr(handouts, "NOTEBOOKS", installed)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return installed


@pytest.fixture
def launches(monkeypatch):
    """What JupyterLab or Voilà would have been started with: the notebook, its text and the other arguments."""
    seen = []

    def launch(arguments):
        seen.append((Path(arguments[0]), Path(arguments[0]).read_text(), arguments[1:]))

    monkeypatch.setattr(LabApp, "launch_instance", launch)
    monkeypatch.setattr(Voila, "launch_instance", launch)
    return seen


def files_in(folder):
    return {f.relative_to(folder).as_posix(): f.read_text() for f in Path(folder).rglob("*") if f.is_file()}


def refusal(arguments, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(arguments)
    assert stop.value.code
    return f"{stop.value.code} {capsys.readouterr().err}"


def test_lessons_copies_the_course_without_solutions(course, capsys):
    cli.main(["lessons", "class 4b/week 1"])
    assert files_in("class 4b/week 1") == {name: name for name in FOR_STUDENTS}
    assert "5 copied, 0 kept" in capsys.readouterr().out


def test_solutions_come_on_request(course):
    cli.main(["lessons", ".", "--solutions"])
    assert sorted(files_in(".")) == sorted(FOR_STUDENTS + SOLUTIONS)


def test_the_guide_can_stay_out_and_one_that_is_there_is_pointed_out(course, capsys):
    cli.main(["lessons", ".", "--no-guide"])
    assert sorted(files_in(".")) == [name for name in FOR_STUDENTS if name != "teachers-guide.md"]
    assert "teachers-guide.md" not in capsys.readouterr().out
    cli.main(["lessons", "."])
    cli.main(["lessons", ".", "--no-guide"])
    assert "teachers-guide.md was there already" in capsys.readouterr().out


def test_a_second_copy_keeps_the_work_and_restores_what_is_missing(course, capsys):
    cli.main(["lessons", "."])
    work, lost = Path("lessons/1-play.ipynb"), Path("lessons/2-loops.ipynb")
    work.write_text("my answers")
    lost.unlink()
    capsys.readouterr()
    cli.main(["lessons", "."])
    assert (work.read_text(), lost.read_text()) == ("my answers", "lessons/2-loops.ipynb")
    said = capsys.readouterr().out
    assert f"kept   {work}" in said
    assert f"copied {lost}" in said
    assert "1 copied, 4 kept" in said


def test_a_full_disk_leaves_no_half_file(course, monkeypatch, capsys):
    real_open = Path.open

    def open_on_a_full_disk(path, mode="r", *args, **options):
        stream = real_open(path, mode, *args, **options)
        if "x" in mode:
            stream.write = fail
        return stream

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    assert "No space left" in refusal(["lessons", "."], capsys)
    assert files_in(".") == {}


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/course"])
def test_a_file_is_no_place_for_the_course(course, capsys, folder):
    Path("notes.txt").write_text("mine")
    assert "notes.txt" in refusal(["lessons", folder], capsys)
    assert files_in(".") == {"notes.txt": "mine"}


def test_play_opens_a_copy_and_passes_arguments_on(course, launches):
    cli.main(["play", "--no-browser", "--port", "9000"])
    assert launches == [
        (Path("play.ipynb").resolve(), "play.ipynb", [f"{ADDRESS}play.ipynb", "--no-browser", "--port", "9000"])
    ]


def test_play_leaves_the_address_alone_if_the_root_is_moved(course, launches):
    cli.main(["play", "--notebook-dir=.."])
    assert launches[0][2] == ["--notebook-dir=.."]


def test_play_reopens_your_copy(course, launches):
    Path("games").mkdir()
    Path("games/play.ipynb").write_text("my game")
    cli.main(["play", "--folder", "games"])
    assert launches == [(Path("games/play.ipynb").resolve(), "my game", [f"{ADDRESS}play.ipynb"])]


def test_play_never_opens_the_installed_file(course, launches):
    cli.main(["play", "--folder", str(course)])
    assert launches == [(course.resolve() / "my-play.ipynb", "play.ipynb", [f"{ADDRESS}my-play.ipynb"])]


def test_demo_serves_a_one_cell_notebook_and_cleans_up(launches):
    cli.main(
        ["demo", "--players", "3", "--level", "advanced", "--seed=7", "--port=9000", "--no-browser", "--theme=dark"]
    )
    [(file, text, arguments)] = launches
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    [cell] = notebook.cells
    choices = "players=3, level='advanced', seed=7, language='en', projector=True"
    assert cell.source.endswith(f"Touche({choices}, autosave={str(file.with_name('demo.touche.json'))!r})")
    assert arguments.pop(2).startswith("--Voila.tornado_settings=")
    assert arguments == ["--Voila.ip=127.0.0.1", "--port=9000", "--no-browser", "--theme=dark"]
    assert not file.parent.exists()


def test_the_demo_names_a_rooms_port_that_is_taken_before_it_starts(launches):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="Choose another"):
        cli.main(["demo", "--share-host=127.0.0.1", f"--share-port={taken.getsockname()[1]}"])
    assert launches == []


def test_a_shared_demo_of_puzzles_keeps_its_guest_list_for_a_reload(launches, tmp_path, monkeypatch):
    def launch(arguments):
        exec(nbformat.read(arguments[0], 4).cells[0].source, {})
        launches.extend(Path(arguments[0]).parent.glob(".*.room"))
        sharing.open_rooms()[-1].close()

    monkeypatch.setattr(Voila, "launch_instance", launch)
    puzzles.save([puzzles.make("finish")], tmp_path / "quiz.json")
    cli.main(["demo", str(tmp_path / "quiz.json"), "--share-host=127.0.0.1"])
    assert len(launches) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo --players 5", "--players: invalid choice"),
        ("demo --level 6", "advanced"),
        ("demo --language xx", "en"),
        ("demo --port 70000", "1 to 65535"),
        ("demo --Voila.ip=localhost", "localhost only"),
        ("demo --ip localhost", "localhost only"),
        ("demo missing.json", "missing.json"),
        ("demo talk.json --seed 0", "its own players"),
        ("lessons", "DIR"),
        ("lessons here --solution", "--solution"),
        ("lesson here", "lessons"),
    ],
)
def test_bad_arguments_start_nothing(course, launches, capsys, arguments, cause):
    assert cause in refusal(arguments.split(), capsys)
    assert (launches, files_in(".")) == ([], {})


@pytest.mark.parametrize(("command", "module"), [("play", "jupyterlab.labapp"), ("demo", "voila.app")])
def test_a_missing_extra_gives_the_install_line(course, monkeypatch, capsys, command, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[lab]"' in refusal([command], capsys)
    assert files_in(".") == {}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(folder, *arguments):
    """Run the real command, and give the address that it prints."""
    port = free_port()
    command = [sys.executable, "-m", "touche_widget", *arguments, "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, errors="replace") as server:
        try:
            log = ""
            while not (address := re.search(r"http://(127\.0\.0\.1|localhost):(\d+)", log)):
                line = server.stderr.readline()
                assert line, log
                log += line
            # JupyterLab prints its address a moment before it listens.
            while server.poll() is None and not is_listening(int(address[2])):
                time.sleep(0.1)
            yield address[0]
        finally:
            server.terminate()
            server.communicate(timeout=60)


def fetched(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=120) as answer:
        return answer.read().decode()


def test_the_real_demo_serves_a_widget_on_localhost(tmp_path):
    with serving(tmp_path, "demo", "--language=nl", "--level=2", "--show_tracebacks=True") as address:
        page = fetched(address)
    assert address.startswith("http://127.0.0.1:")
    assert "application/vnd.jupyter.widget-view+json" in page
    assert "Traceback" not in page


def test_the_real_play_serves_the_copy(tmp_path):
    with serving(tmp_path, "play", "--allow-root", "--IdentityProvider.token=test") as address:
        landing = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}/?token=test").url
        served = json.loads(fetched(f"{address}/api/contents/play.ipynb?token=test"))
        news = json.loads(fetched(f"{address}/lab/api/settings/@jupyterlab/apputils-extension:notification?token=test"))
    assert news["schema"]["properties"]["fetchNews"]["default"] == "false"
    assert "/lab/tree/play.ipynb" in landing
    assert served["content"]["cells"]
    assert (tmp_path / "play.ipynb").read_bytes() == (handouts.NOTEBOOKS / "play.ipynb").read_bytes()
