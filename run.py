"""Set up Touché in a .venv beside this file, and start it.

python run.py [JupyterLab arguments]     open the board in JupyterLab, in your own notebooks/my-play.ipynb
python run.py test [pytest arguments]    run the tests, those in a browser too
python run.py test --quick               run some tests of every file, in about a minute and with no browser

Only the first run, and one after pyproject.toml has changed, installs anything or needs the network.
"""

import hashlib
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# An old Python must get as far as this message, so the file keeps to old syntax.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"This needs Python 3.11 or newer, but you ran it with {platform.python_version()}. "
        "Get a newer one from python.org, then run it again with that."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
RECEIPT = VENV / "touche-installed.json"
LONGEST_INSTALLED_PATH = 161  # Counted from ROOT. It is a file of JupyterLab 4.7.


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["test"]:
        install({"test"})
        if "--quick" not in arguments:
            install_browser()
        # Neighbouring tests share a JupyterLab, so each file stays with one worker, and the files stay in order.
        return hand_over("-m", "pytest", "-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder", *arguments[1:])
    install({"lab", "lessons"})
    return hand_over("-m", "touche_widget", "play", "--folder", str(ROOT / "notebooks"), *arguments)


def install(extras: set[str]) -> None:
    """Install the project with these extras, unless the receipt says that this has been done."""
    project = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = installed_extras(project)
    if extras <= installed and PYTHON.exists():
        return
    make_venv()
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    wish = f".[{','.join(sorted(extras))}]"
    if not succeeds(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", wish):
        sys.exit(path_too_long() or "The installation failed. pip says why above. Mend that, then run this again.")
    RECEIPT.write_text(json.dumps({project: sorted(installed | extras)}), encoding="utf-8")


def installed_extras(project: str) -> set[str]:
    try:
        return set(json.loads(RECEIPT.read_text(encoding="utf-8"))[project])
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def make_venv() -> None:
    if not VENV.exists() and not succeeds(sys.executable, "-m", "venv", VENV):
        shutil.rmtree(VENV, ignore_errors=True)
        advice = "Python could not make .venv. On Debian and Ubuntu, first run: sudo apt install python3-venv"
        sys.exit(path_too_long() or advice)
    works = succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))", quietly=True)
    if not works or not (succeeds(PYTHON, "-c", "import pip", quietly=True) or succeeds(PYTHON, "-m", "ensurepip")):
        sys.exit(f"{VENV} has no working Python 3.11 or newer with pip. Delete that folder, then run this again.")


def path_too_long() -> str:
    """What to do, if this folder takes a file with a short name, but not one as deep as the installation's."""
    if not can_make_file(20) or can_make_file(LONGEST_INSTALLED_PATH):
        return ""
    return (
        f"The installation failed, and this folder's path is too long for it: {ROOT} has {len(str(ROOT))} characters, "
        f"and files go up to {LONGEST_INSTALLED_PATH} deeper. Windows allows 259 in all, unless long paths are on. "
        "Delete .venv, move the folder to a short path such as C:\\touche, then run this again."
    )


def can_make_file(name_length: int) -> bool:
    trial = ROOT / "trial".ljust(name_length, "_")
    try:
        trial.touch(exist_ok=False)
    except OSError:
        return False
    trial.unlink()
    return True


def install_browser() -> None:
    """See that the browser tests have a Chromium, or stop and say how to get one."""
    find = (PYTHON, "-m", "tests.chromium")
    if succeeds(*find, quietly=True):
        return
    if not os.environ.get("TOUCHE_CHROMIUM"):
        print("Installing Chromium for the browser tests.", flush=True)
        if is_root_on_debian():
            succeeds("apt-get", "update")
            succeeds("apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation")
        if not succeeds(*find, quietly=True):
            succeeds(PYTHON, "-m", "playwright", "install", "chromium")
    if not succeeds(*find):
        sys.exit(1)


def is_root_on_debian() -> bool:
    # Not Ubuntu: its package only points to a snap, which does not run in a container.
    try:
        return sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=quietly).returncode == 0
    except OSError:
        return False


def hand_over(*arguments: str) -> int:
    """Run the Python of .venv as if that were activated. From here on, Ctrl+C is for that program."""
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    environment = os.environ | {"VIRTUAL_ENV": str(VENV), "PATH": path}
    os.chdir(ROOT)
    if os.name != "nt":
        os.execve(PYTHON, [str(PYTHON), *arguments], environment)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, *arguments], env=environment)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to go on.")
