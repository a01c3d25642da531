"""A program that follows the manual of 0.1.0 keeps working.

`manual/` has that manual's names and examples. The wording of messages is no promise, so it is `...` there.
"""

import inspect
import re
from pathlib import Path

import pytest

from tests.examples import run_examples, text_of
from tests.released.subjects import subject
from touche_widget import cli

MANUAL = Path(__file__).parent / "manual"
SECTIONS = dict(re.findall(r"^\[(\w+)\]\n([^[]*)", text_of(MANUAL / "names.txt"), re.MULTILINE))
OPTIONS = {
    "lessons": "--solutions --no-guide",
    "site": "--add --solutions --guide --offline --pyodide --serve --port --no-browser",
    "grade": "--lesson --out --time-limit",
    "play": "--folder",
    "demo": "--players --level --language --seed --port --no-browser",
}


def broken_calls(promised, function):
    """The parameters of a promised signature, such as "(a, b=1)", that a call cannot use as before."""
    old = inspect.signature(eval(f"lambda {promised[1:-1]}: None")).parameters
    new = inspect.signature(function).parameters
    by_place = [name for name, parameter in new.items() if parameter.kind == parameter.POSITIONAL_OR_KEYWORD]
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    for place, (name, was) in enumerate(old.items()):
        if was.kind in variadic:
            is_kept = any(parameter.kind == was.kind for parameter in new.values())
        else:
            is_kept = name in new and keeps_default(was, new[name])
            if was.kind == was.POSITIONAL_OR_KEYWORD and by_place[place : place + 1] != [name]:
                is_kept = False
        if not is_kept:
            yield name
    for name, parameter in new.items():
        if name not in old and parameter.default is parameter.empty and parameter.kind not in variadic:
            yield name


def keeps_default(old, new):
    if old.default is ...:
        return new.default is not new.empty
    return old.default is old.empty or old.default == new.default


@pytest.mark.parametrize("section", SECTIONS)
def test_names_and_signatures_are_kept(section):
    members = re.findall(r"(\w+)(\(.*\))?", SECTIONS[section])
    assert members
    for name, signature in members:
        member = getattr(subject(section), name)
        if signature:
            assert list(broken_calls(signature, member)) == [], name


@pytest.mark.parametrize(
    ("function", "broken"),
    [
        (lambda a=0, b=1, c=2, *, d=3: None, []),
        (lambda a, c=1: None, ["b"]),
        (lambda a, b=2: None, ["b"]),
        (lambda a, c=0, b=1: None, ["b"]),
        (lambda a, *, b=1: None, ["b"]),
        (lambda a, b=1, *, c: None, ["c"]),
    ],
)
def test_a_changed_signature_is_noticed(function, broken):
    assert list(broken_calls("(a, b=1)", function)) == broken


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_keeps_its_options(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert set(OPTIONS[command].split()) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))


@pytest.mark.parametrize("page", sorted(MANUAL.glob("*.md")), ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)
