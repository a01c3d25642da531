"""run.py, in a folder of its own. The programs that it starts are recorded, not run."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests import chromium

RUN = Path(__file__).parents[1] / "run.py"


class Machine:
    """Stands in for venv, pip, apt-get and Playwright. A command fails if it holds one of the `failing` words."""

    def __init__(self, run):
        self.run = run
        self.commands = []
        self.failing = set()
        self.has_browser = True

    def succeeds(self, *command, quietly=False):
        words = [str(word) for word in command]
        self.commands.append(words)
        if "venv" in words:
            self.run.PYTHON.parent.mkdir(parents=True)
            self.run.PYTHON.touch()
        if self.failing & set(words):
            return False
        self.has_browser |= "chromium" in words
        return self.has_browser or "tests.chromium" not in words

    def hand_over(self, *arguments):
        self.started = list(arguments)
        return 0

    def installs(self, *arguments):
        """Run run.py, and list what it installed."""
        self.commands.clear()
        self.run.main(list(arguments))
        return [words[-1] if "pip" in words else Path(words[0]).stem for words in self.commands if "install" in words]


@pytest.fixture
def run(tmp_path):
    shutil.copy(RUN, tmp_path)
    (tmp_path / "pyproject.toml").write_text("one")
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def machine(run, monkeypatch):
    machine = Machine(run)
    run.succeeds, run.hand_over = machine.succeeds, machine.hand_over
    monkeypatch.delenv(chromium.SETTING, raising=False)
    return machine


def test_the_first_run_installs_and_opens_the_board(run, machine):
    assert machine.installs("--port", "9000") == [".[lab,lessons]"]
    assert machine.started == ["-m", "touche_widget", "play", "--folder", str(run.ROOT / "notebooks"), "--port", "9000"]


def test_arguments_after_test_go_to_pytest(machine):
    assert machine.installs("test", "-k", "claim") == [".[test]"]
    assert machine.started[:2] + machine.started[-2:] == ["-m", "pytest", "-k", "claim"]


def test_the_quick_tests_need_no_browser(machine):
    machine.has_browser = False
    assert machine.installs("test", "--quick") == [".[test]"]
    assert machine.started[-1] == "--quick"


def test_later_runs_install_nothing(machine):
    machine.installs()
    machine.installs("test")
    assert machine.installs("test") == machine.installs() == machine.commands == []


@pytest.mark.parametrize("file", ["pyproject.toml", ".venv/touche-installed.json"])
def test_a_changed_project_or_a_damaged_receipt_installs_again(run, machine, file):
    machine.installs()
    (run.ROOT / file).write_text("two")
    assert machine.installs() == [".[lab,lessons]"]


def test_a_failed_install_is_tried_again(machine):
    machine.failing = {"install"}
    with pytest.raises(SystemExit, match="pip says why"):
        machine.installs()
    machine.failing = set()
    assert machine.installs() == [".[lab,lessons]"]


@pytest.mark.parametrize("failing", ["install", "venv"])
def test_a_path_that_is_too_long_is_named_as_the_cause(run, machine, monkeypatch, failing):
    real_open = os.open

    def open_as_on_windows(path, *arguments, **options):
        if len(str(path)) > len(str(run.ROOT)) + 100:
            raise FileNotFoundError(2, "No such file or directory")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", open_as_on_windows)
    machine.failing = {failing}
    with pytest.raises(SystemExit, match=r"path is too long.*move the folder"):
        machine.installs()


def test_a_half_made_venv_is_removed(run, machine):
    machine.failing = {"venv"}
    with pytest.raises(SystemExit, match="python3-venv"):
        machine.installs()
    assert not run.VENV.exists()


def test_a_broken_venv_is_reported_and_left_alone(run):
    run.VENV.mkdir()
    with pytest.raises(SystemExit, match="Delete that folder"):
        run.main([])
    assert run.VENV.exists()


@pytest.mark.parametrize(
    ("on_debian", "failing", "installers"),
    [(True, set(), ["apt-get"]), (False, set(), ["python"]), (True, {"apt-get"}, ["apt-get", "python"])],
)
def test_a_missing_browser_is_installed(run, machine, on_debian, failing, installers):
    run.is_root_on_debian = lambda: on_debian
    machine.has_browser, machine.failing = False, failing
    assert machine.installs("test") == [".[test]", *installers]
    assert "pytest" in machine.started


def test_without_a_browser_the_tests_do_not_start(machine):
    machine.has_browser, machine.failing = False, {"chromium"}
    with pytest.raises(SystemExit, match="1"):
        machine.installs("test")
    assert not hasattr(machine, "started")


def test_the_program_runs_in_the_venv_and_its_exit_code_comes_back(run, machine):
    machine.installs()
    run.PYTHON.unlink()
    venv.create(run.VENV, symlinks=os.name != "nt")
    (run.ROOT / "touche_widget.py").write_text(
        "import json, sys; print(json.dumps([sys.prefix, sys.argv[4:]])); exit(3)"
    )
    done = subprocess.run([sys.executable, run.ROOT / "run.py", "--name=a b"], capture_output=True, text=True)
    assert (done.returncode, json.loads(done.stdout)) == (3, [str(run.VENV), ["--name=a b"]])


def test_an_old_python_gets_a_clear_message(run, monkeypatch):
    ast.parse(RUN.read_text(encoding="utf-8"), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 4))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        run.__spec__.loader.exec_module(run)


def test_the_setting_names_the_browser(monkeypatch):
    monkeypatch.setenv(chromium.SETTING, sys.executable)
    assert chromium.find_chromium() == sys.executable


def test_a_wrong_setting_is_not_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv(chromium.SETTING, str(tmp_path / "chrome"))
    with pytest.raises(chromium.NoChromium, match="not a program"):
        chromium.find_chromium()


def test_no_browser_is_a_failure_with_advice(monkeypatch, tmp_path):
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.setattr(chromium, "usual_places", list)
    with pytest.raises(chromium.NoChromium, match="playwright install chromium"):
        chromium.find_chromium()
